"""What the decoder weighed at each step, rebuilt from its table T so that it can be watched."""

from dataclasses import dataclass

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.stopping import pieces
from segviz.paragraphs.candidates import Candidates
from segviz.paragraphs.decoder import DECISIVE, decode


@dataclass(frozen=True, eq=False, repr=False)
class Trellis:
    """The K strongest terms of each step's T[i] = max over j of T[j] + g(j, i).

    Row i - 1 is the step that ends a paragraph after i sentences, best term first, so column 0
    of `starts` is the decoder's R. What a forced break earns is left out of every score.

    Attributes:
        best: T, shape (N + 1,).
        counts: How many paragraphs may end at each step, shape (N,). Columns past that are void.
        starts: j, shape (N, K).
        scores: g(j, i), shape (N, K).
        behind: T[i] - T[j] - g(j, i), by how much the paragraph lost its step; shape (N, K).
        overall: By how much the best whole path through the paragraph trails T[N]; shape (N, K).
    """

    best: Floats
    counts: Ints
    starts: Ints
    scores: Floats
    behind: Floats
    overall: Floats


def trellis(candidates: Candidates, offset: float, kept: int = 8) -> Trellis:
    """Return the `kept` strongest paragraphs of each step, when every break earns `offset`."""
    scores = candidates.scores.shifted(offset)
    (count, width), best = scores.spans.shape, decode(scores).best
    lengths = np.arange(min(scores.longest, count), 0, -1)  # The decoder's order settles ties.
    parts = []
    for first, stop in pieces(count, 20 * len(lengths)):
        ends = np.arange(first + 1, stop + 1)[:, None]
        starts = np.maximum(ends - lengths, 0)
        spans = scores.spans[starts, np.minimum(lengths, width) - 1]
        excess = scores.excess(starts, ends)
        behind = best[ends] - (best[starts] + scores.gaps[starts] + spans - excess)
        behind[lengths > ends] = DECISIVE
        order = np.argsort(behind, axis=1, kind="stable")[:, :kept]
        tables = (starts, scores.gaps[starts] + spans - excess, behind)
        allowed = (behind < DECISIVE / 2).sum(axis=1)  # The rest run over a forced break.
        parts.append([allowed, *(np.take_along_axis(table, order, 1) for table in tables)])
    counts, starts, own, behind = map(np.concatenate, zip(*parts, strict=True))
    bonus = np.zeros(count)
    bonus[list(candidates.forced)] = DECISIVE
    # A negative margin is what the best path with a break there gives up.
    to_break = np.append(np.maximum(-candidates.margins(offset)[1:], 0), 0)
    return Trellis(
        best - np.append(0, np.cumsum(bonus)),
        counts,
        starts,
        own - bonus[starts],
        behind,
        behind + to_break[:, None],
    )
