"""A reference and the methods' boundaries as aligned tracks, with each error marked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from segviz.core.wording import level_name
from segviz.evaluation.boundaries import Boundary
from segviz.evaluation.comparison import Comparison
from segviz.evaluation.records import Text, Unit
from segviz.figures import palette


class Look(NamedTuple):
    """How a boundary is drawn. The shapes differ, so colour is never the only sign."""

    color: str
    symbol: str
    sign: str


_FINER = Look(palette.PARAGRAPH_COLOR, "triangle-up", "▲")
_LOOKS = {
    "hit": Look(palette.GOOD, "circle", "●"),
    "near miss": Look(palette.NEAR, "diamond", "◆"),
    "at finer level": _FINER,
    "miss": Look(palette.MISSED, "circle-open", "○"),
    "false cut": Look(palette.BAD, "x", "✕"),
}


def look_of(boundary: Boundary) -> Look:
    return _FINER if boundary.at_finer_level else _LOOKS[boundary.kind]


@dataclass(frozen=True)
class Wording:
    """Names for the other side and for the five looks: only a true reference can be missed."""

    reference_name: str
    names: tuple[str, ...]


AGAINST_REFERENCE = Wording("Reference", ("Hit", "Near miss", "Wrong level", "Miss", "False cut"))
AGAINST_PINNED = Wording("Pinned", ("Stayed", "Moved", "Changed level", "Gone", "New"))


def against(stand_in: str) -> Wording:
    """Return the wording beside the method that stands in for the reference, if one does."""
    names = ("Shared", "Close", "Other level", "Lacking", "Extra")
    return Wording(stand_in, names) if stand_in else AGAINST_REFERENCE


_ROW_PIXELS = 27
_HEADING_ROWS = 0.85
_CROWDED = 60
"""Segments in a track above which marks are drawn small, or the view closes in on one error."""


def tracks_figure(
    text: Text,
    boundaries: Sequence[Boundary],
    labels: Mapping[str, str],
    unit: Unit = "sentences",
    wording: Wording = AGAINST_REFERENCE,
    selected: Boundary | None = None,
) -> go.Figure:
    """Draw one block of tracks per level, coarsest on top. `labels` names the systems.

    Under them, each system's per-gap scores are a line from its lowest to its highest.
    Each mark's `customdata` is its index in `boundaries`.
    """
    comparisons = {
        method: Comparison(text.document, method, text.reference, each.levels, unit)
        for method, each in text.predictions.items()
    }
    count = max(len(each.pairs) for each in comparisons.values())
    rows: dict[tuple[int, str | None], float] = {}  # (depth, system or None: the reference) -> y
    ticks: dict[float, str] = {}
    traces, strips = [], []
    y, most = 0.0, 0
    for depth in range(1, count + 1):
        ticks[y] = f"<b>{level_name(count - depth, count).capitalize()}s</b>"
        y += _HEADING_ROWS
        rows[depth, None], ticks[y] = y, palette.escape(wording.reference_name)
        color = palette.level_color(count - depth, count)
        traces.append(_segments(text.reference[-depth], y, color, strength=1.0))
        y += 1
        for method, each in comparisons.items():
            if depth <= len(each.pairs):
                rows[depth, method], ticks[y] = y, palette.escape(labels[method])
                traces.append(_segments(each.hypothesis[-depth], y, palette.NEUTRAL, strength=0.45))
                strips += [(*span, y) for span in each.window_errors(len(each.pairs) - depth)]
                most = max(most, *map(len, each.pairs[-depth]))
                y += 1

    sentences, crowding = len(text.document.sentences), most / _CROWDED
    start, width, size = 0.0, float(sentences), 10
    if crowding > 1 and selected:
        width = sentences / crowding / 2
        start = min(max(selected.gap - width / 2, 0), sentences - width)
    elif crowding > 1:
        size = 6
    for look, name in zip(_LOOKS.values(), wording.names, strict=True):
        traces.append(_marks(boundaries, rows, look, name, size))
    traces.append(_window_strips(strips))
    for method, prediction in text.predictions.items():
        if prediction.scores:
            ticks[y + 0.4] = f"Scores of {palette.escape(labels[method])}"
            traces.append(_score_line(prediction.scores, top=y - 0.3, bottom=y + 1.2))
            y += 1.8

    layout = palette.base_layout(
        round(y * _ROW_PIXELS) + 66,
        margin={"t": 4},  # A heading's row leaves room for the toolbar.
        legend=palette.LEGEND_BELOW,
        barmode="overlay",
        hovermode="closest",
        dragmode="zoom",
        xaxis={"range": [start, start + width], "zeroline": False, "ticks": "outside"},
        yaxis={
            "range": [y - 0.4, -0.45],
            "tickvals": list(ticks),
            "ticktext": list(ticks.values()),
            "ticklabelstandoff": 6,
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
        },
        annotations=[_axis_note()],
    )
    if selected:
        top, bottom = rows[selected.depth, None], rows[selected.depth, selected.method]
        line = {"color": palette.ACCENT, "width": 2}
        place = {"x0": selected.gap, "x1": selected.gap, "y0": top - 0.8, "y1": bottom + 0.6}
        layout["shapes"] = [{"type": "line", "line": line, **place}]
    return go.Figure(traces, layout)


def _segments(ends: list[int], row: float, color: str, strength: float) -> dict[str, Any]:
    starts = [0, *ends[:-1]]
    return {
        "type": "bar",
        "orientation": "h",
        "base": starts,
        "x": [end - start for start, end in zip(starts, ends, strict=True)],
        "y": [row] * len(ends),
        "width": 0.58,
        "marker": {
            "color": [i % 2 for i in range(len(ends))],
            "colorscale": [
                [0, palette.with_opacity(color, 0.8 * strength)],
                [1, palette.with_opacity(color, 0.38 * strength)],
            ],
            "cmin": 0,
            "cmax": 1,
            "line": {"width": 0},
        },
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _marks(
    boundaries: Sequence[Boundary],
    rows: dict[tuple[int, str | None], float],
    look: Look,
    name: str,
    size: int,
) -> dict[str, Any]:
    chosen = {index: each for index, each in enumerate(boundaries) if look_of(each) == look}
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        # A trace with no points would drop out of the legend.
        "x": [each.gap for each in chosen.values()] or [None],
        "y": [rows[each.depth, each.method] for each in chosen.values()] or [None],
        "customdata": [[index] for index in chosen],
        "text": [f"{each.gap + 1:,}" for each in chosen.values()],
        "hovertemplate": f"{name} before sentence %{{text}}<extra></extra>",
        "marker": {
            "color": look.color,
            "symbol": look.symbol,
            "size": size,
            "line": {"width": size / 5 if look.symbol.endswith("open") else 0, "color": look.color},
        },
        "unselected": {"marker": {"opacity": 1}},
    }


def _window_strips(strips: Sequence[tuple[float, float, float]]) -> dict[str, Any]:
    """Underline each (start, end, row)."""
    xs = [x for start, end, _ in strips for x in (start, end, None)]
    ys = [y for *_, row in strips for y in (row + 0.38, row + 0.38, None)]
    return {
        "type": "scatter",
        "mode": "lines",
        "name": "WindowDiff errors",
        "x": xs or [None],
        "y": ys or [None],
        "line": {"color": palette.with_opacity(palette.BAD, 0.65), "width": 3},
        "hoverinfo": "skip",
    }


def _score_line(scores: Sequence[float], top: float, bottom: float) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": np.arange(1, len(scores) + 1),
        "y": np.interp(scores, [min(scores), max(scores)], [bottom, top]),
        "text": [f"{score:.3g} before sentence {gap + 1:,}" for gap, score in enumerate(scores, 1)],
        "hovertemplate": "%{text}<extra></extra>",
        "line": {"color": palette.ACCENT, "width": 1.3},
        "showlegend": False,
    }


def _axis_note() -> dict[str, Any]:
    """Name the axis beside its numbers, where it costs no height."""
    place = {"xref": "paper", "yref": "paper", "x": 0, "y": 0, "xshift": -12, "yshift": -5}
    return {"text": "sentence", "showarrow": False, "xanchor": "right", "yanchor": "top", **place}
