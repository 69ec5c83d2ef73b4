"""The row that switches between Compare's views."""

import streamlit as st

from segviz import ui
from segviz.core.document import Document
from segviz.core.levels import MAX_LEVELS
from segviz.evaluation.comparison import reference_levels
from segviz.ui.compare.widgets import bound_to
from segviz.ui.shell.state import state

VIEW_LABELS = {
    "scores": "Scores",
    "errors": "Errors",
    "reference": "Edit reference",
    "map": "Settings map",
    "corpus": "Many texts",
}

_TO_THE_TOP = "document.querySelector('[data-testid=stMain]').scrollTo(0, 0);"


def view_control(document: Document) -> str:
    """Draw the row of views, and return the chosen one."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "View",
            list(VIEW_LABELS),
            format_func=VIEW_LABELS.__getitem__,
            required=True,
            label_visibility="collapsed",
            wrap=True,
            **bound_to("view"),
        )
        if document.name and state().compare.view != "corpus" and not ui.is_sample():
            st.caption(ui.escape_markdown(document.name), width="content")
        if state().compare.view in ("scores", "errors", "map"):
            _unscored_levels(document)
    with st.container(key="signal-scroll"):
        if state().compare.was_sent:
            state().compare.was_sent = False
            st.html(
                f"<script>{_TO_THE_TOP} // {state().runs}</script>", unsafe_allow_javascript=True
            )
    return state().compare.view


def _unscored_levels(document: Document) -> None:
    own, scored = len(set(map(tuple, document.reference or ()))), state().compare.levels
    if document.reference and own > len(reference_levels(document, scored)):
        st.caption(f"The reference has {own} levels; the finest are left out.", width="content")
        if scored < (most := min(len(document.reference), MAX_LEVELS)):
            raise_to = (state().compare, "levels", most)
            st.button(f"Score {min(own, most)}", on_click=setattr, args=raise_to, type="tertiary")


def open_view(view: str) -> None:
    """Switch views. For callbacks."""
    page = state().compare
    page.view, page.was_sent = view, view != page.view
