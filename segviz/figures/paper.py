"""Figures for a paper, as SVG: dark on white, with real text, and a caption that can be cropped."""

import math
import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

from segviz.core.wording import counted, one_line
from segviz.evaluation import report
from segviz.evaluation.curves import Curve
from segviz.evaluation.paper import Cell, Table, method_note
from segviz.evaluation.records import METRICS, PENALTIES, Estimate, Evaluation, row_label
from segviz.evaluation.slices import ASPECTS, INTERVAL_NOTE, SIDES, Side, Slice
from segviz.figures.palette import SERIES

_WIDTH = 720
_ROW = 20
_INK, _FAINT = "#1A1A1A", "#DDDDDD"
_LONGEST_LABEL = 24
_LONGEST_NAME = 14
"""Of a system whose name shares its line with other words."""
_CAPTION_CHARACTERS = 135
_DASHES = ("none", "6 3", "2 2", "8 3 2 3")
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class _Point:
    """One row of a panel. Without an estimate it is a heading."""

    label: str
    estimate: Estimate | None = None
    note: str = ""
    color: str = _INK
    is_filled: bool = True


def table_html(table: Table) -> str:
    """Return a preview of a table, in the page's own colours."""

    def cell(each: Cell) -> str:
        text = f"<b>{escape(each.text)}</b>" if each.is_bold else escape(each.text)
        return f"<td>{text} <small>{each.interval}</small></td>"

    header = "".join(f"<th>{escape(name)}</th>" for name in table.header)
    rows = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in table.rows)
    return (
        # A narrow screen scrolls it sideways, which the keys can do only if it takes the focus.
        '<figure class="segviz-table" tabindex="0">'
        f"<table><thead><tr>{header}</tr></thead><tbody>{rows}</tbody>"
        f"</table><figcaption>{escape(table.caption)}</figcaption></figure>"
    )


def scores_svg(evaluation: Evaluation, base: str, metric: str, depth: int | None = None) -> str:
    """Draw each method's mean, and below that its paired difference from `base`."""
    name = f"{METRICS[metric]} ({'lower' if metric in PENALTIES else 'higher'} is better)"
    means = [
        _Point(_label(row), row.estimates[metric], report.with_interval(row.estimates[metric]))
        for row in report.means(evaluation, depth, [metric])
    ]
    paired = [
        _Point(
            _label(row),
            row.estimates[metric],
            f"{row.estimates[metric].mean:+.3f}, {report.p_phrase(row.corrected[metric])}",
            is_filled=row.corrected[metric] < report.SIGNIFICANT,
        )
        for row in report.differences(evaluation, base, depth, report.HEADLINE_METRICS)
    ]
    shapes, bottom = _panel(means, 8, name)
    if paired:
        title = f"{METRICS[metric]} minus that of {evaluation.label(base)}"
        more, bottom = _panel(paired, bottom + 10, title, zero=True)
        shapes += more
    caption = (
        f"Means over {counted(len(evaluation.by_document(base, metric, depth)), 'text')} and "
        f"paired differences, with 95% bootstrap intervals. {report.test_note(len(paired))} Hollow "
        f"marks could be chance. {method_note(evaluation, depth)}"
    )
    return _document(shapes, bottom, caption)


def slices_svg(
    evaluation: Evaluation, found: Sequence[Slice], side: Side, depth: int | None
) -> str:
    """Draw each slice's rate of errors, with a row for each method."""
    points, last = [], ("", -1)
    for each in found:
        if each.aspect != last[0]:
            points.append(_Point(ASPECTS[each.aspect].title))
        label = "" if (each.aspect, each.index) == last else _short(each.label)
        name = row_label(_short(each.method, _LONGEST_NAME), evaluation.given[each.method])
        note = f"{name}: {each.errors:,} of {each.total:,}"
        color = SERIES[evaluation.methods.index(each.method) % len(SERIES)]
        points.append(_Point(label, each.rate, note, color))
        last = each.aspect, each.index
    shapes, bottom = _panel(points, 8, SIDES[side], zero=True, row=14, notes_width=280)
    return _document(shapes, bottom, f"{INTERVAL_NOTE} {method_note(evaluation, depth)}")


