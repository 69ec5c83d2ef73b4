"""Agreement between annotators on boundary similarity, corrected for chance (Fournier 2013)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

import numpy as np

from segviz.core.levels import Ends
from segviz.errors import InputError
from segviz.metrics.boundaries import similarity_parts


@dataclass(frozen=True)
class Agreement:
    """1 is full agreement, and for `pi` and `kappa` 0 is what chance gives.

    Attributes:
        observed: Boundary similarity, pooled over all texts and pairs of annotators.
        pi: Fleiss's π*. By chance, all annotators cut at one rate.
        kappa: Fleiss's κ*. By chance, each annotator cuts at their own rate.
        annotators: The most that any text has.
    """

    observed: float
    pi: float
    kappa: float
    annotators: int
    documents: int


def agreement(texts: Iterable[Sequence[Ends]]) -> Agreement:
    """Return how far annotators agree, as segeval's `fleiss_pi_linear` and `fleiss_kappa_linear`.

    Args:
        texts: For each text, each annotator's exclusive sentence ends, always in the same order.
            A text may lack the last annotators, and is left out if it has only one.
    """
    shared = [text for text in texts if len(text) > 1]
    if not shared:
        raise InputError("Agreement needs two annotators of one text. Give a second reference.")
    credit = boundary_pairs = 0.0
    rates = []
    # For each two annotators: the cuts of one, the cuts of the other, and the gaps that both saw.
    counts: dict[tuple[int, int], np.ndarray] = defaultdict(lambda: np.zeros(3))
    for text in shared:
        for (first, own), (second, other) in combinations(enumerate(text), 2):
            earned, possible = similarity_parts(own, other)
            credit, boundary_pairs = credit + earned, boundary_pairs + possible
            if gaps := int(own[-1]) - 1:
                rates += [(len(own) - 1) / gaps, (len(other) - 1) / gaps]
                counts[first, second] += (len(own) - 1, len(other) - 1, gaps)

    sizes = max(map(len, shared)), len(shared)
    if credit == boundary_pairs:  # Also where nobody cuts, or all cut everywhere: 0 / 0.
        return Agreement(1.0, 1.0, 1.0, *sizes)
    observed = credit / boundary_pairs
    chance_at_one_rate = fmean(rates) ** 2
    chance_at_own_rates = fmean(cuts * others / gaps**2 for cuts, others, gaps in counts.values())
    pi, kappa = ((observed - by) / (1 - by) for by in (chance_at_one_rate, chance_at_own_rates))
    return Agreement(observed, pi, kappa, *sizes)
