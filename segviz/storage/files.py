"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from segviz.errors import InputError
from segviz.readers.files import PathLike, reason, shown


def write_whole(path: PathLike, data: bytes, inputs: Iterable[PathLike] = ()) -> None:
    """Write a file whole or not at all, and never over one of `inputs`."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and any(os.path.exists(i) and target.samefile(i) for i in inputs):
            raise InputError(f"{shown(path)} is the input. Choose another name for the output.")
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)  # A device or pipe must not be replaced.
        else:
            _replace(target, data)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot write {shown(path)}: {reason(error)}. Choose another place."
        ) from error


def _replace(target: Path, data: bytes) -> None:
    scratch = target.with_name(f".segviz-{secrets.token_hex(8)}.part")
    try:
        with open(scratch, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        os.replace(scratch, target)
    finally:
        scratch.unlink(missing_ok=True)
