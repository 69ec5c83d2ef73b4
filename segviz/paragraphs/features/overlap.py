"""How sentences and windows of sentences share their content words."""

import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from segviz.arrays import Floats, Ints
from segviz.core.kernels import kernel

WIDTH = 32
"""The longest paragraph, in sentences, that has features of its own."""


@dataclass(frozen=True, eq=False, repr=False)
class Overlap:
    """Pairs of sentences up to `WIDTH` apart. Column d compares sentence i with sentence i + d.

    Attributes:
        products: Inner products of word counts, rare words weighing more; shape (N, WIDTH + 1).
        entropies: The entropy in nats of the words of sentences i to i + d; shape (N, WIDTH).
        back: For each content word, how many sentences ago it last occurred; 0 if it is new.
        ahead: In how many sentences it next occurs; 0 if never.
        owners: The sentence of each content word.
    """

    products: Floats
    entropies: Floats
    back: Ints
    ahead: Ints
    owners: Ints

    def cosines(self, width: int = WIDTH) -> Floats:
        """Return the products normalised, for distances 1 to `width`; shape (N, width)."""
        norms = np.sqrt(self.products[:, 0]) + 1e-9
        cosines = self.products[:, 1 : width + 1] / norms[:, None]
        cosines /= sliding_window_view(np.pad(norms, (0, width), "edge")[1:], width)
        return cosines

    def across(self, before: int, after: int) -> Floats:
        """Return the cosine of the `before` and `after` sentences on the two sides of each gap."""
        return _window_cosines(self.products, before, after)

    def count(self, chosen: np.ndarray) -> Floats:
        """Sum a value per content word over each sentence."""
        return np.bincount(self.owners, chosen, len(self.products)).astype(float)


def cosines_of_words(sentences: Iterable[Iterable[str]], sizes: Sequence[int]) -> dict[int, Floats]:
    """Return `Overlap.across(size, size)` for any words, not only content words' stems."""
    numbers: dict[str, int] = defaultdict(itertools.count().__next__)
    words, starts = array("q"), [0]
    for sentence in sentences:
        words.extend(map(numbers.__getitem__, sentence))
        starts.append(len(words))
    products, _ = _weighed_pairs(np.asarray(words), np.array(starts), 2 * max(sizes))
    return {size: _window_cosines(products, size, size) for size in sizes}


def find_overlap(stems: Ints, starts: Ints) -> Overlap:
    """Compare sentences, of which number i has the words `stems[starts[i] : starts[i + 1]]`."""
    last = len(starts) - 2
    owners = np.repeat(np.arange(last + 1), np.diff(starts))
    back = _distances(stems, owners)
    ahead = _distances(stems[::-1].copy(), last - owners[::-1])[::-1]
    return Overlap(*_weighed_pairs(stems, starts, WIDTH), back, ahead, owners)


def _weighed_pairs(stems: Ints, starts: Ints, width: int) -> tuple[Floats, Floats]:
    rarity = np.log((len(starts) - 1 + 10) / (np.bincount(stems, minlength=1) + 1) + 1)
    return _pairs(stems, starts, rarity**2, width)


@kernel()
def _pairs(stems: Ints, starts: Ints, weights: Floats, width: int) -> tuple[Floats, Floats]:
    count = len(starts) - 1
    products, entropies = np.zeros((count, width + 1)), np.zeros((count, width))
    own, seen = np.zeros(len(weights)), np.zeros(len(weights), np.int64)
    n_log_n = np.zeros(len(stems) + 2)
    for n in range(1, len(n_log_n)):
        n_log_n[n] = n * np.log(n)
    for first in range(count):
        stop = min(count, first + width + 1)
        for token in range(starts[first], starts[first + 1]):
            own[stems[token]] += weights[stems[token]]
        total = 0.0
        for last in range(first, stop):
            for token in range(starts[last], starts[last + 1]):
                stem = stems[token]
                products[first, last - first] += own[stem]
                total += n_log_n[seen[stem] + 1] - n_log_n[seen[stem]]
                seen[stem] += 1
            size = starts[last + 1] - starts[first]
            if size and last - first < width:
                entropies[first, last - first] = (n_log_n[size] - total) / size
        for token in range(starts[first], starts[stop]):
            own[stems[token]] = 0.0
            seen[stems[token]] = 0
    return products, entropies


@kernel()
def _window_cosines(products: Floats, before: int, after: int) -> Floats:
    count = len(products)
    cosines = np.zeros(count)
    for gap in range(1, count):
        stop = min(count, gap + after)
        left = right = shared = 0.0
        for i in range(max(0, gap - before), stop):
            for j in range(i, stop):
                product = products[i, j - i]
                if j < gap:
                    left += product if i == j else 2 * product
                elif i >= gap:
                    right += product if i == j else 2 * product
                else:
                    shared += product
        if shared > 0:
            cosines[gap] = shared / np.sqrt(left * right)
    return cosines


@kernel()
def _distances(stems: Ints, owners: Ints) -> Ints:
    """Return how many sentences back each stem last occurred in another sentence, or 0."""
    distances = np.zeros(len(stems), np.int64)
    last = np.zeros(len(stems), np.int64)
    for token in range(len(stems)):
        seen = last[stems[token]] - 1
        if seen >= 0:
            distances[token] = owners[token] - owners[seen] or distances[seen]
        last[stems[token]] = token + 1
    return distances
