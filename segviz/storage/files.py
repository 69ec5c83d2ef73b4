"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from segviz.errors import InputError
from segviz.readers.files import PathLike, reason, shown


def write_whole(path: PathLike, data: bytes, inputs: Iterable[PathLike] = ()) -> None:
    """Write a file whole or not at all, and never over one of `inputs` or a protected file."""
    check_writable(path, inputs)
    with refusing(path):
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)  # A device or pipe must not be replaced.
        else:
            _replace(Path(os.path.realpath(path)), data)


def check_writable(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse a place that `write_whole` would, so that a command can do so before its work."""
    with refusing(path):
        target = Path(os.path.realpath(path))
        if target.exists() and identity(target) in map(identity, inputs):
            raise InputError(f"{shown(path)} is the input. Choose another name for the output.")
        if target.is_dir():
            raise InputError(f"Cannot write {shown(path)}: it is a directory. Name a file in it.")
        if os.path.exists(path) and not os.path.isfile(path):
            return
        if not target.parent.is_dir():
            raise InputError(
                f"Cannot write {shown(path)}: there is no such directory. "
                "Name a file in a folder that exists."
            )
        # Replacing a file asks only the folder's leave, and root has leave for anything.
        if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise InputError(
                f"Cannot write {shown(path)}: it is write-protected. "
                "Choose another name, or make it writable."
            )
        if not os.access(target.parent, os.W_OK | os.X_OK):
            raise InputError(
                f"Cannot write {shown(path)}: its folder is read-only. Choose another place."
            )


def identity(path: PathLike) -> tuple[int, int] | None:
    """Return what all the names of one file share, or None if there is no such file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


@contextmanager
def refusing(path: PathLike) -> Iterator[None]:
    """Turn a failure to write inside the block into an `InputError`."""
    try:
        yield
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
