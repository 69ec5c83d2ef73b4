"""The lines of a printed page, and the blocks that they form. Lengths are in points."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from segviz.readers.draft import Title

_WORD = re.compile(r"[^\W\d_]{2,}")
_IN_CAPITALS = re.compile(r"[A-Z]{2,}(?: [A-Z]+\b|$)")
_STOP = re.compile(r"[.!?…:。！？：؟۔।][\"'”’»«)\]」』）]*$")
CAPTION = re.compile(
    r"(?i:fig(?:ure|ura|\.)?|tab(?:le|elle|leau|la|\.)|abb(?:ildung|\.)|algorithm|listing|scheme"
    r"|[图圖図表]|그림|표) ?(?:[A-Z]?\.?\d++(?:[.-]\d+)*+[a-z]?|[IVX]+)"
    r"(?P<end>$| ?[.:|—–]|(?= [^\Wa-z]))"
)
_SMALL = 0.93
_PROSE_EMS = 11
"""The narrowest column of running text, in multiples of its font size."""
PARAGRAPH_DROP = 1.22
"""A line this many usual line heights below the last one starts a paragraph."""


class Style(NamedTuple):
    size: float
    font: str
    is_bold: bool
    is_italic: bool
    is_mono: bool
    is_math: bool


@dataclass(slots=True)
class Printed:
    """One line of a page.

    Attributes:
        page: Counted from 1.
        baseline: Its height above the foot of the page.
        style: That of most of its characters. It is bold or italic only if nearly all are.
        lead: Its opening words, if only they are bold, italic or in another font.
        gaps: How many of its spaces are as wide as those between the cells of a table.
        has_math: Some of it is in a font for mathematics.
        is_embedded: It is part of a drawing that was placed on the page, as a figure is.
        ends_in_space: The file stores a space after its last word.
        follows_formula: A displayed formula was set aside before it.
        title: Set if it is a heading.
    """

    text: str
    page: int
    left: float
    right: float
    baseline: float
    style: Style
    lead: str = ""
    gaps: int = 0
    has_math: bool = False
    is_embedded: bool = False
    ends_in_space: bool = False
    follows_formula: bool = False
    title: Title | None = None

    @property
    def size(self) -> float:
        return self.style.size

    @property
    def is_open(self) -> bool:
        """Whether it ends in the middle of a sentence."""
        return not _STOP.search(self.text[-8:])

    @property
    def is_wordy(self) -> bool:
        """Whether it is mostly words, as a formula or a row of figures is not."""
        return 2 * sum(map(len, _WORD.findall(self.text))) > len(self.text.replace(" ", ""))

    def is_above(self, other: "Printed") -> bool:
        """Say whether `other` is further down the same column."""
        overlaps = self.left < other.right and other.left < self.right
        return self.page == other.page and self.baseline > other.baseline and overlaps


class Body(NamedTuple):
    """How the running text is set. `leading` is from baseline to baseline, in font sizes."""

    style: Style
    leading: float

    def is_smaller(self, line: Printed) -> bool:
        return line.size < _SMALL * self.style.size

    def is_larger(self, line: Printed) -> bool:
        return line.size > 1.08 * self.style.size

    def adjoins(self, before: Printed, line: Printed) -> bool:
        """Say whether `line` is directly under `before`, with no space added."""
        most = PARAGRAPH_DROP * self.leading * max(before.size, line.size)
        return before.is_above(line) and before.baseline - line.baseline <= most


@dataclass
class Block:
    """Lines of one size and weight, each directly under the last."""

    lines: list[Printed]

    @property
    def first(self) -> Printed:
        return self.lines[0]

    @property
    def last(self) -> Printed:
        return self.lines[-1]

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @cached_property
    def is_prose(self) -> bool:
        """Whether it is running text: several long lines of words, or one whole sentence."""
        long = sum(
            line.right - line.left > _PROSE_EMS * line.size and line.is_wordy and not line.gaps
            for line in self.lines
        )
        return 3 * long >= len(self.lines) and (len(self.lines) > 1 or not self.last.is_open)


def body_of(lines: list[Printed]) -> Body:
    """Measure the commonest style. Code, tables and figures count for little."""
    styles = Counter[Style]()
    for line in lines:
        is_aside = line.style.is_mono or line.gaps or line.is_embedded or not line.is_wordy
        styles[line.style] += len(line.text) * (1 if is_aside else 20)
    style = max(styles, key=styles.__getitem__)
    # References and notes can outweigh a short paper's body, which is set a little larger.
    peers = [s for s in styles if 2 * styles[s] > styles[style] and s.size < 1.3 * style.size]
    style = max(peers, key=lambda each: (each.size, styles[each]))
    drops = sorted(
        (before.baseline - line.baseline) / style.size
        for before, line in pairwise(lines)
        if before.style == line.style == style and before.is_above(line)
    )
    # Where paragraphs are short, most drops are those between them.
    return Body(style, max(1.0, median_low(drops[: len(drops) * 2 // 3 + 1] or [1.2])))


def blocks_of(lines: list[Printed], body: Body) -> list[Block]:
    blocks = [Block([line]) for line in lines[:1]]
    for before, line in pairwise(lines):
        if body.adjoins(before, line) and _are_alike(before, line):
            blocks[-1].lines.append(line)
        else:
            blocks.append(Block([line]))
    return blocks


def _are_alike(before: Printed, line: Printed) -> bool:
    if before.title or line.title or before.is_embedded != line.is_embedded:
        return False
    if abs(before.size - line.size) > 0.06 * line.size:
        return False
    is_short = before.right < line.right - 2 * line.size
    if CAPTION.match(line.text) and (before.gaps or line.lead or not before.is_wordy):
        return False
    if line.text[0].islower() or (line.lead and before.is_open and not is_short):
        return True
    leaves_capitals = before.text.isupper() and not _IN_CAPITALS.match(line.text)
    is_same_font = before.style.font == line.style.font and not leaves_capitals
    return before.style.is_bold == line.style.is_bold and (is_same_font or not is_short)


def lines_except(blocks: list[Block], gone: set[int]) -> list[Printed]:
    return [line for index, block in enumerate(blocks) if index not in gone for line in block.lines]


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
