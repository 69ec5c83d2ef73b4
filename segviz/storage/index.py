"""What it takes to search all of a workspace's texts without opening them.

Each text has a folded copy, which a search scans, and the counts of its stems. They only repeat
the document: triggers remove them with it, whichever segviz deletes or corrects it, and whatever
is missing is made again when it is next needed. So the table needs no migration.
"""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from segviz.core.cache import cached
from segviz.core.document import Document, Heading
from segviz.core.stopping import checkpoint
from segviz.errors import InputError
from segviz.storage.work import Work
from segviz.storage.workspace import Stored, Workspace, WorkspaceError
from segviz.storage.writing import Writing, saved_writing, writing_of
from segviz.text.matching import Haystack
from segviz.text.words import tokens_of

Value = TypeVar("Value")

_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS indexed"
    " (id TEXT PRIMARY KEY, stems BLOB NOT NULL, folded BLOB NOT NULL)",
    "CREATE TRIGGER IF NOT EXISTS deleted AFTER DELETE ON documents"
    " BEGIN DELETE FROM indexed WHERE id = old.id; END",
    "CREATE TRIGGER IF NOT EXISTS replaced AFTER INSERT ON documents"
    " BEGIN DELETE FROM indexed WHERE id = new.id; END",
)
_ADD = "REPLACE INTO indexed SELECT id, ?, ? FROM texts WHERE id = ? AND revision = ?"
_TEXTS_AT_ONCE = 25
"""A save has to wait for a read, so reads are short."""

SENTENCE = np.dtype([("folded", "<i4"), ("start", "<i4"), ("end", "<i4"), ("seconds", "<f8")])
"""Where a sentence starts in the folded copy, its span, and its time (NaN if it has none)."""
STEM = np.dtype([("key", "<u4"), ("block", "<u2"), ("count", "<u2")])
"""How often a stem is in one block of the text. Blocks stand in for sections, which need a fit."""
_TOKENS_IN_A_BLOCK = 800
_CHUNK = 2048


class Folded(msgspec.Struct, frozen=True):
    """A folded text, and what it takes to show a match.

    Attributes:
        packed_original: The text as written, in compressed chunks. To read a whole saved document
            for the sake of one sentence would take as long as the search.
    """

    text: str
    headings: tuple[Heading, ...]
    packed_sentences: bytes
    packed_original: list[bytes]

    @property
    def sentences(self) -> NDArray[np.void]:
        return np.frombuffer(self.packed_sentences, SENTENCE)

    def original(self, start: int, end: int) -> str:
        chunks = self.packed_original[start // _CHUNK : end // _CHUNK + 1]
        text = b"".join(map(zlib.decompress, chunks)).decode()
        return text[start % _CHUNK :][: end - start]


class Index:
    """A workspace's texts, with the unsaved versions in place of the saved ones.

    Each method yields an id and a value for the given texts, but for any that is gone or damaged.
    """

    def __init__(self, store: Workspace, unsaved: Iterable[Work] = ()) -> None:
        self._store, self._unsaved = store, {work.id: work for work in unsaved}

    def folded(self, ids: Sequence[str]) -> Iterator[tuple[str, Folded]]:
        decode = msgspec.msgpack.Decoder(Folded).decode
        return self._each(ids, "indexed", "folded", decode, lambda work: _folded(work.original))

    def stems(self, ids: Sequence[str]) -> Iterator[tuple[str, NDArray[np.void]]]:
        """Yield arrays of `STEM`."""

        def decode(packed: bytes) -> NDArray[np.void]:
            return np.frombuffer(packed, STEM)

        return self._each(ids, "indexed", "stems", decode, lambda work: _stems(work.original))

    def writing(self, ids: Sequence[str]) -> Iterator[tuple[str, list[Writing]]]:
        return self._each(ids, "texts", "edits", saved_writing, writing_of)

    def _each(
        self,
        ids: Sequence[str],
        table: str,
        column: str,
        decode: Callable[[bytes], Value],
        compute: Callable[[Work], Value],
    ) -> Iterator[tuple[str, Value]]:
        """Read a column. Where that has nothing, compute the value from the whole text."""
        for first in range(0, len(ids), _TEXTS_AT_ONCE):
            checkpoint()
            batch = ids[first : first + _TEXTS_AT_ONCE]
            saved = self._read(batch, table, column)
            for text_id in batch:
                value = None
                if text_id in saved and text_id not in self._unsaved:
                    with suppress(ValueError, msgspec.DecodeError):
                        value = decode(saved[text_id])
                if value is None and (work := self._unsaved.get(text_id) or self._load(text_id)):
                    value = compute(work)
                if value is not None:
                    yield text_id, value

    def _read(self, ids: Sequence[str], table: str, column: str) -> dict[str, bytes]:
        query = f"SELECT id, {column} FROM {table} WHERE id IN ({', '.join('?' * len(ids))})"
        with suppress(WorkspaceError), self._store.transaction() as db:
            return dict(db.execute(query, ids)) if _has(db, table) else {}
        return {}

    def _load(self, text_id: str) -> Work | None:
        checkpoint()
        try:
            stored = self._store.load(text_id)
        except InputError:
            return None
        if stored:
            add_to_index(self._store, stored)
        return stored.work if stored else None


def add_to_index(store: Workspace, stored: Stored) -> None:
    """Index a text, unless it has changed meanwhile. A full or read-only file does without."""
    work = stored.work
    row = (_stems(work.original).tobytes(), msgspec.msgpack.encode(_folded(work.original)))
    with suppress(WorkspaceError), store.transaction(writes=True) as db:
        for statement in _SCHEMA:
            db.execute(statement)
        db.execute(_ADD, (*row, work.id, stored.revision))


def stem_keys(stems: Iterable[str]) -> NDArray[np.uint32]:
    return np.array([zlib.crc32(stem.encode()) for stem in stems], np.uint32)


def _folded(document: Document) -> Folded:
    def compute() -> Folded:
        text, sentences = document.text, np.empty(len(document.sentences), SENTENCE)
        haystack = Haystack.of(text)
        sentences["start"], sentences["end"] = np.transpose(document.sentences)
        sentences["folded"] = np.searchsorted(haystack.origins, sentences["start"])
        sentences["seconds"] = [start for start, _ in document.times] if document.times else np.nan
        chunks = [
            zlib.compress(text[at : at + _CHUNK].encode()) for at in range(0, len(text), _CHUNK)
        ]
        return Folded(haystack.folded, document.headings, sentences.tobytes(), chunks)

    return cached(("folded", document.digest, document.headings), compute)


def _stems(document: Document) -> NDArray[np.void]:
    tokens = tokens_of(document)
    width, blocks = len(tokens.vocabulary), np.arange(len(tokens)) // _TOKENS_IN_A_BLOCK
    pairs, counts = np.unique(blocks * width + tokens.words, return_counts=True)
    stems = np.empty(len(pairs), STEM)
    stems["key"] = stem_keys(tokens.vocabulary)[pairs % width]
    stems["block"], stems["count"] = pairs // width, counts
    return stems


def _has(db: sqlite3.Connection, table: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone())
