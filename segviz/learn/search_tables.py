"""The tables B and A of the first search of Algorithm 1, and greedy search on them."""

from dataclasses import dataclass
from itertools import combinations, pairwise

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.learn.setting import durations_for, plain_settings
from segviz.topics import Settings, fit
from segviz.topics.explanation.evidence import model_of
from segviz.topics.inference.alpha import PAPER_START
from segviz.topics.scoring.spans import word_scores
from segviz.topics.search.grid import Grid
from segviz.topics.search.nested import best_levels, best_scores, fold, trace

Span = tuple[int, int]
"""The paper's u and v: sentences u to v - 1."""


@dataclass(frozen=True)
class SpanScore:
    """A cell of B: `value` is `words` plus `prior`."""

    words: float
    prior: float
    value: float


@dataclass(frozen=True)
class Option:
    """One t of the recurrence: B(l)[t, v], A(l-1)[t, v] and A(l)[u, t]."""

    start: int
    own: float
    finer: float
    earlier: float

    @property
    def total(self) -> float:
        return self.own + self.finer + self.earlier


@dataclass(frozen=True)
class BestScore:
    """A cell of A, and the options of which it is the maximum."""

    value: float
    options: tuple[Option, ...]

    @property
    def winner(self) -> Option:
        return max(self.options, key=lambda option: option.total)


@dataclass(frozen=True)
class Answer:
    """A nested segmentation, and the sum of its cells of B at each level."""

    levels: Levels
    scores: tuple[float, ...]

    @property
    def total(self) -> float:
        return sum(self.scores)


@dataclass(frozen=True)
class Search:
    """Two levels' tables, finest first, each in the order in which its cells can be filled.

    The top level of `best` has only the row u = 0, since nothing reads the others.
    """

    document: Document
    settings: Settings
    spans: tuple[dict[Span, SpanScore], ...]
    best: tuple[dict[Span, BestScore], ...]
    joint: Answer
    greedy: Answer

    def cohesion(self, level: int, start: int, end: int) -> float:
        """Return what a span's words gain, per sentence, from being one segment and not many."""
        cells = self.spans[level]
        apart = sum(cells[n, n + 1].words for n in range(start, end))
        return (cells[start, end].words - apart) / (end - start)

    def path(self, level: int, start: int, end: int) -> list[Span]:
        """Return the segments that a cell of A stands for, last first."""
        if start == end:
            return []
        last = self.best[level][start, end].winner.start
        return [(last, end), *self.path(level, start, last)]


def study(document: Document) -> Search:
    settings = plain_settings("hierbayes", durations_for(document, 3, 2), alpha=PAPER_START)
    result = fit(document, settings)
    gamma = next(step.gamma for step in result.steps if step.kind == "gamma")
    model = model_of(result)
    count = len(document.sentences)
    grid = Grid.full(count)
    tables, spans = [], []
    for level in (0, 1):
        table = model.table(level, grid, gamma[:, level], PAPER_START)
        words, prior = word_scores(result.tokens, gamma[:, level], PAPER_START, grid), grid.zeros()
        model.prior.add_to(prior, level, grid)
        tables.append(table)
        spans.append(
            {
                (u, v): SpanScore(
                    _cell(words, u, v),
                    _cell(prior, u, v),
                    _cell(table, u, v),
                )
                for u, v in combinations(range(count + 1), 2)
            }
        )
    fine = _best(tables[0], range(count), spans[0], {})
    coarse = _best(fold(tables[1], grid, tables[0], grid, 0.0), range(1), spans[1], fine)
    joint = best_levels(tables, [grid, grid])
    # Tracing tables that were never folded is greedy search: each level sees only its own scores.
    greedy = trace(tables, [grid, grid], [0.0, 0.0])
    answers = (_answer(levels, spans) for levels in (joint, greedy))
    return Search(document, settings, tuple(spans), (fine, coarse), *answers)


def _cell(table: Floats, start: int, end: int) -> float:
    return float(table[start, end - start - 1])


def _best(
    folded: Floats, starts: range, spans: dict[Span, SpanScore], finer: dict[Span, BestScore]
) -> dict[Span, BestScore]:
    cells = {}
    for u in starts:
        row = best_scores(folded, u).tolist()
        for v in range(u + 1, len(row)):
            options = (
                Option(t, spans[t, v].value, finer[t, v].value if finer else 0.0, row[t])
                for t in range(u, v)
            )
            cells[u, v] = BestScore(row[v], tuple(options))
    return cells


def _answer(levels: Levels, spans: list[dict[Span, SpanScore]]) -> Answer:
    scores = (
        sum(table[span].value for span in pairwise([0, *ends]))
        for table, ends in zip(spans, levels, strict=True)
    )
    return Answer(levels, tuple(scores))
