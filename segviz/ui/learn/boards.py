"""Compute a lesson once per text, show it, and hand its text over to another page."""

from dataclasses import replace

import streamlit as st

from segviz import learn, ui
from segviz.controller.controller import Controller
from segviz.learn import LESSONS, Lesson, Prepared
from segviz.learn.board import STYLES
from segviz.storage.work import LESSON, ParagraphSettings, Work
from segviz.topics import Settings
from segviz.ui.learn import edits
from segviz.ui.server import visitors
from segviz.ui.shell.components import component
from segviz.ui.workspace import texts

_board = component("lessons/mount.js", *STYLES)


def prepare(name: str, text: str | None) -> Prepared:
    """Return the lesson on the lecturer's text, or on its own."""

    def compute() -> Prepared:
        with st.spinner("Working out the numbers. The first run can take half a minute."):
            return learn.prepare(name, text)

    return ui.remember(("lesson", name, text), compute)


def board(prepared: Prepared) -> None:
    """Show the idea, the control, the picture and the formula."""
    sent = _board(
        "lesson", prepared.data, on_link_change=lambda: None, on_draft_change=lambda: None
    )
    if (draft := sent.get("draft")) and draft["lesson"] in LESSONS:
        edits.change(draft["lesson"], draft["text"])
        st.rerun()
    if place := sent.get("link"):
        lesson = prepared.lesson
        document, settings = prepared.links[place["track"]][place["frame"]]
        work = Work("Lesson text", replace(document, name="lesson text"), origin=LESSON)
        texts.show(_opened(_as_in_lesson(work, lesson, settings)))
        ui.address.go(lesson.link, _parameters(lesson))


def _opened(work: Work) -> Controller:
    """Following a link again opens the same copy, with whatever was corrected in it."""
    own, wanted = visitors.texts(), (work.settings, work.paragraph_settings)
    for each in own.like(work):
        if (each.work.settings, each.work.paragraph_settings) == wanted:
            return each
    return own.add(work)


def _as_in_lesson(work: Work, lesson: Lesson, settings: Settings | None) -> Work:
    """Give a text the settings under which the linked page matches the lesson."""
    if lesson.link == "paragraphs" and (ends := work.original.paragraphs):
        length = float(f"{ends[-1] / len(ends):.2g}")
        work = replace(work, paragraph_settings=ParagraphSettings(length=length))
    return replace(work, settings=settings or Settings())


def _parameters(lesson: Lesson) -> dict[str, str]:
    """Return the view that the linked page should open in."""
    if lesson.link == "compare":
        return {"view": "scores", "methods": ",".join(lesson.methods)}
    return {"view": "text"} if lesson.link == "paragraphs" else {}
