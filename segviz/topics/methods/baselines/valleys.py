"""From a cohesion curve to cuts, for the segmenters that score gaps."""

from collections.abc import Collection

import numpy as np

from segviz.arrays import Floats


def smooth(curve: Floats) -> Floats:
    """Return a moving average over three points, the middle one counting double."""
    padded = np.pad(curve, 1, mode="edge")
    return (padded[:-2] + 2 * padded[1:-1] + padded[2:]) / 4


def depth_scores(curve: Floats) -> Floats:
    """Return each local minimum's mean drop from the peaks on either side, and 0 elsewhere."""
    curve = curve.round(9)  # Rounding noise would put valleys in a flat stretch.
    left, right = _peak_to_the_left(curve), _peak_to_the_left(curve[::-1])[::-1]
    # Of a flat valley floor, only the first point counts. The curve's ends are not valleys.
    is_valley = np.append(False, curve[1:] < curve[:-1]) & (right > curve)
    return np.where(is_valley, (left + right) / 2 - curve, 0.0)


def strongest_ends(strengths: Floats, count: int, barred: Collection[int] = ()) -> list[int]:
    """Cut at the `count - 1` strongest gaps. `strengths[i]` is for the gap after sentence i.

    When too few gaps have any strength, there are fewer segments.
    """
    strengths = np.where(np.isin(np.arange(len(strengths)) + 1, list(barred)), 0.0, strengths)
    best = np.argsort(-strengths, kind="stable")[: count - 1]
    return [*(np.sort(best[strengths[best] > 0]) + 1).tolist(), len(strengths) + 1]


def _peak_to_the_left(curve: Floats) -> Floats:
    """Return the height reached from each point by going left for as long as it does not fall."""
    is_peak = np.append(True, curve[:-1] < curve[1:])
    return curve[np.maximum.accumulate(np.where(is_peak, np.arange(len(curve)), 0))]
