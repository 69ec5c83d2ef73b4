"""Collects named features, a column of gaps at a time, into a sparse table.

A feature's name is "kind: value", in plain words. Model files store weights under these names,
so a name must keep its meaning for ever: to change a feature, give it a new name.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, pairwise

import numpy as np
from scipy.sparse import csr_array

from segviz.arrays import Floats, Ints
from segviz.core.stopping import checkpoint


class Columns:
    """The features seen so far. Each call gives one value per gap of the current passage."""

    def __init__(self) -> None:
        self.start = 0
        self._numbers: dict[str, dict[str, int]] = {}
        self.names: list[str] = []
        self._entries: list[tuple[Ints, Ints, Floats]] = []

    def category(self, kind: str, *labels: Sequence[str], value: float | Floats = 1.0) -> None:
        """Add the feature "kind: label" at each gap. Several label columns are crossed."""
        crossed = (
            labels[0] if len(labels) == 1 else list(map(" | ".join, zip(*labels, strict=True)))
        )
        rows = np.arange(self.start, self.start + len(crossed))
        self._entries.append((rows, self.numbers(kind, crossed), np.zeros(len(rows)) + value))

    def measure(self, kind: str, values: Floats) -> None:
        """Add one real-valued feature."""
        rows = np.arange(self.start, self.start + len(values))
        self._entries.append((rows, np.full(len(rows), self.numbers(kind, [""])[0]), values))

    def bag(self, kind: str, bags: Sequence[Iterable[str]], length: float = 1.0) -> None:
        """Add each gap's distinct words, as a vector of the given Euclidean length."""
        distinct = [dict.fromkeys(bag) for bag in bags]
        sizes = np.array([len(bag) for bag in distinct])
        rows = np.repeat(np.arange(len(bags)), sizes)
        columns = self.numbers(kind, list(chain.from_iterable(distinct)))
        self._entries.append((rows + self.start, columns, length / np.sqrt(sizes[rows])))

    def numbers(self, kind: str, labels: Sequence[str]) -> Ints:
        """Return each label's column, making one for a label not seen before."""
        checkpoint()
        known = self._numbers.setdefault(kind, {})
        for label in dict.fromkeys(labels):
            if label not in known:
                known[label] = len(self.names)
                self.names.append(f"{kind}: {label}" if label else kind)
        return np.fromiter(map(known.__getitem__, labels), np.int64, len(labels))

    def matrix(self, count: int, starts: Sequence[int]) -> csr_array:
        """Return the table. A passage's start is not a choice, so its row stays empty."""
        rows, columns, values = map(np.concatenate, zip(*self._entries, strict=True))
        kept = (values != 0) & ~np.isin(rows, starts)
        return csr_array((values[kept], (rows[kept], columns[kept])), (count, len(self.names)))


@cache
def bin_labels(edges: tuple[float, ...]) -> list[str]:
    """Name the ranges that `np.digitize` makes of `edges`. Whole edges bound whole numbers."""
    if all(isinstance(edge, int) for edge in edges):
        middle = [f"{a}" if b == a + 1 else f"{a} to {b - 1}" for a, b in pairwise(edges)]
    else:
        middle = [f"{a:g} to {b:g}" for a, b in pairwise(edges)]
    return [f"under {edges[0]:g}", *middle, f"{edges[-1]:g} or more"]


def binned(values: Floats | Ints, edges: tuple[float, ...]) -> list[str]:
    labels = bin_labels(edges)
    return [labels[number] for number in np.searchsorted(edges, values, "right").tolist()]


def earlier(labels: list[str], by: int = 1) -> list[str]:
    """Give each sentence the label of the one `by` places before it."""
    return (["(start)"] * by + labels)[: len(labels)]


def later(labels: list[str]) -> list[str]:
    """Give each sentence the label of the next one."""
    return [*labels[1:], "(end)"]


def moved(values: Floats, by: int) -> Floats:
    """Give each sentence the value of the one `by` places before it (after, if negative), or 0."""
    padding = np.zeros(abs(by))
    if by > 0:
        return np.concatenate([padding, values])[: len(values)]
    return np.concatenate([values, padding])[-by:]


def standardised(values: Floats) -> Floats:
    """Say how unusual each gap is for its passage. A short passage's gaps all stay near 0."""
    if len(values) < 3:
        return np.zeros(len(values))
    centred = values - values[1:].mean()
    spread = np.sqrt(centred[1:] @ centred[1:] / (len(values) - 1)) + 0.02
    return np.clip(centred / spread, -3, 3)
