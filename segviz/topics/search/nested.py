"""The dynamic program of section 4.1. It knows tables of span scores, not what they mean.

The paper's recurrence is

    A(l)[u, v] = max over t of  B(l)[t, v] + A(l-1)[t, v] + A(l)[u, t].

Here `fold` makes B(l) + A(l-1) one table, and `best_scores` gives one row of A(l) from it.
Only maxima are kept, so the inner loop vectorises; `best_path` recovers the cuts afterwards,
for the chosen parents alone. A `bonus` is added once per segment.
"""

from collections.abc import Sequence

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.kernels import kernel
from segviz.core.levels import Levels
from segviz.core.stopping import checkpoint, pieces
from segviz.topics.search.grid import Grid

# A cell of `_forward`, in the logarithms that `pieces` counts.
CELL_COST = 1 / 32


def best_levels(
    tables: Sequence[Floats], grids: Sequence[Grid], bonuses: Sequence[float] | None = None
) -> Levels:
    """Return the nested segmentation with the highest total score, finest level first.

    Each grid's points must be among those of the grid before it.
    """
    bonuses = bonuses or [0.0] * len(tables)
    return trace(fold_all(tables, grids, bonuses), grids, bonuses)


def fold_all(
    tables: Sequence[Floats], grids: Sequence[Grid], bonuses: Sequence[float]
) -> list[Floats]:
    """Fold each level's table into the next coarser one."""
    folded = [tables[0]]
    for level in range(1, len(tables)):
        below = level - 1
        folded.append(
            fold(tables[level], grids[level], folded[below], grids[below], bonuses[below])
        )
    return folded


def fold(table: Floats, grid: Grid, finer: Floats, finer_grid: Grid, finer_bonus: float) -> Floats:
    """Return `table` plus, in each cell, the best score of that span at all finer levels."""
    folded = np.empty_like(table)
    finer_index = np.searchsorted(finer_grid.points, grid.points)
    widest = int((finer_index[grid.band :] - finer_index[: -grid.band]).max())
    row_cost = grid.band + widest * min(widest, finer.shape[1]) * CELL_COST
    for start, stop in pieces(grid.blocks, row_cost):
        folded[start:stop] = table[start:stop]
        _fold(folded, finer_index, finer, float(finer_bonus), start, stop)
    return folded


def trace(folded: Sequence[Floats], grids: Sequence[Grid], bonuses: Sequence[float]) -> Levels:
    """Read the best segmentation from folded tables, from the coarsest level down."""
    levels: Levels = []
    parents = grids[-1].points[[0, -1]]
    for table, grid, bonus in reversed(list(zip(folded, grids, bonuses, strict=True))):
        parents = grid.points[best_path(table, bonus, np.searchsorted(grid.points, parents))]
        levels.insert(0, parents[1:].tolist())
    return levels


def best_path(table: Floats, bonus: float = 0.0, through: Ints | None = None) -> Ints:
    """Return the point indices of one level's best segmentation, both ends included.

    The path passes every index in `through`; by default, just the first and the last.
    """
    checkpoint()
    if through is None:
        through = np.array([0, len(table)])
    return np.flatnonzero(_mark_path(table, float(bonus), through))


def best_scores(table: Floats, start: int = 0, bonus: float = 0.0) -> Floats:
    """Return one row of A: the best score from point `start` to each later point."""
    checkpoint()
    best = np.full(len(table) + 1, -np.inf)
    _forward(table, float(bonus), int(start), len(table), best)
    return best


@kernel(fastmath={"nnan"})
def _larger(old: float, new: float) -> float:
    """Adding zero keeps the compiler from storing only what changed, which is slow on AMD chips."""
    return max(old, new) + 0.0


@kernel(fastmath={"nnan"})
def _forward(table: Floats, bonus: float, start: int, stop: int, best: Floats) -> None:
    best[start] = 0.0
    for point in range(start + 1, stop + 1):
        best[point] = -np.inf
    for point in range(start, stop):
        so_far = best[point] + bonus
        row = table[point]
        ahead = best[point + 1 :]
        for k in range(min(len(row), stop - point)):
            ahead[k] = _larger(ahead[k], so_far + row[k])


@kernel()
def _fold(
    table: Floats, finer_index: Ints, finer: Floats, bonus: float, start: int, stop: int
) -> None:
    block_count, band = table.shape
    best = np.empty(len(finer) + 1)
    for first in range(start, stop):
        reach = min(band, block_count - first)
        _forward(finer, bonus, finer_index[first], finer_index[first + reach], best)
        for k in range(reach):
            table[first, k] += best[finer_index[first + k + 1]]


@kernel()
def _mark_path(table: Floats, bonus: float, through: Ints) -> Floats:
    best = np.empty(len(table) + 1)
    marks = np.zeros(len(table) + 1)
    for parent in range(len(through) - 1):
        start, point = through[parent], through[parent + 1]
        _forward(table, bonus, start, point, best)
        marks[start] = 1.0
        while point > start:
            marks[point] = 1.0
            choice, top = point - 1, -np.inf
            for first in range(max(start, point - table.shape[1]), point):
                score = best[first] + table[first, point - first - 1]
                if score > top:
                    choice, top = first, score
            point = choice
    return marks
