"""One person's texts, edits and paragraph models, in one SQLite file.

Each call is one transaction on a connection of its own, so threads and servers may share the
file. The rollback journal goes at every commit, and so never keeps a deleted text.
"""

import errno
import json
import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec
from platformdirs import user_data_path

from segviz.errors import InputError
from segviz.readers.files import reason
from segviz.storage import migrations, saved_work
from segviz.storage.document import Damage
from segviz.storage.work import Work, key_of

FILE_NAME = "workspace.sqlite"
VERSION = 2
APPLICATION_ID = int.from_bytes(b"sgvz")

# Documents have their own table, because SQLite rewrites a whole row to change part of it.
# Nothing reads `writing`, but saved files have the column. `index.py` adds a table for searching.
_SCHEMA = (
    "CREATE TABLE texts (id TEXT PRIMARY KEY, name TEXT NOT NULL, revision TEXT NOT NULL,"
    " used REAL NOT NULL, writing TEXT NOT NULL, edits BLOB NOT NULL, origin TEXT NOT NULL,"
    " is_own INTEGER NOT NULL, digest TEXT NOT NULL DEFAULT '', applied TEXT NOT NULL)",
    "CREATE TABLE documents (id TEXT PRIMARY KEY, document BLOB NOT NULL)",
    "CREATE TABLE models (key TEXT PRIMARY KEY, name TEXT NOT NULL, used REAL NOT NULL,"
    " model BLOB NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
_SAVE = """
    INSERT INTO texts (id, name, revision, used, edits, origin, is_own, applied, writing)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, '') ON CONFLICT (id) DO UPDATE
    SET (name, revision, used, edits, origin, is_own, applied, writing)
    = (?2, ?3, ?4, ?5, ?6, ?7, ?8, '')"""
# Samples and lessons' texts that nobody edited are kept only for the tabs that may still show them.
_STALE_DRAFTS = "SELECT id FROM texts WHERE NOT is_own ORDER BY used DESC LIMIT -1 OFFSET 30"
_START_AFRESH = "Move it away and restart segviz, or choose another folder with --workspace."
_FREE_SPACE = "Free some disk space."
_GET_ACCESS = (
    "Check that you may write to the file and its folder, or choose another with --workspace."
)
_IN_USE = ("is locked by another program", "Let that program finish, or close it.")
# The problem and its cure, by SQLite's primary result code. Any other code means a damaged file.
_FAILURES = {
    sqlite3.SQLITE_BUSY: _IN_USE,
    sqlite3.SQLITE_LOCKED: _IN_USE,
    sqlite3.SQLITE_PROTOCOL: _IN_USE,
    sqlite3.SQLITE_FULL: ("cannot be written: the disk is full", _FREE_SPACE),
    sqlite3.SQLITE_READONLY: ("is read-only", _GET_ACCESS),
    sqlite3.SQLITE_PERM: ("cannot be opened", _GET_ACCESS),
    sqlite3.SQLITE_CANTOPEN: ("cannot be opened", _GET_ACCESS),
    sqlite3.SQLITE_IOERR: (
        "is on a disk that failed to read or write",
        "Check that the disk is connected and that you are within your quota.",
    ),
    sqlite3.SQLITE_TOOBIG: ("cannot hold an item this large", "Split it into parts."),
}


class WorkspaceError(InputError):
    """The file cannot be used. It is as it was before the call."""


class Conflict(Exception):
    """Another process changed the text since the caller last saw it."""


class Stored(NamedTuple):
    """A text as it is saved. `applied` has, for each viewer, the number of its last command."""

    work: Work
    revision: str
    applied: dict[str, int]


def usual_folder() -> Path:
    return user_data_path("segviz", appauthor=False)


class Workspace:
    is_on_disk = True

    def __init__(self, folder: Path) -> None:
        self.path = folder.expanduser().absolute() / FILE_NAME
        self._is_checked = False

    def names(self) -> dict[str, str]:
        """Return the names of the person's texts by id, the one last used first."""
        with self.transaction() as db:
            return dict(db.execute("SELECT id, name FROM texts WHERE is_own ORDER BY used DESC"))

    def ids_like(self, work: Work) -> list[str]:
        """Return the texts whose document is the very same, the one last used first."""
        return self._ids("digest", key_of(saved_work.encode_document(work)))

    def ids_from(self, origin: str) -> list[str]:
        return self._ids("origin", origin)

    def _ids(self, column: str, value: str) -> list[str]:
        with self.transaction() as db:
            query = f"SELECT id FROM texts WHERE {column} = ? ORDER BY used DESC"
            return [text_id for (text_id,) in db.execute(query, (value,))]

    def revision(self, text_id: str) -> str | None:
        with self.transaction() as db:
            return _revision(db, text_id)

    def load(self, text_id: str) -> Stored | None:
        """Return a text. If it alone is damaged, raise a plain `InputError`."""
        query = (
            "SELECT origin, document, edits, revision, applied"
            " FROM texts JOIN documents USING (id) WHERE id = ?"
        )
        with self.transaction() as db:
            if (row := db.execute(query, (text_id,)).fetchone()) is None:
                return None
        origin, document, edits, revision, applied = row
        try:
            work = saved_work.decode(text_id, origin, document, edits)
            return Stored(work, revision, msgspec.json.decode(applied, type=dict[str, int]))
        except (Damage, msgspec.DecodeError, UnicodeError) as error:
            raise InputError(
                f"A saved text is damaged: {error}. Delete it, and add it again."
            ) from None

    def save(self, work: Work, applied: dict[str, int], before: Stored | None = None) -> Stored:
        """Write a text over its `before`. The commands' numbers go in the same transaction."""
        revision = secrets.token_hex(8)  # Not a count, which would repeat after a delete.
        edits = saved_work.encode_edits(work)
        row = (work.id, work.name, revision, time.time(), edits, work.origin, work.is_own)
        with self.transaction(writes=True) as db:
            found = _revision(db, work.id)
            if found and not (before and found == before.revision):
                raise Conflict
            db.execute(_SAVE, (*row, json.dumps(applied)))
            if not (found and before and before.work.original is work.original):
                document = saved_work.encode_document(work)
                db.execute("REPLACE INTO documents VALUES (?, ?)", (work.id, document))
                db.execute("UPDATE texts SET digest = ? WHERE id = ?", (key_of(document), work.id))
                for (stale,) in db.execute(_STALE_DRAFTS).fetchall():
                    _delete(db, stale)
        return Stored(work, revision, applied)

    def touch(self, text_id: str) -> None:
        """Make a text the one last used."""
        with self.transaction(writes=True) as db:
            db.execute("UPDATE texts SET used = ? WHERE id = ?", (time.time(), text_id))

    def delete(self, text_id: str) -> None:
        """Overwrite a text with zeros."""
        with self.transaction(writes=True) as db:
            _delete(db, text_id)

    def model_names(self) -> dict[str, str]:
        """Return the models' names by key, the one last used first."""
        with self.transaction() as db:
            return dict(db.execute("SELECT key, name FROM models ORDER BY used DESC"))

    def load_model(self, key: str) -> bytes | None:
        with self.transaction() as db:
            row = db.execute("SELECT model FROM models WHERE key = ?", (key,)).fetchone()
        return row[0] if row else None

    def save_model(self, name: str, model: bytes) -> None:
        with self.transaction(writes=True) as db:
            row = (key_of(model), name, time.time(), model)
            db.execute("REPLACE INTO models VALUES (?, ?, ?, ?)", row)

    def delete_model(self, key: str) -> None:
        with self.transaction(writes=True) as db:
            db.execute("DELETE FROM models WHERE key = ?", (key,))

    @contextmanager
    def transaction(self, writes: bool = False) -> Iterator[sqlite3.Connection]:
        with self._explaining_failures():
            if is_new := not self.path.exists() or not self.path.stat().st_size:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
            # Closing without a commit rolls back.
            with closing(sqlite3.connect(self.path, isolation_level=None)) as db:
                db.execute("PRAGMA secure_delete = ON")
                will_write = writes or is_new or _version(db) == 1
                db.execute("BEGIN IMMEDIATE" if will_write else "BEGIN")
                self._check(db, is_new)
                yield db
                db.execute("COMMIT")

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cure = _FREE_SPACE if error.errno in (errno.ENOSPC, errno.EDQUOT) else _GET_ACCESS
            raise self._error(f"cannot be written: {reason(error)}", cure) from None
        except sqlite3.DatabaseError as error:
            # An error of Python's own, such as text that is not UTF-8, has no code.
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise self._error(*_FAILURES.get(code, ("is damaged", _START_AFRESH))) from None

    def _check(self, db: sqlite3.Connection, is_new: bool) -> None:
        """The version is read every time, since a newer segviz may be running beside this one."""
        if is_new and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            for statement in _SCHEMA:
                db.execute(statement)
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise self._error("was not made by segviz", _START_AFRESH)
        if _version(db) > VERSION:
            raise self._error("is from a newer segviz", "Upgrade segviz to open it.")
        if not self._is_checked and db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise self._error("is damaged", _START_AFRESH)
        self._is_checked = True
        if _version(db) == 1:
            migrations.to_version_2(db)

    def _error(self, problem: str, cure: str) -> WorkspaceError:
        return WorkspaceError(f"The workspace {self.path} {problem}. {cure}")


def _version(db: sqlite3.Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


def _revision(db: sqlite3.Connection, text_id: str) -> str | None:
    row = db.execute("SELECT revision FROM texts WHERE id = ?", (text_id,)).fetchone()
    return row[0] if row else None


def _delete(db: sqlite3.Connection, text_id: str) -> None:
    for table in ("texts", "documents"):
        db.execute(f"DELETE FROM {table} WHERE id = ?", (text_id,))
