"""One level's best segmentation with exactly a given number of segments."""

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.kernels import kernel
from segviz.core.stopping import pieces
from segviz.topics.search.nested import CELL_COST

DRIFT = 16
"""How many segments a path may get ahead of the one that it stays near, or behind it."""


def best_path_of(table: Floats, count: int, through: Ints, near: Ints | None = None) -> Ints | None:
    """Return the best path with exactly `count` segments, or None if the grid allows none.

    That costs `count` times as much as `best_path`, and so grows with the square of the text.
    Given `near`, a path with about that count, only paths that keep pace with it are tried, and
    the cost is linear.
    """
    block_count, band = table.shape
    near = np.array([0, block_count]) if near is None else near
    missing, used = count - (len(near) - 1), np.arange(count + 1)
    # After `used` segments, a path stands between these two points.
    lows = near.take(used - max(missing, 0) - DRIFT, mode="clip")
    highs = near.take(used - min(missing, 0) + DRIFT, mode="clip")
    limits = through[through.searchsorted(np.arange(block_count), side="right")]
    best = np.full((count + 1, (highs - lows).max() + 1), -np.inf)
    best[0, 0] = 0.0
    for start, stop in pieces(count, best.shape[1] * band * CELL_COST):
        _forward_by_count(table, limits, lows, highs, best, start, stop)
    if best[count, block_count - lows[count]] == -np.inf:
        return None
    path = [block_count]
    for before in reversed(range(count)):
        end, low = path[-1], lows[before]
        first = max(low, end - band, through[through.searchsorted(end) - 1])
        starts = np.arange(first, min(end, highs[before] + 1))
        path.append(starts[np.argmax(best[before, starts - low] + table[starts, end - starts - 1])])
    return np.array(path[::-1])


@kernel(fastmath={"nnan"})
def _forward_by_count(
    table: Floats, limits: Ints, lows: Ints, highs: Ints, best: Floats, start: int, stop: int
) -> None:
    """`best[used, i]` is the best score of `used` segments that end at point `lows[used] + i`."""
    for used in range(start, stop):
        for point in range(max(used, lows[used]), min(highs[used] + 1, len(table))):
            so_far = best[used, point - lows[used]]
            first = max(point + 1, lows[used + 1])
            last = min(point + table.shape[1], limits[point], highs[used + 1])
            row = table[point, first - point - 1 :]
            ahead = best[used + 1, first - lows[used + 1] :]
            for k in range(last - first + 1):
                # Adding zero keeps the compiler from storing only what changed, as in `nested`.
                ahead[k] = max(ahead[k], so_far + row[k]) + 0.0
