"""The paper's loop can feed itself: a larger alpha joins segments, which raises alpha again."""

from segviz.topics.result import Result
from segviz.topics.search.counts import target_count


def alpha_ran_away(result: Result) -> bool:
    """Return whether a learned alpha grew until a level with room for more had one segment."""
    trace, length = result.trace, result.tokens.sentence_count
    has_collapsed = any(
        len(ends) == 1 < target_count(length, duration)
        for ends, duration in zip(trace.levels, trace.durations, strict=True)
    )
    return has_collapsed and bool(trace.steps) and trace.steps[-1].alpha > trace.steps[0].alpha
