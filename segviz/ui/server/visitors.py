"""Whose workspace a browser gets: the owner's on disk, or one of its own in memory."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st
from cachetools import TTLCache

from segviz.controller.open_texts import OpenTexts
from segviz.storage.memory import MemoryWorkspace
from segviz.ui.server.access import VISITOR_COOKIE, Secret
from segviz.ui.shell.state import state

_IDLE_SECONDS = 7 * 24 * 3600
_ALL_GUESTS_BYTES = 2**30


@dataclass(frozen=True)
class Owner:
    """The person who started the server. With --no-workspace, `texts` is None."""

    secret: Secret
    texts: OpenTexts | None


owner: Owner | None = None
"""Set as the server starts. A hosted app has none."""

_guests: TTLCache[str, OpenTexts] = TTLCache(
    _ALL_GUESTS_BYTES, _IDLE_SECONDS, getsizeof=OpenTexts.size
)
_lock = threading.Lock()


def is_owner() -> bool:
    return bool(owner and owner.secret.is_among(st.context.cookies))


def is_locked_out() -> bool:
    """Return whether there is a workspace on disk that this visit cannot reach."""
    return bool(owner and owner.texts) and not is_owner()


def texts() -> OpenTexts:
    """Return the texts of the visitor whose page is being drawn."""
    return texts_for(dict(st.context.cookies), nameless=state().id)


def texts_for(cookies: Mapping[str, str], nameless: str) -> OpenTexts:
    """Return a browser's texts. One that keeps no cookies goes by `nameless`, its visit's id."""
    if owner and owner.texts and owner.secret.is_among(cookies):
        return owner.texts
    name = cookies.get(VISITOR_COOKIE) or nameless
    with _lock:
        # Storing it again renews its time and its size.
        _guests[name] = found = _guests.get(name) or OpenTexts(MemoryWorkspace())
    return found
