"""The paper's loop can feed itself: a larger alpha joins segments, which raises alpha again."""

from segviz.topics.result import Result


def alpha_ran_away(result: Result) -> bool:
    """Return whether a learned alpha grew until a level with room for more had one segment."""
    steps, has_collapsed = result.steps, result.trace.collapsed_level is not None
    return has_collapsed and bool(steps) and steps[-1].alpha > steps[0].alpha
