"""The model's help with an edit: where to split a section, and where else a boundary could go.

Every token counts at weight 1, because gamma was fitted to the boundaries and would vouch for them.
"""

import numpy as np

from segviz.arrays import Floats
from segviz.topics.explanation.evidence import alpha_of, model_of
from segviz.topics.result import Result
from segviz.topics.scoring.model import Model
from segviz.topics.scoring.priors import noise_scale
from segviz.topics.search.grid import Grid, cut_points

_MOST_CANDIDATES = 500
_NEARBY_SENTENCES = 40


def best_split(result: Result, level: int, start: int, end: int) -> int | None:
    """Return the gap at which one more boundary scores best, or None for a single sentence.

    Gaps that already have a finer boundary come first, then the text's paragraph breaks. One that
    a person joined comes last. A user's terms overrule that order if they gain much by it, and
    if they forbid every split there is none.
    """
    joined = {gap for gap, lowest in result.segmentation.joined if lowest <= level}
    breaks = cut_points(result.document, result.durations[0], result.settings.at_paragraphs)
    choices = [*reversed(result.levels[:level]), breaks.tolist(), range(start, end)]
    inside = ([gap for gap in gaps if start < gap < end and gap not in joined] for gaps in choices)
    gaps = next(filter(None, inside), list(range(start + 1, end)))
    gaps = gaps[:: 1 + len(gaps) // _MOST_CANDIDATES]
    if not gaps:
        return None
    model = model_of(result)
    if model.own:
        gaps = _with_wanted_gaps(result, model, level, start, gaps, end, joined)
    scores = _scores(result, model, level, start, gaps, end)
    return gaps[int(scores.argmax())] if scores.max() > -np.inf else None


def _with_wanted_gaps(
    result: Result,
    model: Model,
    level: int,
    start: int,
    gaps: list[int],
    end: int,
    joined: set[int],
) -> list[int]:
    """Add the gaps that the user's terms score far above all of `gaps`."""
    every = np.arange(start + 1, end)
    scores = model.own_splits(level, start, every, end)
    bar = scores[np.isin(every, gaps)].max() + noise_scale(model.tokens, result.durations[level])
    best = np.argsort(-scores, kind="stable")[:_MOST_CANDIDATES]
    return sorted({*gaps, *set(every[best[scores[best] > bar]].tolist()) - joined})


def nearby_places(result: Result, gap: int, count: int = 3) -> list[tuple[int, float]]:
    """Return the best other gaps for a boundary, each with the score that moving there gains."""
    segmentation, model = result.segmentation, model_of(result)
    before, after = segmentation.neighbours(0, gap)
    gaps = list(
        range(max(before + 1, gap - _NEARBY_SENTENCES), min(after, gap + _NEARBY_SENTENCES))
    )
    totals = np.zeros(len(gaps))
    for level in range(segmentation.height(gap)):
        start, end = segmentation.neighbours(level, gap)
        totals += _scores(result, model, level, start, gaps, end)
    if (here := totals[gaps.index(gap)]) == -np.inf:
        return []  # A user's term forbids the boundary as it is, so no gain has a size.
    gains = totals - here
    order = np.argsort(-gains, kind="stable")
    ranked = [index for index in order if gaps[index] != gap and gains[index] > -np.inf]
    return [(gaps[index], float(gains[index])) for index in ranked[:count]]


def _scores(
    result: Result, model: Model, level: int, start: int, gaps: list[int], end: int
) -> Floats:
    """Return the score of the two segments that each gap makes of a span."""
    grid = Grid.of([start, *gaps, end])
    table = model.table(level, grid, np.ones(len(result.tokens)), alpha_of(result, model))
    rows = np.arange(1, grid.blocks)
    return table[0, rows - 1] + table[rows, grid.blocks - 1 - rows]
