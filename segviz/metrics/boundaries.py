"""Scores that pair boundaries one to one: precision, recall, F1 and boundary similarity."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from segviz.core.checks import check_whole_number
from segviz.core.levels import Ends, check_pair


@dataclass(frozen=True)
class Tally:
    """Gaps counted by whether the reference and the hypothesis cut there."""

    hits: int = 0
    false: int = 0
    missed: int = 0
    rightly_joined: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(count + vars(other)[name] for name, count in vars(self).items()))

    @property
    def precision(self) -> float:
        return self.hits / max(self.hits + self.false, 1)

    @property
    def recall(self) -> float:
        return self.hits / max(self.hits + self.missed, 1)

    @property
    def f1(self) -> float:
        return 2 * self.hits / max(2 * self.hits + self.false + self.missed, 1)

    @property
    def accuracy(self) -> float:
        return (self.hits + self.rightly_joined) / max(sum(vars(self).values()), 1)

    @property
    def ratio(self) -> float:
        """Boundaries found for each true one."""
        return (self.hits + self.false) / max(self.hits + self.missed, 1)


@dataclass(frozen=True)
class BoundaryScores:
    """A side with no boundaries scores 0, unless neither has any: then all three are 1."""

    precision: float
    recall: float
    f1: float


def boundary_scores(reference: Ends, hypothesis: Ends, tolerance: int = 1) -> BoundaryScores:
    """Score boundaries paired one to one, at most `tolerance` sentences apart.

    The end of the text is not a boundary.
    """
    expected, found = (ends[:-1] for ends in check_pair(reference, hypothesis))
    return paired_scores(expected, found, check_whole_number(tolerance, "tolerance", least=0))


def paired_scores(expected: Ends, found: Ends, tolerance: int) -> BoundaryScores:
    """Score two sorted lists of places, in any unit."""
    matched = count_pairs(expected, found, tolerance)
    if len(expected) == len(found) == 0:
        return BoundaryScores(1.0, 1.0, 1.0)
    tally = Tally(hits=matched, false=len(found) - matched, missed=len(expected) - matched)
    return BoundaryScores(tally.precision, tally.recall, tally.f1)


def boundary_similarity(reference: Ends, hypothesis: Ends) -> float:
    """Return Fournier's (2013) B, with segeval's default span of two. Higher is better.

    It is the mean credit per boundary pair: 1 if exact, 1/2 if one sentence off, and 0 for a
    boundary with no partner. Two segmentations without boundaries score 1.
    """
    credit, pairs = similarity_parts(reference, hypothesis)
    return credit / pairs if pairs else 1.0


def similarity_parts(reference: Ends, hypothesis: Ends) -> tuple[float, int]:
    """Return the numerator and the denominator of B, which several texts can pool."""
    expected, found = (ends[:-1].tolist() for ends in check_pair(reference, hypothesis))
    exact = count_pairs(expected, found, 0)
    near = count_pairs(without(expected, found), without(found, expected), 1)
    return exact + near / 2, len(expected) + len(found) - exact - near


def without(gaps: list[int], others: Iterable[int]) -> list[int]:
    return sorted(set(gaps).difference(others))


def count_pairs(expected: Ends, found: Ends, tolerance: int) -> int:
    """Return the most pairs possible. On a line, taking the leftmost partner never costs one."""
    candidates = np.asarray(found).tolist()
    pairs = unused = 0
    for gap in np.asarray(expected).tolist():
        while unused < len(candidates) and candidates[unused] < gap - tolerance:
            unused += 1
        if unused < len(candidates) and candidates[unused] <= gap + tolerance:
            pairs += 1
            unused += 1
    return pairs
