"""Saving a result to a file, and opening a saved analysis."""

from pathlib import Path

from segviz.errors import InputError
from segviz.export.formats import EXPORTS, exported, format_of
from segviz.readers.files import as_path, opened
from segviz.storage import analysis
from segviz.storage.files import write_whole
from segviz.topics.result import Result


def save(
    result: Result, path: str | Path, format: str | None = None, level: int | None = None
) -> list[str]:
    """Write a result, whole or not at all, and return any notes on the file.

    Args:
        format: A key of `EXPORTS`. None goes by the extension, and is "json" for an unknown one.
        level: For chapters, the level to list. The default is 0, the finest.

    Raises:
        InputError: If the format does not apply, or the file cannot be written or is the input.
    """
    if not isinstance(result, Result):
        kind = type(result).__name__
        raise InputError(f"Cannot save a value of type {kind}. Give what segment returned first.")
    name = format_of(path, otherwise="json") if format is None else format
    if not isinstance(name, str) or name not in EXPORTS:
        raise InputError(f"There is no format {name!r}. Choose from {', '.join(EXPORTS)}.")
    # A document knows its file's name but not its folder, so any file of that name is spared.
    source = [as_path(path).parent / result.document.name] if result.document.name else []
    text, notes = exported(result, name, level)
    write_whole(path, encode(text), source)
    return notes


def load(path: str | Path) -> Result:
    """Open an analysis that was saved as JSON."""
    return analysis.from_json(read_file(path))


def read_file(path: str | Path) -> bytes:
    """Return the bytes of a text or an analysis. Only an analysis may pass the limit on texts."""
    with opened(path) as file:
        return analysis.read_stream(file)


def encode(text: str) -> bytes:
    """Return an export's bytes: UTF-8, whatever the text holds."""
    return text.encode("utf-8", "backslashreplace")
