"""Where a lecturer pastes, uploads or edits the text that every lesson shows."""

import streamlit as st

from segviz import ui
from segviz.core.wording import one_line
from segviz.errors import InputError
from segviz.learn import LESSONS
from segviz.learn.excerpts import as_plain_text
from segviz.readers import read_bytes
from segviz.text.limits import MAX_FILE_BYTES
from segviz.ui.learn import edits

# The box is sent to the browser with every run, and a book in it would make each one slow.
_MOST_IN_THE_BOX = 100_000


def text_editor(name: str) -> str | None:
    """Draw the editor behind a button, and return the lecturer's text, if there is one."""
    text = edits.text_of(name)
    with st.popover("Edit the text", key="learn.editor", on_change="rerun"):
        _box(name, text or LESSONS[name].text)
        st.caption(
            "A new text of any length serves every lesson, and each takes the first part that it "
            "can show. The lessons' original texts are model-written."
        )
        with st.container(horizontal=True):
            # Leaving the box has already sent its text.
            st.button("Use this text", type="primary", on_click=_close)
            st.button("Restore the original", on_click=_restore, args=(name,))
        _uploader(text)
        for key, earlier in edits.earlier().items():
            _offer(key, earlier)
    return text


def _box(name: str, text: str) -> None:
    # A box in a closed popover misses values set through the session, so each text gets its own.
    key = f"learn.text.{name}.{hash(text)}"  # draft.js reads the name.
    is_long = len(text) > _MOST_IN_THE_BOX

    def take() -> None:
        edits.change(name, st.session_state[key])

    st.text_area(
        "The lesson's text",
        "" if is_long else text,
        placeholder=f"Your text is too long to edit here. It begins: {_opening(text)}"
        if is_long
        else None,
        height=240,
        width=640,
        key=key,
        on_change=take,
    )


def _uploader(text: str | None) -> None:
    # A new key empties the uploader once its file has become the text.
    file = st.file_uploader(
        "Or upload a file",
        key=f"learn.upload.{hash(text)}",
        max_upload_size=MAX_FILE_BYTES // 2**20,
    )
    if file is None:
        return
    try:
        uploaded = as_plain_text(read_bytes(file.getvalue(), file.name))
    except InputError as error:
        ui.show_error(f"{file.name}: {error}")
        return
    if uploaded != text:
        edits.give(uploaded)
        st.rerun()


def _offer(key: str, text: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(f"Kept from earlier: {_opening(text)}", width="stretch")
        st.button("Use", key=f"learn.use.{key}", on_click=_use, args=(text,))
        st.button("Delete", key=f"learn.delete.{key}", on_click=edits.forget, args=(key,))


def _opening(text: str) -> str:
    return f"{one_line(text[:200])[:40]}…"


def _use(text: str) -> None:
    edits.give(text)
    _close()


def _restore(name: str) -> None:
    edits.restore(name)
    _close()


def _close() -> None:
    st.session_state["learn.editor"] = False
