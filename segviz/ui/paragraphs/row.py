"""Paragraphs on Explore, found with the settings of the Paragraphs page."""

import streamlit as st

from segviz import ui
from segviz.errors import InputError
from segviz.paragraphs import find_paragraphs
from segviz.topics import Result
from segviz.ui.paragraphs.controls import chosen_model, current
from segviz.ui.workspace.texts import current_work


def paragraph_ends(result: Result) -> list[int] | None:
    """Return paragraphs that never cross a topic boundary, and say what is worth knowing."""
    document, cuts, choices = result.document, tuple(result.levels[0]), current()
    if breaks := current_work().breaks.present:
        st.caption("The paragraphs are as you corrected them on the Paragraphs page.")
        return sorted({*breaks.levels[0], *cuts})
    name, model = chosen_model(document)
    length, offset = choices.length or None, choices.offset
    try:
        with st.spinner("Finding paragraphs…"):
            found = ui.remember(
                ("topic paragraphs", document.digest, cuts, model, length, offset),
                lambda: find_paragraphs(
                    document, length, model=model, offset=offset, forced_ends=cuts
                ),
            )
    except InputError as error:
        ui.show_error(error)
        return None
    if length or offset or name != "bundled":
        st.caption("The paragraphs follow your settings on the Paragraphs page.")
    for note in found.notes:
        st.caption(ui.escape_markdown(note))
    return found.ends
