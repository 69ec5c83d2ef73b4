"""A reference's and a method's boundaries, as marks for the reader."""

from collections.abc import Container

from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.core.wording import level_name
from segviz.evaluation.comparison import Comparison
from segviz.figures import palette
from segviz.figures.reading import Mark


def depth_name(depth: int, scored: int) -> str:
    """Name a level (1 is the coarsest) as the tracks do, when `scored` levels are scored."""
    return level_name(scored - depth, scored) if depth <= scored else f"level {depth} section"


def depth_color(depth: int, scored: int) -> str:
    return palette.level_color(scored - depth, scored) if depth <= scored else palette.NEUTRAL


def reference_marks(document: Document, levels: Levels, scored: int, owner: str) -> list[Mark]:
    """Draw a rule at each boundary, with its coarsest level and the heading that stood there."""
    titles = {h.sentence: h.title for h in reversed(document.headings) if h.title}
    marks = []
    for gap, level in _coarsest_levels(levels).items():
        depth = len(levels) - level
        title = f" “{titles[gap]}”" if gap in titles else ""
        color = depth_color(depth, scored)
        marks.append(Mark(gap, f"{owner}: {depth_name(depth, scored)}{title}", color))
    return marks


def comparison_marks(
    comparison: Comparison, reference_name: str, unsupported: Container[tuple[int, int]]
) -> list[Mark]:
    """Mark the reference's boundaries with rules, and the method's with badges.

    Args:
        unsupported: The (level, gap) of each cut where the words change no more than by chance.
    """
    expected, found = map(list, zip(*comparison.pairs, strict=True))
    count = len(found)
    marks = reference_marks(comparison.document, expected, count, reference_name)
    for gap, level in _coarsest_levels(found).items():
        label = f"{comparison.method}: {level_name(level, count)}"
        color = palette.level_color(level, count)
        if (level, gap) in unsupported:
            marks.append(Mark(gap, f"{label}, could be chance", color, "break", "dashed"))
        else:
            marks.append(Mark(gap, label, color, "break"))
    return marks


def _coarsest_levels(levels: Levels) -> dict[int, int]:
    return {gap: level for level, ends in enumerate(levels) for gap in ends[:-1]}
