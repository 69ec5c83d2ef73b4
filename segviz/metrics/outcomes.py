"""What became of each boundary: the list that error analysis starts from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from segviz.arrays import Ints
from segviz.core.checks import check_whole_number
from segviz.core.levels import Ends, check_levels, check_pair
from segviz.errors import InputError

OutcomeKind = Literal["hit", "near miss", "wrong level", "miss", "false cut"]
OUTCOME_KINDS: tuple[OutcomeKind, ...] = get_args(OutcomeKind)


@dataclass(frozen=True)
class Outcome:
    """A pair of boundaries, or one without a partner, at one level (0 is the finest).

    Attributes:
        kind: "wrong level" is a boundary that one side has at this level and the other only at
            a finer one. It counts as a miss or a false cut in the scores.
        expected: The reference's gap at this level, if it has one.
        found: The hypothesis's gap at this level, if it has one.
    """

    kind: OutcomeKind
    level: int
    expected: int | None
    found: int | None

    @property
    def gap(self) -> int:
        """Where to look: the hypothesis's gap, or else the reference's."""
        return self.found or self.expected or 0


def classify_boundaries(
    reference: Sequence[Ends], hypothesis: Sequence[Ends], tolerance: int = 1
) -> list[Outcome]:
    """Return an outcome for every boundary of two nested segmentations, by level and position.

    Hits and near misses together are the pairs that `boundary_scores` counts.
    """
    check_levels(reference, "reference")
    check_levels(hypothesis, "hypothesis")
    tolerance = check_whole_number(tolerance, "tolerance", least=0)
    if len(reference) != len(hypothesis):
        raise InputError(
            f"The reference has {len(reference)} levels and the hypothesis {len(hypothesis)}. "
            "Give the same number of each."
        )
    finest_expected, finest_found = (e[:-1] for e in check_pair(reference[0], hypothesis[0]))
    outcomes = []
    for level, pair in enumerate(zip(reference, hypothesis, strict=True)):
        expected, found = (ends[:-1] for ends in check_pair(*pair))
        pairs = _closest_pairs(expected, found, tolerance)
        outcomes += [Outcome("hit" if a == b else "near miss", level, a, b) for a, b in pairs]

        missed = np.setdiff1d(expected, [a for a, _ in pairs])
        demoted = dict(_closest_pairs(missed, np.setdiff1d(finest_found, found), tolerance))
        for gap in missed.tolist():
            outcomes.append(Outcome("wrong level" if gap in demoted else "miss", level, gap, None))

        extra = np.setdiff1d(found, [b for _, b in pairs])
        promoted = dict(_closest_pairs(extra, np.setdiff1d(finest_expected, expected), tolerance))
        for gap in extra.tolist():
            kind: OutcomeKind = "wrong level" if gap in promoted else "false cut"
            outcomes.append(Outcome(kind, level, None, gap))
    return sorted(outcomes, key=lambda outcome: (outcome.level, outcome.gap))


def _closest_pairs(left: Ints, right: Ints, tolerance: int) -> list[tuple[int, int]]:
    """Pair as many gaps as possible, and among such pairings take the closest."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    if len(left) == 0 or len(right) == 0:
        return []
    firsts = np.searchsorted(right, left - tolerance)
    counts = np.searchsorted(right, left + tolerance, side="right") - firsts
    everyone = np.arange(len(left))
    rows = np.repeat(everyone, counts)
    columns = np.arange(len(rows)) + np.repeat(firsts - (np.cumsum(counts) - counts), counts)
    distances = np.abs(left[rows] - right[columns])
    costs = 1 + distances + (distances > 0)  # The last term breaks ties toward exact hits.
    # Each row has a column of its own for staying single, dearer than all pairs together.
    single = np.full(len(left), costs.sum() + 1)
    graph = csr_array(
        (np.r_[costs, single], (np.r_[rows, everyone], np.r_[columns, len(right) + everyone]))
    )
    chosen = zip(*min_weight_full_bipartite_matching(graph), strict=True)
    return [(int(left[row]), int(right[column])) for row, column in chosen if column < len(right)]
