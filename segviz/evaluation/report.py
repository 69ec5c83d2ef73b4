"""An evaluation as a table, CSV or JSON."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, astuple, dataclass, field, fields, replace

from segviz.core.spreadsheet import to_csv
from segviz.core.wording import counted
from segviz.errors import InputError
from segviz.evaluation.captions import agreement_note, checksum, run_note, texts_note
from segviz.evaluation.records import METRICS, PENALTIES, Estimate, Evaluation, Score, row_label
from segviz.evaluation.rows import spell_settings
from segviz.evaluation.significance import RESAMPLES, holm

FORMAT_VERSION = 1
HEADLINE_METRICS = ("pk", "window_diff", "f1")
SIGNIFICANT = 0.05
_COUNTS = ("segments", "reference_segments")
_WORST_SHOWN = 3


@dataclass(frozen=True)
class Row:
    """One method's means, or its paired differences from another. No depth means all levels.

    Attributes:
        given: What the method was given of the reference, as in `Score.given`.
        corrected: For differences, each headline metric's p, corrected for all in the table.
    """

    method: str
    given: str
    depth: int | None
    estimates: dict[str, Estimate]
    corrected: dict[str, float] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return row_label(self.method, self.given)

    @property
    def documents(self) -> int:
        return next(iter(self.estimates.values())).documents


def means(
    evaluation: Evaluation, depth: int | None = None, metrics: Iterable[str] = METRICS
) -> list[Row]:
    """Return a row for each method that scored a document at `depth`, over the common texts."""
    evaluation = evaluation.common(depth)
    return [
        Row(method, given, depth, {name: evaluation.mean(method, name, depth) for name in metrics})
        for method, given in evaluation.given.items()
        if evaluation.by_document(method, "pk", depth)
    ]


def differences(
    evaluation: Evaluation, base: str, depth: int | None = None, metrics: Iterable[str] = METRICS
) -> list[Row]:
    """Return each other method minus `base`, over the common texts.

    Args:
        metrics: Must hold the headline metrics, which are always tested together.
    """
    evaluation = evaluation.common(depth)
    rows = []
    for method, given in evaluation.given.items():
        if method != base:
            with suppress(InputError):
                paired = {m: evaluation.difference(method, base, m, depth) for m in metrics}
                rows.append(Row(method, given, depth, paired))
    corrected = iter(holm([row.estimates[m].p_value for row in rows for m in HEADLINE_METRICS]))
    return [replace(row, corrected={m: next(corrected) for m in HEADLINE_METRICS}) for row in rows]


def depths(evaluation: Evaluation) -> list[int | None]:
    """Return the levels to report. None, their mean, is one only if all systems have them all."""
    if len(evaluation.depths) == 1:
        return [None]
    systems = set(evaluation.systems)
    counts = Counter((s.document, s.method) for s in evaluation.scores if s.method in systems)
    kinds = {(document, count) for (document, _), count in counts.items()}
    is_even = len(kinds) == len({document for document, _ in kinds})
    own = sorted({score.depth for score in evaluation.scores if score.method in systems})
    return [None, *own] if is_even and own == evaluation.depths else [*own]


def level_notes(evaluation: Evaluation) -> list[str]:
    """Say which levels of the references are left out of some or all of the scores."""
    texts = evaluation.texts.values()
    notes = []
    if deeper := sum(text.unscored_levels > 0 for text in texts):
        notes.append(
            f"In {counted(deeper, 'text')}, the reference has finer levels than those scored."
        )
    shallow = dict.fromkeys(
        method
        for text in texts
        for method, prediction in text.predictions.items()
        if len(prediction.levels) < len(text.reference)
    )
    if shallow:
        notes.append(
            f"Scored on the reference's coarsest, for lack of levels: {', '.join(shallow)}."
        )
    return notes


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
    if (seconds := scores[0].tolerance_seconds) is not None:
        near = (
            f"within {seconds:g} s, one to one, at their times as given. For the other scores, a "
            "time counts at the nearest start of a sentence"
        )
    return (
        f"Pk and WindowDiff: lower is better; the window is k = {window} {unit}, half the mean "
        f"reference segment. Precision, recall and F1 match boundaries {near}."
    )


def test_note(comparisons: int, texts: int = 0) -> str:
    """State the test behind the p of so many rows of differences, and if `texts` are too few."""
    tests = comparisons * len(HEADLINE_METRICS)
    note = (
        f"p is from a two-sided paired permutation test (exact, or {RESAMPLES:,} resamples), with "
        f"Holm's correction for {tests} tests: Pk, WindowDiff and F1 for each difference."
    )
    # Of the ways to swap the texts' scores, two are always as extreme as the one observed.
    if texts and tests * 2.0 ** (1 - texts) >= SIGNIFICANT:
        note += f" With {counted(texts, 'text')}, no difference can reach p < {SIGNIFICANT}."
    return note


def spell_p(p: float) -> str:
    """Spell a p. It is rounded up, so that it never looks stronger than it is, or zero."""
    return f"{math.ceil(round(p * 1000, 6)) / 1000:.3f}"


def p_phrase(p: float) -> str:
    return f"p = {spell_p(p)}"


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
    rows = [row for depth in depths(evaluation) for row in means(evaluation, depth)]
    parts = [
        conventions(evaluation.scores, evaluation.unit, evaluation.tolerance),
        "Means over documents, with 95% bootstrap intervals. Depth 1 is the coarsest level. "
        f"{run_note(evaluation)}",
        _table(evaluation, rows, list(METRICS)),
        *_texts_notes(evaluation),
        *filter(None, [agreement_note(evaluation, None)]),
    ]
    depth = depths(evaluation)[0]
    if paired := differences(evaluation, first, depth, HEADLINE_METRICS):
        parts += [
            f"Paired differences from {evaluation.label(first)}:",
            _table(evaluation, paired, HEADLINE_METRICS, "+"),
            f"{texts_note(evaluation, depth)} {test_note(len(paired))}".strip(),
        ]
    worst = worst_first(evaluation, first, "window_diff")
    if len(worst) > 1:
        listing = "".join(f"\n  {value:.3f}  {name}" for name, value in worst[:_WORST_SHOWN])
        parts.append(f"Worst documents for {evaluation.label(first)}, by WindowDiff:{listing}")
    return "\n\n".join(parts) + "\n"


def as_csv(evaluation: Evaluation) -> str:
    """Return one row per method, document and level. Those that are `compared` make the means."""
    names = [
        field.name for field in fields(Score) if field.name not in ("given", "tolerance_seconds")
    ]
    rules = evaluation.unit, _tolerance(evaluation)
    common = set().union(*map(evaluation.common_levels, evaluation.depths))
    rows = (
        [
            *(getattr(score, name) for name in names),
            *rules,
            score.given,
            spell_settings(evaluation.settings.get(score.method, {})),
            evaluation.corrections,
            int((score.document, score.depth) in common),
            score.tolerance_seconds,
        ]
        for score in evaluation.scores
    )
    header = [*names, "unit", "tolerance", "given", "settings", "corrections", "compared"]
    return to_csv([*header, "tolerance_seconds"], rows)


def as_json(evaluation: Evaluation) -> str:
    """Return everything: scores, means, differences from the first method, and failures."""
    first = evaluation.methods[0]
    levels = [None, *evaluation.depths] if len(evaluation.depths) > 1 else [None]

    def plain(row: Row) -> dict[str, object]:
        estimates = {name: asdict(estimate) for name, estimate in row.estimates.items()}
        for name, corrected in row.corrected.items():
            estimates[name] |= {"p_value": row.estimates[name].p_value, "p_corrected": corrected}
        return {"method": row.method, "given": row.given, "depth": row.depth, **estimates}

    content = {
        "format_version": FORMAT_VERSION,
        "unit": evaluation.unit,
        "tolerance": _tolerance(evaluation),
        "tolerance_seconds": evaluation.tolerance_seconds,
        "terms": evaluation.terms,
        "settings": evaluation.settings,
        "language": evaluation.language,
        "corrections": evaluation.corrections,
        "checksum": checksum(evaluation),
        "caption": run_note(evaluation),
        "compared": [
            {
                "depth": depth,
                "documents": sorted({name for name, _ in evaluation.common_levels(depth)}),
                "note": texts_note(evaluation, depth),
            }
            for depth in levels
        ],
        "means": [plain(row) for depth in levels for row in means(evaluation, depth)],
        "differences": [
            plain(row) | {"minus": first, "minus_given": evaluation.given[first]}
            for depth in levels
            for row in differences(evaluation, first, depth)
        ],
        "agreement": [{"depth": own, **asdict(each)} for own, each in evaluation.agreement.items()],
        "scores": [asdict(score) for score in evaluation.scores],
        "failures": [asdict(failure) for failure in evaluation.failures],
    }
    return json.dumps(content, indent=1) + "\n"


def _texts_notes(evaluation: Evaluation) -> list[str]:
    """Return `texts_note` once if it holds for every depth, or else for each."""
    notes = {depth: texts_note(evaluation, depth) for depth in depths(evaluation)}
    if len(set(notes.values())) == 1:
        return [note for note in set(notes.values()) if note]
    return [f"Depth {depth or 'all'}: {note}" for depth, note in notes.items() if note]


def _tolerance(evaluation: Evaluation) -> int | None:
    """Return the tolerance in sentences, unless that in seconds took its place."""
    return evaluation.tolerance if evaluation.tolerance_seconds is None else None


def _table(evaluation: Evaluation, rows: list[Row], metrics: Sequence[str], sign: str = "") -> str:
    def cell(row: Row, metric: str) -> str:
        test = f" {p_phrase(row.corrected[metric])}" if row.corrected else ""
        return spell(metric, row.estimates[metric], sign) + test

    return markdown_table(
        ["Method", "Depth", "Texts", *map(evaluation.heading, metrics)],
        [
            [row.label, str(row.depth or "all"), str(row.documents)]
            + [cell(row, metric) for metric in metrics]
            for row in rows
        ],
    )
