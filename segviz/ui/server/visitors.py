"""Whose workspace a browser gets: the owner's on disk, or one of its own in memory."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st
from cachetools import TTLCache

from segviz.storage.memory import MemoryWorkspace
from segviz.storage.workspace import Workspace
from segviz.ui.server.access import VISITOR_COOKIE, Secret
from segviz.ui.shell.state import state

_IDLE_SECONDS = 7 * 24 * 3600
_ALL_GUESTS_BYTES = 2**30


@dataclass(frozen=True)
class Owner:
    """The person who started the server. With --no-workspace, `workspace` is None."""

    secret: Secret
    workspace: Workspace | None


owner: Owner | None = None
"""Set as the server starts. A hosted app has none."""

_guests: TTLCache[str, MemoryWorkspace] = TTLCache(
    _ALL_GUESTS_BYTES, _IDLE_SECONDS, getsizeof=MemoryWorkspace.size
)
_lock = threading.Lock()


def is_owner() -> bool:
    return bool(owner and owner.secret.is_among(st.context.cookies))


def is_locked_out() -> bool:
    """Return whether there is a workspace on disk that this visit cannot reach."""
    return bool(owner and owner.workspace) and not is_owner()


def workspace() -> Workspace:
    if owner and owner.workspace and is_owner():
        return owner.workspace
    return _guest(dict(st.context.cookies))


def _guest(cookies: Mapping[str, str]) -> MemoryWorkspace:
    name = cookies.get(VISITOR_COOKIE) or state().id
    with _lock:
        # Storing it again renews its time and its size.
        _guests[name] = store = _guests.get(name) or MemoryWorkspace()
    return store
