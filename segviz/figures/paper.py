"""Figures for a paper: dark on white, as wide as a page's text, each with its caption."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np

from segviz.core.wording import counted, listed
from segviz.evaluation import report
from segviz.evaluation.captions import texts_phrase
from segviz.evaluation.curves import Curve
from segviz.evaluation.paper import method_note
from segviz.evaluation.records import PENALTIES, Estimate, Evaluation
from segviz.evaluation.slices import ASPECTS, INTERVAL_NOTE, SIDES, Side, Slice
from segviz.figures.drawing import INK, Drawing, FileFormat, drawing
from segviz.figures.palette import SERIES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Heights are in inches, and widths in characters.
_LINE = 0.135
_AXIS = 0.5
_NAME = 32
_MARKERS = "osD^vPX"
_DASHES = ("solid", "dashed", "dotted", "dashdot")


def scores_figure(
    evaluation: Evaluation, base: str, metric: str, depth: int | None, file_format: FileFormat
) -> bytes:
    """Draw each method's mean, and below that its paired difference from `base`."""
    name = evaluation.heading(metric)
    means = report.means(evaluation, depth, [metric])
    paired = report.differences(evaluation, base, depth, report.HEADLINE_METRICS)
    caption = f"Mean {name} over {texts_phrase(evaluation, depth)}, with 95% bootstrap intervals."
    if paired:
        caption += (
            f" Below, each system minus {evaluation.label(base)}, paired over the texts. "
            f"{report.test_note(len(paired))} Hollow marks could be chance."
        )
    with drawing(f"{caption} {method_note(evaluation, depth)}", file_format) as made:
        panels = [rows for rows in (means, paired) if rows]
        labels = [[made.text(row.label, _NAME) for row in rows] for rows in panels]
        heights = [sum(map(_row_height, each)) for each in labels]
        made.height = sum(heights) + _AXIS * len(panels)
        grid = made.figure.subplots(len(panels), squeeze=False, height_ratios=heights)[:, 0]
        for axes, rows, names in zip(grid, panels, labels, strict=True):
            _scores_panel(axes, evaluation, rows, names, metric)
        grid[0].set_xlabel(f"{name} ({'lower' if metric in PENALTIES else 'higher'} is better)")
        if paired:
            grid[1].axvline(0, color=INK, linewidth=0.8, zorder=1)
            grid[1].set_xlabel(made.text(f"{name} minus that of {evaluation.label(base)}", 60))
            made.height += _LINE * grid[1].get_xlabel().count("\n")
    return made.content


def slices_figure(
    evaluation: Evaluation,
    found: Sequence[Slice],
    side: Side,
    depth: int | None,
    file_format: FileFormat,
) -> bytes:
    """Draw a panel for each aspect. A system has one colour, mark and place in every slice."""
    methods = [m for m in evaluation.methods if any(each.method == m for each in found)]
    aspects = [own for name in ASPECTS if (own := [s for s in found if s.aspect == name])]
    counted_over = texts_phrase(evaluation, depth)
    note = method_note(evaluation, depth, is_pooled=True)
    with drawing(f"{SIDES[side]}, in {counted_over}. {INTERVAL_NOTE} {note}", file_format) as made:
        if not aspects:
            made.figure.text(0.5, 0.9, "There is no such boundary to count.", ha="center")
        else:
            counts = [len({each.index for each in own}) for own in aspects]
            lines = [
                max(counts[n : n + 2]) * (len(methods) + 0.6) for n in range(0, len(counts), 2)
            ]
            made.height = _LINE * (sum(lines) + 2) + _AXIS * len(lines)
            grid = made.figure.subplots(len(lines), 2, squeeze=False, height_ratios=lines).ravel()
            for axes, own in zip(grid, aspects, strict=False):
                _slices_panel(axes, evaluation, own, methods)
            if len(aspects) < len(grid):
                grid[-1].remove()
            _legend(made, evaluation, dict.fromkeys(methods, "none"), SIDES[side])
    return made.content


