"""One-level search, for the segmenters that score whole segments."""

import math
from collections.abc import Collection

import numpy as np

from segviz.arrays import Floats
from segviz.topics.search.counts import find_bonus, levels_with_counts
from segviz.topics.search.grid import Grid
from segviz.topics.search.nested import best_path

EXACT_SENTENCES = 4500
"""Up to here, every segment is scored: a table of 160 MB."""

_LONGEST_IN_DURATIONS = 8


def affordable_grid(sentence_count: int, duration: float, barred: Collection[int] = ()) -> Grid:
    """Return the full grid if it fits. Else cap the length, and if need be thin the cut points."""
    cells = EXACT_SENTENCES**2
    longest = min(sentence_count, math.ceil(_LONGEST_IN_DURATIONS * duration))
    stride = math.ceil(math.sqrt(sentence_count * longest / cells))
    points = np.append(np.arange(0, sentence_count, stride), sentence_count)
    points = np.setdiff1d(points, list(barred))
    return Grid.of(points, band=cells // (len(points) - 1))


def best_ends(table: Floats, grid: Grid, bonus: float) -> list[int]:
    """Return the best segmentation when each segment earns `bonus`."""
    return grid.points[best_path(table, bonus)[1:]].tolist()


def best_ends_near_count(
    table: Floats, grid: Grid, count: int, is_strict: bool = False
) -> list[int]:
    """Return the best segmentation with `count` segments, or the nearest that a bonus gives."""
    if is_strict:
        return levels_with_counts([table], [grid], [count], [0.0], is_strict=True)[0][0]
    return best_ends(table, grid, find_bonus(table, count))
