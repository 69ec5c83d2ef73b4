"""A segment's score: lexical cohesion, the duration prior and any further terms, added up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from segviz.arrays import Floats
from segviz.core.levels import Levels
from segviz.core.stopping import checkpoint
from segviz.text.tokens import Tokens
from segviz.topics.scoring.priors import LengthPrior, tokens_per_segment
from segviz.topics.scoring.spans import word_scores
from segviz.topics.search.grid import Grid

WORDS = "words"
LENGTH_PRIOR = "length prior"
CUES = "cues"
MEANING = "meaning"


def noise_scale(tokens: Tokens, duration: float) -> float:
    """Return the square root of a segment's expected tokens.

    Word scores swing by chance about that much, so whatever is weighed against them scales by it.
    """
    return max(1.0, tokens_per_segment(tokens, duration)) ** 0.5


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
    """

    tokens: Tokens
    prior: LengthPrior
    extras: Mapping[str, Term] = field(default_factory=dict)
    vocabulary_size: int | None = None
    length_bias: Floats | None = None

    @cached_property
    def terms(self) -> dict[str, Term]:
        prior = self.prior if self.length_bias is None else self.prior.plus(-self.length_bias)
        return {LENGTH_PRIOR: prior, **self.extras}

    def table(self, level: int, grid: Grid, weights: Floats, alpha: float) -> Floats:
        """Return the paper's B for one level, with `weights` as that level's column of gamma."""
        table = word_scores(self.tokens, weights, alpha, grid, self.vocabulary_size)
        for term in self.terms.values():
            checkpoint()
            term.add_to(table, level, grid)
        return table

    def term_scores(self, level: int, grid: Grid) -> dict[str, float]:
        """Return each term's total over the segments of a `Grid.along`."""
        totals = {}
        for name, term in self.terms.items():
            table = grid.zeros()
            term.add_to(table, level, grid)
            totals[name] = float(table.sum())
        return totals

    def terms_total(self, levels: Levels) -> float:
        """Return everything that a segmentation scores besides its words."""
        return sum(
            sum(self.term_scores(level, Grid.along(ends)).values())
            for level, ends in enumerate(levels)
        )
