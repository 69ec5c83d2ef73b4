"""Do the words on the two sides of a gap differ by more than chance?

The model's own score cannot say: gamma was fitted to the boundaries, and so flatters them.
"""

import numpy as np

from segviz.text.tokens import Tokens

THRESHOLD = 3.3
"""In standard deviations. The search picks the best of many gaps, so a few boundaries of a
shuffled text reach even this. docs/benchmarks.md has the measured share, under "Support"."""

REACH = 60


def is_supported(tokens: Tokens, gap: int, start: int, end: int) -> bool:
    return contrast(tokens, gap, start, end) >= THRESHOLD


def contrast(tokens: Tokens, gap: int, start: int, end: int) -> float:
    """Return how much more the sentences resemble their own side than a shuffle would have it.

    This is a permutation test in closed form. Once the sentences' cosine similarities are
    centred to sum to zero along each row, the sum within one side has mean zero and a known
    variance over all orders of the sentences. The result is that sum's z-score.
    """
    start, end = max(start, gap - REACH), min(end, gap + REACH)
    left, right, size = gap - start, end - gap, end - start
    if min(left, right) < 2:
        return 0.0
    edges = tokens.sentence_starts[start : end + 1]
    _, words = np.unique(tokens.words[edges[0] : edges[-1]], return_inverse=True)
    present = np.zeros((size, len(words) and words.max() + 1))
    present[np.repeat(np.arange(size), np.diff(edges)), words] = 1.0
    norms = np.sqrt(np.maximum(present.sum(axis=1, keepdims=True), 1.0))
    vectors = present[:, present.sum(axis=0) > 1] / norms
    similarity = vectors @ vectors.T
    np.fill_diagonal(similarity, 0.0)

    rows = similarity.sum(axis=1) / (size - 2)
    centred = similarity - rows[:, None] - rows + rows.sum() / (size - 1)
    np.fill_diagonal(centred, 0.0)
    pairs = left * (left - 1) * right * (right - 1) / (size * (size - 1) * (size - 2) * (size - 3))
    variance = 2 * pairs * float((centred**2).sum())
    return float(centred[:left, :left].sum()) / variance**0.5 if variance > 1e-12 else 0.0
