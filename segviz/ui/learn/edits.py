"""The lecturer's text, which serves every lesson and is kept in the workspace."""

import streamlit as st

from segviz import ui
from segviz.learn import LESSONS, text_for
from segviz.learn.preparing import row_of
from segviz.storage import lesson_texts
from segviz.storage.lesson_texts import GIVEN
from segviz.storage.work import key_of
from segviz.storage.workspace import Workspace
from segviz.ui.shell.state import state
from segviz.ui.workspace import saving

_ENDS = 40
"""A text that keeps so many characters at its start or its end was edited, and not replaced."""


def stored() -> dict[str, str]:
    """Return the lesson texts as the lecturer left them, in this tab or another."""
    texts = (saving.attempt(_save_and_load) or {}) | state().learn.unsaved
    return {key: text for key, text in texts.items() if text}


def text_of(name: str) -> str | None:
    return text_for(name, stored())


def earlier() -> dict[str, str]:
    """Return the texts that are kept, but that no lesson shows."""
    texts = stored()
    shown = {GIVEN} if GIVEN in texts else set(LESSONS)
    return {key: text for key, text in texts.items() if key not in shown}


def give(text: str) -> None:
    """Give every lesson this text. Those that it replaces are kept."""
    for key, old in stored().items():
        if old == text:
            forget(key)
    _set_aside(GIVEN, *LESSONS)
    _write(GIVEN, text)


def restore(name: str) -> None:
    _set_aside(GIVEN, row_of(name))


def change(name: str, text: str) -> None:
    """Take what was typed in a lesson's box. An edit of its original stays in that lesson."""
    shown = text_of(name) or LESSONS[name].text
    if text == shown:
        return
    if not text.strip() or text == LESSONS[name].text:
        restore(name)
    elif text[:_ENDS] == shown[:_ENDS] or text[-_ENDS:] == shown[-_ENDS:]:
        _write(GIVEN if GIVEN in stored() else row_of(name), text)
    else:
        give(text)


def _set_aside(*keys: str) -> None:
    texts = stored()
    for key in texts.keys() & keys:
        state().learn.unsaved[key_of(texts[key].encode(errors="replace"))] = texts[key]
        forget(key)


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
