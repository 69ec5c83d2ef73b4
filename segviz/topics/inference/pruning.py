"""Grids for long texts: a band of lengths, and only the promising cut points."""

from dataclasses import replace

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.topics.scoring.model import Model
from segviz.topics.scoring.priors import noise_scale, steep_tailed_prior
from segviz.topics.search.counts import find_bonus, target_count
from segviz.topics.search.grid import Grid
from segviz.topics.search.marginals import cut_probabilities

# The longest segment, in expected durations. The prior's tail makes a longer one hopeless.
_REACH = 4
MIN_BAND = 24
# Points per expected segment: the most that are ever scored, and how many of them are kept.
_SCORED = 36
_KEPT = 7
_TEMPERATURE = 0.5
# A rough count ranks the points as well as an exact one.
_SLACK = 0.15

WIDEST_BAND = _REACH * _SCORED


def pruned_grids(
    model: Model, points: Ints, durations: tuple[float, ...], alpha: float
) -> list[Grid]:
    """Return one grid per level, each a subset of the one before.

    A level alone is cheap to solve, so each keeps the points at which it would most likely cut
    on its own. Where a segment would hold too many points even for that, shorter durations thin
    them first. Every table thus has a bounded number of cells per sentence.
    """
    grids = []
    for level, duration in enumerate(durations):
        count = target_count(int(points[-1]), duration)
        while len(points) - 1 > _SCORED * count:
            finer_count = -(-(len(points) - 1) // _SCORED)
            points = _thin(model, level, points, finer_count, alpha)
        if len(points) - 1 > _KEPT * count:
            points = _thin(model, level, points, count, alpha)
        grids.append(banded(points, count))
    return grids


def banded(points: Ints, count: int) -> Grid:
    """Return the grid of these points that reaches as far as `count` segments may need."""
    return Grid.of(points, max(MIN_BAND, _REACH * (len(points) - 1) // count))


def _thin(model: Model, level: int, points: Ints, count: int, alpha: float) -> Ints:
    grid = banded(points, count)
    durations = (int(points[-1]) / count,) * (level + 1)
    model = replace(model, prior=steep_tailed_prior(model.tokens, durations))
    table = model.table(level, grid, np.ones(len(model.tokens)), alpha)
    temperature = _TEMPERATURE * noise_scale(model.tokens, durations[0])
    chances = cut_probabilities(table, find_bonus(table, count, slack=_SLACK), temperature)
    return points[_most_promising(chances, _KEPT * count)]


def _most_promising(chances: Floats, keep: int) -> Ints:
    """Return the indices of `keep` likely cuts and both ends, in order.

    One in `_KEPT` is evenly spaced instead, so that no stretch of the text is left without any.
    """
    ranking = chances.copy()
    ranking[np.linspace(0, len(chances) - 1, keep // _KEPT + 1).astype(np.int64)] = np.inf
    return np.sort(np.argsort(-ranking, kind="stable")[: keep + 1])


def including(grid: Grid, ends: list[int]) -> Grid:
    """Widen a grid until it holds a segmentation, so that pruning leaves constraints a way."""
    points = np.union1d(grid.points, ends)
    widest = int(np.diff(points.searchsorted([0, *ends])).max())
    return Grid.of(points, max(grid.band, widest))
