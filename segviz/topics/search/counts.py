"""Make the number of segments follow the durations, by a bonus per segment at each level."""

from collections.abc import Sequence
from itertools import pairwise

from segviz.arrays import Floats, Ints
from segviz.core.levels import Levels
from segviz.topics.search.by_count import DRIFT, best_path_of
from segviz.topics.search.grid import Grid
from segviz.topics.search.nested import best_path, fold

_MAX_PASSES = 6
_MAX_TRIALS = 40
_SLACK = 0.02
_PRECISION = 0.01
_MAX_COUNTED_CELLS = 3 * 10**8
MAX_STRICTLY_COUNTED_CELLS = 3 * 10**9
_OVERWHELMING_BONUS = 1e9


def target_count(sentence_count: int, duration: float) -> int:
    """Return sentences / duration, rounded half up, and at least one."""
    return max(1, int(sentence_count / duration + 0.5))


def find_bonus(
    table: Floats,
    target: int,
    guess: float = 0.0,
    through: Ints | None = None,
    slack: float = _SLACK,
) -> float:
    """Return a bonus whose best path, by way of `through`, has about `target` segments.

    The count never falls as the bonus grows, so this brackets the target and then bisects.
    The count can jump over a value; the bonus at the jump is then returned.
    """
    target = min(max(target, 1 if through is None else len(through) - 1), len(table))
    low: float | None = None
    high: float | None = None
    bonus, stride = guess, 1.0
    for _ in range(_MAX_TRIALS):
        count = len(best_path(table, bonus, through)) - 1
        if abs(count - target) <= slack * target:
            break
        low, high = (bonus, high) if count < target else (low, bonus)
        if low is None or high is None:
            bonus += stride if count < target else -stride
            stride *= 2
        elif high - low < _PRECISION:
            break
        else:
            bonus = (low + high) / 2
    return bonus


def levels_with_counts(
    tables: Sequence[Floats],
    grids: Sequence[Grid],
    targets: Sequence[int],
    guesses: Sequence[float],
    is_masked: bool = False,
    is_strict: bool = False,
) -> tuple[Levels, tuple[float, ...]]:
    """Return a nested segmentation with about `targets` segments, and the bonuses that give it.

    A pass folds the tables, then goes down the levels and searches each bonus with the coarser
    cuts held in place. New bonuses could move those cuts, so passes repeat until none changes:
    the result is then the best segmentation under its own bonuses. Levels of nearly equal
    duration can keep trading cuts; the last pass then stands, and has the right counts.

    Args:
        is_masked: Whether constraints rule out segments, and so may put a target out of reach.
        is_strict: Whether a count must be met exactly, and not just to within 2%.
    """
    bonuses = list(guesses)
    folded = list(tables)
    changed = 0
    slack = 0.0 if is_strict else _SLACK
    for _ in range(_MAX_PASSES):
        for below, level in pairwise(range(changed, len(tables))):
            folded[level] = fold(
                tables[level], grids[level], folded[below], grids[below], bonuses[below]
            )
        levels: Levels = []
        parents = grids[-1].points[[0, -1]]
        for level in reversed(range(len(tables))):
            through = grids[level].points.searchsorted(parents)
            target = targets[level]
            if is_masked:
                target = _within_reach(folded[level], target, through)
            bonus = find_bonus(folded[level], target, bonuses[level], through, slack)
            if abs(bonus - bonuses[level]) > _PRECISION or level == len(tables) - 1:
                changed, bonuses[level] = level, bonus
            parents = grids[level].points[_path(folded[level], target, bonus, through, slack)]
            levels.insert(0, parents[1:].tolist())
        if changed == len(tables) - 1:
            break
    return levels, tuple(bonuses)


def _path(table: Floats, target: int, bonus: float, through: Ints, slack: float) -> Ints:
    """Return the best path under `bonus`, or with `target` segments if no bonus gives that many."""
    path = best_path(table, bonus, through)
    missing = abs(len(path) - 1 - target)
    is_pruned = table.shape[1] < len(table)
    passes = min(target, missing + 2 * DRIFT) if is_pruned else target
    budget = _MAX_COUNTED_CELLS if slack else MAX_STRICTLY_COUNTED_CELLS
    if missing <= slack * target or passes * table.size > budget:
        return path
    counted = best_path_of(table, target, through, path if is_pruned else None)
    return path if counted is None else counted


def _within_reach(table: Floats, target: int, through: Ints) -> int:
    """Return the nearest count that a path can have. No bonus would ever give one beyond that."""
    fewest = len(best_path(table, -_OVERWHELMING_BONUS, through)) - 1
    most = len(best_path(table, _OVERWHELMING_BONUS, through)) - 1
    return min(max(target, fewest), most)