def curves_figure(
    evaluation: Evaluation, curves: Mapping[str, Curve], depth: int | None, file_format: FileFormat
) -> bytes:
    """Draw precision against recall. A mark is a system's own cuts."""
    sizes = {method: counted(curve.documents, "text") for method, curve in curves.items()}
    over = listed([f"{size} for {method}" for method, size in sizes.items()])
    if len(set(sizes.values())) == 1:
        over = next(iter(sizes.values()))
    caption = (
        "Cutting at every gap whose score reaches a threshold, pooled over the texts with scores "
        f"({over}){'' if depth else ', each at its finest scored level'}. A mark is the system's "
        f"own cuts. {method_note(evaluation, depth, is_pooled=True)}"
    )
    with drawing(caption, file_format) as made:
        made.height = 3.0
        axes = made.figure.subplots()
        lines = dict(zip(curves, cycle(_DASHES)))
        for method, curve in curves.items():
            look = _look(evaluation, method)
            axes.plot(curve.recall, curve.precision, color=look["color"], linestyle=lines[method])
            axes.plot(*curve.own, **look, markersize=6, clip_on=False)
        axes.set(xlim=(0, 1.02), ylim=(0, 1.02), xlabel="Recall", ylabel="Precision", aspect=1)
        axes.grid()
        _legend(made, evaluation, lines)
    return made.content


def _look(evaluation: Evaluation, method: str) -> dict[str, Any]:
    """Return a system's colour and mark, which are the same in every figure."""
    if method not in evaluation.systems:
        return {"color": INK, "marker": "o"}
    place = evaluation.systems.index(method)
    return {"color": SERIES[place % len(SERIES)], "marker": _MARKERS[place % len(_MARKERS)]}


def _row_height(label: str) -> float:
    return _LINE * (label.count("\n") + 1.5)


def _scores_panel(
    axes: "Axes", evaluation: Evaluation, rows: list[report.Row], labels: list[str], metric: str
) -> None:
    heights = np.array([_row_height(label) for label in labels])
    places, notes = heights.cumsum() - heights / 2, []
    for row, y in zip(rows, places, strict=True):
        estimate, look = row.estimates[metric], _look(evaluation, row.method)
        if p := row.corrected.get(metric):
            notes.append(f"{estimate.mean:+.3f}, {report.p_phrase(p)}".replace("-", "−"))
            look |= {"markerfacecolor": "white"} if p >= report.SIGNIFICANT else {}
        else:
            notes.append(report.with_interval(estimate))
        _mark(axes, estimate, y, look)
    axes.set_yticks(places, labels)
    axes.locator_params(axis="x", nbins=6)
    _rows(axes, heights.sum(), dict(zip(places, notes, strict=True)))


def _slices_panel(
    axes: "Axes", evaluation: Evaluation, found: list[Slice], methods: list[str]
) -> None:
    labels, step = list(dict.fromkeys(each.label for each in found)), len(methods) + 0.6
    notes = {}
    for each in found:
        y = step * labels.index(each.label) + methods.index(each.method) + 0.8
        _mark(axes, each.rate, y, _look(evaluation, each.method))
        notes[y] = f"{each.errors:,} of {each.total:,}"
    for row in range(1, len(labels)):
        axes.axhline(step * row, color="#DDDDDD", linewidth=0.6)
    axes.set_yticks(step * (np.arange(len(labels)) + 0.5), labels)
    axes.set_xlim(-0.05, 1.05)
    axes.set_xticks([0, 0.5, 1], ["0%", "50%", "100%"])
    axes.set_title(ASPECTS[found[0].aspect].title)
    _rows(axes, step * len(labels), notes)


def _mark(axes: "Axes", estimate: Estimate, y: float, look: dict[str, Any]) -> None:
    axes.plot([estimate.low, estimate.high], [y, y], color=look["color"], linewidth=1.2)
    axes.plot(estimate.mean, y, **look)


def _rows(axes: "Axes", height: float, notes: dict[float, str]) -> None:
    """Run the rows downwards, each with its note on the right."""
    axes.set_ylim(height, 0)
    axes.grid(axis="x")
    right = axes.secondary_yaxis("right")
    right.set_yticks(list(notes), list(notes.values()))
    for each, edge in ((axes, "left"), (right, "right")):
        each.tick_params(axis="y", length=0)
        each.spines[edge].set_visible(False)


def _legend(
    made: Drawing, evaluation: Evaluation, lines: Mapping[str, Any], title: str = ""
) -> None:
    """Name each system above the figure. `lines` has its style of line."""
    from matplotlib.lines import Line2D

    handles = [
        Line2D([], [], **_look(evaluation, method), linestyle=line)
        for method, line in lines.items()
    ]
    labels = [made.text(evaluation.label(method), _NAME) for method in lines]
    columns = 3 if max(map(len, labels)) <= 26 else 2
    legend = made.figure.legend(handles, labels, loc="outside upper center", ncols=columns)
    legend.set_title(title)
    made.height += max(map(_row_height, labels)) * -(-len(labels) // columns)
