"""The box in which a lesson's text is edited."""

import streamlit as st

from segviz.learn import LESSONS, MAX_CHARACTERS
from segviz.ui.learn import edits


def text_editor(name: str) -> str:
    """Draw the editor behind a button, and return the text as the reader left it."""
    lesson, text = LESSONS[name], edits.text_of(name)

    def close() -> None:
        st.session_state["learn.editor"] = False

    def restore() -> None:
        edits.change(name, lesson.text)
        close()

    fewest, most = lesson.sentences
    # A box in a closed popover misses values set through the session, so each text gets its own.
    key = f"learn.text.{name}.{hash(text)}"  # draft.js reads the name.
    with st.popover("Edit the text", key="learn.editor", on_change="rerun"):
        # No `max_chars`, which drops a long paste without a word. The lesson says what is wrong.
        st.text_area(
            "The lesson's text",
            text,
            height=300,
            width=640,
            key=key,
            on_change=lambda: edits.change(name, st.session_state[key]),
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
