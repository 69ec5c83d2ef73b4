"""Compute a lesson once per text, show it, and hand its text over to another page."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from segviz import ui
from segviz.controller.controller import Controller
from segviz.core.document import Document
from segviz.errors import InputError
from segviz.learn import LESSONS, Lesson
from segviz.learn.board import board_data
from segviz.storage.work import LESSON, ParagraphSettings, Work
from segviz.topics import Settings
from segviz.ui.learn import edits
from segviz.ui.server import visitors
from segviz.ui.shell.components import component
from segviz.ui.shell.state import state
from segviz.ui.workspace import texts

_board = component(
    "lessons/mount.js",
    "player/player.css",
    "pyramid/pyramid.css",
    "lessons/board.css",
    "lessons/shapes.css",
    "lessons/lessons.css",
)


@dataclass(frozen=True)
class Prepared:
    """A lesson on one text. `links[track][frame]` goes with the link to another page."""

    lesson: Lesson
    data: dict[str, Any]
    links: list[list[tuple[Document, Settings | None]]]


def prepare(name: str, text: str) -> Prepared:
    """Return the lesson on `text`. If it cannot be shown, say why, and keep the last that could."""
    shown = state().learn.shown
    try:
        prepared = _cached(name, text)
    except InputError as error:
        original = LESSONS[name].text
        previous = shown.get(name, original)
        which = "original" if previous == original else "previous"
        ui.show_error(f"{error} The {which} text is still shown.")
        return _cached(name, previous)
    shown[name] = text
    return prepared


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


def _cached(name: str, text: str) -> Prepared:
    return ui.remember(("lesson", name, text), lambda: _compute(name, text))


def _compute(name: str, text: str) -> Prepared:
    lesson = LESSONS[name]
    with st.spinner("Working out the numbers. The first run can take half a minute."):
        document = lesson.read(text)
        deck = lesson.draw(lesson.study(document))
    links = [
        [(track.document or document, frame.settings or track.settings) for frame in track.frames]
        for track in deck.tracks
    ]
    return Prepared(lesson, board_data(lesson, deck, text != lesson.text), links)
