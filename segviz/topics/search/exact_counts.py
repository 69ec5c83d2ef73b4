"""The best nested segmentation with exactly the given number of segments at every level.

A bonus for each boundary raises the number of segments, but not always by one, so some counts come
from no bonus at all. Any two segmentations with the same counts earn the same bonuses, so the
answer is the one with the wanted counts whose score falls least short of the best under the
bonuses. This lists all that fall short by less than a margin, and widens the margin until one of
them has the wanted counts.
"""

from collections.abc import Sequence
from operator import add, gt

import numpy as np

from segviz.arrays import Floats
from segviz.core.levels import Levels
from segviz.core.stopping import checkpoint
from segviz.topics.search.grid import Grid
from segviz.topics.search.nested import best_scores, fold_all

_FIRST_MARGIN = 1e-6
_WIDENING = 2.0
_MAX_WORK = 1_000_000

Chain = tuple[int, int, "Chain", "Chain"] | None
"""A segment's level and end, the chain inside it, and the chain after it."""
Ways = dict[tuple[int, ...], tuple[float, Chain]]
"""For each tuple of counts, finest first: the least loss, and the segments that have it."""


class _TooMuchWork(Exception):
    pass


def best_with_counts(
    tables: Sequence[Floats], grids: Sequence[Grid], counts: Sequence[int], bonuses: Sequence[float]
) -> Levels | None:
    """Return the best levels with these counts, or None if there are none or it takes too long.

    Any bonuses give the same answer. Those that nearly give the counts give it soonest.
    """
    search = _Search(fold_all(tables, grids, bonuses), grids, tuple(counts), bonuses)
    while search.margin < np.inf:
        try:
            ways = search.ways(len(tables) - 1, 0, int(grids[0].points[-1]))
        except _TooMuchWork:
            break
        if search.counts in ways:
            return _levels(ways[search.counts][1], len(tables))
        search.widen()
    return None


class _Search:
    def __init__(
        self,
        folded: Sequence[Floats],
        grids: Sequence[Grid],
        counts: tuple[int, ...],
        bonuses: Sequence[float],
    ) -> None:
        self.folded, self.grids, self.counts, self.bonuses = folded, grids, counts, bonuses
        self.margin = _FIRST_MARGIN
        self.least_refused = np.inf
        self.work = 0
        self.known: dict[tuple[int, int, int], Ways] = {}

    def widen(self) -> None:
        self.margin = max(self.margin * _WIDENING, self.least_refused + _FIRST_MARGIN)
        self.least_refused = np.inf
        self.known.clear()

    def ways(self, level: int, start: int, end: int) -> Ways:
        """Return the ways to divide a span at this level and below, within the margin."""
        if level < 0:
            return {(): (0.0, None)}
        if (level, start, end) not in self.known:
            self.known[level, start, end] = self._walk_back(level, start, end)
        return self.known[level, start, end]

    def _walk_back(self, level: int, start: int, end: int) -> Ways:
        table, grid, bonus = self.folded[level], self.grids[level], self.bonuses[level]
        low, high = grid.points.searchsorted([start, end]).tolist()
        table, points = table[low:high], grid.points[low : high + 1].tolist()
        best = best_scores(table, 0, bonus)
        tails: dict[int, Ways] = {len(table): {(0,) * (level + 1): (0.0, None)}}
        while tails and (point := max(tails)) and best[point] > -np.inf:
            checkpoint()
            after = tails.pop(point)
            firsts = np.arange(max(0, point - grid.band), point)
            losses = best[point] - (best[firsts] + table[firsts, point - firsts - 1] + bonus)
            totals = losses + min(loss for loss, _ in after.values())
            is_near = totals <= self.margin
            self.least_refused = min(self.least_refused, totals[~is_near].min(initial=np.inf))
            for first, loss in zip(firsts[is_near].tolist(), losses[is_near].tolist(), strict=True):
                inside = self.ways(level - 1, points[first], points[point])
                for counts, way in self._joined(level, points[point], loss, inside, after).items():
                    if way[0] < tails.setdefault(first, {}).get(counts, (np.inf,))[0]:
                        tails[first][counts] = way
        return tails.get(0, {})

    def _joined(self, level: int, end: int, loss: float, inside: Ways, after: Ways) -> Ways:
        """Put one segment, divided in each way `inside`, before each way `after`."""
        self.work += 1 + len(inside) * len(after)
        if self.work > _MAX_WORK:
            raise _TooMuchWork
        ways: Ways = {}
        for inner_counts, (inner_loss, inner) in inside.items():
            checkpoint()
            for later_counts, (later_loss, later) in after.items():
                total = loss + inner_loss + later_loss
                counts = tuple(map(add, (*inner_counts, 1), later_counts))
                if any(map(gt, counts, self.counts)):
                    continue
                if total > self.margin:
                    self.least_refused = min(self.least_refused, total)
                elif total < ways.get(counts, (np.inf,))[0]:
                    ways[counts] = (total, (level, end, inner, later))
        return ways


def _levels(chain: Chain, level_count: int) -> Levels:
    levels: Levels = [[] for _ in range(level_count)]
    pending = [chain]
    while pending:
        if link := pending.pop():
            level, end, inside, after = link
            levels[level].append(end)
            pending += [after, inside]
    return levels
