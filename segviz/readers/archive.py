"""Opening zip files, within limits. Nothing is written to disk."""

import io
import zipfile
import zlib
from collections.abc import Callable
from typing import NamedTuple

from segviz.errors import InputError
from segviz.text import limits

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    ValueError,
    NotImplementedError,
    OverflowError,
)
ENTRY_MARK = b"PK\x01\x02"
"""Starts each entry of a zip's list of files."""


class Allowance(NamedTuple):
    """How many files a zip may list, and how many bytes the wanted ones may expand to."""

    files: int
    expanded: int


def is_zip(data: bytes) -> bool:
    """Say whether these bytes start a zip file. A docx is one too."""
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unzip(
    data: bytes,
    wanted: Callable[[str], bool] = lambda name: True,
    allowance: Allowance | None = None,
    kind: str = "zip",
) -> list[tuple[str, bytes]]:
    """Return the name and bytes of each file in a zip, without hidden files and folders.

    Args:
        wanted: Chooses, by name, the files to expand.
        allowance: Takes the place of the limits on a document, that on its size included.
        kind: What a person calls the whole file, such as "docx".
    """
    files = []
    for name, content in unzip_each(data, wanted, allowance, kind):
        if isinstance(content, InputError):
            raise content
        files.append((name, content))
    return files


def unzip_each(
    data: bytes,
    wanted: Callable[[str], bool] = lambda name: True,
    allowance: Allowance | None = None,
    kind: str = "zip",
) -> list[tuple[str, bytes | InputError]]:
    """Like `unzip`, but a file that cannot be expanded comes as its error, and the rest go on."""
    if allowance is None:
        limits.check_file_size(len(data))
        allowance = Allowance(limits.MAX_ARCHIVE_FILES, limits.MAX_EXPANDED_BYTES)
    # Opening the archive builds a record for every entry, so count them first.
    limits.check(data.count(ENTRY_MARK), allowance.files, "files")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [f for f in archive.infolist() if _is_shown(f.filename) and wanted(f.filename)]
            _check(files, allowance.expanded)
            return [(file.filename, _expand(archive, file, kind)) for file in files]
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            f"The {kind} file is damaged or cut short. Save or download it again."
        ) from error


def _is_shown(name: str) -> bool:
    parts = name.replace("\\", "/").split("/")
    hidden = any(part == "__MACOSX" or (part[:1] == "." and part.strip(".")) for part in parts)
    return bool(parts[-1]) and not hidden


def _check(files: list[zipfile.ZipInfo], most: int) -> None:
    if sum(file.file_size for file in files) > most:
        raise InputError(f"The file expands to more than {most // 2**20} MB. Split it into parts.")


def _expand(archive: zipfile.ZipFile, file: zipfile.ZipInfo, kind: str) -> bytes | InputError:
    if file.flag_bits & 1:
        return InputError(f"The {kind} file is encrypted. Make it again without a password.")
    # Python cannot cap the output of the other methods while it expands them.
    if file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return InputError(
            f"The {kind} file is compressed in an unusual way. Save it again as an ordinary {kind}."
        )
    try:
        # The stated size may lie, so never ask for more than was checked.
        with archive.open(file) as stream:
            return stream.read(file.file_size + 1)
    except _DAMAGE:
        return InputError(
            f"{file.filename} is damaged inside the {kind} file. Save or download the {kind} again."
        )
