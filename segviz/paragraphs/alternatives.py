"""Other paragraphs than the best, and what they cost by feature."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from segviz.paragraphs.candidates import Candidates
from segviz.paragraphs.explanation import OVERLONG, Contributions, strongest_first

Kind = Literal["runner-up", "added", "removed", "moved"]


@dataclass(frozen=True)
class Alternative:
    """A segmentation y set against the best, ŷ.

    Attributes:
        gap: Where it first had to differ. Breaks nearby may have followed.
        contributions: The terms of ⟨w, φ(x, y) - φ(x, ŷ)⟩ by feature, and the offset's share.
    """

    kind: Kind
    gap: int
    ends: list[int]
    contributions: Contributions

    @property
    def change(self) -> float:
        """Its score minus the best, so at most 0."""
        return sum(contribution for _, contribution in self.contributions)


def runner_up(candidates: Candidates, offset: float) -> Alternative | None:
    """Return the segmentation with the second highest score, if there is a second.

    It differs from the best at some gap, and a gap's margin is the least that differing there
    costs. So it is the best of those that overturn the gap with the narrowest margin.
    """
    gap = int(np.abs(candidates.margins(offset)).argmin())
    if not candidates.is_free(gap):
        return None
    best = candidates.ends(offset)
    other = candidates.ends_with(offset, gap, gap not in best)
    return _against(best, "runner-up", gap, other, candidates, offset)


def overturned(candidates: Candidates, offset: float, gap: int) -> Alternative | None:
    """Return the best segmentation that decides `gap` the other way; None if it is forced."""
    if not candidates.is_free(gap):
        return None
    best = candidates.ends(offset)
    other = candidates.ends_with(offset, gap, gap not in best)
    return _against(best, "removed" if gap in best else "added", gap, other, candidates, offset)


def moved(candidates: Candidates, offset: float, gap: int, to: int) -> Alternative | None:
    """Return the best segmentation with one break moved and all others held.

    None unless `gap` is a free break, and `to` another gap that leaves both of its paragraphs a
    length that the decoder allows.
    """
    best = candidates.ends(offset)
    if gap not in best or not candidates.is_free(gap) or to == gap:
        return None
    place = best.index(gap)
    lengths = (to - [0, *best][place], best[place + 1] - to)
    if not all(0 < length <= candidates.scores.longest for length in lengths):
        return None
    return _against(best, "moved", gap, [*best[:place], to, *best[place + 1 :]], candidates, offset)


def _against(
    best: list[int], kind: Kind, gap: int, ends: list[int], candidates: Candidates, offset: float
) -> Alternative:
    table = candidates.table
    change = (table.joint(ends) - table.joint(best)) * candidates.weights
    named = {table.names[column]: float(change[column]) for column in np.flatnonzero(change)}
    named["offset and length setting"] = offset * (len(ends) - len(best))
    named[OVERLONG] = candidates.scores.excess_of(best) - candidates.scores.excess_of(ends)
    return Alternative(kind, gap, ends, strongest_first(named))
