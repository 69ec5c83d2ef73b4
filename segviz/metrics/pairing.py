"""Which boundary of one segmentation stands for which of another."""

from bisect import bisect_left, bisect_right

import numpy as np


def closest_pairs(left: list[int], right: list[int], tolerance: int) -> dict[int, int]:
    """Pair as many gaps as possible, and among such pairings take the closest.

    They are as many as `boundary_scores` counts.
    """
    return {left[i]: right[j] for i, j in closest_indexes(left, right, tolerance).items()}


def closest_indexes(left: list[int], right: list[int], tolerance: int) -> dict[int, int]:
    """Return `closest_pairs` by index, for sorted places in any unit, of which two may be equal."""
    options = [
        (row, column)
        for row, gap in enumerate(left)
        for column in range(
            bisect_left(right, gap - tolerance), bisect_right(right, gap + tolerance)
        )
    ]
    # Mostly no gap has two partners to choose from, and the solver would cost far more than this.
    if all(len(set(side)) == len(options) for side in zip(*options, strict=True)):
        return dict(options)
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    rows, columns = np.array(options).T
    distances = np.abs(np.array(left)[rows] - np.array(right)[columns])
    costs = 1 + distances + (distances > 0)  # The last term breaks ties toward exact hits.
    # Each row has a column of its own for staying single, dearer than all pairs together.
    everyone, single = np.arange(len(left)), np.full(len(left), costs.sum() + 1)
    graph = csr_array(
        (np.r_[costs, single], (np.r_[rows, everyone], np.r_[columns, len(right) + everyone]))
    )
    chosen = zip(*min_weight_full_bipartite_matching(graph), strict=True)
    return {int(row): int(column) for row, column in chosen if column < len(right)}
