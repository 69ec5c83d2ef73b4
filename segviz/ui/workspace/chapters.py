"""Making chapters that the visitor already has the outline of the open transcript."""

import streamlit as st

from segviz.errors import InputError
from segviz.readers.decoding import decode
from segviz.ui.shell.messages import escape_markdown, show_error
from segviz.ui.shell.state import state, uninterrupted
from segviz.ui.workspace import texts

_PASTE, _UPLOAD = "chapters.paste", "chapters.upload"


@st.dialog("Use your own chapters")
def ask() -> None:
    st.caption(
        escape_markdown(
            f"They become the outline of {texts.current_work().name}, in place of its present "
            "boundaries and titles. Notes and tags stay."
        )
    )
    with st.form("chapters", border=False):
        pasted = st.text_area(
            "Paste a list, or the show notes that hold it",
            placeholder="00:00 Welcome\n04:05 Why bees swarm\n12:40 Questions",
            height=170,
            key=_PASTE,
        )
        upload = st.file_uploader(
            "Or upload a file",
            help="A list, WebVTT chapters, Podcasting 2.0, Podlove or FFmpeg metadata.",
            key=_UPLOAD,
        )
        if not st.form_submit_button("Use these chapters", type="primary"):
            return
    try:
        if bool(upload) == bool(pasted.strip()):
            raise InputError("Give the chapters in one way: paste them, or upload their file.")
        _use(decode(upload.getvalue())[0] if upload else pasted)
    except InputError as error:
        show_error(error)
    else:
        st.rerun()


def _use(text: str) -> None:
    with uninterrupted():
        controller = texts.current()
        notes = controller.use_chapters(text)
        texts.show(controller)
        done = "Your chapters are now the outline, and Undo takes that back."
        state().texts.notice = " ".join([done, *notes])
