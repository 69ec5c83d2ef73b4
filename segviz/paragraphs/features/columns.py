"""How features are named and handed over, a column of gaps at a time.

A feature's name is "kind: value", in plain words. Model files store weights under these names,
so a name must keep its meaning for ever: to change a feature, give it a new name.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from sys import intern

import numpy as np
from numpy.typing import NDArray

from segviz.arrays import Floats, Ints

Narrow = NDArray[np.integer]
"""Whole numbers of the smallest type that holds them."""


class Columns(ABC):
    """Takes features. Each call describes every gap of the passage that begins at `start`."""

    start = 0

    def category(self, kind: str, *labels: Sequence[str], value: float | Floats = 1.0) -> None:
        """Add the feature "kind: label" at each gap. Several label columns are crossed."""
        crossed = (
            labels[0] if len(labels) == 1 else list(map(" | ".join, zip(*labels, strict=True)))
        )
        count = len(crossed)
        self.add(kind, crossed, np.broadcast_to(1, count), np.broadcast_to(value, count))

    def measure(self, kind: str, values: Floats) -> None:
        """Add one real-valued feature."""
        self.category(kind, [""] * len(values), value=values)

    def bag(self, kind: str, bags: Iterable[Iterable[str]], length: float = 1.0) -> None:
        """Add each gap's distinct words, as a vector of the given Euclidean length."""
        labels: list[str] = []
        edges = [0]
        for bag in bags:
            labels.extend(map(intern, dict.fromkeys(bag)))
            edges.append(len(labels))
        sizes = np.diff(edges)
        self.add(kind, labels, sizes, length / np.sqrt(np.maximum(sizes, 1)))

    @abstractmethod
    def add(self, kind: str, labels: Sequence[str], sizes: Ints, values: Floats) -> None:
        """Give gap i the next `sizes[i]` of the labels, each with the value `values[i]`."""

    @abstractmethod
    def paragraphs(self, kind: str, labels: Sequence[str], chosen: Narrow) -> None:
        """Give the paragraph of sentences j to j + m the label numbered `chosen[j, m]`."""


def name_of(kind: str, label: str) -> str:
    return f"{kind}: {label}" if label else kind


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
