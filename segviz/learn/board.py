"""The data from which web/lessons/board.js shows a lesson."""

import hashlib
import json
import re
from typing import Any

from segviz.figures import palette
from segviz.learn.deck import Deck, Frame
from segviz.learn.lesson import Lesson, Question
from segviz.learn.markup import Html, join, scripted, tag

STYLES = (
    "player/player.css",
    "pyramid/pyramid.css",
    "lessons/board.css",
    "paragraphs/training.css",
    "lessons/shapes.css",
    "lessons/lessons.css",
)

COLORS = {
    **{f"level-{level}": palette.level_color(level, 2) for level in range(3)},
    "green": palette.GOOD,
    "red": palette.BAD,
    "blue": palette.ACCENT,
    "purple": palette.PARAGRAPH_COLOR,
    "pink": palette.MISSED,
    "amber": palette.NEAR,
    "grey": palette.NEUTRAL,
}
"""A term of a formula and its part of the picture take the same one of these classes."""

_BLOCK = re.compile(r'(?=<div|<math|<b class="n")')


def board_data(lesson: Lesson, deck: Deck, question: Question, note: str) -> dict[str, Any]:
    """Return what board.js shows. Frames mostly repeat each other, so each block is sent once.

    Args:
        note: Says whose text this is, if a lecturer gave one.
    """
    blocks: dict[str, int] = {}

    def numbered(markup: str) -> list[int]:
        return [blocks.setdefault(block, len(blocks)) for block in _BLOCK.split(markup)]

    def sent(frame: Frame) -> dict[str, Any]:
        parts = {"picture": numbered(frame.picture), "formula": numbered(frame.formula)}
        words = {"caption": frame.caption, "seconds": frame.seconds, "label": frame.label}
        return words | parts | ({"offer": vars(frame.offer)} if frame.offer else {})

    tracks = [
        {"label": track.label, "frames": [sent(frame) for frame in track.frames]}
        for track in deck.tracks
    ]
    data = vars(deck) | {
        "tracks": tracks,
        "blocks": list(blocks),
        "idea": str(_idea(lesson, note)),
        "question": str(_question(question)),
        "symbols": str(scripted(lesson.symbols)),
        "link": f"Open this text in {lesson.link.capitalize()}",
        "colors": {f"--{name}": color for name, color in (COLORS | {"rule": palette.GRID}).items()},
    }
    return data | {"id": hashlib.sha256(json.dumps(data).encode()).hexdigest()}


def _idea(lesson: Lesson, note: str) -> Html:
    paragraphs = (tag("p", scripted(paragraph)) for paragraph in lesson.idea)
    return join(*paragraphs, tag("p.task", lesson.task), tag("p.whose.key", note) if note else "")


def _question(question: Question) -> Html:
    return join(
        tag("p.question", tag("b", "Question: "), scripted(question.asked)),
        tag("details", tag("summary", "Show the answer"), tag("p", question.answer)),
    )
