"""The workspace, for what is not a text. If it fails, the visit goes on and says so."""

from collections.abc import Callable
from typing import TypeVar

from segviz.storage.workspace import Workspace, WorkspaceError
from segviz.ui.server import visitors
from segviz.ui.shell.state import state

Value = TypeVar("Value")


def workspace() -> Workspace:
    return visitors.texts().workspace


def attempt(action: Callable[[Workspace], Value]) -> Value | None:
    """Return what `action` does with the workspace; None if it fails."""
    try:
        return action(workspace())
    except WorkspaceError as error:
        state().texts.problem = str(error)
        return None
