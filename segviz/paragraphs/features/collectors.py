"""The two ends of feature extraction: a table of every feature, or only their weighted sums."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from segviz.arrays import Bools, Floats, Ints
from segviz.core.stopping import checkpoint, pieces
from segviz.paragraphs.decoder import Scores
from segviz.paragraphs.features.columns import Columns, Narrow, name_of
from segviz.paragraphs.features.overlap import WIDTH
from segviz.paragraphs.table import FeatureTable


class _Entry(NamedTuple):
    rows: slice
    sizes: Ints
    columns: Ints
    values: Floats


class Tabulator(Columns):
    """Keeps every feature, for training and explanations.

    Args:
        is_choice: Whether a break before each sentence has features. A passage's start has none.
    """

    def __init__(self, is_choice: Bools) -> None:
        self._is_choice = is_choice
        self._numbers: dict[str, dict[str, int]] = {}
        self._names: list[str] = []
        self._entries: list[_Entry] = []
        self._spans: dict[int, list[Ints]] = {}

    def add(self, kind: str, labels: Sequence[str], sizes: Ints, values: Floats) -> None:
        rows = slice(self.start, self.start + len(sizes))
        self._entries.append(_Entry(rows, sizes, self._numbered(kind, labels), values))

    def paragraphs(self, kind: str, labels: Sequence[str], chosen: Narrow) -> None:
        numbers = self._numbered(kind, labels)
        narrow = numbers.astype(np.min_scalar_type(numbers.max()))
        self._spans.setdefault(self.start, []).append(narrow[chosen])

    def table(self, longest: int) -> FeatureTable:
        """Return the table, and let go of what it was made from."""
        spans = [np.stack(self._spans.pop(start), axis=2) for start in list(self._spans)]
        return FeatureTable(self._names, self._gaps(), np.concatenate(spans), longest)

    def _numbered(self, kind: str, labels: Sequence[str]) -> Ints:
        """Return each label's column, making one for a label not seen before."""
        checkpoint()
        known = self._numbers.setdefault(kind, {})
        for label in dict.fromkeys(labels):
            if label not in known:
                known[label] = len(self._names)
                self._names.append(name_of(kind, label))
        return np.fromiter(map(known.__getitem__, labels), np.int32, len(labels))

    def _gaps(self) -> csr_array:
        """Fill the rows in place: lists of (row, column, value) take several times the room."""
        sizes = np.zeros(len(self._is_choice), np.int64)
        for entry in self._entries:
            sizes[entry.rows] += entry.sizes * self._kept(entry)
        edges = np.append(0, np.cumsum(sizes)).astype(np.int32)
        columns, values = np.empty(edges[-1], np.int32), np.empty(edges[-1])
        free = edges[:-1].copy()
        while self._entries:
            checkpoint()
            entry = self._entries.pop()
            kept = self._kept(entry)
            own = entry.sizes * kept
            places = np.repeat(free[entry.rows] - np.cumsum(own) + own, own) + np.arange(own.sum())
            columns[places] = entry.columns[np.repeat(kept, entry.sizes)]
            values[places] = np.repeat(entry.values, own)
            free[entry.rows] += own
        gaps = csr_array((values, columns, edges), (len(sizes), len(self._names)))
        gaps.sort_indices()
        return gaps

    def _kept(self, entry: _Entry) -> Bools:
        return self._is_choice[entry.rows] & (entry.values != 0)


class Scorer(Columns):
    """Adds up weight times value as the features come, and keeps none of them."""

    def __init__(self, is_choice: Bools, weights: Mapping[str, float]) -> None:
        self._is_choice, self._weights = is_choice, weights
        self._gaps, self._spans = np.zeros(len(is_choice)), np.zeros((len(is_choice), WIDTH))

    def add(self, kind: str, labels: Sequence[str], sizes: Ints, values: Floats) -> None:
        owners = np.repeat(np.arange(len(sizes)), sizes)
        sums = np.bincount(owners, self._weighed(kind, labels), len(sizes))
        self._gaps[self.start : self.start + len(sizes)] += sums * values

    def measure(self, kind: str, values: Floats) -> None:
        self._gaps[self.start : self.start + len(values)] += self._weights.get(kind, 0.0) * values

    def paragraphs(self, kind: str, labels: Sequence[str], chosen: Narrow) -> None:
        weights = self._weighed(kind, labels)
        for start, stop in pieces(len(chosen), 50 * WIDTH):
            self._spans[self.start + start : self.start + stop] += weights[chosen[start:stop]]

    def scores(self, longest: int) -> Scores:
        return Scores(self._gaps * self._is_choice, self._spans, longest)

    def _weighed(self, kind: str, labels: Sequence[str]) -> Floats:
        checkpoint()
        known = {label: self._weights.get(name_of(kind, label), 0.0) for label in set(labels)}
        return np.fromiter(map(known.__getitem__, labels), float, len(labels))
