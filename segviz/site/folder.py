"""Writing a site into a folder that may hold an earlier one, and other people's files.

Each page starts with a comment that has its name and a digest of the rest. So a page that segviz
wrote is known from a copy or an edited one, with no list that could be lost or go out of date.
"""

import os
from collections.abc import Collection, Mapping
from pathlib import Path

from segviz.errors import InputError
from segviz.readers.files import first_few, shown
from segviz.storage.files import check_writable, identity, refusing, write_whole
from segviz.storage.work import key_of


def signed(name: str, page: bytes) -> bytes:
    return _mark(name) + f"{key_of(page)} -->\n".encode() + page


def check(folder: str, names: Collection[str], inputs: Collection[str], overwrite: bool) -> None:
    """Refuse a folder that `write` would, so that a command can do so before its work."""
    with refusing(folder):
        place = Path(folder)
        if not folder or (os.path.lexists(place) and not place.is_dir()):
            raise InputError(f"{shown(folder)} is not a folder. Name a folder for the site.")
        # A missing parent is more likely a slip than a wish.
        existing = place if place.is_dir() else place.parent
        if not existing.is_dir():
            raise InputError(f"There is no folder {shown(existing)}. Make it, or check the path.")
        if not os.access(existing, os.W_OK | os.X_OK):
            raise InputError(f"Cannot write in the folder {shown(existing)}. Choose another place.")
        touched = [place / name for name in names if os.path.lexists(place / name)]
        touched += _stale(place, names)
        for path in touched:
            if not path.is_symlink():
                check_writable(path)
            if path.exists() and identity(path) in map(identity, inputs):
                raise InputError(f"{shown(path)} is one of the texts. Choose another folder.")
        if not overwrite and (others := [shown(each) for each in touched if not _is_ours(each)]):
            raise InputError(
                f"This would replace or delete {first_few(others)}, which segviz site did not "
                "write, or which changed since. Give --overwrite to allow that, or another folder."
            )


def write(
    folder: str, files: Mapping[str, bytes], inputs: Collection[str], overwrite: bool
) -> list[str]:
    """Write the files, and delete the earlier site's other pages. Return the names of those."""
    check(folder, files, inputs, overwrite)
    with refusing(folder):
        place = Path(folder)
        place.mkdir(exist_ok=True)
        stale = _stale(place, files)
        for path in stale:
            path.unlink()
        for name, data in files.items():
            if (place / name).is_symlink():  # What it points to is no part of the site.
                (place / name).unlink()
            write_whole(place / name, data)
    return [path.name for path in stale]


def _mark(name: str) -> bytes:
    return b"<!-- Written by segviz site: " + os.fsencode(name) + b" "


def _stale(folder: Path, names: Collection[str]) -> list[Path]:
    pages = sorted(folder.glob("*.html"))
    return [path for path in pages if path.name not in names and _is_marked(path)]


def _is_marked(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK):
        return False
    mark = _mark(path.name)
    with path.open("rb") as file:
        return file.read(len(mark)) == mark


def _is_ours(path: Path) -> bool:
    if not _is_marked(path):
        return False
    data = path.read_bytes()
    return data == signed(path.name, data.partition(b"\n")[2])
