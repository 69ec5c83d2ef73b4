"""Find an embedding model's files: in a folder, in the local cache, or on Hugging Face."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from segviz.errors import InputError

OnProgress = Callable[[str, float], object]
"""Called with what is under way, and the share of it that is done."""

ENGLISH = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MODELS = {ENGLISH: "English (MiniLM, 90 MB)", MULTILINGUAL: "50 languages (MiniLM, 470 MB)"}
"""The models that the pages offer, with their labels."""

# Any one of these sets of files makes a model. The weights come last.
_LAYOUTS = (
    ("tokenizer.json", "onnx/model.onnx"),
    ("tokenizer.json", "model.onnx"),
    ("tokenizer.json", "config.json", "model.safetensors"),
)


def default_model(language: str) -> str:
    return ENGLISH if language == "en" else MULTILINGUAL


def is_downloaded(model: str) -> bool:
    return _local_files(model) is not None


def model_files(model: str, on_progress: OnProgress) -> list[Path]:
    """Return the files of one layout. Only a model that is not yet on disk uses the network."""
    if files := _local_files(model):
        return files
    if Path(model).is_dir():
        raise InputError(
            f"The folder {model} holds no embedding model. It needs tokenizer.json, and either "
            "model.onnx or config.json with model.safetensors."
        )
    return _download(model, on_progress)


def _local_files(model: str) -> list[Path] | None:
    from huggingface_hub import try_to_load_from_cache

    def find(name: str) -> Path | None:
        if Path(model).is_dir():
            return Path(model, name) if Path(model, name).is_file() else None
        try:
            cached = try_to_load_from_cache(model, name)
        except ValueError:  # Not a repository's name.
            return None
        return Path(cached) if isinstance(cached, str) else None

    for layout in _LAYOUTS:
        files = [file for name in layout if (file := find(name))]
        if len(files) == len(layout):
            return files
    return None


def _download(model: str, on_progress: OnProgress) -> list[Path]:
    from huggingface_hub import hf_hub_download, list_repo_files
    from tqdm import tqdm

    class Progress(tqdm):
        received = 0

        def __init__(self, *_: Any, total: int | None = None, **__: Any) -> None:
            super().__init__(total=total, disable=True)

        def update(self, n: float | None = 1) -> None:
            self.received += int(n or 0)
            on_progress("Downloading the model", min(1.0, self.received / (self.total or 1e9)))

    on_progress("Downloading the model", 0.0)
    try:
        offered = set(list_repo_files(model))
        for layout in _LAYOUTS:
            if offered.issuperset(layout):
                return [Path(hf_hub_download(model, name, tqdm_class=Progress)) for name in layout]
    except Exception as error:  # The client raises its HTTP library's errors as well as its own.
        raise InputError(
            f"Could not download the model {model} from Hugging Face ({type(error).__name__}). "
            "Check the name and that you are online, give a folder that holds the model, "
            "or use the method guided, which needs no download."
        ) from error
    raise InputError(
        f"The model {model} has no tokenizer.json with ONNX or safetensors weights. "
        f"Choose another, such as {ENGLISH}."
    )
