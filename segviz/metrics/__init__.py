"""Two segmentations -> scores and matched boundaries.

A segmentation is a list of exclusive sentence ends; the last is the sentence count.
"""

from segviz.core.levels import check_levels
from segviz.metrics.boundaries import BoundaryScores, boundary_scores, boundary_similarity
from segviz.metrics.clock import time_scores
from segviz.metrics.windows import (
    Windows,
    default_window,
    pk,
    sentence_windows,
    window_diff,
    word_windows,
)

__all__ = [
    "BoundaryScores",
    "Windows",
    "boundary_scores",
    "boundary_similarity",
    "check_levels",
    "default_window",
    "pk",
    "sentence_windows",
    "time_scores",
    "window_diff",
    "word_windows",
]
