"""The data that the lazy reader (web/reader/) draws: a text, marks at gaps, marked words."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from segviz.core.document import Document
from segviz.figures.browser import Record, pack, utf16_offsets
from segviz.figures.palette import NEUTRAL
from segviz.text import is_right_to_left


@dataclass(frozen=True)
class Mark:
    """Something drawn before sentence `gap`. Several may share a gap.

    Attributes:
        gap: The number of the sentence that follows, from 0.
        label: A few words, or one sign, so that nothing depends on colour.
        color: From the palette.
        kind: "rule" is a labelled line across the text. "break" starts a new paragraph, with the
            label, if any, as a badge. "badge" is a label in the running text.
        line: The style of the rule, or of the badge's border.
        title: Shown on hover.
    """

    gap: int
    label: str = ""
    color: str = NEUTRAL
    kind: Literal["rule", "break", "badge"] = "rule"
    line: Literal["solid", "dashed", "dotted"] = "solid"
    title: str = ""


@dataclass(frozen=True)
class Highlight:
    """Marked characters within one sentence, as offsets into `Document.text`.

    They are tinted, and underlined in the style `line`. Highlights must not overlap.
    """

    start: int
    end: int
    color: str
    line: Literal["solid", "dashed", "dotted"] = "solid"
    title: str = ""


class Source(Record):
    """A document as the reader takes it.

    Attributes:
        id: Changes when the text does.
        spans: Each sentence's start and end, packed.
        is_reflowed: The paragraphs are not the text's own.
        pages: Each sentence's first and last page.
    """

    id: str
    text: str
    spans: str
    language: str
    is_right_to_left: bool
    paragraphs: list[int]
    is_reflowed: bool
    times: list[float] | None
    speakers: list[str] | None
    pages: list[tuple[int, int]] | None


def text_data(document: Document, own_paragraphs: bool = True) -> Source:
    return Source(
        hashlib.sha256(document.text.encode(errors="replace")).hexdigest(),
        document.text,
        pack(utf16_offsets(document.text, document.sentences)),
        document.language,
        is_right_to_left(document.language),
        (document.paragraphs if own_paragraphs else None) or [],
        not own_paragraphs,
        # Rounded down, as every clock is, so that a start reads the same in the page and exports.
        [int(start * 10) / 10 for start, _ in document.times] if document.times else None,
        document.speakers if any(document.speakers or ()) else None,
        document.pages,
    )


def highlight_data(document: Document, highlights: Sequence[Highlight]) -> list[Highlight]:
    """Return highlights as the reader takes them: in order, and in UTF-16 units."""
    ordered = sorted(highlights, key=lambda highlight: highlight.start)
    spans = utf16_offsets(document.text, [(item.start, item.end) for item in ordered]).tolist()
    return [
        replace(item, start=start, end=end)
        for item, (start, end) in zip(ordered, spans, strict=True)
    ]
