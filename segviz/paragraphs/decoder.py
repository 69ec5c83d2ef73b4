"""The semi-Markov dynamic program of Shi et al. (2007): plain, loss-augmented, and margins.

Gap j lies before sentence j, so a break at gap j is the exclusive end j. A paragraph of
sentences j to i - 1 scores g(j, i) = gaps[j] + spans[j, i - j - 1], less any
`Overlong` cost, and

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


_FREE_SIZE = 1.5
_DEAREST = DECISIVE / 10


@dataclass(frozen=True, eq=False)
class Overlong:
    """What a paragraph pays for being far longer than the mean that was asked for.

    This is not in the slides. Their offset costs every break alike and the features of length
    stop at 32 sentences, so fewer breaks would all be taken from where they are least sure, which
    in a novel is the narration. A paragraph of s times the mean pays strength × (s - 1.5)⁴:
    little at twice the mean, and more than any offset at six times.

    Attributes:
        passed: The text before each of the N + 1 gaps, in mean paragraphs.
    """

    passed: Floats
    strength: float


@dataclass(frozen=True, eq=False)
class Scores:
    """What every possible break and paragraph of an N-sentence text is worth.

    Attributes:
        gaps: The score of a break before each sentence, shape (N,). Entry 0 is not a break
            and should be 0.
        spans: The score of the paragraph that starts at sentence j and has m + 1 sentences,
            shape (N, width). A longer paragraph scores as the last column does.
        longest: M, the most sentences that a paragraph may have.
        overlong: A further cost of each paragraph, if any.
    """

    gaps: Floats
    spans: Floats
    longest: int
    overlong: Overlong | None = None

    def paragraph(self, start: int, end: int) -> float:
        """Return g(start, end)."""
        column = min(end - start, self.spans.shape[1]) - 1
        excess = self.excess(np.array(start), np.array(end))
        return float(self.gaps[start] + self.spans[start, column] - excess)

    def excess(self, starts: Ints, ends: Ints) -> Floats:
        """Return what each paragraph pays for being overlong."""
        if self.overlong is None:
            return np.zeros(np.broadcast(starts, ends).shape)
        sizes = self.overlong.passed[ends] - self.overlong.passed[starts]
        over = np.maximum(sizes - _FREE_SIZE, 0)
        return np.minimum(self.overlong.strength * np.square(over * over), _DEAREST)

    def excess_of(self, ends: Sequence[int]) -> float:
        """Return what a whole segmentation pays for its overlong paragraphs."""
        return float(self.excess(np.array([0, *ends[:-1]]), np.array(ends)).sum())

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


def _typed(scores: Scores) -> tuple[Floats, Floats, int, Floats, float]:
    overlong = scores.overlong or Overlong(np.zeros(len(scores.gaps) + 1), 0.0)
    return (
        np.ascontiguousarray(scores.gaps, np.float64),
        np.ascontiguousarray(scores.spans, np.float64),
        int(scores.longest),
        np.ascontiguousarray(overlong.passed, np.float64),
        float(overlong.strength),
    )


@kernel()
def _excess(size: float, strength: float) -> float:
    over = max(size - _FREE_SIZE, 0.0)
    return min(strength * (over * over) ** 2, _DEAREST)


@kernel()
def _forward(
    gaps: Floats, spans: Floats, longest: int, passed: Floats, strength: float
) -> tuple[Floats, Ints]:
    count, width = spans.shape
    best = np.full(count + 1, -np.inf)
    previous = np.full(count + 1, -1, np.int64)
    best[0] = 0.0
    for end in range(1, count + 1):
        for start in range(max(0, end - longest), end):
            score = best[start] + gaps[start] + spans[start, min(end - start, width) - 1]
            score -= _excess(passed[end] - passed[start], strength)
            if score > best[end]:
                best[end] = score
                previous[end] = start
    return best, previous


@kernel()
def _margins(
    gaps: Floats, spans: Floats, longest: int, passed: Floats, strength: float, before: Floats
) -> Floats:
    count, width = spans.shape
    after = np.full(count + 1, -np.inf)
    after[count] = 0.0
    unbroken = np.full(count, -np.inf)
    for start in range(count - 1, -1, -1):
        # Longest first, so that `after[start]` is the best of the paragraphs that cover a gap.
        for end in range(min(count, start + longest), start, -1):
            score = gaps[start] + spans[start, min(end - start, width) - 1] + after[end]
            score -= _excess(passed[end] - passed[start], strength)
            after[start] = max(after[start], score)
            if end - 1 > start:
                unbroken[end - 1] = max(unbroken[end - 1], before[start] + after[start])
    for gap in range(count):
        unbroken[gap] = before[gap] + after[gap] - unbroken[gap]
    return unbroken
