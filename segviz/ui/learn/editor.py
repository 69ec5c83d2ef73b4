"""The reader's version of a lesson's text. Lessons that share a text share its edits too."""

from pathlib import Path

import streamlit as st

from segviz.learn import LESSONS, MAX_CHARACTERS
from segviz.ui.shell.state import state

_keep_on_escape = st.components.v2.component(
    "segviz_lesson_editor", js=Path(__file__).with_name("editor.js").read_text(encoding="utf-8")
)


def text_editor(name: str) -> str:
    """Draw the editor behind a button, and return the text as the reader left it."""
    lesson = LESSONS[name]
    edits = state().learn.texts
    text = edits.get(lesson.text, lesson.text)

    def change(new: str) -> None:
        edits[lesson.text] = new

    def close() -> None:
        st.session_state["learn.editor"] = False

    def restore() -> None:
        change(lesson.text)
        close()

    fewest, most = lesson.sentences
    # A box in a closed popover misses values set through the session, so each text gets its own.
    key = f"learn.text.{hash(text)}"
    _keep_on_escape(key="signal-lesson-editor")
    with st.popover("Edit the text", key="learn.editor", on_change="rerun"):
        # No `max_chars`, which drops a long paste without a word. The lesson says what is wrong.
        st.text_area(
            "The lesson's text",
            text,
            height=300,
            width=640,
            key=key,
            on_change=lambda: change(st.session_state[key]),
        )
        st.caption(
            f"{fewest} to {most} sentences, in up to {MAX_CHARACTERS:,} characters. "
            "The original is model-written."
        )
        with st.container(horizontal=True):
            # Leaving the box has already sent its text.
            st.button("Use this text", type="primary", on_click=close)
            st.button("Restore the original", on_click=restore)
    return text
