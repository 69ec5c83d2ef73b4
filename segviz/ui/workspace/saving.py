"""This visit's use of the workspace. If that fails, the visit goes on and says so."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar
from uuid import uuid4

from segviz.storage.work import Work
from segviz.storage.workspace import Conflict, Workspace, WorkspaceError
from segviz.ui.server import visitors
from segviz.ui.shell.state import state

Value = TypeVar("Value")


def workspace() -> Workspace:
    return visitors.workspace()


def attempt(action: Callable[[Workspace], Value]) -> Value | None:
    """Return what `action` does with the workspace; None if it fails."""
    try:
        return action(workspace())
    except WorkspaceError as error:
        state().saving.problem = str(error)
        return None


def load(key: str) -> Work | None:
    if found := attempt(lambda store: store.load(key)):
        state().saving.saved[key] = found
        return found[0]
    return None


def save(work: Work) -> Work:
    """Save a text and return it, or the copy that it became if another tab got there first."""
    saving = state().saving
    before, revision = saving.saved.get(work.key, (None, None))
    if before is work:
        saving.unsaved.discard(work.key)
        return work
    is_reread = before is None or before.original is not work.original
    try:
        new = attempt(lambda store: store.save(work, revision, is_reread))
    except Conflict:
        copy = as_copy(work)
        saving.saved.pop(work.key, None)
        saving.unsaved.discard(work.key)
        state().texts.notice = (
            f"Another tab changed or deleted {work.name}. Your version is kept as {copy.name}."
        )
        return save(copy)
    if new:
        saving.saved[work.key] = (work, new)
        saving.unsaved.discard(work.key)
    else:
        saving.unsaved.add(work.key)
    return work


def as_copy(work: Work) -> Work:
    return replace(work, key=uuid4().hex[:16], name=f"{work.name} (copy)")


def discard(key: str) -> None:
    """Take a sample out once its edits are undone, unless another tab has made more."""
    saving = state().saving
    saving.unsaved.discard(key)
    if known := saving.saved.pop(key, None):
        attempt(lambda store: store.delete(key, known[1]))


def is_stale(key: str) -> bool:
    """Return whether another tab has changed or deleted a text that has no unsaved edits here."""
    saving = state().saving
    known = saving.saved[key][1] if key in saving.saved else None
    return key not in saving.unsaved and bool(attempt(lambda store: store.revision(key) != known))
