"""Reproduce Table 1 of Eisenstein (2009): python -m benchmarks.table1 CORPORA_PATH"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from segviz.evaluation import NO_BOUNDARIES, Evaluation, evaluate
from segviz.evaluation.report import conventions, markdown_table
from segviz.topics import Settings

COLUMNS = [
    (depth, metric)
    for depth in (1, 2, None)
    for metric in ("segments", "pk", "window_diff")
    if depth or metric != "segments"
]
HEADER = ["Method", "Chapters", "Pk", "WD", "Sections", "Pk", "WD", "Mean Pk", "Mean WD"]

PUBLISHED = {
    "hierbayes": (5.0, 0.248, 0.255, 8.5, 0.312, 0.351, 0.280, 0.303),
    "greedy-bayes": (19.0, 0.260, 0.372, 19.5, 0.275, 0.340, 0.268, 0.356),
    "greedy-lcseg": (7.8, 0.256, 0.286, 52.2, 0.351, 0.455, 0.304, 0.371),
    "greedy-textseg": (11.5, 0.251, 0.277, 88.4, 0.473, 0.630, 0.362, 0.454),
    "uniform": (12.5, 0.487, 0.491, 43.3, 0.505, 0.551, 0.496, 0.521),
}
NOTABLE = 0.03
TRUE_COUNTS = "greedy-lcseg, true counts"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds topics/clinical")
    folder = parser.parse_args().corpora / "topics" / "clinical"
    methods = {name: Settings(name, own_count=True) for name in [*PUBLISHED, "c99"]}
    evaluation = score(folder, methods)
    # One more row shows where the gap between this LCSeg and the paper's comes from.
    scores = evaluation.scores + score(folder, {TRUE_COUNTS: Settings("greedy-lcseg")}).scores
    evaluation = replace(evaluation, scores=list(dict.fromkeys(scores)))
    print(table(evaluation), end="\n\n")
    print(f"The paper's figures are in brackets; bold ones differ by more than {NOTABLE}.")
    print(conventions(evaluation.scores, evaluation.unit, evaluation.tolerance))


def score(folder: Path, methods: dict[str, Settings]) -> Evaluation:
    evaluation = evaluate(
        folder,
        methods,
        unit="words",
        language="en",
        on_progress=lambda done, total, _: print(f"{done} of {total}", file=sys.stderr),
    )
    if evaluation.failures:
        sys.exit("\n".join(map(str, evaluation.failures)))
    return evaluation


def table(evaluation: Evaluation) -> str:
    rows = []
    for method in [*PUBLISHED, "c99", NO_BOUNDARIES, TRUE_COUNTS]:
        published = PUBLISHED.get(method, [None] * len(COLUMNS))
        cells = [
            _cell(metric, evaluation.mean(method, metric, depth).mean, theirs)
            for (depth, metric), theirs in zip(COLUMNS, published, strict=True)
        ]
        rows.append([method, *cells])
    return markdown_table(HEADER, rows)


def _cell(metric: str, ours: float, theirs: float | None) -> str:
    def spell(value: float) -> str:
        return f"{value:.1f}" if metric == "segments" else f"{value:.3f}".lstrip("0")

    if theirs is None:
        return spell(ours)
    bold = "**" * (metric != "segments" and abs(ours - theirs) > NOTABLE)
    return f"{bold}{spell(ours)}{bold} ({spell(theirs)})"


if __name__ == "__main__":
    main()
