"""Forward-backward over one level: how likely a cut is at each point."""

import math

import numpy as np

from segviz.arrays import Floats
from segviz.core.kernels import kernel
from segviz.core.stopping import pieces

# A term this far below the largest adds less than 1e-13 to a sum, so its exp is skipped.
_NEGLIGIBLE = -30.0


def cut_probabilities(table: Floats, bonus: float, temperature: float) -> Floats:
    """Return P(cut) per grid point, when a segmentation weighs exp(score / temperature)."""
    block_count, band = table.shape
    bonus, scale = float(bonus), 1.0 / temperature
    rest, visits = np.zeros(block_count + 1), np.zeros(block_count + 1)
    for start, stop in pieces(block_count, band):
        _backward(table, bonus, scale, rest, block_count - stop, block_count - start)
    visits[0] = 1.0
    for start, stop in pieces(block_count, band):
        _pass_on(table, bonus, scale, rest, visits, start, stop)
    return visits


@kernel()
def _backward(
    table: Floats, bonus: float, scale: float, rest: Floats, start: int, stop: int
) -> None:
    """Set `rest[i]`, the log weight of all ways from point i to the end."""
    block_count, band = table.shape
    for point in range(stop - 1, start - 1, -1):
        reach = min(band, block_count - point)
        row, ahead, top = table[point], rest[point + 1 :], -np.inf
        for k in range(reach):
            top = max(top, scale * row[k] + ahead[k])
        total = 0.0
        for k in range(reach):
            gap = scale * row[k] + ahead[k] - top
            if gap > _NEGLIGIBLE:
                total += math.exp(gap)
        rest[point] = scale * bonus + top + math.log(total)


@kernel()
def _pass_on(
    table: Floats, bonus: float, scale: float, rest: Floats, visits: Floats, start: int, stop: int
) -> None:
    """Given `rest`, the cuts are a Markov chain: pass each point's probability on."""
    block_count, band = table.shape
    for point in range(start, stop):
        row, ahead, later = table[point], rest[point + 1 :], visits[point + 1 :]
        here, offset = visits[point], scale * bonus - rest[point]
        for k in range(min(band, block_count - point)):
            step = scale * row[k] + ahead[k] + offset
            if step > _NEGLIGIBLE:
                later[k] += here * math.exp(step)
