"""What length alone adds to the word score, so that `guided` can take it away.

Every segment pays to learn the text's common words again, and that cost grows more slowly than its
length. With the count held, the cheapest way to divide even a shuffled book is therefore one huge
segment among slivers.
"""

import numpy as np
from scipy.special import gammaln

from segviz.arrays import Floats
from segviz.core.cache import cached
from segviz.text.tokens import Tokens

_LENGTHS_COMPUTED = 24
_TERMS_SUMMED = 40
_LARGEST_SUMMED_MEAN = 15


def length_bias(tokens: Tokens, alpha: float, vocabulary_size: int) -> Floats:
    """Return, by length in sentences, the mean of Equation 1 over shuffles of the text's tokens.

    The part in proportion to length is left out, since every segmentation has the same.
    """
    count = tokens.sentence_count
    if len(tokens) == 0 or count < 2:
        return np.zeros(count + 1)
    uses, words = np.unique(np.bincount(tokens.words), return_counts=True)
    lengths = np.geomspace(1, count, _LENGTHS_COMPUTED)
    total_alpha, shares = alpha * vocabulary_size, lengths / count
    chances = cached(("shuffles", tokens.digest), lambda: _binomial(uses, shares[:, None]))
    means = _mean_gain(uses, shares[:, None], chances, alpha) @ words
    means += gammaln(total_alpha) - gammaln(total_alpha + shares * len(tokens))
    every = np.arange(count + 1)
    per_sentence = np.interp(np.log(np.maximum(every, 1)), np.log(lengths), means / lengths)
    return every * (per_sentence - per_sentence[-1])


def _binomial(uses: np.ndarray, share: Floats) -> Floats:
    """Return the chance that x of a word's uses fall in this share of the text, for each low x."""
    x = np.arange(_TERMS_SUMMED)[:, None, None]
    rest = np.maximum(uses - x, 0)
    ways = gammaln(uses + 1) - gammaln(x + 1) - gammaln(rest + 1)
    log_left = np.log(np.maximum(1 - share, np.finfo(float).tiny))
    # exp is many times slower where it underflows.
    return np.exp(np.maximum(ways + x * np.log(share) + rest * log_left, -100)) * (x <= uses)


def _mean_gain(uses: np.ndarray, share: Floats, chances: Floats, alpha: float) -> Floats:
    """Return the mean of log Γ(x + α) - log Γ(α), for x with these binomial chances."""
    mean = uses * share
    summed = np.einsum("x,xsu->su", gammaln(np.arange(_TERMS_SUMMED) + alpha), chances)
    # Further out, the second-order expansion about the mean is as good.
    expanded = gammaln(mean + alpha) + (1 - share) / 2
    return np.where(mean < _LARGEST_SUMMED_MEAN, summed, expanded) - gammaln(alpha)
