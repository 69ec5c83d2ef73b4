"""A workspace that never writes to the disk: a guest's, or a copy for reading."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from segviz.storage.workspace import Workspace, WorkspaceError

MAX_BYTES = 2**28

_PAGE_BYTES = 4096


class MemoryWorkspace(Workspace):
    is_on_disk = False

    def __init__(self) -> None:
        super().__init__(Path())
        self._lock = threading.RLock()
        self._db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        self._db.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
        self._db.execute(f"PRAGMA max_page_count = {MAX_BYTES // _PAGE_BYTES}")
        self._check(self._db, is_new=True)
        self._pages = 1

    @classmethod
    def copy_of(cls, folder: Path) -> "MemoryWorkspace":
        """Read a folder's workspace. Only the copy is migrated, if it is of an older version."""
        copy = cls()
        copy.path, copy._is_checked = Workspace(folder).path, False
        if not copy.path.is_file():
            raise WorkspaceError(f"There is no workspace in {folder}. Give the folder that has it.")
        with copy._explaining_failures(), closing(sqlite3.connect(copy.path)) as original:
            copy._db.execute(f"PRAGMA max_page_count = {2**30}")
            original.backup(copy._db)
            copy._check(copy._db, is_new=True)
        return copy

    def size(self) -> int:
        """Return about how many bytes it takes, without waiting for a transaction."""
        return 100_000 + self._pages * _PAGE_BYTES

    @contextmanager
    def transaction(self, writes: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                self._db.execute("BEGIN")
                yield self._db
                self._pages = self._db.execute("PRAGMA page_count").fetchone()[0]
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_FULL:
                raise
            raise WorkspaceError(
                f"This server holds at most {MAX_BYTES // 2**20} MB for a visitor. "
                "Download your work under Manage, and delete some texts."
            ) from None
