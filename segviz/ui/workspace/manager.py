"""The dialog in which texts and models are searched, renamed, replaced, deleted and downloaded."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from uuid import uuid4

import streamlit as st

from segviz.controller.results import as_saved, with_breaks
from segviz.core.wording import counted
from segviz.errors import InputError
from segviz.export import EXPORTS
from segviz.storage import bundle, lesson_texts
from segviz.storage.corpus import ROLES
from segviz.storage.work import Work
from segviz.ui.server import visitors
from segviz.ui.shell.messages import escape_markdown, show_error
from segviz.ui.shell.state import uninterrupted
from segviz.ui.workspace import corpus_files, error_notes, models, saving, texts, versions

_MOST_ROWS = 30
# A deleted row takes the focus with it, and then the dialog would hear no key.
_TAKE_FOCUS = "<script>document.querySelector('section[role=dialog]')?.focus() // {}</script>"


@dataclass
class _Dialog:
    """What the dialog remembers while it is open.

    Attributes:
        found: The names of the texts that `words` found, by id, as they were then. So a row
            neither moves nor goes while its name is typed over.
        request: What a control asked for, and the dialog's next run has yet to do.
        outcome: What the last new version led to.
        uploads: How many new versions were given. Each gets an empty uploader.
    """

    words: str | None = None
    found: dict[str, str] = field(default_factory=dict)
    request: Callable[[], list[str] | None] | None = None
    outcome: list[str] = field(default_factory=list)
    uploads: int = 0
    is_dismissed: bool = False


def manage() -> None:
    dialog = _Dialog()
    on_dismiss = partial(setattr, dialog, "is_dismissed", True)
    st.dialog("My texts", width="medium", on_dismiss=on_dismiss)(_contents)(dialog)


def _contents(dialog: _Dialog) -> None:
    if dialog.is_dismissed:  # A last key's run of the dialog has displaced the page's run.
        _close()
    words = st.text_input(
        "Search", placeholder="Search names, texts, titles and notes", label_visibility="collapsed"
    )
    with st.container():
        _run_request(dialog)
    if words != dialog.words:
        dialog.words, dialog.found = words, visitors.texts().search(words)
    names = visitors.texts().names()
    found = [key for key in dialog.found if key in names]
    try:
        for key in found[:_MOST_ROWS]:
            _text_row(dialog, key, names[key])
        if len(found) > _MOST_ROWS:
            st.caption(f"{len(found) - _MOST_ROWS:,} more. Search to find them.")
        elif not found:
            st.caption("No text holds all of those words." if words else "No texts yet.")
        for key, name in models.names().items():
            _model_row(dialog, key, name)
        if count := len(error_notes.current()):
            with st.container(horizontal=True, vertical_alignment="center"):
                name = f"tags and notes on {counted(count, 'error')}"
                st.text(name.capitalize(), width="stretch")
                _delete_button(dialog, "error-notes", f"the {name}", error_notes.delete_all)
        if st.button("Download all"):
            _offer(_zips())
    except InputError as error:
        show_error(error)
    if (store := saving.workspace()).is_on_disk:
        st.caption(escape_markdown(f"The workspace is the file {store.path}"))
    else:
        st.caption("These are held in the server's memory only. To keep them, download all.")


def _run_request(dialog: _Dialog) -> None:
    if request := dialog.request:
        try:
            with st.spinner("Working…"), uninterrupted():
                dialog.request, dialog.outcome = None, []
                dialog.outcome = request() or []
        except InputError as error:
            show_error(error)
        st.html(_TAKE_FOCUS.format(uuid4()), unsafe_allow_javascript=True)
    for index, sentence in enumerate(dialog.outcome):
        (st.warning if index else st.info)(escape_markdown(sentence))


def _text_row(dialog: _Dialog, key: str, name: str) -> None:
    def rename() -> None:
        with suppress(InputError):  # A damaged text cannot be renamed, and Open says why.
            if controller := visitors.texts().get(key):
                typed = st.session_state[f"name-{key}"].strip()
                controller.update(name=typed or dialog.found.get(key, name))

    with st.container(horizontal=True, vertical_alignment="center", key=f"text-{key}"):
        st.text_input(
            "Name",
            dialog.found[key],
            key=f"name-{key}",
            on_change=rename,
            live="0ms",  # Escape closes the dialog without leaving the box.
            label_visibility="collapsed",
        )
        if st.button("Open", key=f"open-{key}") and (controller := visitors.texts().get(key)):
            texts.show(controller)
            _close()
        _replace_button(dialog, key)
        _delete_button(dialog, key, name, partial(texts.delete, key))


def _replace_button(dialog: _Dialog, key: str) -> None:
    uploader = f"version-{key}-{dialog.uploads}"

    def request() -> None:
        if file := st.session_state[uploader]:
            dialog.uploads += 1
            dialog.request = partial(versions.replace_with_file, key, file.name, file.getvalue())
            st.session_state[f"replace-{key}"] = False

    with st.popover("Replace", key=f"replace-{key}", on_change="rerun"):
        st.file_uploader(
            "Replace with a new version of its file",
            help="Its words and speakers replace all of this text's, "
            "also those that you corrected here.",
            key=uploader,
            on_change=request,
            width=360,
        )
        st.caption("Its boundaries, titles, notes and tags follow. Undo takes it back.")


def _model_row(dialog: _Dialog, key: str, name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key=f"model-{key}"):
        st.text(f"Paragraph model: {name}", width="stretch")
        if st.button("Use", key=f"use-{key}"):
            models.use(key)
            _close()
        _delete_button(dialog, key, name, partial(models.delete, key))


def _delete_button(dialog: _Dialog, key: str, name: str, delete: Callable[[], None]) -> None:
    def request() -> None:
        dialog.request = delete
        st.session_state[f"confirm-{key}"] = False

    with st.popover("Delete", key=f"confirm-{key}", on_change="rerun"):
        st.text(f"Delete {name}? This cannot be undone.")
        st.button("Delete for good", key=f"delete-{key}", type="primary", on_click=request)


def _close() -> None:
    st.rerun()


def _zips() -> list[bytes]:
    own = visitors.texts()
    keys, unsaved = list(own.names()), {work.id: work for work in own.unsaved()}
    bar = st.progress(0.0)

    def works() -> Iterator[Work]:
        for done, key in enumerate(keys):
            bar.progress(done / len(keys), f"Packing text {done + 1:,} of {len(keys):,}…")
            if key in unsaved:
                yield unsaved[key]
            elif found := own.workspace.load(key):
                yield found.work
        bar.progress(1.0, "Packing the models and Compare's uploads…")

    try:
        return bundle.pack(
            works(),
            [(name, data) for key, name in models.names().items() if (data := models.file_of(key))],
            {role: corpus_files.latest(role) for role in ROLES},
            error_notes.current(),
            _readable,
            st.get_option("server.maxUploadSize") * 2**20,
            saving.attempt(lesson_texts.load),
        )
    finally:
        bar.empty()


def _offer(zips: list[bytes]) -> None:
    if len(zips) > 1:
        st.caption(f"Your work fills {len(zips)} zips. Save every one.")
    for number, data in enumerate(zips, 1):
        name = f"segviz-{number}-of-{len(zips)}.zip" if len(zips) > 1 else "segviz.zip"
        st.download_button(
            f"Save {name}", data, name, "application/zip", on_click="ignore", type="primary"
        )


def _readable(work: Work) -> dict[str, str]:
    files = {"text.txt": work.original.text}
    if result := as_saved(work):
        result = with_breaks(work, result)
        for name in ("markdown", "csv", "chapters"):
            if (export := EXPORTS[name]).applies(result):
                files[f"outline.{export.extension}"] = export.render(result)
    return files
