"""Tables for a paper. Each caption has what it takes to repeat the scores."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from html import escape

from segviz.core.wording import counted, depth_label, one_line, version
from segviz.evaluation import report
from segviz.evaluation.captions import agreement_note, run_note, texts_note, texts_phrase
from segviz.evaluation.records import ANNOTATORS, PENALTIES, Estimate, Evaluation
from segviz.evaluation.report import HEADLINE_METRICS
from segviz.evaluation.selection import ANY_TAG

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|$&~!]")

_BOLD = "Bold is the best mean among the systems. "


@dataclass(frozen=True)
class Cell:
    """A value, perhaps with its interval and its p."""

    text: str
    interval: str = ""
    is_bold: bool = False
    test: str = ""


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[Cell]]
    caption: str


def tables(evaluation: Evaluation, base: str, depth: int | None = None) -> list[Table]:
    """Return the means, and the paired differences from `base`."""
    found = [_means(evaluation, depth), _differences(evaluation, base, depth)]
    return [table for table in found if table.rows]


def all_tables(evaluation: Evaluation) -> list[Table]:
    """Return the tables of every level, with the first method as the base."""
    base = evaluation.methods[0]
    return [
        table for depth in report.depths(evaluation) for table in tables(evaluation, base, depth)
    ]


def tags_table(evaluation: Evaluation, counts: dict[str, Counter[str]], left_out: int = 0) -> Table:
    """Return the `tag_counts` of the common texts, each with its share of the tagged errors."""
    tagged = counts[ANY_TAG]
    systems = [method for method in evaluation.systems if tagged[method]]
    rows = [
        [Cell(tag), *(Cell(f"{each[m]:,} ({each[m] / tagged[m]:.0%})") for m in systems)]
        for tag, each in counts.items()
        if tag != ANY_TAG
    ]
    errors = Counter(error.method for error in evaluation.common().errors)
    rows.append(
        [Cell("Errors tagged"), *(Cell(f"{tagged[m]:,} of {errors[m]:,}") for m in systems)]
    )
    caption = "Tagged errors by system. An error may have several tags."
    if left_out:
        caption += f" It leaves out {counted(left_out, 'tagged error')} in the other texts."
    return Table(
        ["Tag", *map(evaluation.label, systems)],
        rows,
        f"{caption} {method_note(evaluation, None, is_pooled=True, also=rows)}",
    )


def method_note(
    evaluation: Evaluation, depth: int | None, is_pooled: bool = False, also: object = None
) -> str:
    """State the level, the texts, the metrics' conventions, each row's settings and the versions.

    Args:
        is_pooled: Whether the levels are counted together, not averaged.
        also: Whatever the numbers depend on, besides the evaluation.
    """
    scores = [score for score in evaluation.common(depth).scores if depth in (None, score.depth)]
    level = f"{depth_label(depth)}." if depth else "Mean over each text's levels."
    ceiling = "The row annotators scores further references against the first."
    versions = f"segviz {version('segviz')}, SciPy {version('scipy')}, NumPy {version('numpy')}"
    return " ".join(
        [
            *([level] if (depth or not is_pooled) and len(evaluation.depths) > 1 else []),
            *filter(None, [texts_note(evaluation, depth)]),
            report.conventions(scores, evaluation.unit, evaluation.tolerance),
            *([ceiling] if ANNOTATORS in evaluation.methods else []),
            *filter(None, [agreement_note(evaluation, depth)]),
            run_note(evaluation, also),
            f"Scored with {versions}.",
        ]
    )


def as_markdown(tables: list[Table]) -> str:
    def cell(each: Cell) -> str:
        text = f"**{_markdown(each.text)}**" if each.is_bold else _markdown(each.text)
        return " ".join(filter(None, [text, each.interval, each.test]))

    parts = []
    for table in tables:
        rows = [[cell(each) for each in row] for row in table.rows]
        parts += [
            report.markdown_table([*map(_markdown, table.header)], rows),
            _markdown(table.caption),
        ]
    return "\n\n".join(parts) + "\n"


def as_html(table: Table) -> str:
    """Return a preview of a table, in the page's own colours."""

    def cell(each: Cell) -> str:
        text = f"<b>{escape(each.text)}</b>" if each.is_bold else escape(each.text)
        return f"<td>{text} <small>{each.interval} {each.test}</small></td>"

    header = "".join(f"<th>{escape(name)}</th>" for name in table.header)
    rows = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in table.rows)
    return (
        # A narrow screen scrolls it sideways, which the keys can do only if it takes the focus.
        '<figure class="segviz-table" tabindex="0">'
        f"<table><thead><tr>{header}</tr></thead><tbody>{rows}</tbody>"
        f"</table><figcaption>{escape(table.caption)}</figcaption></figure>"
    )


def _means(evaluation: Evaluation, depth: int | None) -> Table:
    rows = report.means(evaluation, depth, (*HEADLINE_METRICS, "segments", "reference_segments"))
    # Rows that are over different texts have no best.
    rivals = evaluation.systems if evaluation.common_levels(depth) else []
    systems = [row for row in rows if row.method in rivals]

    def scored(row: report.Row, metric: str) -> Cell:
        means = [round(each.estimates[metric].mean, 3) for each in systems]
        best = (min if metric in PENALTIES else max)(means, default=None)
        is_best = (
            len(systems) > 1 and row in systems and round(row.estimates[metric].mean, 3) == best
        )
        return _estimate(row.estimates[metric], "", is_best)

    def counts(row: report.Row) -> Cell:
        own, true = row.estimates["segments"].mean, row.estimates["reference_segments"].mean
        return Cell(f"{own:.1f} ({true:.1f})")

    arrows = [f"{evaluation.heading(m)} {'↓' if m in PENALTIES else '↑'}" for m in HEADLINE_METRICS]
    return Table(
        ["System", "Texts", *arrows, "Segments"],
        [
            [
                Cell(row.label),
                Cell(f"{row.documents:,}"),
                *(scored(row, metric) for metric in HEADLINE_METRICS),
                counts(row),
            ]
            for row in rows
        ],
        f"Means over {texts_phrase(evaluation, depth)}, with 95% bootstrap intervals. "
        f"{_BOLD * (len(systems) > 1)}The reference's number of segments is in "
        f"parentheses. {method_note(evaluation, depth)}",
    )


def _differences(evaluation: Evaluation, base: str, depth: int | None) -> Table:
    rows = report.differences(evaluation, base, depth, HEADLINE_METRICS)
    most = max((row.documents for row in rows), default=0)

    def cell(row: report.Row, metric: str) -> Cell:
        p = row.corrected[metric]
        difference = _estimate(row.estimates[metric], "+", p < report.SIGNIFICANT)
        return replace(difference, test=report.p_phrase(p))

    return Table(
        ["System", "Texts", *(f"Δ {evaluation.heading(metric)}" for metric in HEADLINE_METRICS)],
        [
            [Cell(row.label), Cell(f"{row.documents:,}")]
            + [cell(row, metric) for metric in HEADLINE_METRICS]
            for row in rows
        ],
        f"Each system minus {evaluation.label(base)}, paired over "
        f"{texts_phrase(evaluation, depth)}, with 95% bootstrap intervals. "
        f"{report.test_note(len(rows), most)} Bold is p < {report.SIGNIFICANT}. "
        f"{method_note(evaluation, depth)}",
    )


def _estimate(estimate: Estimate, sign: str, is_bold: bool) -> Cell:
    mean, _, interval = report.with_interval(estimate, sign).replace("-", "−").partition(" ")
    return Cell(mean, interval.replace("+", ""), is_bold)


def _markdown(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", one_line(text))
