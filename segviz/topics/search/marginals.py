"""Forward-backward over one level: how likely a cut is at each point."""

import math

import numpy as np

from segviz.arrays import Floats
from segviz.core.kernels import kernel
from segviz.core.stopping import checkpoint

# A term this far below the largest adds less than 1e-13 to a sum, so its exp is skipped.
_NEGLIGIBLE = -30.0


def cut_probabilities(table: Floats, bonus: float, temperature: float) -> Floats:
    """Return P(cut) per grid point, when a segmentation weighs exp(score / temperature)."""
    checkpoint()
    return _cut_probabilities(table, float(bonus), 1.0 / temperature)


@kernel()
def _cut_probabilities(table: Floats, bonus: float, scale: float) -> Floats:
    block_count, band = table.shape
    # rest[i]: the log weight of all ways from point i to the end.
    rest = np.zeros(block_count + 1)
    for point in range(block_count - 1, -1, -1):
        reach = min(band, block_count - point)
        top = -np.inf
        for k in range(reach):
            top = max(top, scale * table[point, k] + rest[point + k + 1])
        total = 0.0
        for k in range(reach):
            gap = scale * table[point, k] + rest[point + k + 1] - top
            if gap > _NEGLIGIBLE:
                total += math.exp(gap)
        rest[point] = scale * bonus + top + math.log(total)
    # Given `rest`, the cuts are a Markov chain: pass each point's probability on.
    visits = np.zeros(block_count + 1)
    visits[0] = 1.0
    for point in range(block_count):
        for k in range(min(band, block_count - point)):
            step = scale * (table[point, k] + bonus) + rest[point + k + 1] - rest[point]
            if step > _NEGLIGIBLE:
                visits[point + k + 1] += visits[point] * math.exp(step)
    return visits
