"""Line 5c of Algorithm 1: the best boundaries for a gamma and an alpha, within the constraints."""

import numpy as np

from segviz.arrays import Floats
from segviz.core.levels import Levels
from segviz.core.wording import level_counts
from segviz.errors import InputError
from segviz.topics.scoring.model import Model
from segviz.topics.search.constraints import Constraints
from segviz.topics.search.counts import levels_with_counts
from segviz.topics.search.exact_counts import best_with_counts
from segviz.topics.search.grid import Grid
from segviz.topics.search.nested import best_levels, best_scores, fold_all
from segviz.topics.terms import named


class NoOutline(InputError):
    """The grids hold no segmentation that the terms and the constraints allow."""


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
        self._has_a_way = False

    def __call__(self, gamma: Floats | None, alpha: float) -> Levels:
        constraints, grids = self.constraints, self.grids
        tables, forbids = [], False
        for level, grid in enumerate(grids):
            if gamma is None:
                table = self.model.plain_table(level, grid, alpha)
            else:
                table = self.model.table(level, grid, gamma[:, level], alpha)
            forbids = forbids or (bool(self.model.own) and table.min() == -np.inf)
            tables.append(constraints.mask(table, level, grid))
        if forbids and not self._has_a_way:
            self._find_a_way(tables)
        if self.targets is None:
            return best_levels(tables, grids)
        is_strict = constraints.counts is not None
        levels, self.bonuses = levels_with_counts(
            tables,
            grids,
            self.targets,
            self.bonuses,
            constraints.limits_spans or forbids,
            is_strict,
        )
        if not is_strict:
            return levels
        has_counts = [len(ends) for ends in levels] == self.targets
        # The proof that no other way is better is slow, and a pruned search could not give it.
        is_pruned = grids[0].band < grids[0].blocks
        if has_counts and (len(levels) == 1 or is_pruned):
            return levels
        best = best_with_counts(tables, grids, self.targets, self.bonuses)
        self.is_best = best is not None
        if best is None and not has_counts:
            terms = f", the {named(self.model.own)}" if forbids else ""
            raise NoOutline(
                f"No outline of exactly {level_counts(self.targets)} (counts) was found within the "
                f"other limits{terms} and the edits. Change a number, or set lengths (durations) "
                "instead."
            )
        return best or levels

    def _find_a_way(self, tables: list[Floats]) -> None:
        """Refuse terms that forbid a span of every segmentation."""
        folded = fold_all(tables, self.grids, [0.0] * len(tables))
        self._has_a_way = best_scores(folded[-1])[-1] > -np.inf
        if not self._has_a_way:
            is_limited = self.constraints.limits_spans or self.constraints.paragraphs
            each = "each one within the limits and the edits" if is_limited else "each one"
            raise NoOutline(
                f"No outline is left: {each} has a span that is forbidden (-inf) by the "
                f"{named(self.model.own)}. "
                "Forbid fewer spans, or give them a low score instead."
            )
