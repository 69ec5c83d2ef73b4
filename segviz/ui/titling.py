"""Titles from the visitor's own language model: where it is, and the button that asks it."""

import sys
from uuid import uuid4

import streamlit as st

from segviz.errors import InputError
from segviz.topics import Result
from segviz.topics.titles import retitle
from segviz.topics.titles.chat import Server
from segviz.topics.titles.language_model import untitled_spans
from segviz.topics.titles.retitled import with_suggested
from segviz.ui import access
from segviz.ui.messages import escape_markdown, show_error
from segviz.ui.progress import progress
from segviz.ui.state import state
from segviz.ui.widgets import bound


def with_model_titles(result: Result) -> Result:
    """Draw the controls in the sidebar, and return the result with the titles that came so far."""
    if not _may_set_an_address():
        return result
    page = state().titling
    titles = page.titles.setdefault(result.document.digest, {})
    with st.sidebar.expander("Titles by your own model"):
        st.text_input(
            "Address",
            placeholder="http://localhost:11434",
            help="Ollama, llama.cpp, or another server that speaks the OpenAI chat protocol.",
            **bound("titling-address", page, "address"),
        )
        st.text_input(
            "Model name",
            placeholder="The first that it lists",
            **bound("titling-model", page, "model"),
        )
        is_asked = _button(page.address, bool(untitled_spans(with_suggested(result, titles))))
        below = st.container()
    notes = _ask(result, titles) if is_asked else []
    with below:
        if titles:
            st.button("Back to the built-in titles", type="tertiary", on_click=titles.clear)
        if notes:
            st.info(escape_markdown(" ".join(notes)))
    return with_suggested(result, titles)


def _may_set_an_address() -> bool:
    """A visitor could otherwise make the server call any host that it can reach."""
    # Only the `segviz` command loads this module. Under `streamlit run`, the app is for others,
    # and a proxy that adds no headers would make each of them look like the owner.
    return "segviz.ui.server" in sys.modules and access.is_owner()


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


def _ask(result: Result, titles: dict[tuple[int, int], str]) -> list[str]:
    """Keep each title as it comes, so that cancelling loses none. Return the notes."""
    page, label = state().titling, "Asking your language model for titles…"
    with progress(label, uuid4()) as report:

        def keep(span: tuple[int, int], title: str, done: float) -> None:
            if title:
                titles[span] = title
            report(done, label)

        known = with_suggested(result, titles)
        return retitle(known, page.address, page.model.strip(), on_title=keep)[1]
