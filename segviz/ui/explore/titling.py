"""Titles from the visitor's own language model: where it is, and the button that asks it."""

from uuid import uuid4

import streamlit as st

from segviz.errors import InputError
from segviz.topics.result import Result, Suggested
from segviz.topics.titles import retitle
from segviz.topics.titles.chat import Server
from segviz.topics.titles.language_model import untitled_spans
from segviz.topics.titles.retitled import with_suggested
from segviz.ui.server import visitors
from segviz.ui.shell.messages import escape_markdown, show_error
from segviz.ui.shell.progress import progress
from segviz.ui.shell.state import state, uninterrupted
from segviz.ui.shell.widgets import bound
from segviz.ui.workspace.texts import change_work, current_work


def with_model_titles(result: Result) -> Result:
    """Draw the controls in the sidebar, and return the result with the text's saved titles."""
    if visitors.is_owner():  # A guest could make the server call any host that it can reach.
        _controls(with_suggested(result, current_work().suggested))
    return with_suggested(result, current_work().suggested)


def _controls(result: Result) -> None:
    page = state().titling
    with st.sidebar.expander("Titles by your own model"):
        st.text_input(
            "Address",
            placeholder="http://localhost:11434",
            help="Ollama, llama.cpp, or another server that speaks the OpenAI chat protocol.",
            **bound("titling-address", page, "address"),
        )
        st.text_input(
            "Model name",
            placeholder="Its only local model",
            **bound("titling-model", page, "model"),
        )
        is_asked = _button(page.address, bool(untitled_spans(result)))
        below = st.container()
    notes = _ask(result) if is_asked else []
    with below:
        if current_work().suggested:
            st.button("Back to the built-in titles", type="tertiary", on_click=_keep, args=({},))
        if notes:
            st.info(escape_markdown(" ".join(notes)))
        elif page.asked:  # A cancelled run has no notes.
            st.caption(escape_markdown(f"The model last asked was {page.asked}."))


def _button(address: str, has_untitled: bool) -> bool:
    """Say where the text would go, and return whether the visitor has asked to send it."""
    if not address.strip():
        st.caption("Off. No text is sent anywhere.")
        return False
    try:
        host = Server.at(address).host
    except InputError as error:
        show_error(error)
        return False
    st.caption(escape_markdown(f"This button sends the text of each segment to {host}."))
    return st.button("Write titles", disabled=not has_untitled)


def _ask(result: Result) -> list[str]:
    """Save each title as it comes, so that cancelling loses none. Return the notes."""
    page, label = state().titling, "Asking your language model for titles…"
    with progress(label, uuid4()) as report:

        def on_model(name: str) -> None:
            page.asked = name

        def on_title(span: tuple[int, int], title: str, done: float) -> None:
            if title:
                _keep({**current_work().suggested, span: title})
            report(done, f"Asking {page.asked} for titles…")

        model = page.model.strip()
        return retitle(result, page.address, model, on_title=on_title, on_model=on_model)[1]


def _keep(titles: Suggested) -> None:
    with uninterrupted():
        change_work(suggested=titles)
