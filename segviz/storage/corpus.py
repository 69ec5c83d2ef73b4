"""The workspace's tables for Compare: the uploaded corpus and predictions, and notes on errors.

The first write makes them, so a workspace without them needs no migration.
"""

import json
import sqlite3
from collections.abc import Iterable
from itertools import count
from pathlib import PurePath
from typing import Any, Literal, NamedTuple, get_args
from uuid import uuid4

import msgspec

from segviz.core.document import Document
from segviz.core.error_notes import NO_NOTE, ErrorKey, Note, text_key
from segviz.storage.workspace import Workspace
from segviz.text.alignment import aligned

Role = Literal["texts", "predictions", "references"]
ROLES: tuple[Role, ...] = get_args(Role)
Files = list[tuple[str, bytes]]
Spelt = dict[str, dict[str, str]]
"""Settings as a link spells them: the shared ones under "", and each other method's by its name."""

_FILES = "corpus_files (role TEXT NOT NULL, name TEXT NOT NULL, content BLOB NOT NULL)"
_NOTES = (
    "error_notes (text TEXT NOT NULL, method TEXT NOT NULL, depth INTEGER NOT NULL,"
    " gap INTEGER NOT NULL, tags TEXT NOT NULL, note TEXT NOT NULL,"
    " UNIQUE (text, method, depth, gap))"
)
_SENDERS = "error_note_senders (sender TEXT PRIMARY KEY, number INTEGER NOT NULL)"
_LANGUAGE = "corpus_language (code TEXT)"
_SETTINGS = "corpus_settings (parameters TEXT NOT NULL)"
_MOST_SENDERS = 200


class NoteEdit(msgspec.Struct, frozen=True):
    """A note as a person found it and as they left it. Each `sender` numbers its edits from 1."""

    sender: str
    number: int
    key: ErrorKey
    before: Note
    after: Note


class SavedNotes(NamedTuple):
    """The notes, oldest first, and the number of each sender's last edit."""

    notes: dict[ErrorKey, Note]
    applied: dict[str, int]

    def edited(self, edits: Iterable[NoteEdit]) -> "SavedNotes":
        """Make those of the edits that are new. What others have written meanwhile stays."""
        notes, applied = dict(self.notes), dict(self.applied)
        for edit in edits:
            if edit.number > applied.get(edit.sender, 0):
                notes[edit.key] = notes.get(edit.key, NO_NOTE).edited(edit.before, edit.after)
                applied[edit.sender] = edit.number
        return SavedNotes({key: note for key, note in notes.items() if note != NO_NOTE}, applied)


def joined(kept: Files, added: Files) -> Files:
    """Return `kept`, and then each added file that is new. A taken name gets a number."""
    files, by_name = list(kept), dict(kept)
    for name, data in added:
        path, free, numbers = PurePath(name), name, count(2)
        while by_name.get(free, data) != data:
            free = f"{path.stem} ({next(numbers)}){path.suffix}"
        if free not in by_name:
            by_name[free] = data
            files.append((free, data))
    return files


def load_files(store: Workspace, role: Role) -> Files:
    with store.transaction() as db:
        return _files(db, role) if _has(db, "corpus_files") else []


def change_files(store: Workspace, role: Role, added: Files, removed: Files) -> Files:
    """Add and remove files of one role, and return all that it now has, another tab's too.

    A file is removed only if its content is still the same, and is overwritten with zeros.
    """
    with store.transaction(writes=True) as db:
        db.execute(f"CREATE TABLE IF NOT EXISTS {_FILES}")
        db.executemany(
            "DELETE FROM corpus_files WHERE role = ? AND name = ? AND content = ?",
            [(role, *file) for file in removed],
        )
        kept = _files(db, role)
        files = joined(kept, added)
        db.executemany(
            "INSERT INTO corpus_files VALUES (?, ?, ?)", [(role, *f) for f in files[len(kept) :]]
        )
    return files


def load_language(store: Workspace) -> str | None:
    with store.transaction() as db:
        return next((code for (code,) in _rows(db, "corpus_language")), None)


