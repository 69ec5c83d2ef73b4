"""The sidebar's choice of text: a sample, a paste, uploads, or one opened earlier."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from segviz import samples, storage
from segviz.core.document import Document
from segviz.errors import InputError
from segviz.readers import EXTENSIONS, describe, read_bytes, read_text
from segviz.storage import bundle
from segviz.storage.corpus import ROLES
from segviz.storage.saved_work import encode_edits, from_analysis
from segviz.storage.work import Work, key_of
from segviz.text import LANGUAGES
from segviz.ui.server import visitors
from segviz.ui.shell import address
from segviz.ui.shell.messages import escape_markdown, show_error
from segviz.ui.shell.state import state
from segviz.ui.shell.widgets import synced
from segviz.ui.workspace import corpus_files, error_notes, models, saving, settings, texts
from segviz.ui.workspace.manager import manage


def text_source(default_sample: str = "article") -> Document:
    """Draw the text's controls in the sidebar, and return the current document.

    Until the visitor chooses a text, each page shows its own `default_sample`. A text that
    cannot be read gets a message, and the previous one stays.
    """
    state().texts.default_sample = default_sample
    texts.save_again()
    try:
        texts.catch_up(state().texts.chosen or default_sample)
        _read_address()
    except InputError as error:
        state().texts.chosen, state().texts.errors = None, [str(error)]
    with st.sidebar.container():
        # Filled last, so that they show the text that this run reads.
        own, inputs = st.container(), st.container()
        _run_request()
        work = texts.enter()
        with own:
            _own_texts(work)
        with inputs:
            _draw_inputs(work)
        for message in state().texts.errors:
            show_error(message)
        if notice := state().texts.notice:
            st.info(escape_markdown(notice))
        if visitors.is_locked_out():
            st.info(
                "This browser has no workspace, so nothing is saved to disk. To get yours, open "
                "the link that segviz printed when it started."
            )
        if problem := state().saving.problem:
            st.warning(escape_markdown(f"Your work is not being saved. {problem}"))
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
    visit = state()
    key = arrival.get("text") or arrival.get("sample")
    if not visit.address.given and visit.texts.entered is None:
        key = next(iter(texts.own_names()), None)
    if key and (work := texts.find(key)):
        texts.open_work(work)
        if work.settings and not visit.address.is_return:
            settings.ignore_link()
            return
    elif arrival.get("text"):
        visit.texts.chosen = None
        visit.texts.notice = "The text of that link is not here. Paste or upload it again."
        settings.put_off_link()
        return
    elif "sample" in arrival:
        visit.texts.chosen = None
    if (
        language := arrival.get("language")
    ) in LANGUAGES and language != texts.current_work().language:
        texts.set_language(language)


def _own_texts(work: Work) -> None:
    names = texts.own_names()
    if not (names or models.names() or error_notes.current() or corpus_files.exist()):
        return
    key = work.key if work.key in names else None
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        st.selectbox(
            "My texts",
            sorted(names, key=names.__getitem__),
            index=None if key is None else 0,
            format_func=names.__getitem__,
            placeholder="My texts",
            label_visibility="collapsed",
            **synced("source.own", key, _choose),
        )
        if st.button("Manage"):
            manage()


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
            "Texts, or files that segviz saved",
            accept_multiple_files=True,
            help=f"Understood: {', '.join(EXTENSIONS)}. The files stay on this server.",
            key=f"source.upload-{state().texts.uploads}",
            on_change=_request_upload,
        )


def _origin(work: Work) -> str:
    """The text is named, since the box above may be empty or hold an earlier one."""
    corrected = ", with your corrections to its reference" if work.reference.present else ""
    if work.key in samples.SAMPLES:
        return f"Model-written sample{corrected} · "
    return f"Now showing {work.name}{corrected} · "


def _choose(key: str | None) -> None:
    try:
        if key and (work := texts.find(key)):
            texts.open_work(work)
    except InputError as error:
        state().texts.errors = [str(error)]


def _request(action: Callable[[], None]) -> None:
    """Put off reading from the callback to the run itself, where a spinner can be shown."""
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
    if uploads := st.session_state.get(f"source.upload-{state().texts.uploads}"):
        state().texts.uploads += 1
        _request(partial(_open_files, [(file.name, file.getvalue()) for file in uploads]))


def _open_files(files: list[tuple[str, bytes]]) -> None:
    errors = []
    for name, data in files:
        try:
            if bundle.is_bundle(data):
                _open_bundle(data)
            elif models.is_model(data):
                models.use(name.removesuffix(".json"), data)
                state().texts.notice = f"{name} is a paragraph model. Paragraphs now uses it."
            else:
                _open(data, partial(read_bytes, data, name))
        except InputError as error:
            errors.append(f"{name}: {error}")
    state().texts.errors = errors


def _open_bundle(data: bytes) -> None:
    """A text that is here already with other edits stays, and the zip's comes in as a copy."""
    works, bar = list(bundle.works_in(data)), st.empty()
    for done, work in enumerate(reversed(works)):  # The one last used is first in the zip.
        bar.progress(done / len(works), f"Text {done + 1:,} of {len(works):,}")
        known = texts.find(work.key)
        if known and texts.is_own(known) and encode_edits(known) != encode_edits(work):
            work = saving.as_copy(work)
        elif known:
            texts.keep(replace(work, opened=known.opened))
        texts.open_work(work)
    bar.empty()
    for name, model in reversed(bundle.models_in(data)):
        models.add(name, model)
    for role in ROLES:
        if files := bundle.uploads_in(data, role):
            corpus_files.change(role, files, [])
    error_notes.merge(bundle.notes_in(data))


def _open(data: bytes, read: Callable[[str | None], Document]) -> None:
    if storage.is_analysis(data):
        texts.open_work(_as_saved(from_analysis(data)))
    else:
        texts.open_work(Work.of(read(None)), read)


def _as_saved(work: Work) -> Work:
    """If this analysis was corrected since it was last opened, the two go on side by side."""

    def edits(each: Work) -> tuple[object, ...]:
        histories = (each.outline, each.reference, each.breaks)
        return (*(history.present for history in histories), each.language, each.suggested)

    name = f"{work.name} (as saved)"
    while (known := texts.find(work.key)) and edits(known) != edits(work):
        work = replace(work, key=key_of(work.key.encode()), name=name)
    return work
