"""The dialog in which texts and models are searched, renamed, deleted and downloaded."""

from collections.abc import Callable, Iterator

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
from segviz.ui.workspace import corpus_files, error_notes, models, saving, texts

_MOST_ROWS = 30


@st.dialog("My texts", width="medium", on_dismiss="rerun")
def manage() -> None:
    words = st.text_input(
        "Search", placeholder="Search names, texts, titles and notes", label_visibility="collapsed"
    )
    found = list(visitors.texts().search(words).items())
    try:
        for key, name in found[:_MOST_ROWS]:
            _text_row(key, name)
        if len(found) > _MOST_ROWS:
            st.caption(f"{len(found) - _MOST_ROWS:,} more. Search to find them.")
        elif not found:
            st.caption("No text holds all of those words." if words else "No texts yet.")
        for key, name in models.names().items():
            _model_row(key, name)
        if count := len(error_notes.current()):
            with st.container(horizontal=True, vertical_alignment="center"):
                name = f"tags and notes on {counted(count, 'error')}"
                st.text(name.capitalize(), width="stretch")
                _delete_button("error-notes", f"the {name}", lambda _: error_notes.delete_all())
        if st.button("Download all"):
            _offer(_zips())
    except InputError as error:
        show_error(error)
    if (store := saving.workspace()).is_on_disk:
        st.caption(escape_markdown(f"The workspace is the file {store.path}"))
    else:
        st.caption("These are held in the server's memory only. To keep them, download all.")


def _text_row(key: str, name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key=f"text-{key}"):
        new = st.text_input("Name", name, key=f"name-{key}-{name}", label_visibility="collapsed")
        if new.strip() not in ("", name) and (controller := visitors.texts().get(key)):
            name = new.strip()
            controller.update(name=name)
        if st.button("Open", key=f"open-{key}") and (controller := visitors.texts().get(key)):
            texts.show(controller)
            _close()
        _delete_button(key, name, texts.delete)


def _model_row(key: str, name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(f"Paragraph model: {name}", width="stretch")
        if st.button("Use", key=f"use-{key}"):
            models.use(key)
            _close()
        _delete_button(key, name, models.delete)


def _delete_button(key: str, name: str, delete: Callable[[str], None]) -> None:
    with st.popover("Delete"):
        st.text(f"Delete {name}? This cannot be undone.")
        if st.button("Delete for good", key=f"delete-{key}", type="primary"):
            delete(key)
            _close()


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
