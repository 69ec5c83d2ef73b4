"""All of a person's work as zips: a folder for each text, the models, and what Compare holds.

The writer knows the reader's limits, and starts another zip before it would pass one of them.
Each zip opens by itself.
"""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar
from urllib.parse import unquote

import msgspec

from segviz.core.error_notes import ErrorKey, Note, Notes
from segviz.errors import InputError
from segviz.readers.archive import ENTRY_MARK, Allowance, is_zip, unzip
from segviz.storage import saved_work
from segviz.storage.corpus import Files, Role
from segviz.storage.document import Damage
from segviz.storage.migrations import origin_of
from segviz.storage.work import Work
from segviz.text import limits

Saved = TypeVar("Saved")

_WORK = "/segviz-work.json"
_MODELS = "segviz-models/"
_NOTES = "segviz-error-notes.json"
_UPLOADS = "segviz-compare/"
_LESSONS = "segviz-lesson-texts.json"
_NOT_TEXTS = (_MODELS, _NOTES, _UPLOADS, _LESSONS)
_VERSION = 1

_MAX_FILES = 200_000
# Prose shrinks about threefold in a zip, and a zip bomb a thousandfold.
_EXPANSION = 4
# More than the zip format spends on one file, besides the file's name, which it holds twice.
_HEADER_BYTES = 256

_Item = dict[str, bytes]
"""Files by name that must be in the same zip."""


class _SavedWork(msgspec.Struct):
    bundle_version: int
    key: str
    edits: msgspec.Raw
    document: msgspec.Raw
    origin: str | None = None


class _SavedNote(msgspec.Struct):
    key: ErrorKey
    tags: tuple[str, ...]
    text: str


def pack(
    works: Iterable[Work],
    models: Files,
    uploads: Mapping[Role, Files],
    notes: Notes,
    readable: Callable[[Work], dict[str, str]],
    most_bytes: int,
    lesson_texts: Mapping[str, str] | None = None,
) -> list[bytes]:
    """Return the zips: one, unless the work is too much for one.

    Args:
        readable: Gives a text's files for other programs, by name.
        most_bytes: The size of the largest file that can be uploaded.
    """

    def items() -> Iterator[_Item]:
        for number, work in enumerate(works, 1):
            folder = f"{number} {_folder_name(work.name)}"
            edits, document = saved_work.encode_edits(work), saved_work.encode_document(work)
            saved = _SavedWork(
                _VERSION, work.id, msgspec.Raw(edits), msgspec.Raw(document), work.origin
            )
            others = {f"{folder}/{name}": text.encode() for name, text in readable(work).items()}
            yield {folder + _WORK: msgspec.json.encode(saved), **others}
        for number, (name, model) in enumerate(models, 1):
            yield {f"{_MODELS}{number}/{_quoted(f'{name}.json')}": model}
        for role, files in uploads.items():
            for number, (name, data) in enumerate(files, 1):
                yield {f"{_UPLOADS}{role}/{number}/{_quoted(name)}": data}
        if notes:
            saved_notes = [_SavedNote(key, note.tags, note.text) for key, note in notes.items()]
            yield {_NOTES: msgspec.json.encode(saved_notes)}
        if lesson_texts:
            yield {_LESSONS: msgspec.json.encode(lesson_texts)}

    parts = [_Part()]
    for item in items():
        if parts[-1].files and not parts[-1].has_room(item, most_bytes):
            parts.append(_Part())
        parts[-1].add(item)
    return [part.finish() for part in parts]


class _Part:
    """A zip that is being written, with what it has used of each limit."""

    def __init__(self) -> None:
        self.buffer = io.BytesIO()
        self.archive = zipfile.ZipFile(self.buffer, "w", zipfile.ZIP_DEFLATED)
        self.files = self.expanded = self.headers = 0

    def has_room(self, item: _Item, most_bytes: int) -> bool:
        files, expanded, headers = _cost(item)
        # What cannot be compressed grows, by less than a thousandth.
        size = self.buffer.tell() + self.headers + headers + 1.001 * sum(map(len, item.values()))
        return (
            size <= most_bytes
            and self.files + files <= _MAX_FILES
            and self.expanded + expanded <= limits.MAX_EXPANDED_BYTES
        )

    def add(self, item: _Item) -> None:
        for name, data in item.items():
            self.archive.writestr(name, data)
        files, expanded, headers = _cost(item)
        self.files += files
        self.expanded += expanded
        self.headers += headers

    def finish(self) -> bytes:
        self.archive.close()
        return self.buffer.getvalue()


def _cost(item: _Item) -> tuple[int, int, int]:
    """Return the files that the reader may count, the bytes that it expands, and the headers'."""
    # An upload may be a zip, whose own entries can show through.
    files = sum(1 + data.count(ENTRY_MARK) for data in item.values())
    expanded = len(next(iter(item.values())))  # Only an item's first file is read back.
    return files, expanded, sum(_HEADER_BYTES + 2 * len(name.encode()) for name in item)


def is_bundle(data: bytes) -> bool:
    return is_zip(data) and any(name.encode() in data for name in (_WORK, *_NOT_TEXTS))


def works_in(data: bytes) -> Iterator[Work]:
    for name, content in _unzip(data, _is_work):
        try:
            saved = msgspec.json.decode(content, type=_SavedWork)
            if saved.bundle_version > _VERSION:
                raise InputError("The zip is from a newer segviz. Upgrade segviz to open it.")
            origin = origin_of(saved.key) if saved.origin is None else saved.origin
            yield saved_work.decode(saved.key, origin, bytes(saved.document), bytes(saved.edits))
        except (Damage, msgspec.DecodeError, UnicodeError) as error:
            raise InputError(f"{name} is damaged: {error}. Download the zip again.") from None


def models_in(data: bytes) -> Files:
    return [(name.removesuffix(".json"), model) for name, model in _files_in(data, _MODELS)]


def uploads_in(data: bytes, role: Role) -> Files:
    return _files_in(data, f"{_UPLOADS}{role}/")


def notes_in(data: bytes) -> Notes:
    saved = _decoded(data, _NOTES, list[_SavedNote])
    return {each.key: Note(each.tags, each.text) for each in saved}


def lesson_texts_in(data: bytes) -> dict[str, str]:
    return _decoded(data, _LESSONS, dict[str, str])


def _decoded(data: bytes, file: str, kind: type[Saved]) -> Saved:
    """Return one of the zip's own files, or an empty `kind` if it has none."""
    try:
        for _, content in _unzip(data, lambda name: name == file):
            return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(f"{file} is damaged: {error}. Download the zip again.") from None
    return kind()


def _is_work(name: str) -> bool:
    return name.endswith(_WORK) and not name.startswith(_NOT_TEXTS)


def _files_in(data: bytes, folder: str) -> Files:
    files = _unzip(data, lambda name: name.startswith(folder))
    return [(unquote(name.rpartition("/")[2]), content) for name, content in files]


def _unzip(data: bytes, wanted: Callable[[str], bool]) -> Files:
    expanded = max(limits.MAX_EXPANDED_BYTES, _EXPANSION * len(data))
    return unzip(data, wanted, Allowance(_MAX_FILES, expanded))


def _quoted(name: str) -> str:
    """Escape, as in a URL, what would hide a file or be no file's name on some system."""
    return re.sub(r'^[._]|[%/\\:*?"<>|\x00-\x1f]', lambda found: f"%{ord(found[0]):02X}", name)


def _folder_name(name: str) -> str:
    return re.sub(r"[^\w ,.-]+", "-", name)[:60].strip(" .-") or "text"
