"""The data behind the viewer (web/viewer.js): pyramid, gamma, ascent, outline and tinted text.

The viewer runs in the browser, both on the Explore page and in the offline report, so that
replaying the ascent needs no server and never flickers.
"""

from collections.abc import Hashable
from typing import Any

import numpy as np

from segviz.arrays import Floats
from segviz.core.wording import counted, level_name
from segviz.figures import palette
from segviz.figures.browser import pack, utf16_offsets, web_files
from segviz.figures.reading import text_data
from segviz.topics import outline, supported
from segviz.topics.result import Result

GAMMA_BYTES = 3_000_000
"""The room for the gamma of earlier steps. Past it they are averaged over runs of tokens."""

LONG_TEXT_TOKENS = 5_000
"""From here on, steps with the same boundaries share their keywords, which are slow to rank."""

_SEGMENT_FIELDS = ("number", "level", "start", "end", "keywords", "note", "tags", "placed_by")
_ENDINGS = {
    "settled": "settled after {}",
    "cycle": "stopped on a repeat after {}",
    "round limit": "stopped at the limit of {}",
}


def viewer_script() -> str:
    """Return the JavaScript that defines `Viewer`."""
    chart = ("overlays", "layout", "lanes", "pyramid")
    parts = ("common", "reader", "analysis", *chart, "player", "panes", "tints", "viewer")
    return web_files(*(f"{part}.js" for part in parts))


def viewer_style() -> str:
    return web_files("reader.css", "evidence.css", "viewer.css")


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


def viewer_data(result: Result, paragraphs: list[int] | None = None) -> dict[str, Any]:
    """Return all that the viewer draws, ready for JSON.

    Args:
        result: The analysis.
        paragraphs: Exclusive ends of paragraphs to show in place of the text's own.
    """
    document, tokens, count = result.document, result.tokens, len(result.levels)
    source = text_data(document, own_paragraphs=paragraphs is None)
    return {
        "source": source | {"paragraphs": paragraphs or source["paragraphs"]},
        "title": document.name,
        "levels": [
            {"name": level_name(level, count), "color": palette.level_color(level, count)}
            for level in range(count + 1)
        ],
        "tokenSpans": pack(utf16_offsets(document.text, np.c_[tokens.starts, tokens.ends])),
        "tokenWords": pack(tokens.words),
        "sentenceStarts": pack(tokens.sentence_starts),
        **_history(result),
        "supported": supported(result),
        "probabilities": result.probabilities,
        "colors": {
            "paragraph": palette.PARAGRAPH_COLOR,
            "neutral": palette.NEUTRAL,
            "accent": palette.ACCENT,
            "moved": palette.BAD,
        },
        "layout": palette.base_layout(),
        "config": palette.toolbar("pyramid"),
    }


def _history(result: Result) -> dict[str, Any]:
    """Return the steps, which refer by number to the outlines and gammas that they share."""
    if not result.steps:
        gammas = [] if result.gamma is None else [_packed_gamma(result.gamma, 1)]
        steps = [{"outline": 0, "gamma": 0}]
        return {"steps": steps, "outlines": [_rows(result, None)], "gammas": gammas}

    def outline_key(index: int) -> Hashable:
        step = result.steps[index]
        is_long = len(result.tokens) > LONG_TEXT_TOKENS
        return (*map(tuple, step.levels), None if is_long else id(step.gamma))

    arrays = {id(step.gamma): step.gamma for step in result.steps}
    last_with = {outline_key(index): index for index in range(len(result.steps))}
    final = result.steps[-1].gamma
    stride = 1 + (len(arrays) - 1) * final.size // GAMMA_BYTES
    history: dict[str, Any] = {
        "steps": [
            {
                "round": step.round,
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
    if not result.is_as_fitted and result.gamma is not None:
        edited = {"round": 0, "summary": "Your edits, with gamma swept again.", "objective": None}
        places = {"outline": len(last_with), "gamma": len(arrays)}
        history["steps"].append(history["steps"][-1] | edited | places)
        history["outlines"].append(_rows(result, None))
        history["gammas"].append(_packed_gamma(result.gamma, 1))
    return history


def _rows(result: Result, step: int | None) -> list[list[dict[str, Any]]]:
    """Return the outline level by level, finest first. `title` is "" until someone gives one."""
    rows: list[list[dict[str, Any]]] = [[] for _ in result.levels]
    for segment in outline(result, step):
        shown = {name: getattr(segment, name) for name in _SEGMENT_FIELDS}
        title = "" if segment.titled_by == "method" else segment.title
        rows[segment.level].append(shown | {"title": title})
    return rows


def _packed_gamma(gamma: Floats, stride: int) -> dict[str, Any]:
    """Return the mean of each `stride` rows, a byte per value."""
    if stride > 1:
        starts = np.arange(0, len(gamma), stride)
        gamma = np.add.reduceat(gamma, starts) / np.diff(starts, append=len(gamma))[:, None]
    return {"stride": stride, "bytes": pack(np.rint(gamma * 255), "u1")}
