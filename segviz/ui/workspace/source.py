"""The choice of text: a sample, one opened earlier, a paste or uploads."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from segviz.controller import links
from segviz.controller.controller import Controller
from segviz.core.document import Document
from segviz.errors import InputError
from segviz.readers import EXTENSIONS, describe
from segviz.samples import SAMPLES
from segviz.storage.work import Work
from segviz.text import LANGUAGES
from segviz.ui.server import visitors
from segviz.ui.shell import address
from segviz.ui.shell.messages import escape_markdown, show_error
from segviz.ui.shell.state import state
from segviz.ui.shell.widgets import synced
from segviz.ui.workspace import adding, arrival, chapters, texts, versions
from segviz.ui.workspace.manager import manage

_SAMPLE = "sample:"
_LOCKED_OUT = (
    "This browser has no workspace, so nothing is saved to disk. To get yours, open the link "
    "that segviz printed when it started."
)


def text_source(page: links.Page, default_sample: str) -> Document:
    """Draw the text's controls in the sidebar, and return the current document."""
    with st.sidebar.container():
        controls, messages = st.container(horizontal=True, gap="xsmall"), st.container()
        controller = choose_text(page, default_sample, controls, messages)
        if problem := controller.saver.problem:
            st.warning(escape_markdown(f"Your work is not being saved. {problem}"))
        st.caption(escape_markdown(about(controller.work)))
    return controller.work.document


def choose_text(
    page: links.Page, default_sample: str, controls: DeltaGenerator, messages: DeltaGenerator
) -> Controller:
    """Follow any link, read what was added, draw the controls, and return the current text.

    Until the visitor chooses a text, each page shows its own `default_sample`. A text that
    cannot be read gets a message, and the previous one stays.
    """
    visit = state().texts
    visit.default_sample, visit.problem = default_sample, ""
    try:
        arrival.follow_link(page)
        texts.current().save()
    except InputError as error:
        visit.chosen, visit.samples, visit.errors = None, {}, [str(error)]
    with messages:
        _run_request()
        controller = texts.current()
        _messages(controller)
    with controls:
        _controls(controller.work, page)
    state().address.text = controller.work.id
    if visit.chosen:
        address.show(links.parameters_of(controller.work, page))
    return controller


def about(work: Work) -> str:
    """Say what was understood of a text."""
    is_counted = work.reference and state().compare.corrections == "yes"
    facts = ["Model-written sample"] if work.origin in SAMPLES else []
    facts += ["With your corrections to its reference"] if is_counted else []
    return " · ".join([*facts, describe(work.document)])


def language_control() -> None:
    """Draw the override of the detected language. It belongs among a page's rare settings."""
    codes = sorted(LANGUAGES, key=LANGUAGES.__getitem__)
    st.selectbox(
        "Language",
        ["", *codes],
        format_func=lambda code: LANGUAGES.get(code, "Detect"),
        help="Decides how sentences are split, and which stems and stop words are used.",
        **synced(
            "source.language",
            texts.current_work().language or "",
            lambda code: _request(partial(adding.set_language, code or None)),
        ),
    )


def _messages(controller: Controller) -> None:
    visit = state().texts
    for message in visit.errors:
        show_error(message)
    if visit.notice:
        st.info(escape_markdown(visit.notice))
    versions.offer(controller)
    if fields := visit.passed_over:

        def use() -> None:
            state().texts.passed_over = {}
            controller.update(**fields)

        with st.container(horizontal=True, vertical_alignment="center"):
            st.info("This text has kept its saved settings, which differ from the link's.")
            st.button("Use the link's", on_click=use)
    if visitors.is_locked_out():
        st.info(_LOCKED_OUT)
    if visit.problem and not controller.saver.problem:
        st.warning(escape_markdown(f"Your work is not being saved. {visit.problem}"))


def _controls(work: Work, page: links.Page) -> None:
    names = visitors.texts().names()
    if work.origin not in SAMPLES:  # A lesson's text is listed only while it is open.
        names.setdefault(work.id, work.name)
    labels, visit = _labels(names), state().texts
    chosen = work.id if work.id in labels else _SAMPLE + work.origin
    if labels[chosen] != visit.label:  # The browser keeps the old label until it is sent the value.
        visit.label = labels[chosen]
        st.session_state.pop("source.text", None)
    st.selectbox(
        "Text",
        list(labels),
        format_func=labels.__getitem__,
        label_visibility="collapsed",
        **synced("source.text", chosen, open_text),
    )
    with st.popover("Paste or upload", key="source.adding", on_change="rerun"):
        _inputs()
        takes_chapters = page == "explore" and work.original.times
        wants_chapters = takes_chapters and st.button(
            "Use your own chapters for this transcript…", on_click=_close_inputs
        )
    if st.button("Manage"):
        manage()
    elif wants_chapters:
        chapters.ask()


def _labels(names: dict[str, str]) -> dict[str, str]:
    """Return the visitor's texts by id, then the samples by name. Streamlit needs unlike labels."""
    titles = {_SAMPLE + name: sample.title for name, sample in SAMPLES.items()}
    labels, taken = {}, set(titles.values())
    for text_id, name in sorted(names.items(), key=lambda item: (item[1].casefold(), item[0])):
        label = name = f"{name} (edited)" if name in titles.values() else name
        number = 1
        while label in taken:
            label = f"{name} ({(number := number + 1)})"
        labels[text_id] = label
        taken.add(label)
    return labels | titles


def _inputs() -> None:
    uploads = state().texts.uploads
    # No list of types: a file is judged by its content, whatever its name says.
    st.file_uploader(
        "Texts, or files that segviz saved",
        accept_multiple_files=True,
        help=f"Understood: {', '.join(EXTENSIONS)}. The files stay on this server. For a "
        "recording, add its transcript.",
        key=f"source.upload-{uploads}",
        on_change=_request_upload,
        width=420,
    )
    st.text_area(
        "Your text",
        placeholder="Or paste an article, a transcript or a chapter.",
        height=170,
        key="source.paste",
        on_change=_request_paste,
        persist_state="session",
        label_visibility="collapsed",
        width=420,
    )
    st.button("Use this text", on_click=_request_paste, type="primary")


def open_text(chosen: str) -> None:
    """Show the text with this id, or a sample."""
    try:
        if chosen.startswith(_SAMPLE):
            texts.show(texts.sample(chosen.removeprefix(_SAMPLE)))
        elif controller := visitors.texts().get(chosen):
            texts.show(controller)
    except InputError as error:
        state().texts.errors = [str(error)]


def _request(action: Callable[[], None]) -> None:
    """Put off reading from the callback to the run itself, where progress can be shown."""
    state().texts.request, state().cancelled = action, None


def _run_request() -> None:
    """A run that is ended halfway leaves the request to the next, unless it was cancelled."""
    visit = state().texts
    if (request := visit.request) and not state().cancelled:
        visit.errors = []
        try:
            request()
        except InputError as error:
            visit.errors.append(str(error))
    if request:
        visit.request = state().cancelled = None


def _close_inputs() -> None:
    st.session_state["source.adding"] = False


def _request_paste() -> None:
    _close_inputs()
    _request(partial(adding.add_paste, st.session_state.get("source.paste", "")))


def _request_upload() -> None:
    if uploads := st.session_state.get(f"source.upload-{state().texts.uploads}"):
        _close_inputs()
        state().texts.uploads += 1
        _request(partial(adding.add_files, [(file.name, file.getvalue()) for file in uploads]))
