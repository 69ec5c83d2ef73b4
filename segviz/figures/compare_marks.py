"""The names and colours of a reference's levels, of which only the coarsest may be scored."""

from segviz.core.wording import level_name
from segviz.figures import palette


def depth_name(depth: int, scored: int) -> str:
    """Name a level (1 is the coarsest) as the tracks do, when `scored` levels are scored."""
    return level_name(scored - depth, scored) if depth <= scored else f"level {depth} section"


def depth_color(depth: int, scored: int) -> str:
    return palette.level_color(scored - depth, scored) if depth <= scored else palette.NEUTRAL
