"""Explore: a text's topic pyramid, the ascent that found it, and the text itself."""

import streamlit as st

from segviz import ui
from segviz.errors import InputError
from segviz.figures.viewer import headline
from segviz.topics import Result
from segviz.ui.explore.downloads import download_menu
from segviz.ui.explore.titling import with_model_titles
from segviz.ui.notes import show_notes
from segviz.ui.outline import current_result, last_good, outline_subject
from segviz.ui.shell.state import state
from segviz.ui.shell.viewer import load_plotly, viewer
from segviz.ui.workspace.texts import current_work


def show(result: Result) -> None:
    with header:
        st.html(f'<p class="segviz-headline">{headline(result)}</p>')
        with_paragraphs = st.toggle(
            "Paragraphs",
            help="Add the paragraph model's breaks as the pyramid's bottom row, and use them "
            "in the text in place of its own.",
            **ui.bound("paragraphs", state().explore, "with_paragraphs"),
        )
        download_menu(result)
    with messages:
        show_notes(result)
        paragraphs = None
        if with_paragraphs:
            from segviz.ui.paragraphs.row import paragraph_ends  # Slow to import.

            paragraphs = paragraph_ends(result)
    with body:
        viewer(outline_subject(result), paragraphs)


ui.begin_page(__file__)
load_plotly()
document = ui.text_source()

if arrival := ui.address.take("paragraphs"):
    state().explore.with_paragraphs = arrival["paragraphs"].lower() == "true"
settings = ui.topic_controls(document)
ui.address.show({"paragraphs": "true" if state().explore.with_paragraphs else None})

# Fixed places, so that a message that comes or goes does not remount the viewer.
with st.container(key="explore"):
    header = st.container(horizontal=True, vertical_alignment="center")
    messages = st.container(key="messages")
    body = st.container()

text_key, previous = state().explore.shown or ("", None)
result = previous if text_key == current_work().key else None
with messages:
    try:
        result = current_result(settings)
    except InputError as error:
        result = last_good(result)
        ui.show_error(error, "The previous result is still shown." if result else "")
if result:
    state().explore.shown = (current_work().key, result)
    with messages:
        result = with_model_titles(result)
    show(result)
