"""The Dirichlet parameter: learned as in section 4.3, or scaled to the text."""

import numpy as np
from scipy.special import digamma

from segviz.arrays import Floats
from segviz.core.stopping import checkpoint
from segviz.text.tokens import Tokens
from segviz.topics.inference.gamma import log_dcm
from segviz.topics.scoring.priors import tokens_per_segment
from segviz.topics.settings import ALPHA_RANGE

PAPER_START = 0.1
_PRIOR_MASS_PER_TOKEN = 0.3


def scaled_alpha(tokens: Tokens, duration: float, vocabulary_size: int | None = None) -> float:
    """Return the alpha whose prior, Wα, weighs 0.3 of the tokens of a segment of `duration`."""
    segment_tokens = tokens_per_segment(tokens, duration)
    alpha = (
        _PRIOR_MASS_PER_TOKEN * segment_tokens / (vocabulary_size or len(tokens.vocabulary) or 1)
    )
    return float(np.clip(alpha, *ALPHA_RANGE))


def log_posterior(
    counts: Floats, totals: Floats, vocabulary_size: int, alpha: float
) -> tuple[float, float]:
    """Return log p(w | y, gamma, alpha) p(alpha) and its derivative, under the Gamma(1, 1) prior.

    The paper prints the last digamma term inside the sum over the vocabulary: it counts W times.
    """
    total_alpha = vocabulary_size * alpha
    words = (digamma(counts + alpha) - digamma(alpha)).sum()
    sizes = vocabulary_size * (digamma(total_alpha) - digamma(total_alpha + totals)).sum()
    return log_dcm(counts, totals, vocabulary_size, alpha) - alpha, float(words + sizes - 1.0)


def learn_alpha(counts: Floats, totals: Floats, vocabulary_size: int, start: float) -> float:
    """Maximise `log_posterior` by L-BFGS, on log alpha so that alpha stays positive."""
    from scipy.optimize import minimize  # Slow to import, and the default method does without.

    def loss(log_alpha: Floats) -> tuple[float, Floats]:
        checkpoint()
        alpha = float(np.exp(log_alpha[0]))
        value, slope = log_posterior(counts, totals, vocabulary_size, alpha)
        return -value, np.array([-slope * alpha])

    bounds = [tuple(np.log(ALPHA_RANGE))]
    found = minimize(loss, np.log([start]), jac=True, method="L-BFGS-B", bounds=bounds)
    return float(np.clip(np.exp(found.x[0]), *ALPHA_RANGE))
