"""Download a model from Hugging Face, with progress, and stop when the caller does."""

import errno
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from segviz.core.stopping import checkpoint
from segviz.errors import InputError

OnProgress = Callable[[str, float], object]
"""Called with what is under way, and the share of it that is done."""

Layouts = Sequence[Sequence[str]]
"""Sets of file names, each with its largest file last."""

_SECONDS_BETWEEN_REPORTS = 0.1
_DISK_FAULTS = (errno.ENOSPC, errno.EACCES, errno.EROFS)


@dataclass
class _Transfer:
    share: float = 0.0
    is_wanted: bool = True


def download(
    model: str, revision: str | None, layouts: Layouts, is_public: bool, on_progress: OnProgress
) -> list[Path]:
    """Return the files of the first layout that the model has, or none.

    The transfer has a thread of its own. So `on_progress` is always called in the caller's, where a
    page can draw, and raising there cancels even while the connection is silent.
    """
    transfer, pool = _Transfer(), ThreadPoolExecutor(1, "model-download")
    on_progress("Downloading the model", 0.0)
    files = pool.submit(_fetch, model, revision, layouts, is_public, transfer)
    try:
        while wait([files], _SECONDS_BETWEEN_REPORTS).not_done:
            checkpoint()
            on_progress("Downloading the model", transfer.share)
    finally:
        transfer.is_wanted = False
        pool.shutdown(wait=False)
    try:
        return files.result()
    except Exception as error:  # The client raises its HTTP library's errors as well as its own.
        raise InputError(_explanation(model, error)) from error


def _fetch(
    model: str, revision: str | None, layouts: Layouts, is_public: bool, transfer: _Transfer
) -> list[Path]:
    from huggingface_hub import constants, hf_hub_download, list_repo_files

    # Nothing that a progress bar raises reaches the Xet client, which would download to the end.
    constants.HF_HUB_DISABLE_XET = True
    constants.HF_HUB_DISABLE_TELEMETRY = True
    # None sends any token that the person has stored, which only a model of their own may need.
    token = False if is_public else None

    def fetch(name: str, is_largest: bool) -> Path:
        bar = _bar(transfer, is_largest)
        return Path(hf_hub_download(model, name, revision=revision, token=token, tqdm_class=bar))

    offered = set(list_repo_files(model, revision=revision, token=token))
    layout = next(filter(offered.issuperset, layouts), ())
    return [fetch(name, name == layout[-1]) for name in layout]


def _bar(transfer: _Transfer, sets_share: bool) -> Any:
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *_: Any, total: int | None = None, initial: int = 0, **__: Any) -> None:
            super().__init__(total=total, initial=initial, disable=True)

        def update(self, n: float | None = 1) -> None:
            if not transfer.is_wanted:
                raise CancelledError
            self.n += n or 0
            if sets_share and self.total:
                transfer.share = min(1.0, self.n / self.total)

    return Bar


def _explanation(model: str, error: Exception) -> str:
    if isinstance(error, OSError) and error.errno in _DISK_FAULTS:
        return (
            f"Could not save the model {model} ({error.strerror}). "
            "Make room, or set HF_HOME to a folder that can be written."
        )
    return (
        f"Could not download the model {model} from Hugging Face ({type(error).__name__}). "
        "Check the name and that you are online, give a folder that holds the model, "
        "or use the method guided, which needs no download."
    )
