"""Room for a user's terms where the search is narrowed: to paragraph breaks, or by pruning.

Each level is first solved alone over every sentence, with the terms. The narrowed search is then
opened up to the cuts that this gave.
"""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from segviz.arrays import Ints
from segviz.topics.inference.pruning import MIN_BAND, pruned_grids
from segviz.topics.scoring.model import Model
from segviz.topics.scoring.priors import noise_scale, steep_tailed_prior
from segviz.topics.search.constraints import Constraints
from segviz.topics.search.counts import levels_with_counts, target_count
from segviz.topics.search.grid import Grid
from segviz.topics.search.nested import best_scores

MOST_CELLS = 9 * 10**6
"""Every span of up to 3,000 sentences. In a longer text, only the shorter spans are tried."""


def trial_ends(
    model: Model, constraints: Constraints, durations: tuple[float, ...], alpha: float
) -> dict[int, list[int]]:
    """Return the best ends of each level alone, for the levels at which the terms have a say."""
    length, found = constraints.length, {}
    grid = Grid.of(np.arange(length + 1), max(MIN_BAND, MOST_CELLS // length))
    for level, duration in enumerate(durations if model.own else ()):
        table = grid.zeros()
        for term in model.own.values():
            term.add_to(table, level, grid)
        if not table.any():
            continue
        if grid.band < length:
            duration = min(duration, grid.band / 2)
        prior = steep_tailed_prior(model.tokens, (duration,) * (level + 1))
        rest = replace(model, prior=prior, own={})
        table += rest.table(level, grid, np.ones(len(model.tokens)), alpha)
        constraints.mask(table, level, grid)
        if best_scores(table)[-1] > -np.inf:
            count = target_count(length, duration)
            (found[level],), _ = levels_with_counts([table], [grid], [count], [0.0], is_masked=True)
    return found


def moved_to_breaks(
    model: Model, level: int, duration: float, ends: list[int], breaks: Ints
) -> list[int]:
    """Move each cut to a paragraph break, unless the terms lose much by that.

    A cut with no break between its neighbours is dropped, on the same condition.
    """
    much = noise_scale(model.tokens, duration)
    moved = [0]
    for gap, end in pairwise(ends):
        start = moved[-1]
        others = breaks[breaks.searchsorted(start, "right") : breaks.searchsorted(end)]
        others = others[np.argsort(abs(others - gap), kind="stable")]
        here, *elsewhere = model.own_splits(level, start, np.append(gap, others), end)
        if len(others):
            as_good = others[np.array(elsewhere) >= here - much]
            moved.append(int(as_good[0]) if len(as_good) else gap)
        elif model.own_scores(level, np.array([start]), np.array([end]))[0] < here - much:
            moved.append(gap)
    return [*moved[1:], ends[-1]]


def opened_grids(
    grids: list[Grid],
    model: Model,
    points: Ints,
    durations: tuple[float, ...],
    alpha: float,
    trials: dict[int, list[int]],
) -> list[Grid]:
    """Widen pruned grids to hold each level's trial, and leave the other levels a way round."""
    if not trials:
        return grids
    # Pruning tries other lengths than the levels', which a term may forbid. So both count.
    with_terms = pruned_grids(model, points, durations, alpha)
    opened = []
    for level, (grid, other) in enumerate(zip(grids, with_terms, strict=True)):
        kept = np.union1d(grid.points, other.points)
        for tried, ends in trials.items():
            spans = np.column_stack([[0, *ends[:-1]], ends])
            is_long = spans[:, 1] - spans[:, 0] > durations[-1]
            kept = np.union1d(kept, ends if tried >= level else spans[is_long])
        wider = Grid.of(kept, grid.band * (len(kept) - 1) // grid.blocks)
        for tried, ends in trials.items():
            if tried <= level:
                reach = np.diff(kept.searchsorted([0, *ends])).max()
                wider = Grid.of(kept, max(wider.band, int(reach)))
        opened.append(wider)
    return opened
