"""The sidebar's choice of text: a sample, a paste, uploads, or one opened earlier."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from segviz import samples, storage
from segviz.core.document import Document
from segviz.errors import InputError
from segviz.readers import EXTENSIONS, describe, read_bytes, read_text
from segviz.storage.work import Work
from segviz.text import LANGUAGES
from segviz.text.limits import MAX_FILE_BYTES
from segviz.ui import address, texts
from segviz.ui.messages import escape_markdown, show_error
from segviz.ui.state import state
from segviz.ui.widgets import synced


def text_source(default_sample: str = "article") -> Document:
    """Draw the text's controls in the sidebar, and return the current document.

    Until the visitor chooses a text, each page shows its own `default_sample`. A text that
    cannot be read gets a message, and the previous one stays.
    """
    state().texts.default_sample = default_sample
    _read_address()
    with st.sidebar.container():
        # Filled last, so that they show the text that this run reads.
        own, inputs = st.container(), st.container()
        _run_request()
        work = texts.enter()
        with own:
            _own_texts(work)
        with inputs:
            _draw_inputs(work)
        for error in state().texts.errors:
            show_error(error)
        st.caption(escape_markdown(_origin(work) + describe(work.document)))
    is_chosen, is_sample = state().texts.chosen is not None, texts.is_sample()
    address.show(
        {
            "sample" if is_sample else "text": work.key if is_chosen else None,
            "language": work.language,
        }
    )
    return work.document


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
            lambda code: _request(partial(texts.set_language, code or None)),
        ),
    )


def _read_address() -> None:
    arrival = address.take("sample", "text", "language")
    if key := arrival.get("text") or arrival.get("sample"):
        _choose(key)
    elif "sample" in arrival:
        state().texts.chosen = None
    if (
        language := arrival.get("language")
    ) in LANGUAGES and language != texts.current_work().language:
        texts.set_language(language)


def _own_texts(work: Work) -> None:
    if names := {each.key: each.name for each in texts.own_works()}:
        key = work.key if work.key in names else None
        st.selectbox(
            "My texts",
            sorted(names, key=names.__getitem__),
            index=None if key is None else 0,
            format_func=names.__getitem__,
            placeholder="My texts",
            label_visibility="collapsed",
            **synced("source.own", key, _choose),
        )


def _draw_inputs(work: Work) -> None:
    kind = st.segmented_control(
        "Text",
        ["Sample", "Paste", "Upload"],
        default="Sample",
        required=True,
        key="source.kind",
        on_change=state().texts.errors.clear,
        persist_state="session",
        label_visibility="collapsed",
        width="stretch",
    )
    if kind == "Sample":
        sample = work.key if work.key in samples.SAMPLES else None
        st.selectbox(
            "Sample",
            list(samples.SAMPLES),
            index=None if sample is None else 0,
            format_func=lambda key: samples.SAMPLES[key].title,
            placeholder="Choose a sample",
            label_visibility="collapsed",
            **synced("source.sample", sample, _choose),
        )
    elif kind == "Paste":
        st.text_area(
            "Your text",
            placeholder="Paste an article, a transcript or a chapter.",
            height=130,
            key="source.paste",
            on_change=_request_paste,
            persist_state="session",
            label_visibility="collapsed",
        )
        st.button("Use this text", on_click=_request_paste, width="stretch")
    else:
        # No list of types: a file is judged by its content, whatever its name says.
        st.file_uploader(
            f"A text of up to {MAX_FILE_BYTES // 2**20} MB, or a saved analysis",
            help=f"Understood: {', '.join(EXTENSIONS)}. The file stays on this server.",
            key="source.upload",
            on_change=_request_upload,
        )


def _origin(work: Work) -> str:
    """The text is named, since the box above may be empty or hold an earlier one."""
    corrected = ", with your corrections to its reference" if work.reference.present else ""
    if work.key in samples.SAMPLES:
        return f"Model-written sample{corrected} · "
    return f"Now showing {work.name}{corrected} · "


def _choose(key: str | None) -> None:
    if key and (work := texts.find(key)):
        texts.open_work(work)


def _request(action: Callable[[], None]) -> None:
    """Put off reading from the callback to the run itself, where a spinner can be shown."""
    address.note_action()
    state().texts.request = action


def _run_request() -> None:
    if (request := state().texts.request) is None:
        return
    state().texts.errors = []
    try:
        with st.spinner("Reading…"):
            request()
    except InputError as error:
        state().texts.errors.append(str(error))
    state().texts.request = None


def _request_paste() -> None:
    text = st.session_state.get("source.paste", "")
    _request(partial(_open, text.encode(errors="replace"), partial(read_text, text)))


def _request_upload() -> None:
    if upload := st.session_state.get("source.upload"):
        data = upload.getvalue()
        _request(partial(_open, data, partial(read_bytes, data, upload.name)))


def _open(data: bytes, read: Callable[[str | None], Document]) -> None:
    if storage.is_analysis(data):
        texts.open_work(Work.of_analysis(storage.from_json(data), data))
    else:
        texts.open_work(Work.of(read(None)), read)
