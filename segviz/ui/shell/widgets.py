"""Widgets that show a value kept elsewhere, so that the value outlives the widget."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from segviz.ui.shell import address
from segviz.ui.shell.state import Echoes, state, uninterrupted

_UNDOABLE = "settings."
"""Starts the keys of the widgets that an undo in the viewer can move."""


def synced(key: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Return the arguments that make a widget show `value` and pass changes to `on_change`."""
    echoes = state().echoes
    is_outdated = key in st.session_state and st.session_state[key] != value
    if is_outdated and key.startswith(_UNDOABLE):
        echoes.overwritten[key] = st.session_state[key]
    # Writing an unchanged value would snatch a slider from the hand that is dragging it.
    # But on a new page, the browser shows a widget's default until it is sent the value.
    if is_outdated or address.is_arriving() or key not in st.session_state:
        st.session_state[key] = value

    def changed() -> None:
        new, echoes = st.session_state[key], state().echoes
        if key in echoes.overwritten and echoes.overwritten.pop(key) == new:
            echoes.doubted.append(partial(on_change, new))
        else:
            on_change(new)

    return {"key": key, "on_change": changed}


def note_viewer_message() -> None:
    state().echoes.is_from_viewer = True


@uninterrupted()
def settle_echoes() -> None:
    """Make the changes that went back to an overwritten value, unless the viewer sent this run.

    Every message repeats all the widgets' values. One that the viewer sends just after an undo can
    leave before the sliders have followed, and would then move them back.
    """
    echoes = state().echoes
    doubted, echoes.doubted = echoes.doubted, []
    if echoes.is_from_viewer:
        state().echoes = Echoes()
        return
    for change in doubted:
        change()


def bound(key: str, owner: object, field: str) -> dict[str, Any]:
    """Return the arguments that tie a widget to one field of the state."""
    return synced(key, getattr(owner, field), partial(setattr, owner, field))
