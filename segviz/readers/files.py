"""Finding and reading files, with every failure as an `InputError`."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from segviz.errors import InputError
from segviz.readers.formats import EXTENSIONS
from segviz.readers.refusals import refuse_large_file
from segviz.text import limits

PathLike = str | os.PathLike[str]

# Among texts, a table or a log is more likely their metadata or scores than one of them.
_TABLES = ("csv", "tsv", "jsonl")
_IN_FOLDERS = [each for each in EXTENSIONS if each not in (*_TABLES, "log")]


def as_path(path: PathLike) -> Path:
    """Return a path, or refuse whatever else was given in its place."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"A path is needed, not {type(path).__name__}. Give the file's path.")
    return Path(path)


@contextmanager
def opened(path: PathLike) -> Iterator[BinaryIO]:
    """Open a file to read its bytes."""
    try:
        with open(as_path(path), "rb") as file:
            yield file
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {shown(path)}: {reason(error)}. Check the path.") from error


def read_file(path: PathLike) -> bytes:
    """Return a file's bytes, if it is within the size limit."""
    with opened(path) as file:
        data = file.read(limits.MAX_FILE_BYTES + 1)
    refuse_large_file(data)
    return data


def find_files(paths: Iterable[PathLike]) -> list[Path]:
    """Return the files named, and those of a readable type under the folders named, once each."""
    found: list[Path] = []
    for path in map(Path, paths):
        if not os.path.exists(path):
            raise InputError(f"There is no file or folder {shown(path)}. Check the path.")
        inside = [file for file in _files_in(path) if _is_text(file)] if path.is_dir() else [path]
        if not inside:
            others = first_few([shown(file.relative_to(path)) for file in _files_in(path)])
            raise InputError(
                f"The folder {shown(path)} holds no text{f', only {others}' if others else ''}. "
                f"Add files of these types: {', '.join(_IN_FOLDERS)}."
            )
        found += inside
    return list({path.resolve(): path for path in found}.values())


def skipped_files(paths: Iterable[PathLike]) -> dict[Path, str]:
    """Return the files under the folders named that `find_files` passes over, and why."""
    places = list(map(Path, paths))
    named = {place.resolve() for place in places}
    return {
        file: "In a folder, a table is not taken for a text. Name the file to read it."
        if file.suffix[1:].lower() in _TABLES
        else "Its extension is not that of a text. Name the file to read it anyway."
        for folder in filter(Path.is_dir, places)
        for file in _files_in(folder)
        if not _is_text(file) and file.resolve() not in named
    }


def _is_text(file: Path) -> bool:
    return file.suffix[1:].lower() in _IN_FOLDERS


def _files_in(folder: Path) -> list[Path]:
    """Return the files under a folder, without hidden ones and Word's locks."""
    return sorted(
        path
        for path in folder.rglob("*")
        if not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        and path.is_file()
    )


def first_few(names: list[str]) -> str:
    """List names in a message of one line."""
    return ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if len(names) > 5 else "")


def shown(path: PathLike) -> str:
    """Keep a message to one short line, even if a whole text was passed as the path."""
    name = " ".join(os.fspath(path).splitlines())
    return f'"{name}"' if len(name) <= 200 else f'"{name[:60]}…"'


def reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()
