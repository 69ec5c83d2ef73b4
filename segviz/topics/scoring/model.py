"""A segment's score: lexical cohesion, the duration prior and any further terms, added up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.levels import Levels
from segviz.core.stopping import checkpoint
from segviz.text.tokens import Tokens
from segviz.topics.scoring.priors import LengthPrior
from segviz.topics.scoring.spans import word_scores
from segviz.topics.search.grid import Grid

if TYPE_CHECKING:
    from segviz.topics.scoring.own import OwnTerm

WORDS = "words"
LENGTH_PRIOR = "length prior"
CUES = "cues"
MEANING = "meaning"
LARGEST_KEPT_TABLE = 10**6


class Term(Protocol):
    """A part of a segment's score that depends on neither gamma nor alpha."""

    def add_to(self, table: Floats, level: int, grid: Grid) -> None:
        """Add this term to each cell of a table on `grid`."""


@dataclass(frozen=True, eq=False)
class Model:
    """The scoring side of a method, for one text.

    Attributes:
        extras: Named terms, such as the cues.
        vocabulary_size: The W of Equation 1, where it is not the text's own.
        length_bias: What the prior takes away, by length in sentences; see `shuffled`.
        own: The user's terms. Only these can forbid a span, by a score of minus infinity.
    """

    tokens: Tokens
    prior: LengthPrior
    extras: Mapping[str, Term] = field(default_factory=dict)
    vocabulary_size: int | None = None
    length_bias: Floats | None = None
    own: Mapping[str, "OwnTerm"] = field(default_factory=dict)

    @cached_property
    def terms(self) -> dict[str, Term]:
        prior = self.prior if self.length_bias is None else self.prior.plus(-self.length_bias)
        return {LENGTH_PRIOR: prior, **self.extras, **self.own}

    def table(self, level: int, grid: Grid, weights: Floats, alpha: float) -> Floats:
        """Return the paper's B for one level, with `weights` as that level's column of gamma."""
        table = word_scores(self.tokens, weights, alpha, grid, self.vocabulary_size)
        for term in self.terms.values():
            checkpoint()
            term.add_to(table, level, grid)
        return table

    def plain_table(self, level: int, grid: Grid, alpha: float) -> Floats:
        """Return `table` with every token at weight 1. A fit asks for it first, and again last."""
        table = self._plain_tables.pop((level, grid, alpha), None)
        if table is None:
            table = self.table(level, grid, np.ones(len(self.tokens)), alpha)
            if table.size <= LARGEST_KEPT_TABLE:
                self._plain_tables[level, grid, alpha] = table.copy()
        return table

    @cached_property
    def _plain_tables(self) -> dict[tuple[int, Grid, float], Floats]:
        return {}

    def term_scores(self, level: int, grid: Grid) -> dict[str, Floats]:
        """Return each term's score for each of the segments of a `Grid.along`."""
        scores = {}
        for name, term in self.terms.items():
            table = grid.zeros()
            term.add_to(table, level, grid)
            scores[name] = table[:, 0]
        return scores

    def own_scores(self, level: int, starts: Ints, ends: Ints) -> Floats:
        """Return what the user's terms together give these spans."""
        scores = (term.scores(level, starts, ends) for term in self.own.values())
        return sum(scores, np.zeros(len(starts)))

    def own_splits(self, level: int, start: int, gaps: Ints, end: int) -> Floats:
        """Return what the user's terms give the two segments that each gap makes of a span."""
        before = self.own_scores(level, np.full_like(gaps, start), gaps)
        return before + self.own_scores(level, gaps, np.full_like(gaps, end))

    def terms_total(self, levels: Levels) -> float:
        """Return everything that a segmentation scores besides its words.

        An ascent may start with a forbidden span, as it may outside any limit. That adds nothing.
        """
        return sum(
            sum(map(allowed_total, self.term_scores(level, Grid.along(ends)).values()))
            for level, ends in enumerate(levels)
        )


def allowed_total(scores: Floats) -> float:
    """Return the sum over the spans that are not forbidden."""
    return float(scores[scores > -np.inf].sum())
