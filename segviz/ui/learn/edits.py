"""The reader's version of each lesson's text, which is kept in the workspace."""

import streamlit as st

from segviz import ui
from segviz.learn import LESSONS
from segviz.storage import lesson_texts
from segviz.storage.workspace import Workspace
from segviz.ui.shell.state import state
from segviz.ui.workspace import saving


def text_of(name: str) -> str:
    """Return a lesson's text as the reader left it, in this tab or another."""
    edits = (saving.attempt(_save_and_load) or {}) | state().learn.unsaved
    text = edits.get(_first_sharing(name))
    return LESSONS[name].text if text is None else text


def change(name: str, text: str) -> None:
    """Take a new text. If the workspace fails, it stays in the visit and is tried again."""
    state().learn.unsaved[_first_sharing(name)] = None if text == LESSONS[name].text else text
    saving.attempt(_save_and_load)


def warn_if_unsaved() -> None:
    if state().learn.unsaved:
        st.warning(ui.escape_markdown(f"Your work is not being saved. {state().texts.problem}"))


def _save_and_load(store: Workspace) -> dict[str, str]:
    if unsaved := state().learn.unsaved:
        lesson_texts.save(store, unsaved)
        unsaved.clear()
    return lesson_texts.load(store)


def _first_sharing(name: str) -> str:
    """Lessons that share a text share its edits too, under the name of the first."""
    return next(other for other, lesson in LESSONS.items() if lesson.text == LESSONS[name].text)
