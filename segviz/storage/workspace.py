"""One person's texts, edits and paragraph models, in one SQLite file.

Each call is one transaction on a connection of its own, so threads and servers may share the
file. The rollback journal goes at every commit, and so never keeps a deleted text.
"""

import errno
import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from segviz.errors import InputError
from segviz.readers.analysis import Damage
from segviz.readers.files import reason
from segviz.storage import saved_work
from segviz.storage.work import Work, key_of

FILE_NAME = "workspace.sqlite"
VERSION = 1
APPLICATION_ID = int.from_bytes(b"sgvz")

# Documents have their own table, because SQLite rewrites a whole row to change part of it.
_SCHEMA = (
    "CREATE TABLE texts (key TEXT PRIMARY KEY, name TEXT NOT NULL, revision TEXT NOT NULL,"
    " used REAL NOT NULL, writing TEXT NOT NULL, edits BLOB NOT NULL)",
    "CREATE TABLE documents (key TEXT PRIMARY KEY, document BLOB NOT NULL)",
    "CREATE TABLE models (key TEXT PRIMARY KEY, name TEXT NOT NULL, used REAL NOT NULL,"
    " model BLOB NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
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
    """The text was changed or deleted since the caller last saw it."""


class Workspace:
    is_on_disk = True

    def __init__(self, folder: Path) -> None:
        self.path = folder.expanduser().absolute() / FILE_NAME
        self._is_checked = False

    def names(self) -> dict[str, str]:
        """Return the texts' names by key, the one last used first."""
        with self.transaction() as db:
            return dict(db.execute("SELECT key, name FROM texts ORDER BY used DESC"))

    def revision(self, key: str) -> str | None:
        with self.transaction() as db:
            return _revision(db, key)

    def load(self, key: str) -> tuple[Work, str] | None:
        """Return a text with its revision. If it alone is damaged, raise a plain `InputError`."""
        with self.transaction() as db:
            query = "SELECT document, edits, revision FROM texts JOIN documents USING (key)"
            row = db.execute(f"{query} WHERE key = ?", (key,)).fetchone()
        try:
            return (saved_work.decode(key, row[0], row[1]), row[2]) if row else None
        except (Damage, msgspec.DecodeError, UnicodeError) as error:
            raise InputError(
                f"A saved text is damaged: {error}. Delete it, and add it again."
            ) from None

    def save(self, work: Work, revision: str | None, with_document: bool = False) -> str:
        """Replace `revision` of a text, or add one if that is None. Return the new revision."""
        new = secrets.token_hex(8)  # Not a count, which would repeat after a delete.
        row = (work.name, new, time.time(), saved_work.writing(work), saved_work.encode_edits(work))
        with self.transaction(writes=True) as db:
            if _revision(db, work.key) != revision:
                raise Conflict
            db.execute("REPLACE INTO texts VALUES (?, ?, ?, ?, ?, ?)", (work.key, *row))
            if with_document or revision is None:
                document = saved_work.encode_document(work)
                db.execute("REPLACE INTO documents VALUES (?, ?)", (work.key, document))
        return new

    def touch(self, key: str) -> None:
        """Make a text the one last used."""
        with self.transaction(writes=True) as db:
            db.execute("UPDATE texts SET used = ? WHERE key = ?", (time.time(), key))

    def delete(self, key: str, revision: str | None = None) -> None:
        """Overwrite a text or a model with zeros. With a `revision`, only if it is still that."""
        with self.transaction(writes=True) as db:
            if revision in (None, _revision(db, key)):
                for table in ("texts", "documents", "models"):
                    db.execute(f"DELETE FROM {table} WHERE key = ?", (key,))

    def search(self, words: str) -> set[str]:
        """Return the keys of the texts that hold every word, in any case."""
        query = (
            "SELECT key, writing || ' ' || json_extract(CAST(document AS TEXT), '$.text')"
            " FROM texts JOIN documents USING (key)"
        )
        with self.transaction() as db:
            return {key for key, text in db.execute(query) if matches(words, text)}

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

    @contextmanager
    def transaction(self, writes: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            if is_new := not self.path.exists() or not self.path.stat().st_size:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
            # Closing without a commit rolls back.
            with closing(sqlite3.connect(self.path, isolation_level=None)) as db:
                db.execute("PRAGMA secure_delete = ON")
                db.execute("BEGIN IMMEDIATE" if writes or is_new else "BEGIN")
                self._check(db, is_new)
                yield db
                db.execute("COMMIT")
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
        if db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
            raise self._error("is from a newer segviz", "Upgrade segviz to open it.")
        if not self._is_checked and db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise self._error("is damaged", _START_AFRESH)
        self._is_checked = True

    def _error(self, problem: str, cure: str) -> WorkspaceError:
        return WorkspaceError(f"The workspace {self.path} {problem}. {cure}")


def matches(words: str, text: str) -> bool:
    folded = text.casefold()
    return all(word in folded for word in words.casefold().split())


def _revision(db: sqlite3.Connection, key: str) -> str | None:
    row = db.execute("SELECT revision FROM texts WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None
