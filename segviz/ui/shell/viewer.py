"""The viewer's place in a page. All else goes over its own socket; see server/routes.py."""

from collections.abc import Callable

import streamlit as st

from segviz.controller.controller import Controller
from segviz.controller.protocol import SubjectName
from segviz.figures.viewer import STYLES
from segviz.ui.shell.components import component
from segviz.ui.shell.state import state

# Not isolated, because Plotly puts its styles in the document's head.
_viewer = component("viewer/mount.js", *STYLES, is_isolated=False)


def viewer(
    controller: Controller,
    subject: SubjectName = "outline",
    scored: int = 2,
    on_open: Callable[[str], None] = lambda text_id: None,
) -> None:
    """Show a text's pyramid and editor.

    Args:
        scored: How many levels of a reference count.
        on_open: Hears that the person chose a passage of another text.
    """
    key = f"viewer-{subject}"

    def opened() -> None:
        if text_id := st.session_state[key].get("open"):
            on_open(str(text_id))

    wanted = {"text": controller.work.id, "subject": subject, "scored": scored}
    _viewer(key, wanted | {"visit": state().id}, on_open_change=opened)
