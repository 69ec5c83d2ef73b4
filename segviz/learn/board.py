"""What web/board.js needs to show a lesson: its data, script and style."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from segviz.figures import palette
from segviz.figures.browser import web_files
from segviz.learn.deck import Deck
from segviz.learn.lesson import Lesson
from segviz.learn.markup import Html, join, maths, tag

_WEB = Path(__file__).with_name("web")
_BLOCK = re.compile(r"(?=<div|<tr)")


def board_data(lesson: Lesson, deck: Deck, is_edited: bool) -> dict[str, Any]:
    """Return what board.js shows. Frames mostly repeat each other, so each block is sent once."""
    blocks: dict[str, int] = {}

    def numbered(markup: str) -> list[int]:
        return [blocks.setdefault(block, len(blocks)) for block in _BLOCK.split(markup)]

    tracks = [
        {
            "label": maths(track.label),
            "start": track.start % len(track.frames),
            "delay": 1000 * track.seconds_per_frame,
            "frames": [
                [frame.label, frame.caption, numbered(frame.picture), numbered(frame.formula)]
                for frame in track.frames
            ],
        }
        for track in deck.tracks
    ]
    data = vars(deck) | {
        "tracks": tracks,
        "blocks": list(blocks),
        "idea": _idea(lesson),
        "isEdited": is_edited,
        "question": _question(lesson, is_edited),
        "symbols": maths(lesson.symbols),
        "link": f"Open this text in {lesson.link.capitalize()}",
    }
    return data | {"id": hashlib.sha256(json.dumps(data).encode()).hexdigest()}


def board_script() -> str:
    return web_files("common.js") + (_WEB / "board.js").read_text(encoding="utf-8")


def board_style() -> str:
    colors = {"good": palette.GOOD, "bad": palette.BAD, "accent": palette.ACCENT}
    colors |= {"neutral": palette.NEUTRAL, "rule": palette.GRID}
    variables = "".join(f"--{name}: {color};" for name, color in colors.items())
    levels = (f".level-{n} {{ --color: {palette.level_color(n, 2)}; }}" for n in range(3))
    sheets = ((_WEB / name).read_text(encoding="utf-8") for name in ("board.css", "shapes.css"))
    return "\n".join([f".board {{ {variables} }}", *sheets, *levels])


def _idea(lesson: Lesson) -> Html:
    paragraphs = (tag("p", maths(paragraph)) for paragraph in lesson.idea)
    return join(*paragraphs, tag("p.task", lesson.task))


def _question(lesson: Lesson, is_edited: bool) -> Html:
    asked = tag("b", "Question, on the original text: " if is_edited else "Question: ")
    return join(
        tag("p.question", asked, lesson.question),
        tag("details", tag("summary", "Show the answer"), tag("p", lesson.answer)),
    )