def save_language(store: Workspace, code: str | None) -> None:
    with store.transaction(writes=True) as db:
        db.execute(f"CREATE TABLE IF NOT EXISTS {_LANGUAGE}")
        db.execute("REPLACE INTO corpus_language (rowid, code) VALUES (1, ?)", (code,))


def load_settings(store: Workspace) -> Spelt:
    with store.transaction() as db:
        return next((json.loads(spelt) for (spelt,) in _rows(db, "corpus_settings")), {})


def save_settings(store: Workspace, spelt: Spelt) -> None:
    with store.transaction(writes=True) as db:
        db.execute(f"CREATE TABLE IF NOT EXISTS {_SETTINGS}")
        query = "REPLACE INTO corpus_settings (rowid, parameters) VALUES (1, ?)"
        db.execute(query, (json.dumps(spelt),))


def corrected_texts(store: Workspace) -> dict[str, str]:
    """Return the revision of each text with a corrected reference by id, the last used last."""
    query = (
        "SELECT id, revision FROM texts WHERE CASE WHEN json_valid(CAST(edits AS TEXT))"
        " THEN json_type(CAST(edits AS TEXT), '$.reference') = 'object' END ORDER BY used"
    )
    with store.transaction() as db:
        return dict(db.execute(query))


def load_notes(store: Workspace) -> SavedNotes:
    with store.transaction() as db:
        return _notes(db)


def save_notes(store: Workspace, edits: Iterable[NoteEdit]) -> SavedNotes:
    """Make edits. Their numbers go in the same transaction, so that none is ever made twice."""
    with store.transaction(writes=True) as db:
        db.execute(f"CREATE TABLE IF NOT EXISTS {_NOTES}")
        db.execute(f"CREATE TABLE IF NOT EXISTS {_SENDERS}")
        before = _notes(db)
        after = before.edited(edits)
        db.executemany(
            "DELETE FROM error_notes WHERE (text, method, depth, gap) = (?, ?, ?, ?)",
            before.notes.keys() - after.notes.keys(),
        )
        db.executemany(
            "INSERT INTO error_notes VALUES (?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (text, method, depth, gap)"
            " DO UPDATE SET tags = excluded.tags, note = excluded.note",
            [
                (*key, json.dumps(note.tags), note.text)
                for key, note in after.notes.items()
                if note != before.notes.get(key)
            ],
        )
        numbers = after.applied.items() - before.applied.items()
        db.executemany("REPLACE INTO error_note_senders VALUES (?, ?)", numbers)
        db.execute(
            "DELETE FROM error_note_senders WHERE rowid NOT IN"
            " (SELECT rowid FROM error_note_senders ORDER BY rowid DESC LIMIT ?)",
            (_MOST_SENDERS,),
        )
    return after


def carry_notes(store: Workspace, old: Document, new: Document) -> None:
    """Copy the notes on a text's errors to its new wording, where their sentences are still there.

    They stay on the old wording too, which an upload or Undo may bring back.
    """
    old_key, new_key = text_key(old), text_key(new)
    notes = {key: note for key, note in load_notes(store).notes.items() if key.text == old_key}
    if not notes or old_key == new_key:
        return
    gaps, sender = dict(enumerate(aligned(old, new).gaps)), uuid4().hex
    edits = [
        NoteEdit(sender, number, key._replace(text=new_key, gap=gap), NO_NOTE, note)
        for number, (key, note) in enumerate(notes.items(), 1)
        if (gap := gaps.get(key.gap))
    ]
    save_notes(store, edits)


def _files(db: sqlite3.Connection, role: Role) -> Files:
    query = "SELECT name, content FROM corpus_files WHERE role = ? ORDER BY rowid"
    return db.execute(query, (role,)).fetchall()


def _notes(db: sqlite3.Connection) -> SavedNotes:
    rows = _rows(db, "error_notes")
    notes = {ErrorKey(*key): Note(tuple(json.loads(tags)), text) for *key, tags, text in rows}
    return SavedNotes(notes, dict(_rows(db, "error_note_senders")))


def _rows(db: sqlite3.Connection, table: str) -> list[Any]:
    return db.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall() if _has(db, table) else []


def _has(db: sqlite3.Connection, table: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone())
