"""Line 5c of Algorithm 1: the best boundaries for a gamma and an alpha, within the constraints."""

from segviz.arrays import Floats
from segviz.core.levels import Levels
from segviz.core.wording import level_counts
from segviz.errors import InputError
from segviz.topics.scoring.model import Model
from segviz.topics.search.constraints import Constraints
from segviz.topics.search.counts import levels_with_counts
from segviz.topics.search.exact_counts import best_with_counts
from segviz.topics.search.grid import Grid
from segviz.topics.search.nested import best_levels


class BoundarySearch:
    """The searches of one ascent. Each starts from the bonuses that the last one ended with.

    Attributes:
        targets: About how many segments each level should have. None leaves that to the scores.
        bonuses: Per level, the score per segment that held the count.
        is_best: False if exact counts were met, but a better way to meet them was not ruled out.
    """

    def __init__(
        self, model: Model, grids: list[Grid], constraints: Constraints, targets: list[int] | None
    ) -> None:
        self.model, self.grids, self.constraints = model, grids, constraints
        self.targets = list(constraints.counts) if constraints.counts else targets
        self.bonuses = (0.0,) * len(self.targets or ())
        self.is_best = True

    def __call__(self, gamma: Floats, alpha: float) -> Levels:
        constraints, grids = self.constraints, self.grids
        tables = [
            constraints.mask(self.model.table(level, grid, gamma[:, level], alpha), level, grid)
            for level, grid in enumerate(grids)
        ]
        if self.targets is None:
            return best_levels(tables, grids)
        is_strict = constraints.counts is not None
        levels, self.bonuses = levels_with_counts(
            tables, grids, self.targets, self.bonuses, constraints.limits_spans, is_strict
        )
        if not is_strict:
            return levels
        has_counts = [len(ends) for ends in levels] == self.targets
        if has_counts and len(levels) == 1:
            return levels
        best = best_with_counts(tables, grids, self.targets, self.bonuses)
        self.is_best = best is not None
        if best is None and not has_counts:
            raise InputError(
                f"No outline of exactly {level_counts(self.targets)} (counts) was found within the "
                "other limits and the edits. Change a number, or set lengths (durations) instead."
            )
        return best or levels
