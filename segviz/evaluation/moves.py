"""What became of each boundary between two segmentations of one text."""

from collections import Counter

from segviz.core import edits
from segviz.core.levels import Levels
from segviz.core.segmentation import Segmentation
from segviz.metrics.pairing import closest_pairs

MOVE_SENTENCES = 3
"""A boundary this close to an earlier one has moved; further off, one is gone and one is new."""
MOVES = ("stayed", "moved", "changed level", "gone", "new")


def aligned(before: Levels, after: Levels) -> tuple[Levels, Levels]:
    """Give both as many levels as the deeper has, so that topics stay topics."""
    level_count = max(len(before), len(after))
    first, second = (
        edits.with_level_count(Segmentation.of(each), level_count) for each in (before, after)
    )
    return first.levels, second.levels


def moves_between(before: Levels, after: Levels) -> Counter[str]:
    """Count each boundary once, as one of `MOVES`, however many levels it is on."""
    old, new = map(Segmentation.of, aligned(before, after))
    pairs = closest_pairs(before[0][:-1], after[0][:-1], MOVE_SENTENCES)
    moves = Counter(
        "changed level" if old.height(a) != new.height(b) else "stayed" if a == b else "moved"
        for a, b in pairs.items()
    )
    return moves + Counter(gone=len(before[0]) - 1 - len(pairs), new=len(after[0]) - 1 - len(pairs))


def correction_count(original: Levels, corrected: Levels) -> int:
    """Count the boundaries that were added, removed, moved or put on another level."""
    moves = moves_between(original, corrected)
    return moves.total() - moves["stayed"]
