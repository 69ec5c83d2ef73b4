"""TextTiling (Hearst 1994): cut where the blocks on either side share the fewest words."""

import numpy as np

from segviz.arrays import Floats
from segviz.core.stopping import checkpoint, pieces
from segviz.text.tokens import Tokens
from segviz.topics.methods.baselines.greedy import Request
from segviz.topics.methods.baselines.valleys import depth_scores, smooth, strongest_ends

SEQUENCE = 10
"""Tokens per pseudo-sentence. Hearst's 20 include stop words, which are about half."""
BLOCK = 6
"""Pseudo-sentences compared on each side of a gap."""
_GAP_COST = 4 * SEQUENCE * BLOCK


def split(tokens: Tokens, request: Request) -> list[int]:
    """Cut at the sentence gaps nearest to the deepest valleys. Hearst moves to paragraph gaps."""
    if len(tokens) <= SEQUENCE:
        return [tokens.sentence_count]
    scores = depth_scores(smooth(block_similarity(tokens)))
    gap_offsets = tokens.sentence_starts[1:-1]
    midpoints = (gap_offsets[:-1] + gap_offsets[1:]) / 2
    nearest_gaps = np.searchsorted(midpoints, SEQUENCE * np.arange(1, len(scores) + 1))
    strengths = np.zeros(len(gap_offsets))
    np.maximum.at(strengths, nearest_gaps, scores)
    return strongest_ends(strengths, request.count, request.barred)


def block_similarity(tokens: Tokens) -> Floats:
    """Return the cosine of the word counts on either side of each pseudo-sentence gap."""
    from scipy.sparse import csr_array

    sequences = np.arange(len(tokens)) // SEQUENCE
    count = int(sequences[-1]) + 1
    # Row r sums pseudo-sentences r - BLOCK + 1 to r, as far as they exist.
    rows = (sequences[:, None] + np.arange(BLOCK)).ravel()
    checkpoint()
    blocks = csr_array((np.ones(len(rows)), (rows, np.repeat(tokens.words, BLOCK))))
    cosines = np.empty(count - 1)
    for start, stop in pieces(count - 1, _GAP_COST):
        before, after = blocks[start:stop], blocks[start + BLOCK : stop + BLOCK]
        norms = np.sqrt((before * before).sum(axis=1) * (after * after).sum(axis=1))
        cosines[start:stop] = (before * after).sum(axis=1) / norms
    return cosines
