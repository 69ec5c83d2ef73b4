"""The semi-Markov dynamic program of Shi et al. (2007): plain, loss-augmented, and margins.

Gap j lies before sentence j, so a break at gap j is the exclusive end j. A paragraph of
sentences j to i - 1 scores g(j, i) = gaps[j] + spans[j, i - j - 1], and

    T[i] = max over i - M <= j < i of T[j] + g(j, i),    R[i] = the j that attains it.

The decoder knows nothing of features or weights, only these scores.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.kernels import kernel
from segviz.core.stopping import checkpoint

DECISIVE = 1e4
"""A score that outweighs every feature: added, it forces a break; subtracted, it forbids one."""


@dataclass(frozen=True, eq=False)
class Scores:
    """What every possible break and paragraph of an N-sentence text is worth.

    Attributes:
        gaps: The score of a break before each sentence, shape (N,). Entry 0 is not a break
            and should be 0.
        spans: The score of the paragraph that starts at sentence j and has m + 1 sentences,
            shape (N, width). A longer paragraph scores as the last column does.
        longest: M, the most sentences that a paragraph may have.
    """

    gaps: Floats
    spans: Floats
    longest: int

    def paragraph(self, start: int, end: int) -> float:
        """Return g(start, end)."""
        column = min(end - start, self.spans.shape[1]) - 1
        return float(self.gaps[start] + self.spans[start, column])

    def shifted(self, change: float | Floats) -> "Scores":
        """Add `change` to every break. With one number, this is the slides' offset."""
        gaps = self.gaps + change
        gaps[0] = self.gaps[0]
        return replace(self, gaps=gaps)


@dataclass(frozen=True, eq=False)
class Decoding:
    """The best segmentation and the tables that found it.

    Attributes:
        ends: Exclusive sentence ends.
        score: T[N].
        best: T, the best score of the first i sentences, shape (N + 1,).
        previous: R, where the last paragraph of that best segmentation starts; R[0] is -1.
    """

    ends: list[int]
    score: float
    best: Floats
    previous: Ints


def decode(scores: Scores) -> Decoding:
    """Return the segmentation with the highest score, in O(MN) time."""
    checkpoint()
    best, previous = _forward(*_typed(scores))
    ends, end = [], len(scores.gaps)
    while end > 0:
        ends.append(end)
        end = int(previous[end])
    return Decoding(ends[::-1], float(best[-1]), best, previous)


def cost(truth: Sequence[int], guess: Sequence[int]) -> int:
    """Count false and missed breaks: the slides' Δ = |y| + |y'| - 2|y ∩ y'|."""
    return len(set(truth) ^ set(guess))


def decode_with_cost(scores: Scores, truth: Sequence[int]) -> Decoding:
    """Return the segmentation that maximises score + cost: the worst margin violation.

    The slides' g(j, i) rewards wrong paragraphs, while their Δ counts wrong breaks. This
    follows Δ. The tables include the cost of missing every break, which hits then pay back.
    """
    change = np.ones(len(scores.gaps))
    change[list(truth[:-1])] = -1.0
    found = decode(scores.shifted(change))
    all_missed = len(truth) - 1
    return Decoding(found.ends, found.score + all_missed, found.best + all_missed, found.previous)


def margins(scores: Scores) -> Floats:
    """Return, for each gap, the best score with a break there minus the best score without.

    Shape (N,). The decoder breaks where the margin is positive. Entry 0 is infinite.
    """
    typed = _typed(scores)
    return _margins(*typed, _forward(*typed)[0])


def _typed(scores: Scores) -> tuple[Floats, Floats, int]:
    return (
        np.ascontiguousarray(scores.gaps, np.float64),
        np.ascontiguousarray(scores.spans, np.float64),
        int(scores.longest),
    )


@kernel()
def _forward(gaps: Floats, spans: Floats, longest: int) -> tuple[Floats, Ints]:
    count, width = spans.shape
    best = np.full(count + 1, -np.inf)
    previous = np.full(count + 1, -1, np.int64)
    best[0] = 0.0
    for end in range(1, count + 1):
        for start in range(max(0, end - longest), end):
            score = best[start] + gaps[start] + spans[start, min(end - start, width) - 1]
            if score > best[end]:
                best[end] = score
                previous[end] = start
    return best, previous


@kernel()
def _margins(gaps: Floats, spans: Floats, longest: int, before: Floats) -> Floats:
    count, width = spans.shape
    after = np.full(count + 1, -np.inf)
    after[count] = 0.0
    unbroken = np.full(count, -np.inf)
    for start in range(count - 1, -1, -1):
        # Longest first, so that `after[start]` is the best of the paragraphs that cover a gap.
        for end in range(min(count, start + longest), start, -1):
            score = gaps[start] + spans[start, min(end - start, width) - 1] + after[end]
            after[start] = max(after[start], score)
            if end - 1 > start:
                unbroken[end - 1] = max(unbroken[end - 1], before[start] + after[start])
    for gap in range(count):
        unbroken[gap] = before[gap] + after[gap] - unbroken[gap]
    return unbroken