def curves_svg(evaluation: Evaluation, curves: Mapping[str, Curve], depth: int | None) -> str:
    """Draw precision against recall. A dot is a system's own cuts."""
    left, top, side = 190, 12, 300

    def place(recall: float, precision: float) -> tuple[float, float]:
        return left + side * recall, top + side * (1 - precision)

    shapes = [
        _text(left + side / 2, top + side + 34, "Recall", "middle"),
        '<g transform="rotate(-90)">',
        _text(-top - side / 2, left - 38, "Precision", "middle") + "</g>",
    ]
    for tick in (0, 0.2, 0.4, 0.6, 0.8, 1):
        x, y = place(tick, tick)
        shapes += [
            _line([(x, top), (x, top + side)], _FAINT),
            _line([(left, y), (left + side, y)], _FAINT),
        ]
        shapes += [
            _text(x, top + side + 16, f"{tick:g}", "middle"),
            _text(left - 6, y + 4, f"{tick:g}", "end"),
        ]
    for index, (method, curve) in enumerate(curves.items()):
        color, dash = SERIES[index % len(SERIES)], _DASHES[index % len(_DASHES)]
        x, y = left + side + 20, top + 10 + index * _ROW
        shapes += [
            _line([*map(place, curve.recall, curve.precision)], color, 2, dash),
            _dot(*place(*curve.own), color),
            _line([(x, y), (x + 24, y)], color, 2, dash),
            _text(x + 30, y + 4, _short(method)),
        ]
    caption = (
        "Cutting at every gap whose score reaches a threshold, pooled over texts"
        f"{'' if depth else ', each at its finest scored level'}. A dot is the system's own cuts. "
        f"{method_note(evaluation, depth, is_pooled=True)}"
    )
    return _document(shapes, top + side + 42, caption)


def _panel(
    points: Sequence[_Point],
    top: float,
    title: str,
    zero: bool = False,
    row: int = _ROW,
    notes_width: int = 190,
) -> tuple[list[str], float]:
    """Return a dot and an interval for each point, over one axis, and where the panel ends."""
    left, right, bottom = 190, _WIDTH - notes_width, top + row * len(points)
    ends = [end for p in points if p.estimate for end in (p.estimate.low, p.estimate.high)]
    ticks = _ticks([*ends, 0.0] if zero else ends)

    def x(value: float) -> float:
        return left + (right - left) * (value - ticks[0]) / (ticks[-1] - ticks[0])

    shapes = [_text((left + right) / 2, bottom + 32, title, "middle")]
    for tick in ticks:
        color = _INK if zero and tick == 0 else _FAINT
        shapes += [_line([(x(tick), top), (x(tick), bottom)], color)]
        shapes += [_text(x(tick), bottom + 15, f"{tick:g}", "middle")]
    for index, point in enumerate(points):
        y = top + row * (index + 0.5)
        if (estimate := point.estimate) is None:
            shapes.append(f'<g font-weight="bold">{_text(8, y + 4, point.label)}</g>')
            continue
        shapes += [
            _text(left - 12, y + 4, point.label, "end"),
            _line([(x(estimate.low), y), (x(estimate.high), y)], point.color, 1.5),
            _dot(x(estimate.mean), y, point.color, point.is_filled),
            _text(right + 12, y + 4, point.note),
        ]
    return shapes, bottom + 40


def _ticks(values: Sequence[float]) -> list[float]:
    """Return round numbers that enclose the values."""
    low, high = min(values), max(*values, min(values) + 0.01)
    power = 10 ** math.floor(math.log10((high - low) / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / (power * factor) <= 6)
    return [round(n * step, 6) for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _document(shapes: Sequence[str], bottom: float, caption: str) -> str:
    lines = textwrap.wrap(caption, _CAPTION_CHARACTERS)
    height = round(bottom + 14 * len(lines) + 14)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" '
            f'viewBox="0 0 {_WIDTH} {height}" font-family="Helvetica, Arial, sans-serif" '
            f'font-size="12" fill="{_INK}" role="img">',
            f"<desc>{_escaped(caption)}</desc>",
            '<rect width="100%" height="100%" fill="white"/>',
            *shapes,
            '<g id="caption" font-size="10.5">',
            *(_text(8, bottom + 16 + 14 * index, line) for index, line in enumerate(lines)),
            "</g></svg>\n",
        ]
    )


def _text(x: float, y: float, text: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{_escaped(text)}</text>'


def _line(
    points: Sequence[tuple[float, float]], color: str, width: float = 1, dash: str = "none"
) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    style = f'stroke="{color}" stroke-width="{width}" stroke-dasharray="{dash}"'
    return f'<polyline points="{path}" fill="none" {style}/>'


def _dot(x: float, y: float, color: str, is_filled: bool = True) -> str:
    fill = color if is_filled else "white"
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="{fill}" stroke="{color}"/>'


def _label(row: report.Row) -> str:
    """Shorten the name alone, so that what the row was given is always legible."""
    return row_label(_short(row.method, _LONGEST_NAME if row.given else _LONGEST_LABEL), row.given)


def _short(label: str, longest: int = _LONGEST_LABEL) -> str:
    """Keep both ends, since systems' names tend to differ in the last letters."""
    half = (longest - 1) // 2
    return label if len(label) <= longest else f"{label[:half]}…{label[-half:]}"


def _escaped(text: str) -> str:
    return escape(_NOT_IN_XML.sub("", one_line(text)))
