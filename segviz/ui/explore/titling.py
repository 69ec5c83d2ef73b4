"""Titles from the visitor's own language model: where it is, and the button that asks it."""

from functools import partial
from uuid import uuid4

import streamlit as st

from segviz.controller.controller import Controller
from segviz.errors import InputError
from segviz.topics.titles import retitle
from segviz.topics.titles.chat import Server
from segviz.topics.titles.language_model import untitled_spans
from segviz.ui.server import visitors
from segviz.ui.shell.messages import escape_markdown, show_error
from segviz.ui.shell.progress import progress
from segviz.ui.shell.state import state
from segviz.ui.shell.widgets import bound

_BUTTON = "titling.write"


def controls(controller: Controller) -> None:
    if not visitors.is_owner():  # A guest could make the server call any host that it can reach.
        return
    page = state().titling
    with st.expander("Titles by your own model"):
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
        _button(page.address)
        if controller.work.suggested:
            forget = partial(controller.update, suggested={})
            st.button("Back to the built-in titles", type="tertiary", on_click=forget)
        if page.asked:
            st.caption(escape_markdown(f"The model last asked was {page.asked}."))


def _button(address: str) -> None:
    """Say where the text would go, and offer to send it."""
    if not address.strip():
        st.caption("Off. No text is sent anywhere.")
        return
    try:
        host = Server.at(address).host
    except InputError as error:
        show_error(error)
        return
    st.caption(escape_markdown(f"This button sends the text of each segment to {host}."))
    st.button("Write titles", key=_BUTTON, on_click=_close_settings)


def _close_settings() -> None:
    st.session_state["explore.settings"] = False


def ask_if_wanted(controller: Controller) -> None:
    """Save each title as it comes, so that cancelling loses none and the viewer shows it."""
    if not (visitors.is_owner() and st.session_state.get(_BUTTON)):
        return
    page, label = state().titling, "Asking your language model for titles…"
    with progress(label, uuid4()) as report:

        def on_model(name: str) -> None:
            page.asked = name

        def on_title(span: tuple[int, int], title: str, done: float) -> None:
            if title:
                with controller.lock:
                    controller.update(suggested={**controller.work.suggested, span: title})
            report(done, f"Asking {page.asked} for titles…")

        result, model, notes = (
            controller.shown(),
            page.model.strip(),
            ["Every section has a title."],
        )
        if untitled_spans(result):
            notes = retitle(result, page.address, model, on_title=on_title, on_model=on_model)[1]
    st.info(escape_markdown(" ".join(notes)))
