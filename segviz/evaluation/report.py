"""An evaluation as a table, CSV or JSON."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, astuple, dataclass, fields

from segviz.core.spreadsheet import to_csv
from segviz.errors import InputError
from segviz.evaluation.records import METRICS, PENALTIES, Estimate, Evaluation, Score

FORMAT_VERSION = 1
HEADLINE_METRICS = ("pk", "window_diff", "f1")
_COUNTS = ("segments", "reference_segments")
_WORST_SHOWN = 3


@dataclass(frozen=True)
class Row:
    """One method's means, or its paired differences from another. No depth means all levels."""

    method: str
    depth: int | None
    estimates: dict[str, Estimate]

    @property
    def documents(self) -> int:
        return next(iter(self.estimates.values())).documents


def means(evaluation: Evaluation, depth: int | None = None) -> list[Row]:
    """Return a row for each method that scored a document at `depth`."""
    return [
        Row(method, depth, {name: evaluation.mean(method, name, depth) for name in METRICS})
        for method in evaluation.methods
        if evaluation.by_document(method, "pk", depth)
    ]


def differences(evaluation: Evaluation, base: str, depth: int | None = None) -> list[Row]:
    """Return each other method minus `base`, where they have documents in common."""
    rows = []
    for method in evaluation.methods:
        if method != base:
            with suppress(InputError):
                paired = {m: evaluation.difference(method, base, m, depth) for m in METRICS}
                rows.append(Row(method, depth, paired))
    return rows


def worst_first(
    evaluation: Evaluation, method: str, metric: str, depth: int | None = None
) -> list[tuple[str, float]]:
    """Return each document's name and score, from the method's worst to its best."""
    scores = evaluation.by_document(method, metric, depth)
    return sorted(scores.items(), key=lambda item: item[1], reverse=metric in PENALTIES)


def conventions(scores: Sequence[Score], unit: str, tolerance: int) -> str:
    """State the window, its unit and the tolerance, without which scores cannot be compared."""
    low, high = min(s.window for s in scores), max(s.window for s in scores)
    window = f"{low:,}" if low == high else f"{low:,} to {high:,}"
    near = f"within {tolerance} sentence{'s' * (tolerance > 1)}" if tolerance else "exactly"
    return (
        f"Pk and WindowDiff: lower is better; the window is k = {window} {unit}, half the mean "
        f"reference segment. Precision, recall and F1 match boundaries {near}."
    )


def with_interval(estimate: Estimate, sign: str = "") -> str:
    """Spell an estimate. One document gives no interval."""
    mean, low, high = (f"{value:{sign}.3f}" for value in astuple(estimate)[:3])
    return f"{mean} [{low}, {high}]" if estimate.documents > 1 else mean


def spell(metric: str, estimate: Estimate, sign: str = "") -> str:
    """Spell a table's cell. Only the headline metrics have room for their intervals."""
    if metric in HEADLINE_METRICS:
        return with_interval(estimate, sign)
    return f"{estimate.mean:.1f}" if metric in _COUNTS else f"{estimate.mean:.3f}"


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Return a Markdown table whose columns also line up as plain text."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def as_table(evaluation: Evaluation) -> str:
    """Return means, paired differences from the first method, and its worst documents."""
    first = evaluation.methods[0]
    rows = [row for depth in _depths(evaluation) for row in means(evaluation, depth)]
    parts = [
        conventions(evaluation.scores, evaluation.unit, evaluation.tolerance),
        "Means over documents, with 95% bootstrap intervals. Depth 1 is the coarsest level.",
        _table(rows, list(METRICS)),
    ]
    if paired := differences(evaluation, first):
        parts += [f"Paired differences from {first}:", _table(paired, HEADLINE_METRICS, "+")]
    worst = worst_first(evaluation, first, "window_diff")
    if len(worst) > 1:
        listing = "".join(f"\n  {value:.3f}  {name}" for name, value in worst[:_WORST_SHOWN])
        parts.append(f"Worst documents for {first}, by WindowDiff:{listing}")
    return "\n\n".join(parts) + "\n"


def as_csv(evaluation: Evaluation) -> str:
    """Return one row per method, document and level."""
    header = [*(field.name for field in fields(Score)), "unit", "tolerance"]
    rules = evaluation.unit, evaluation.tolerance
    return to_csv(header, ([*astuple(score), *rules] for score in evaluation.scores))


def as_json(evaluation: Evaluation) -> str:
    """Return everything: scores, means, differences from the first method, and failures."""
    first, depths = evaluation.methods[0], _depths(evaluation)

    def plain(row: Row) -> dict[str, object]:
        estimates = {name: asdict(estimate) for name, estimate in row.estimates.items()}
        return {"method": row.method, "depth": row.depth, **estimates}

    content = {
        "format_version": FORMAT_VERSION,
        "unit": evaluation.unit,
        "tolerance": evaluation.tolerance,
        "means": [plain(row) for depth in depths for row in means(evaluation, depth)],
        "differences": [
            plain(row) | {"minus": first}
            for depth in depths
            for row in differences(evaluation, first, depth)
        ],
        "scores": [asdict(score) for score in evaluation.scores],
        "failures": [asdict(failure) for failure in evaluation.failures],
    }
    return json.dumps(content, indent=1) + "\n"


FORMATS = {"table": as_table, "csv": as_csv, "json": as_json}


def _depths(evaluation: Evaluation) -> list[int | None]:
    return [None, *evaluation.depths] if len(evaluation.depths) > 1 else [None]


def _table(rows: list[Row], metrics: Sequence[str], sign: str = "") -> str:
    return markdown_table(
        ["Method", "Depth", "Texts", *(METRICS[metric] for metric in metrics)],
        [
            [row.method, str(row.depth or "all"), str(row.documents)]
            + [spell(metric, row.estimates[metric], sign) for metric in metrics]
            for row in rows
        ],
    )
