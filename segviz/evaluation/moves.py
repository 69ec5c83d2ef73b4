"""What became of each boundary between two results for one text."""

from collections import Counter

from segviz.core import edits
from segviz.core.levels import Levels
from segviz.core.segmentation import Segmentation
from segviz.metrics import OutcomeKind, classify_boundaries


def aligned(before: Levels, after: Levels) -> tuple[Levels, Levels]:
    """Give both as many levels as the deeper has, so that topics stay topics."""
    level_count = max(len(before), len(after))
    first, second = (
        edits.with_level_count(Segmentation.of(each), level_count) for each in (before, after)
    )
    return first.levels, second.levels


def moves_between(before: Levels, after: Levels, tolerance: int) -> Counter[OutcomeKind]:
    """Count each boundary of two aligned results once, however many levels it is on."""
    old, new = Segmentation.of(before), Segmentation.of(after)
    return Counter(
        "wrong level"
        if each.expected and each.found and old.height(each.expected) != new.height(each.found)
        else each.kind
        for each in classify_boundaries(before[:1], after[:1], tolerance)
    )
