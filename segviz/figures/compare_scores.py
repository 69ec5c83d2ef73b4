"""Scores as pictures: means and slices with their intervals, curves, and a map of settings."""

from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

from segviz.evaluation.curves import Curve
from segviz.evaluation.records import Estimate
from segviz.evaluation.report import SIGNIFICANT, p_phrase, with_interval
from segviz.evaluation.slices import Slice
from segviz.evaluation.sweep import Cell
from segviz.figures import palette

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x")
_LINE = 20
_DASHES = ("solid", "dash", "dot", "dashdot")


def intervals_figure(
    estimates: Mapping[str, Estimate],
    title: str,
    p_values: Sequence[float] | None = None,
    ceiling: str = "",
) -> go.Figure:
    """Draw each mean with its interval, and a line through the one labelled `ceiling`.

    With `p_values` they are differences, and one that could be chance is hollow.
    """
    values, differences = list(estimates.values()), p_values is not None
    clear = [p < SIGNIFICANT for p in p_values or [0.0] * len(values)]
    trace = go.Scatter(
        x=[value.mean for value in values],
        y=[palette.escape(label) for label in estimates],
        mode="markers",
        error_x={
            "array": [value.high - value.mean for value in values],
            "arrayminus": [value.mean - value.low for value in values],
            "color": palette.ACCENT,
            "width": 4,
        },
        marker={
            "color": palette.ACCENT,
            "size": 11,
            "line": {"width": 2, "color": palette.ACCENT},
            "symbol": ["circle" if is_clear else "circle-open" for is_clear in clear],
        },
        text=[with_interval(value, "+" if differences else "") for value in values],
        hovertemplate="%{y}: %{text}<extra></extra>",
    )
    layout = palette.base_layout(
        60 + 30 * len(values),
        margin={"t": 8},
        xaxis={"title": {"text": title, "standoff": 6}, "showgrid": True, "zeroline": False},
        yaxis={"type": "category", "range": [len(values) - 0.5, -0.5], "fixedrange": True},
    )
    if differences or ceiling in estimates:
        x = 0.0 if differences else estimates[ceiling].mean
        line = {"color": palette.NEUTRAL, "dash": "dot", "width": 1.5}
        place = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper"}
        layout["shapes"] = [{"type": "line", "line": line, **place}]
    if p_values:
        layout["xaxis"]["rangemode"], layout["margin"]["r"] = "tozero", 72
        layout["annotations"] = [_beside(row, p_phrase(p)) for row, p in enumerate(p_values)]
    return go.Figure(trace, layout)


def slices_figure(slices: Sequence[Slice], labels: Mapping[str, str]) -> go.Figure:
    """Draw one aspect's error rates. `labels` names all methods; `customdata` indexes `slices`."""
    rows = list(dict.fromkeys(each.label for each in slices))
    traces = []
    counts: list[dict[str, Any]] = []
    for order, (method, label) in enumerate(labels.items()):
        own = {index: each for index, each in enumerate(slices) if each.method == method}
        shift = 0.8 * ((order + 0.5) / len(labels) - 0.5)
        ys = [rows.index(each.label) + shift for each in own.values()]
        rates = [each.rate for each in own.values()]
        color = palette.SERIES[order % len(palette.SERIES)]
        texts = [f"{each.errors:,} of {each.total:,}" for each in own.values()]
        counts += map(_beside, ys, texts)
        traces.append(
            go.Scatter(
                name=palette.escape(label),
                x=[rate.mean for rate in rates],
                y=ys,
                mode="markers",
                error_x={
                    "array": [rate.high - rate.mean for rate in rates],
                    "arrayminus": [rate.mean - rate.low for rate in rates],
                    "width": 0,
                },
                marker={"color": color, "size": 10, "symbol": _SYMBOLS[order % len(_SYMBOLS)]},
                customdata=[[index] for index in own],
                text=[f"{r.mean:.0%} [{r.low:.0%}, {r.high:.0%}]" for r in rates],
                hovertemplate="%{text}<br>Click to list them",
            )
        )
    layout = palette.base_layout(
        # In a narrow column the legend takes a line for each system.
        70 + _LINE * len(labels) * (len(rows) + 1),
        showlegend=True,
        hovermode="closest",
        legend=palette.LEGEND_BELOW | {"maxheight": 1},
        margin={"t": 12, "r": 96},
        xaxis={"range": [-0.03, 1.03], "tickformat": ".0%", "showgrid": True, "fixedrange": True},
        yaxis={
            "range": [len(rows) - 0.5, -0.5],
            "tickvals": list(range(len(rows))),
            "ticktext": rows,
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
        },
        annotations=counts,
    )
    return go.Figure(traces, layout)


