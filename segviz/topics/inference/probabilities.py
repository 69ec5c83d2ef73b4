"""A calibrated chance for each boundary: that a person would cut within a sentence of it.

The model's own posterior is far too sure of itself. So scores are divided by a temperature
before forward-backward, and the log-odds that come out are rescaled (Platt scaling).
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit, logit

from segviz.arrays import Floats
from segviz.topics.scoring.learned import Calibration
from segviz.topics.scoring.model import Model
from segviz.topics.scoring.priors import noise_scale
from segviz.topics.search.grid import Grid
from segviz.topics.search.marginals import cut_probabilities
from segviz.topics.trace import Trace

_COUNT_CORRECTIONS = 3


def boundary_probabilities(
    fit: Trace, model: Model, grids: Sequence[Grid], calibration: Calibration
) -> list[list[float]]:
    """Return the chances per level, for `fit.levels[level][:-1]`.

    Each level is taken alone, with every token at weight 1: gamma was fitted to these very
    boundaries, and would vouch for them.
    """
    assert fit.alpha is not None
    chances = []
    for level, (ends, grid) in enumerate(zip(fit.levels, grids, strict=True)):
        table = model.plain_table(level, grid, fit.alpha)
        scale = noise_scale(model.tokens, fit.durations[level])
        posterior = _posterior(
            table, len(ends), fit.bonuses[level], calibration.temperature * scale
        )
        by_gap = np.zeros(ends[-1] + 1)
        by_gap[grid.points[1:-1]] = posterior[1:-1]
        cuts = np.array(ends[:-1], dtype=np.int64)
        near = np.clip(by_gap[cuts - 1] + by_gap[cuts] + by_gap[cuts + 1], 1e-3, 1 - 1e-2)
        chances.append(expit(calibration.slope * logit(near) + calibration.intercept).tolist())
    return chances


def _posterior(table: Floats, count: int, bonus: float, temperature: float) -> Floats:
    """Heat adds cuts, so the bonus is lowered until about `count` segments are expected again."""
    for _ in range(_COUNT_CORRECTIONS):
        expected = cut_probabilities(table, bonus, temperature)[1:].sum()
        bonus += 2 * temperature * np.log(count / expected)
    return cut_probabilities(table, bonus, temperature)
