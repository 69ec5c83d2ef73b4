"""The files to train on. The visit keeps them, since an uploader out of view forgets its own."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from segviz import ui
from segviz.core.document import Document
from segviz.errors import InputError
from segviz.paragraphs.examples import check_usable
from segviz.paragraphs.training import FEWEST_BREAKS
from segviz.readers import read_bytes
from segviz.storage.work import key_of
from segviz.text.limits import MAX_FILE_BYTES
from segviz.ui.shell.state import state, uninterrupted


def uploader() -> None:
    key = f"paragraphs.training_files-{state().paragraphs.uploads}"
    st.file_uploader(
        "Texts whose paragraphs you like",
        accept_multiple_files=True,
        key=key,
        on_change=lambda: _take(st.session_state[key]),
        max_upload_size=MAX_FILE_BYTES // 2**20,
        help=f"Together they need at least {FEWEST_BREAKS} paragraph breaks, and a few hundred "
        "teach much more. The files stay on this server.",
    )


def usable_files() -> list[Document]:
    """List the files, each with a way to remove it, name those left out, and return the rest."""
    _read_new()
    page = state().paragraphs
    if files := page.training_files:
        names = {key: document.name for key, document in files.items()}
        st.multiselect(
            "Files to train on",
            list(files),
            format_func=names.__getitem__,
            label_visibility="collapsed",
            **ui.synced("paragraphs.kept_files", list(files), _keep_only),
        )
    if page.left_out:
        st.warning("  \n".join(map(ui.escape_markdown, page.left_out)))
    return list(files.values())


@uninterrupted()
def _take(uploads: list[UploadedFile]) -> None:
    page = state().paragraphs
    page.unread += [(upload.name, upload.getvalue()) for upload in uploads]
    page.uploads += 1
    page.left_out = []


def _read_new() -> None:
    """A file leaves the queue only once it is read, so a run that is cut short loses none."""
    while state().paragraphs.unread:
        name, data = state().paragraphs.unread[0]
        document, problem = None, ""
        try:
            with st.spinner(ui.escape_markdown(f"Reading {name}…")):
                document = check_usable(read_bytes(data, name))
        except InputError as error:
            problem = f"Left out {name}: {error}"
        page = state().paragraphs
        if document:
            page.training_files[key_of(data)] = document
        else:
            page.left_out.append(problem)
        del page.unread[0]


def _keep_only(keys: list[str]) -> None:
    page = state().paragraphs
    page.training_files = {key: page.training_files[key] for key in keys}
