"""The workspace's tables for Compare: the uploaded corpus and predictions, and notes on errors.

The first write makes them, so a workspace without them needs no migration.
"""

import json
import sqlite3
from itertools import count
from pathlib import PurePath
from typing import Literal, get_args

from segviz.core.error_notes import NO_NOTE, ErrorKey, Note, Notes
from segviz.storage.workspace import Workspace

Role = Literal["texts", "predictions", "references"]
ROLES: tuple[Role, ...] = get_args(Role)
Files = list[tuple[str, bytes]]

_FILES = "corpus_files (role TEXT NOT NULL, name TEXT NOT NULL, content BLOB NOT NULL)"
_NOTES = (
    "error_notes (text TEXT NOT NULL, method TEXT NOT NULL, depth INTEGER NOT NULL,"
    " gap INTEGER NOT NULL, tags TEXT NOT NULL, note TEXT NOT NULL,"
    " UNIQUE (text, method, depth, gap))"
)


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


def has_files(store: Workspace) -> bool:
    query = "SELECT 1 FROM corpus_files"
    with store.transaction() as db:
        return _has(db, "corpus_files") and bool(db.execute(query).fetchone())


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


def load_notes(store: Workspace) -> dict[ErrorKey, Note]:
    """Return the notes in the order in which they were begun."""
    with store.transaction() as db:
        return _notes(db) if _has(db, "error_notes") else {}


def save_notes(store: Workspace, notes: Notes, seen: Notes) -> None:
    """Write how `notes` differ from those `seen` earlier, so that another tab's changes stay.

    A note that is left empty is deleted.
    """
    with store.transaction(writes=True) as db:
        db.execute(f"CREATE TABLE IF NOT EXISTS {_NOTES}")
        saved = _notes(db)
        for key, own in notes.items():
            note = saved.get(key, NO_NOTE).edited(seen.get(key, NO_NOTE), own)
            if note == NO_NOTE:
                where = "(text, method, depth, gap) = (?, ?, ?, ?)"
                db.execute(f"DELETE FROM error_notes WHERE {where}", key)
            else:
                db.execute(
                    "INSERT INTO error_notes VALUES (?, ?, ?, ?, ?, ?)"
                    " ON CONFLICT (text, method, depth, gap)"
                    " DO UPDATE SET tags = excluded.tags, note = excluded.note",
                    (*key, json.dumps(note.tags), note.text),
                )


def _files(db: sqlite3.Connection, role: Role) -> Files:
    query = "SELECT name, content FROM corpus_files WHERE role = ? ORDER BY rowid"
    return db.execute(query, (role,)).fetchall()


def _notes(db: sqlite3.Connection) -> dict[ErrorKey, Note]:
    rows = db.execute("SELECT * FROM error_notes ORDER BY rowid")
    return {ErrorKey(*key): Note(tuple(json.loads(tags)), text) for *key, tags, text in rows}


def _has(db: sqlite3.Connection, table: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone())
