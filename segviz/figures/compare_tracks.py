"""A reference and the methods' boundaries as aligned tracks, with each error marked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go

from segviz.core.wording import level_name
from segviz.evaluation.comparison import Comparison
from segviz.figures import palette
from segviz.metrics import OUTCOME_KINDS, Outcome, OutcomeKind


@dataclass(frozen=True)
class _Look:
    """How one kind of outcome is drawn. The shapes differ, so colour is never the only sign."""

    color: str
    symbol: str


_LOOKS: dict[OutcomeKind, _Look] = {
    "hit": _Look(palette.GOOD, "circle"),
    "near miss": _Look(palette.NEAR, "diamond"),
    "wrong level": _Look(palette.PARAGRAPH_COLOR, "triangle-up"),
    "miss": _Look(palette.MISSED, "circle-open"),
    "false cut": _Look(palette.BAD, "x"),
}


@dataclass(frozen=True)
class Wording:
    """Names for the other side and the outcomes: only a true reference can be missed."""

    reference_name: str
    names: tuple[str, ...]

    def name(self, kind: OutcomeKind) -> str:
        return self.names[OUTCOME_KINDS.index(kind)]


AGAINST_REFERENCE = Wording("Reference", ("Hit", "Near miss", "Wrong level", "Miss", "False cut"))
AGAINST_PINNED = Wording("Pinned", ("Stayed", "Moved", "Changed level", "Gone", "New"))


def against_method(label: str) -> Wording:
    return Wording(label, ("Shared", "Close", "Other level", "Lacking", "Extra"))


_ROW_PIXELS = 27
_HEADING_ROWS = 0.85
_CROWDED = 60
"""Segments in a track above which marks are drawn small, or the view closes in on one error."""


def tracks_figure(
    comparisons: Sequence[Comparison],
    wording: Wording = AGAINST_REFERENCE,
    selected: Outcome | None = None,
    names_levels: bool = True,
) -> go.Figure:
    """Draw one block of tracks per level, coarsest on top. All share one reference.

    Under them, each system's per-gap scores are a line from its lowest to its highest.
    Each mark's `customdata` is its comparison's index and its index in `outcomes`.
    """
    pairs = max((each.pairs for each in comparisons), key=len)
    rows: dict[tuple[int, int], float] = {}  # (its own level, comparison or -1: the reference) -> y
    ticks: dict[float, str] = {}
    y = 0.0
    for level in reversed(range(len(pairs))):
        if names_levels:
            ticks[y] = f"<b>{level_name(level, len(pairs)).capitalize()}s</b>"
            y += _HEADING_ROWS
        rows[level, -1], ticks[y] = y, palette.escape(wording.reference_name)
        y += 1
        for index, each in enumerate(comparisons):
            if (own := level - len(pairs) + len(each.pairs)) >= 0:
                rows[own, index], ticks[y] = y, palette.escape(each.label)
                y += 1

    traces = []
    for (level, index), row in rows.items():
        color = palette.level_color(level, len(pairs)) if index < 0 else palette.NEUTRAL
        ends = pairs[level][0] if index < 0 else comparisons[index].pairs[level][1]
        traces.append(_segments(ends, row, color, strength=1.0 if index < 0 else 0.45))
    sentences = pairs[0][0][-1]
    crowding = max(len(ends) for each in comparisons for ends in each.pairs[0]) / _CROWDED
    start, width, size = 0.0, float(sentences), 10
    if crowding > 1 and selected:
        width = sentences / crowding / 2
        start = min(max(selected.gap - width / 2, 0), sentences - width)
    elif crowding > 1:
        size = 6
    traces += [_marks(comparisons, rows, kind, wording, size) for kind in OUTCOME_KINDS]
    traces.append(_window_strips(comparisons, rows))
    for each in comparisons:
        if each.gap_scores:
            ticks[y + 0.4] = f"Scores of {palette.escape(each.method)}"
            traces.append(_score_line(each.gap_scores, top=y - 0.3, bottom=y + 1.2))
            y += 1.8

    layout = palette.base_layout(
        round(y * _ROW_PIXELS) + (66 if names_levels else 90),
        margin={"t": 4 if names_levels else 28},  # A heading's row leaves room for the toolbar.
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
        top, bottom = rows[selected.level, -1], rows[selected.level, len(comparisons) - 1]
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
    comparisons: Sequence[Comparison],
    rows: dict[tuple[int, int], float],
    kind: OutcomeKind,
    wording: Wording,
    size: int,
) -> dict[str, Any]:
    chosen = [
        (index, place, outcome)
        for index, comparison in enumerate(comparisons)
        for place, outcome in enumerate(comparison.outcomes)
        if outcome.kind == kind
    ]
    look = _LOOKS[kind]
    return {
        "type": "scatter",
        "mode": "markers",
        "name": wording.name(kind),
        # A trace with no points would drop out of the legend.
        "x": [outcome.gap for *_, outcome in chosen] or [None],
        "y": [rows[outcome.level, index] for index, _, outcome in chosen] or [None],
        "customdata": [[index, place] for index, place, _ in chosen],
        "text": [f"{outcome.gap + 1:,}" for *_, outcome in chosen],
        "hovertemplate": f"{wording.name(kind)} before sentence %{{text}}<extra></extra>",
        "marker": {
            "color": look.color,
            "symbol": look.symbol,
            "size": size,
            "line": {"width": size / 5 if kind == "miss" else 0, "color": look.color},
        },
        "unselected": {"marker": {"opacity": 1}},
    }


def _window_strips(
    comparisons: Sequence[Comparison], rows: dict[tuple[int, int], float]
) -> dict[str, Any]:
    xs: list[float | None] = []
    ys: list[float | None] = []
    for (level, index), row in rows.items():
        for start, end in comparisons[index].window_errors(level) if index >= 0 else ():
            xs += [start, end, None]
            ys += [row + 0.38, row + 0.38, None]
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