def curves_figure(curves: Mapping[str, Curve]) -> go.Figure:
    """Draw precision against recall for each system, and its own cuts as a dot."""
    traces = []
    for order, (method, curve) in enumerate(curves.items()):
        color, name = palette.SERIES[order % len(palette.SERIES)], palette.escape(method)
        scores = "recall %{x:.2f}, precision %{y:.2f}"
        traces += [
            go.Scatter(
                name=name,
                x=curve.recall,
                y=curve.precision,
                mode="lines",
                line={"color": color, "dash": _DASHES[order % len(_DASHES)]},
                customdata=curve.thresholds,
                hovertemplate=f"From a score of %{{customdata:.3g}}: {scores}",
            ),
            go.Scatter(
                name=name,
                x=curve.own[:1],
                y=curve.own[1:],
                mode="markers",
                marker={"color": color, "size": 11},
                showlegend=False,
                hovertemplate=f"Its own cuts: {scores}",
            ),
        ]
    axis = {"range": [0, 1.03], "showgrid": True}
    layout = palette.base_layout(
        320,
        showlegend=True,
        legend=palette.LEGEND_BELOW,
        xaxis=axis | {"title": {"text": "Recall", "standoff": 6}},
        yaxis=axis | {"title": {"text": "Precision", "standoff": 6}},
    )
    return go.Figure(traces, layout)


def _beside(y: float, text: str) -> dict[str, Any]:
    """Return a note in the right margin."""
    place = {"xref": "paper", "x": 1, "xanchor": "left", "y": y, "xshift": 4}
    return {"text": text, "showarrow": False, "font": {"size": 12}, **place}


def map_figure(
    cells: Sequence[Cell],
    labels: Sequence[str],
    shades: Sequence[float],
    color: str,
    current: int | None = None,
) -> go.Figure:
    """Draw a labelled square per cell, stronger where `shades` is higher.

    A heatmap sends no clicks, so the labels are points, whose `customdata` is the cell's index.
    """
    lengths = list(dict.fromkeys(cell.durations for cell in cells))
    alphas = list(dict.fromkeys(cell.alpha for cell in cells))
    xs = [lengths.index(cell.durations) for cell in cells]
    ys = [alphas.index(cell.alpha) for cell in cells]
    squares = go.Heatmap(
        x=xs,
        y=ys,
        z=list(shades),
        colorscale=[[0, palette.with_opacity(color, 0.05)], [1, palette.with_opacity(color, 0.5)]],
        showscale=False,
        xgap=2,
        ygap=2,
        hoverinfo="skip",
    )
    points = go.Scatter(
        x=xs,
        y=ys,
        mode="markers+text",
        text=list(labels),
        textfont={"size": 12},
        marker={"size": 48, "symbol": "square", "color": palette.TRANSPARENT},
        customdata=[[index] for index in range(len(cells))],
        hovertext=[describe_cell(cell) for cell in cells],
        hovertemplate="%{hovertext}<br>Click to apply<extra></extra>",
    )
    axis = {"showgrid": False, "zeroline": False, "fixedrange": True}
    layout = palette.base_layout(
        360,
        showlegend=False,
        margin={"t": 8},
        xaxis=axis
        | {
            "title": {"text": "Lengths in sentences (d), finest first", "standoff": 8},
            "range": [-0.5, len(lengths) - 0.5],
            "tickvals": list(range(len(lengths))),
            "ticktext": ["<br>".join(f"{d:.0f}" for d in durations) for durations in lengths],
            "tickangle": 0,
        },
        yaxis=axis
        | {
            "title": {"text": "Word smoothing (α)", "standoff": 8},
            "range": [-0.5, len(alphas) - 0.5],
            "tickvals": list(range(len(alphas))),
            "ticktext": [f"{alpha:g}" for alpha in alphas],
        },
    )
    if current is not None:
        x, y = xs[current], ys[current]
        box = {"x0": x - 0.48, "x1": x + 0.48, "y0": y - 0.48, "y1": y + 0.48}
        layout["shapes"] = [{"type": "rect", "line": {"color": palette.BAD, "width": 3}, **box}]
    return go.Figure([squares, points], layout)


def describe_cell(cell: Cell) -> str:
    return f"d = {', '.join(f'{d:g}' for d in cell.durations)}; α = {cell.alpha:g}"
