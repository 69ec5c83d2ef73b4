"""A controller's use of the workspace. If that fails, the work stays in memory and says so."""

from contextlib import suppress
from dataclasses import replace

from segviz.errors import InputError
from segviz.storage import corpus
from segviz.storage.work import Work, new_id
from segviz.storage.workspace import Conflict, Stored, Workspace, WorkspaceError


class Saver:
    """One text's place in the workspace.

    Attributes:
        stored: The text as it was last read or written.
        problem: Why the last save failed.
        notice: What became of a conflict with another process.
    """

    def __init__(self, workspace: Workspace, stored: Stored | None = None) -> None:
        self._workspace, self.stored = workspace, stored
        self.problem = self.notice = ""

    @property
    def applied(self) -> dict[str, int]:
        return self.stored.applied if self.stored else {}

    def has(self, work: Work, applied: dict[str, int]) -> bool:
        return self.stored is not None and self.stored.work is work and self.applied == applied

    def newer(self, work: Work, applied: dict[str, int]) -> Work | None:
        """Return another process's version, if there is one and nothing here is unsaved."""
        if not (self.stored and self.has(work, applied)):
            return None
        with suppress(InputError):
            if self._workspace.revision(work.id) != self.stored.revision:
                if theirs := self._workspace.load(work.id):
                    return self._take(theirs, applied)
                # A draft that was cleared away is written again. A deleted text needs an edit.
                self.stored = self.stored if work.is_own else None
        return None

    def save(self, work: Work, applied: dict[str, int]) -> Work | None:
        """Write the text. If another process did so first, keep both, and return the other's."""
        self.problem = ""
        try:
            try:
                self.stored = self._workspace.save(work, applied, self.stored)
            except Conflict:
                return self._keep_both(work, applied)
        except InputError as error:
            self.problem = str(error)
        return None

    def _keep_both(self, work: Work, applied: dict[str, int]) -> Work | None:
        copy = replace(work, id=new_id(), name=f"{work.name} (copy)")
        theirs = self._workspace.load(work.id)
        self._workspace.save(copy, {})
        self.notice = f"Another segviz changed this text too. Your version is kept as {copy.name}."
        # The commands are safe in the copy, and must not be made again on the other's version.
        return self._take(theirs, applied) if theirs else None

    def _take(self, theirs: Stored, applied: dict[str, int]) -> Work:
        later = {key: n for key, n in applied.items() if n > theirs.applied.get(key, 0)}
        self.stored = theirs._replace(applied=theirs.applied | later)
        return theirs.work

    def carry_error_notes(self, before: Work, after: Work) -> None:
        with suppress(WorkspaceError):  # The save that follows reports it.
            corpus.carry_notes(self._workspace, before.original, after.original)

    def load_model(self, key: str) -> bytes | None:
        with suppress(WorkspaceError):
            return self._workspace.load_model(key)
        return None
