"""LCSeg (Galley, McKeown, Fosler-Lussier and Jing 2003): cut where lexical chains change.

The hiatus, the window and the least depth score are the paper's, which names no width for its
moving average; ours is `valleys.smooth`. None of them grows with the text, and its own count cuts
long texts far more often than in Eisenstein's (2009) Table 1.
"""

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.text.tokens import Tokens
from segviz.topics.methods.baselines.greedy import Request
from segviz.topics.methods.baselines.valleys import depth_scores, smooth, strongest_ends

HIATUS = 11
"""A word's chain breaks when its next use is more sentences away than this."""
WINDOW = 2
"""Sentences compared on each side of a gap."""
_LEAST_DEPTH_SCORE = 0.1
DEVIATIONS = 0.5
"""How far below the mean depth score a valley may lie and still be cut, with its own count."""


def split(tokens: Tokens, request: Request) -> list[int]:
    """Cut at the deepest valleys of cohesion.

    Its own count keeps the valleys deeper than 0.1 that are no more than half a standard
    deviation below the mean of those.
    """
    scores = depth_scores(smooth(cohesion(tokens)))
    count = request.count
    if request.own_count:
        deep = scores[scores > _LEAST_DEPTH_SCORE]
        count = 1 + int((deep >= deep.mean() - DEVIATIONS * deep.std()).sum()) if deep.size else 1
    return strongest_ends(scores, count, request.barred)


def chains(tokens: Tokens) -> tuple[Ints, Ints, Floats]:
    """Return each chain's first sentence, last sentence and score.

    A chain is a run of two or more uses of one word. Frequent and compact ones score highest:
    uses × log(text length / chain length).
    """
    order = np.argsort(tokens.words, kind="stable")
    sentences = np.searchsorted(tokens.sentence_starts, order, side="right") - 1
    breaks = (np.diff(tokens.words[order]) != 0) | (np.diff(sentences) > HIATUS)
    edges = np.concatenate([[0], np.flatnonzero(breaks) + 1, [len(order)]])
    uses = np.diff(edges)
    firsts, lasts = sentences[edges[:-1]], sentences[edges[1:] - 1]
    scores = uses * np.log(tokens.sentence_count / (lasts - firsts + 1))
    repeated = uses > 1
    return firsts[repeated], lasts[repeated], scores[repeated]


def cohesion(tokens: Tokens) -> Floats:
    """Return, for each gap, the cosine between the chains that overlap its two windows."""
    firsts, lasts, scores = chains(tokens)
    count = tokens.sentence_count

    def squares_at_gaps(first_gaps: Ints, last_gaps: Ints) -> Floats:
        opening = np.bincount(first_gaps.clip(0, count), scores**2, count + 1)
        closing = np.bincount((last_gaps + 1).clip(0, count), scores**2, count + 1)
        # Rounded, so that chains which open and close leave exactly nothing behind.
        return np.cumsum(opening - closing)[1:count].round(6).clip(min=0)

    both = squares_at_gaps(firsts + 1, lasts)
    before = squares_at_gaps(firsts + 1, lasts + WINDOW)
    after = squares_at_gaps(firsts + 1 - WINDOW, lasts)
    return both / np.maximum(np.sqrt(before * after), 1e-12)
