"""The lecturer's text, which serves every lesson and is kept in the workspace."""

import streamlit as st

from segviz import ui
from segviz.learn import LESSONS, text_for
from segviz.storage import lesson_texts
from segviz.storage.lesson_texts import GIVEN
from segviz.storage.workspace import Workspace
from segviz.ui.shell.state import state
from segviz.ui.workspace import saving


def stored() -> dict[str, str]:
    """Return the lesson texts as the lecturer left them, in this tab or another."""
    texts = (saving.attempt(_save_and_load) or {}) | state().learn.unsaved
    return {key: text for key, text in texts.items() if text is not None}


def text_of(name: str) -> str | None:
    return text_for(name, stored())


def earlier() -> dict[str, str]:
    """Return the texts that are kept beside the given one."""
    return {key: text for key, text in stored().items() if key != GIVEN}


def give(text: str) -> None:
    """Give every lesson this text. An empty one gives each its own back."""
    # While there are earlier texts, an empty row keeps them from returning to their lessons.
    _write(GIVEN, text if text.strip() else "" if earlier() else None)


def change(name: str, text: str) -> None:
    """Take what was typed in a lesson's box, which starts out with the text that it shows."""
    if text != (text_of(name) or LESSONS[name].text):
        give("" if text == LESSONS[name].text else text)


def forget(key: str) -> None:
    _write(key, None)


def warn_if_unsaved() -> None:
    if state().learn.unsaved:
        st.warning(ui.escape_markdown(f"Your work is not being saved. {state().texts.problem}"))


def _write(key: str, text: str | None) -> None:
    """If the workspace fails, the text stays in the visit and is tried again."""
    state().learn.unsaved[key] = text
    saving.attempt(_save_and_load)


def _save_and_load(store: Workspace) -> dict[str, str]:
    if unsaved := state().learn.unsaved:
        lesson_texts.save(store, unsaved)
        unsaved.clear()
    return lesson_texts.load(store)
