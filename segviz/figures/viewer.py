"""What the viewer draws, in parts that change at different rates and cost different times.

The sections come first, as they cost nothing. Each later part names the `ends` that it was made
for, so the viewer can keep what still holds while the boundaries move.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.core.segmentation import Author, Segmentation
from segviz.core.wording import counted, level_name
from segviz.figures import palette
from segviz.figures.browser import Message, Record, pack, utf16_offsets
from segviz.figures.reading import Source, text_data
from segviz.topics import METHODS, supported
from segviz.topics.explanation.key_sentences import key_sentences
from segviz.topics.explanation.keywords import keywords
from segviz.topics.explanation.typical import typical_words
from segviz.topics.result import Result
from segviz.topics.titles.choosing import automatic_titles

STYLES = (
    "theme.css",
    "reader/reader.css",
    "player/player.css",
    "pyramid/pyramid.css",
    "viewer/viewer.css",
    "stage/stage.css",
    "panel/panel.css",
    "panel/evidence.css",
    "editor/editor.css",
    "finder/finder.css",
    "playback/playback.css",
)

_ENDINGS = {
    "settled": "settled after {}",
    "cycle": "stopped on a repeat after {}",
    "round limit": "stopped at the limit of {}",
}


class Level(Record):
    """How a level is shown. `label` heads its row of the pyramid."""

    name: str
    label: str
    color: str

    @classmethod
    def named(cls, name: str, color: str) -> "Level":
        return cls(name, f"{name.capitalize()}s", color)


class Text(Message):
    """`layout` and `toolbar` are for Plotly."""

    source: Source
    colors: dict[str, str]
    layout: dict[str, Any]
    toolbar: dict[str, Any]


class Section(Record):
    """`title` is what a person or the file wrote."""

    number: str
    start: int
    end: int
    title: str
    note: str
    tags: tuple[str, ...]
    placed_by: Author


class Sections(Message):
    """The outline as it stands, finest level first. `facts` follow the counts in the headline."""

    levels: list[Level]
    rows: list[list[Section]]
    facts: list[str]
    has_joins: bool


class Titles(Message):
    """The automatic ones, and the key sentences, which are chosen by the same words."""

    ends: Levels
    titles: list[list[str]]
    key_sentences: list[list[int]]


class Tokens(Message):
    """The modelled words. The arrays are packed."""

    spans: str
    words: str
    sentence_starts: str


class Gamma(Record):
    """The mean of each `stride` tokens' shares, packed as a byte for each of `width` levels."""

    stride: int
    width: int
    shares: str


class Words(Message):
    """Gamma and what is read from it. `typical` has one more level: the whole document."""

    ends: Levels
    keywords: list[list[tuple[str, ...]]]
    typical: list[list[list[int]]]
    gamma: Gamma | None
    alpha: float | None
    vocabulary_size: int


class Support(Message):
    """For each inner boundary, whether the words change there, and its chance of being right."""

    ends: Levels
    supported: list[list[bool]]
    chances: list[list[float]] | None


class Paragraphs(Message):
    ends: list[int]
    notes: list[str]
    is_corrected: bool = False


def topic_levels(count: int) -> list[Level]:
    return [Level.named(level_name(n, count), palette.level_color(n, count)) for n in range(count)]


def headline(result: Result) -> str:
    """Return a line such as "212 sentences · 6 topics · 15 subtopics · settled after 4 rounds"."""
    count = len(result.levels)
    parts = [counted(len(result.document.sentences), "sentence")]
    for level in reversed(range(count)):
        parts.append(counted(len(result.levels[level]), level_name(level, count)))
    return " · ".join([*parts, *facts_of(result, result.segmentation)])


def facts_of(fit: Result, segmentation: Segmentation) -> list[str]:
    facts = []
    if fit.steps and fit.stop_reason in _ENDINGS:
        facts.append(_ENDINGS[fit.stop_reason].format(counted(fit.steps[-1].round, "round")))
    if segmentation.is_edited:
        facts.append("edited")
    if not fit.exact:
        facts.append("approximate search")
    return facts


def text_part(document: Document) -> Text:
    colors = {
        "paragraph": palette.PARAGRAPH_COLOR,
        "document": palette.DOCUMENT_COLOR,
        "accent": palette.ACCENT,
        "moved": palette.BAD,
    }
    return Text(text_data(document), colors, palette.base_layout(), palette.toolbar("ascent"))


def sections_part(
    segmentation: Segmentation, levels: Sequence[Level], facts: Sequence[str] = ()
) -> Sections:
    rows = [
        [
            Section(number, each.start, end, each.title, each.note, each.tags, each.placed_by)
            for each, number, end in zip(*row, strict=True)
        ]
        for row in zip(segmentation.rows, segmentation.numbers, segmentation.levels, strict=True)
    ]
    return Sections(list(levels), rows, list(facts), bool(segmentation.joined))


def titles_part(result: Result) -> Titles:
    return Titles(result.levels, automatic_titles(result), key_sentences(result))


def tokens_part(result: Result) -> Tokens:
    tokens = result.tokens
    spans = utf16_offsets(result.document.text, np.c_[tokens.starts, tokens.ends])
    return Tokens(pack(spans), pack(tokens.words), pack(tokens.sentence_starts))


def words_part(result: Result) -> Words:
    size = METHODS[result.settings.method].vocabulary_size(result.tokens, result.settings)
    return Words(
        result.levels,
        keywords(result),
        typical_words(result),
        None if result.gamma is None else packed_gamma(result.gamma),
        result.alpha,
        size or len(result.tokens.vocabulary),
    )


def support_part(result: Result) -> Support:
    chances = result.probabilities
    rounded = [[round(chance, 4) for chance in row] for row in chances] if chances else None
    return Support(result.levels, supported(result), rounded)


def packed_gamma(gamma: Floats, stride: int = 1) -> Gamma:
    if stride > 1:
        starts = np.arange(0, len(gamma), stride)
        gamma = np.add.reduceat(gamma, starts) / np.diff(starts, append=len(gamma))[:, None]
    return Gamma(stride, gamma.shape[1], pack(np.rint(gamma * 255), "u1"))
