"""The term that `semantic` adds: how well a segment's sentence vectors point one way."""

from dataclasses import dataclass

import numpy as np

from segviz.arrays import Floats
from segviz.core.stopping import checkpoint
from segviz.text.tokens import Tokens
from segviz.topics.search.grid import Grid

_ROWS_AT_ONCE = 256


def sentence_weights(tokens: Tokens) -> Floats:
    """Return the square root of each sentence's token count, scaled to mean 1.

    Unweighted, a meeting's "Yeah." and "Mm-hmm." would form topics of their own.
    """
    weights = np.sqrt(np.diff(tokens.sentence_starts)) + 0.1
    return weights / weights.mean()


def directions(vectors: np.ndarray, weights: Floats) -> np.ndarray:
    """Return wᵢeᵢ: each sentence's vector, centred on the text and as long as its weight."""
    centred = vectors - np.einsum("i,ij", (weights / weights.sum()).astype(vectors.dtype), vectors)
    centred *= (weights / np.maximum(np.linalg.norm(centred, axis=1), 1e-3))[:, None]
    return centred


@dataclass(frozen=True, eq=False)
class MeaningTerm:
    """Adds strength × ‖Σ wᵢeᵢ‖² / (Σ wᵢ + 1) over a segment's sentences.

    Up to a constant, that is the log evidence of the vectors under a Gaussian whose mean is
    integrated out, as the word model's is.

    Attributes:
        sums: Running sums of wᵢeᵢ, shape (N + 1, dimensions).
        masses: Running sums of wᵢ, shape (N + 1,).
    """

    sums: Floats
    masses: Floats
    strength: float

    @classmethod
    def of(cls, directions: np.ndarray, weights: Floats, strength: float) -> "MeaningTerm":
        sums = np.zeros((len(weights) + 1, directions.shape[1]))
        np.cumsum(directions, axis=0, dtype=np.float64, out=sums[1:])
        return cls(sums, np.append(0.0, np.cumsum(weights)), strength)

    def add_to(self, table: Floats, level: int, grid: Grid) -> None:
        for first in range(0, grid.blocks, _ROWS_AT_ONCE):
            checkpoint()
            rows = table[first : first + _ROWS_AT_ONCE]
            points = grid.points[first : first + len(rows) + grid.band]
            sums, masses = self.sums[points], self.masses[points]
            starts = np.arange(len(rows))[:, None]
            ends = np.minimum(starts + 1 + np.arange(grid.band), len(points) - 1)
            squares = np.einsum("ij,ij->i", sums, sums)
            products = (sums[: len(rows)] @ sums.T)[starts, ends]
            lengths = squares[starts] + squares[ends] - 2 * products
            rows += self.strength * lengths / (masses[ends] - masses[starts] + 1)
