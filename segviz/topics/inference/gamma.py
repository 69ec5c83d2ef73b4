"""Which level explains each token: the collapsed variational update of section 4.2."""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln

from segviz.arrays import Floats, Ints
from segviz.core.kernels import kernel
from segviz.core.levels import Levels
from segviz.core.stopping import checkpoint
from segviz.text.tokens import Tokens

TOLERANCE = 1e-3
MAX_SWEEPS = 1000


@dataclass(frozen=True, eq=False)
class Layout:
    """Where each token is counted under one segmentation, the document level included.

    Attributes:
        segments: Shape (T, L): the token's segment at each level, numbered across all levels.
        slots: Shape (T, L): the (segment, word) pair that it counts towards, numbered likewise.
        vocabulary_size: The paper's W.
    """

    segments: Ints
    slots: Ints
    vocabulary_size: int

    @classmethod
    def of(cls, tokens: Tokens, levels: Levels, vocabulary_size: int | None = None) -> "Layout":
        order = tokens.by_word
        new_word = np.diff(tokens.words[order], prepend=-1) != 0
        segments = np.empty((len(tokens), len(levels) + 1), dtype=np.int64)
        slots = np.empty_like(segments)
        segment_count = slot_count = 0
        for level, ends in enumerate([*levels, [tokens.sentence_count]]):
            checkpoint()
            sizes = np.diff(tokens.sentence_starts[[0, *ends]])
            segment = np.repeat(np.arange(len(ends)) + segment_count, sizes)
            new_slot = new_word | (np.diff(segment[order], prepend=-1) != 0)
            segments[:, level] = segment
            slots[order, level] = np.cumsum(new_slot) + (slot_count - 1)
            segment_count += len(ends)
            slot_count += int(new_slot.sum())
        return cls(segments, slots, vocabulary_size or len(tokens.vocabulary))

    def counts(self, gamma: Floats) -> tuple[Floats, Floats]:
        """Return the expected count of each (segment, word) pair, and each segment's total."""
        weights = gamma.ravel()
        return (
            np.bincount(self.slots.ravel(), weights).astype(np.float64, copy=False),
            np.bincount(self.segments.ravel(), weights).astype(np.float64, copy=False),
        )


def random_gamma(token_count: int, level_count: int, rng: np.random.Generator) -> Floats:
    """Draw each row uniformly from the simplex. `level_count` includes the document level."""
    draws = rng.standard_exponential((token_count, level_count))
    return draws / draws.sum(axis=1, keepdims=True)


def log_dcm(counts: Floats, totals: Floats, vocabulary_size: int, alpha: float) -> float:
    """Return the log of Equation 1, from the two arrays of `Layout.counts`."""
    if vocabulary_size == 0:
        return 0.0
    total_alpha = vocabulary_size * alpha
    words = gammaln(counts + alpha).sum() - len(counts) * gammaln(alpha)
    return float(words + (gammaln(total_alpha) - gammaln(total_alpha + totals)).sum())


def bound(layout: Layout, gamma: Floats, alpha: float) -> float:
    """Return the variational bound, for which the paper gives no formula.

    It is every segment's log DCM on expected counts, plus Σ γ log β with β = 1 / L, plus the
    entropy of gamma.
    """
    checkpoint()
    logs = gamma + 1e-300
    entropy = -float(np.einsum("ij,ij->", gamma, np.log(logs, out=logs)))
    level_prior = -len(gamma) * float(np.log(gamma.shape[1]))
    return log_dcm(*layout.counts(gamma), layout.vocabulary_size, alpha) + level_prior + entropy


def sweep(layout: Layout, gamma: Floats, alpha: float, times: int = 1) -> Floats:
    """Return gamma after applying Equations 2 and 3 to each token in turn, `times` over.

    Equation 3 sums over the tokens that share t's segment at the level in question.
    """
    return settle(layout, gamma, alpha, times, least_change=0.0)[0]


def settle(
    layout: Layout, gamma: Floats, alpha: float, most: int, least_change: float
) -> tuple[Floats, int]:
    """Sweep `most` times, or until a token's shares move by under `least_change` in the mean.

    Return the sweeps too.
    """
    updated = np.array(gamma, dtype=np.float64, order="C")
    counts, totals = layout.counts(updated)
    total_alpha = float(alpha) * layout.vocabulary_size
    # Unsigned indices spare the kernel a test for negative ones.
    slots, segments = layout.slots.view(np.uint64), layout.segments.view(np.uint64)
    for sweeps in range(1, most + 1):
        checkpoint()
        change = _sweep(updated, slots, segments, counts, totals, float(alpha), total_alpha)
        if change < least_change * len(updated):
            return updated, sweeps
    return updated, most


def converge(layout: Layout, gamma: Floats, alpha: float) -> tuple[Floats, int]:
    """Sweep until the bound changes by less than the paper's 1e-3. Return the sweeps too.

    The update is approximate, so the bound can fall: the test is on its absolute change.
    """
    before = bound(layout, gamma, alpha)
    for sweeps in range(1, MAX_SWEEPS + 1):
        gamma = sweep(layout, gamma, alpha)
        after = bound(layout, gamma, alpha)
        if abs(after - before) < TOLERANCE:
            return gamma, sweeps
        before = after
    return gamma, MAX_SWEEPS


@kernel(error_model="numpy")
def _sweep(
    gamma: Floats,
    slots: np.ndarray,
    segments: np.ndarray,
    counts: Floats,
    totals: Floats,
    alpha: float,
    total_alpha: float,
) -> float:
    """Update gamma and its counts in place, and return how far all shares moved."""
    token_count, level_count = gamma.shape
    shares, moved = np.empty(level_count), 0.0
    for token in range(token_count):
        total = 0.0
        for level in range(level_count):
            own = gamma[token, level]
            same_word = counts[slots[token, level]] - own
            any_word = totals[segments[token, level]] - own
            shares[level] = (alpha + same_word) / (total_alpha + any_word)
            total += shares[level]
        for level in range(level_count):
            share = shares[level] / total
            change = share - gamma[token, level]
            counts[slots[token, level]] += change
            totals[segments[token, level]] += change
            gamma[token, level] = share
            moved += abs(change)
    return moved
