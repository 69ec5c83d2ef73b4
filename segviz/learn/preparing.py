"""A lesson, worked out on the lecturer's text if it can be, and otherwise on its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from segviz.core.cache import cached, digest_of
from segviz.core.document import Document
from segviz.errors import InputError
from segviz.learn.board import board_data
from segviz.learn.course import LESSONS
from segviz.learn.excerpts import Excerpt, excerpt
from segviz.learn.lesson import Lesson, Question
from segviz.readers import read_text
from segviz.storage.lesson_texts import GIVEN
from segviz.topics import Settings


@dataclass(frozen=True)
class Prepared:
    """A lesson on one text.

    Attributes:
        data: All that web/lessons/board.js shows.
        links: By track and frame, what goes with the link to another page.
    """

    lesson: Lesson
    data: dict[str, Any]
    links: list[list[tuple[Document, Settings | None]]]


def prepare(name: str, text: str | None = None) -> Prepared:
    """Return a lesson on the lecturer's `text`. If it cannot use that, it says why."""
    lesson, note = LESSONS[name], ""
    if text is not None and text != lesson.text:
        try:
            part = excerpt(_read(text), lesson.needs)
            return _on(lesson, part.document, lesson.general_question, _which(part))
        except InputError as error:
            note = f"This is the lesson's own text, as it cannot use the given one. {error}"
    # Detecting a language loads a model, for which a first visit should not wait.
    return _on(lesson, read_text(lesson.text, "en"), lesson.question, note)


def text_for(name: str, stored: Mapping[str, str]) -> str | None:
    """Return the text given to all lessons, or else this one's edited original, or else None."""
    return stored.get(GIVEN) or stored.get(row_of(name)) or None


def row_of(name: str) -> str:
    """Lessons that share an original share its edits too, under the name of the first."""
    return next(other for other, lesson in LESSONS.items() if lesson.text == LESSONS[name].text)


def _read(text: str) -> Document:
    """Read a book once, and not once a lesson."""
    return cached(("lesson text", digest_of(text)), lambda: read_text(text))


def _which(part: Excerpt) -> str:
    if part.end - part.start == part.total:
        return "This lesson uses all of the text that was given for it."
    return f"An excerpt: sentences {part.start + 1:,} to {part.end:,} of the given {part.total:,}."


def _on(lesson: Lesson, document: Document, question: Question, note: str) -> Prepared:
    deck = lesson.draw(lesson.study(document))
    links = [
        [(track.document or document, frame.settings or track.settings) for frame in track.frames]
        for track in deck.tracks
    ]
    return Prepared(lesson, board_data(lesson, deck, question, note), links)
