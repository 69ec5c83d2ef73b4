"""Widgets that show a value kept elsewhere, so that the value outlives the widget."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from segviz.ui.shell import address


def synced(key: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Return the arguments that make a widget show `value` and pass changes to `on_change`."""
    # Writing an unchanged value would snatch a slider from the hand that is dragging it.
    # But on a new page, the browser shows a widget's default until it is sent the value.
    if key not in st.session_state or st.session_state[key] != value or address.is_arriving():
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def bound(key: str, owner: object, field: str) -> dict[str, Any]:
    """Return the arguments that tie a widget to one field of the state."""
    return synced(key, getattr(owner, field), partial(setattr, owner, field))
