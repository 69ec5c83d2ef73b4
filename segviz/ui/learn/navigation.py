"""Which lesson is open: kept in the session, shown in the URL, and changed from the header."""

from contextlib import AbstractContextManager
from pathlib import Path

import streamlit as st

from segviz import ui
from segviz.learn import LESSONS
from segviz.ui.shell.state import state

_ORDER = list(LESSONS)
_STYLE = f"<style>{Path(__file__).with_name('header.css').read_text(encoding='utf-8')}</style>"


def current_lesson() -> str:
    """Return a key of `LESSONS`. An unknown one in the URL is ignored."""
    if (asked := ui.address.take("lesson").get("lesson", "")) in LESSONS:
        _open(asked)
    name = state().learn.lesson or _ORDER[0]
    ui.address.show({"lesson": name})
    return name


def header(name: str) -> AbstractContextManager[object]:
    """Draw the title and the ways to other lessons. Return a place for more controls."""
    lesson, index = LESSONS[name], _ORDER.index(name)
    st.html(_STYLE)
    with st.container(horizontal=True, vertical_alignment="center", key="lesson-header"):
        st.html(f"<h1>{index + 1}. {lesson.title}</h1><p>{lesson.source}</p>")
        extra = st.container(horizontal=True, width="content", gap="xsmall")
        with st.container(horizontal=True, width="content", gap="xsmall", wrap=False):
            _step_button("Previous", index - 1)
            st.selectbox(
                "Lesson",
                _ORDER,
                format_func=lambda key: f"{_ORDER.index(key) + 1}. {LESSONS[key].name}",
                label_visibility="collapsed",
                width=160,
                **ui.synced("learn.lesson.box", name, _open),
            )
            _step_button("Next", index + 1)
    return extra


def _step_button(label: str, index: int) -> None:
    target = _ORDER[index] if 0 <= index < len(_ORDER) else None
    st.button(label, on_click=_open, args=(target,), disabled=target is None)


def _open(name: str) -> None:
    state().learn.lesson = name
