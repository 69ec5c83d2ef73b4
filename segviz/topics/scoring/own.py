"""A user's function as a term of the model. Whatever it returns is checked."""

from dataclasses import dataclass

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.document import Document
from segviz.core.stopping import pieces
from segviz.errors import InputError
from segviz.topics.search.grid import Grid
from segviz.topics.terms import Score

LARGEST = 1e12
"""Beside a score beyond this, the others would be lost in rounding."""

# In the logarithms that `pieces` counts. It keeps a call to about 260,000 spans.
_SPAN_COST = 8


@dataclass(frozen=True, eq=False)
class OwnTerm:
    """Adds what `score` gives each span. Minus infinity forbids the span."""

    name: str
    score: Score
    document: Document

    def add_to(self, table: Floats, level: int, grid: Grid) -> None:
        for start, stop in pieces(grid.blocks, grid.band * _SPAN_COST):
            rows_left = grid.blocks - np.arange(start, stop)
            rows, columns = np.nonzero(np.arange(grid.band) < rows_left[:, None])
            rows += start
            starts, ends = grid.points[rows], grid.points[rows + columns + 1]
            table[rows, columns] += self.scores(level, starts, ends)

    def scores(self, level: int, starts: Ints, ends: Ints) -> Floats:
        """Call the function, on copies that it is free to change."""
        try:
            answer = self.score(self.document, int(level), starts.copy(), ends.copy())
        except Exception as error:  # The caller's code may fail in any way.
            cause = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(".:")
            raise InputError(
                f"The term “{self.name}” raised {cause}. It is called as "
                "score(document, level, starts, ends), with arrays of starts and ends."
            ) from error
        values = self._numbers(answer, starts.shape)
        if len(wrong := np.flatnonzero(~(values <= LARGEST))):
            at = wrong[0]
            value = "NaN" if np.isnan(values[at]) else f"{values[at]:+g}"
            raise InputError(
                f"The term “{self.name}” returned {value} for the span from {starts[at]} to "
                f"{ends[at]} at level {level}. Return numbers up to {LARGEST:g}, or -inf to "
                "forbid a span."
            )
        return np.where(values < -LARGEST, -np.inf, values)

    def _numbers(self, answer: object, shape: tuple[int, ...]) -> Floats:
        cure = "Return one number for each span, in an array of the shape of starts."
        try:
            values = np.asarray(answer)
        except (ValueError, TypeError, RuntimeError):  # Ragged lists, or a tensor with a gradient.
            values = np.asarray(None)
        if values.dtype.kind not in "biuf":
            raise InputError(
                f"The term “{self.name}” returned something other than real numbers "
                f"({type(answer).__name__}). {cure}"
            )
        if values.shape != shape:
            raise InputError(
                f"The term “{self.name}” returned the shape {values.shape} for starts of the shape "
                f"{shape}. {cure}"
            )
        return values.astype(np.float64)
