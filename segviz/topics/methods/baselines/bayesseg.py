"""BayesSeg (Eisenstein and Barzilay 2008): the hierarchical model with a single level."""

import numpy as np

from segviz.text.tokens import Tokens
from segviz.topics.inference.alpha import PAPER_START, learn_alpha, scaled_alpha
from segviz.topics.methods.baselines.greedy import Request, with_own_vocabulary
from segviz.topics.methods.baselines.linear import affordable_grid, best_ends, best_ends_near_count
from segviz.topics.scoring.priors import markov_prior
from segviz.topics.scoring.spans import word_scores

_MAX_ROUNDS = 8


def split(tokens: Tokens, request: Request) -> list[int]:
    """Maximise the segments' DCM scores, learning alpha by Viterbi EM unless it is given.

    The count is held, as in BayesSeg. With `own_count`, the Markov duration prior decides it,
    as in Eisenstein's (2009) Table 1, whose row is matched only if W stays the whole text's.
    """
    if not request.own_count:
        tokens = with_own_vocabulary(tokens)
    alpha = request.alpha
    if alpha == "auto":
        alpha = scaled_alpha(tokens, request.duration)
    if isinstance(alpha, int | float):
        return _segment(tokens, request, alpha)
    learned = PAPER_START
    seen: list[list[int]] = []
    for _ in range(_MAX_ROUNDS):
        ends = _segment(tokens, request, learned)
        if ends in seen:
            break
        seen.append(ends)
        learned = _best_alpha(tokens, ends, learned)
    return ends


def _segment(tokens: Tokens, request: Request, alpha: float) -> list[int]:
    grid = affordable_grid(tokens.sentence_count, request.duration, request.barred)
    table = word_scores(tokens, np.ones(len(tokens)), alpha, grid)
    if not request.own_count:
        return best_ends_near_count(table, grid, request.count, request.is_strict)
    markov_prior(tokens, (request.duration,)).add_to(table, 0, grid)
    return best_ends(table, grid, bonus=0.0)


def _best_alpha(tokens: Tokens, ends: list[int], start: float) -> float:
    sizes = np.diff(tokens.sentence_starts[[0, *ends]])
    segments = np.repeat(np.arange(len(ends)), sizes)
    vocabulary_size = len(tokens.vocabulary)
    _, counts = np.unique(segments * vocabulary_size + tokens.words, return_counts=True)
    return learn_alpha(counts.astype(float), sizes.astype(float), vocabulary_size, start)
