"""The data behind the viewer (web/viewer.js): pyramid, gamma, ascent, outline and tinted text.

The viewer runs in the browser, both on the Explore page and in the offline report, so that
replaying the ascent needs no server and never flickers. The data come in three parts, which change
at different rates: the text, the fit, and the outline as it stands.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from segviz.arrays import Floats
from segviz.core.segmentation import Segmentation
from segviz.core.wording import counted, level_name
from segviz.figures import palette
from segviz.figures.browser import pack, utf16_offsets, web_files
from segviz.figures.reading import text_data
from segviz.topics import METHODS, supported
from segviz.topics.explanation.outline import keywords
from segviz.topics.explanation.runaway import alpha_ran_away
from segviz.topics.explanation.typical import typical_words
from segviz.topics.result import Result
from segviz.topics.titles.choosing import automatic_titles

GAMMA_BYTES = 3_000_000
"""The room for the gamma of earlier steps. Past it they are averaged over runs of tokens."""

LONG_TEXT_TOKENS = 5_000
"""From here on, steps with the same boundaries share their keywords, which are slow to rank."""

_ENDINGS = {
    "settled": "settled after {}",
    "cycle": "stopped on a repeat after {}",
    "round limit": "stopped at the limit of {}",
}


_UNWRITTEN = {"title": "", "note": "", "tags": (), "placed_by": "method"}


@dataclass(frozen=True)
class Level:
    """How a level is shown. `label` heads its row of the pyramid."""

    name: str
    label: str
    color: str

    @classmethod
    def named(cls, name: str, color: str) -> "Level":
        return cls(name, f"{name.capitalize()}s", color)


def topic_levels(count: int) -> tuple[Level, ...]:
    return tuple(
        Level.named(level_name(n, count), palette.level_color(n, count)) for n in range(count)
    )


def viewer_script() -> str:
    """Return the JavaScript that defines `Viewer`."""
    chart = ("overlays", "layout", "lanes", "sketch", "map_rows", "map", "pyramid")
    editor = ("press", "preview", "outbox", "bars", "card", "handles", "editor")
    below = ("player", "ascent", "effect", "panes", "distributions", "side", "tints")
    parts = ("common", "reader", "analysis", *chart, *below, *editor, "viewer")
    return web_files(*(f"{part}.js" for part in parts))


def viewer_style() -> str:
    return web_files("reader.css", "evidence.css", "viewer.css", "editor.css", "ascent.css")


def headline(result: Result) -> str:
    """Return a line such as "212 sentences · 6 topics · 15 subtopics · settled after 4 rounds"."""
    count = len(result.levels)
    parts = [counted(len(result.document.sentences), "sentence")]
    for level in reversed(range(count)):
        parts.append(counted(len(result.levels[level]), level_name(level, count)))
    if result.steps and result.stop_reason in _ENDINGS:
        parts.append(_ENDINGS[result.stop_reason].format(counted(result.steps[-1].round, "round")))
    if result.segmentation.is_edited:
        parts.append("edited")
    if not result.exact:
        parts.append("approximate search")
    return " · ".join(parts)


def text_part(result: Result) -> dict[str, Any]:
    """Return the text and its tokens, with what else no setting changes. All are ready for JSON."""
    document, tokens = result.document, result.tokens
    return {
        "source": text_data(document),
        "title": document.name,
        "tokenSpans": pack(utf16_offsets(document.text, np.c_[tokens.starts, tokens.ends])),
        "tokenWords": pack(tokens.words),
        "sentenceStarts": pack(tokens.sentence_starts),
        "colors": {
            "paragraph": palette.PARAGRAPH_COLOR,
            "neutral": palette.NEUTRAL,
            "accent": palette.ACCENT,
            "moved": palette.BAD,
        },
        "layout": palette.base_layout(),
        "config": palette.toolbar("pyramid"),
    }


def fit_part(result: Result, levels: Sequence[Level]) -> dict[str, Any]:
    """Return the levels, and the steps of the fit."""
    size = METHODS[result.settings.method].vocabulary_size(result.tokens, result.settings)
    document = Level.named("document", palette.DOCUMENT_COLOR)
    return {
        "levels": [vars(level) for level in (*levels, document)],
        "vocabularySize": size or len(result.tokens.vocabulary),
        **steps_data(result, GAMMA_BYTES, shares_keywords=len(result.tokens) > LONG_TEXT_TOKENS),
    }


def steps_data(result: Result, room: int, shares_keywords: bool) -> dict[str, Any]:
    """Return the steps, which refer by number to the outlines and gammas that they share.

    Args:
        room: Bytes for the gammas before the last. Past it they are averaged over runs of tokens.
        shares_keywords: Whether steps with the same boundaries show the keywords of the last.
    """

    def outline_key(index: int) -> Hashable:
        step = result.steps[index]
        return (*map(tuple, step.levels), None if shares_keywords else id(step.gamma))

    arrays = {id(step.gamma): step.gamma for step in result.steps}
    last_with = {outline_key(index): index for index in range(len(result.steps))}
    final = result.trace.gamma
    stride = 1 + (len(arrays) - 1) * (0 if final is None else final.size) // room
    return {
        "ranAway": alpha_ran_away(result),
        "steps": [
            {
                "round": step.round,
                "kind": step.kind,
                "summary": step.summary,
                "objective": step.objective if np.isfinite(step.objective) else None,
                "alpha": step.alpha,
                "outline": list(last_with).index(outline_key(index)),
                "gamma": list(arrays).index(id(step.gamma)),
            }
            for index, step in enumerate(result.steps)
        ],
        "outlines": [_rows(result, index) for index in last_with.values()],
        "gammas": [_packed_gamma(g, 1 if g is final else stride) for g in arrays.values()],
    }


def outline_part(
    result: Result,
    paragraphs: list[int] | None = None,
    has_evidence: bool = True,
    has_titles: bool = True,
) -> dict[str, Any]:
    """Return the sections as they stand, and their gamma if it is not the fit's.

    A row's "title" is what a person or the file wrote, and "automatic" is ours.

    Args:
        paragraphs: Exclusive ends of paragraphs to show in place of the text's own.
        has_evidence: Whether to say which boundaries the words support.
        has_titles: Whether the sections get automatic titles. Paragraphs do not.
    """
    rows, chances = _rows(result, None), result.probabilities
    verdicts = supported(result) if has_evidence else None
    typical = typical_words(result)
    titles = automatic_titles(result) if has_titles else None
    for level, sections in enumerate(result.segmentation.rows):
        for index, (row, section) in enumerate(zip(rows[level], sections, strict=True)):
            row.update({name: getattr(section, name) for name in _UNWRITTEN})
            if titles:
                row["automatic"] = titles[level][index]
            row["typical"] = typical[level][index]
            if index:
                row["supported"] = verdicts and verdicts[level][index - 1]
                row["chance"] = chances and round(chances[level][index - 1], 4)
    gamma = None if result.is_as_fitted and result.steps else result.gamma
    return {
        "rows": rows,
        "documentWords": typical[-1][0],
        "gamma": None if gamma is None else _packed_gamma(gamma, 1),
        "paragraphs": paragraphs,
        "hasChances": chances is not None,
        "hasEvidence": has_evidence,
    }


def _rows(result: Result, step: int | None) -> list[list[dict[str, Any]]]:
    """Return the outline level by level, finest first, with nothing written on it."""
    shown = result.segmentation if step is None else Segmentation.of(result.steps[step].levels)
    levels = zip(shown.numbers, shown.levels, keywords(result, step), strict=True)
    return [
        [
            {"number": number, "level": level, "start": start, "end": end, "keywords": words}
            | _UNWRITTEN
            for number, start, end, words in zip(numbers, [0, *ends], ends, found, strict=False)
        ]
        for level, (numbers, ends, found) in enumerate(levels)
    ]


def _packed_gamma(gamma: Floats, stride: int) -> dict[str, Any]:
    """Return the mean of each `stride` rows, a byte per value."""
    if stride > 1:
        starts = np.arange(0, len(gamma), stride)
        gamma = np.add.reduceat(gamma, starts) / np.diff(starts, append=len(gamma))[:, None]
    return {"stride": stride, "bytes": pack(np.rint(gamma * 255), "u1")}
