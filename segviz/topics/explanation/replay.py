"""An ascent to watch: run again from another start, and told sweep by sweep.

A fit keeps one gamma a round. The sweeps between are made again here, from the state before them,
so a fit pays nothing for them and each is a state that it really passed through.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Literal

import numpy as np

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.core.wording import counted, level_name, place
from segviz.topics.explanation.keywords import spelling
from segviz.topics.fitting import fit
from segviz.topics.inference.gamma import Layout, bound, sweep
from segviz.topics.methods import METHODS
from segviz.topics.result import Result
from segviz.topics.trace import Step

MOST_SWEEPS_SHOWN = 8
_VISIBLE_CHANGE = 0.01
"""The mean change in a token's gamma below which a sweep is not worth a frame."""


@dataclass(frozen=True)
class Shown:
    """What a picture shows, if not all, so that the captions speak of nothing else.

    Attributes:
        tokens: Indices into `Result.tokens`, with every use of each of their words.
        level_names: The picture's own, finest first and the whole text last.
    """

    tokens: Sequence[int] | None = None
    level_names: Sequence[str] = ()


def restarted(result: Result, start: Literal["equal", "random"] | Levels, seed: int = 0) -> Result:
    """Run the ascent again as in Algorithm 1, gamma first, and free of a person's edits."""
    settings = replace(result.settings, seed=result.settings.seed + seed)
    if isinstance(start, str):
        return fit(result.document, replace(settings, start=start))
    return fit(result.document, settings, first_levels=start)


def frames(
    result: Result, most_sweeps: int = MOST_SWEEPS_SHOWN, shown: Shown | None = None
) -> Iterator[Step]:
    """Yield the steps and the early sweeps of each round, with captions that name a change."""
    size = METHODS[result.settings.method].vocabulary_size(result.tokens, result.settings)
    tell = partial(_word_change, result, shown or Shown())
    yield from result.steps[:1]
    for before, step in pairwise(result.steps):
        if step.kind == "gamma":
            layout = Layout.of(result.tokens, step.levels, size)
            yield from _sweeps(tell, layout, before.gamma, step, most_sweeps)
        elif step.kind == "segment":
            change = _boundary_change(result.document, before, step)
            yield replace(step, summary=f"{step.summary} {change}".strip())
        else:
            yield step


def _sweeps(
    tell: Callable[[Floats, Floats], str], layout: Layout, gamma: Floats, step: Step, most: int
) -> Iterator[Step]:
    others = step.objective - bound(layout, step.gamma, step.alpha)
    for number in range(1, most + 1):
        swept = sweep(layout, gamma, step.alpha)
        is_last = np.allclose(swept, step.gamma, rtol=0, atol=1e-9)
        if is_last or np.abs(swept - gamma).sum() < _VISIBLE_CHANGE * len(gamma):
            break
        summary = f"Sweep {number}: {tell(gamma, swept)}"
        objective = bound(layout, swept, step.alpha) + others
        yield replace(step, gamma=swept, objective=objective, summary=summary)
        gamma = swept
    done = step.summary.partition(":")[0]
    yield replace(step, summary=f"{done}: {tell(gamma, step.gamma)}")


def _word_change(result: Result, shown: Shown, before: Floats, after: Floats) -> str:
    """Name the word that gained most at one level, and count the tokens that changed level."""
    tokens = np.arange(len(after)) if shown.tokens is None else np.array(shown.tokens, int)
    if len(tokens) == 0:
        return "there are no words to share out."
    words, before, after = result.tokens.words[tokens], before[tokens], after[tokens]
    gains = np.array([np.bincount(words, column) for column in (after - before).T])
    level, word = map(int, np.unravel_index(gains.argmax(), gains.shape))
    old, new = (f"{gamma[words == word, level].mean():.0%}" for gamma in (before, after))
    if old == new or not gains[level, word] > 0:
        return "the shares hardly move."
    name = shown.level_names[level] if shown.level_names else level_name(level, len(gains) - 1)
    changed = counted(int((before.argmax(axis=1) != after.argmax(axis=1)).sum()), "word")
    return (
        f"the {name} level's share of “{spelling(result, tokens[words == word])}” grows "
        f"({old} → {new}). {changed} changed level."
    )


def _boundary_change(document: Document, before: Step, step: Step) -> str:
    """Name the longest move at the coarsest level that changed."""
    at = partial(place, document.times)
    for level in reversed(range(len(step.levels))):
        old, new = set(before.levels[level]), set(step.levels[level])
        name, gone, come = level_name(level, len(step.levels)), old - new, new - old
        if gone and come:
            pairs = ((min(gone, key=lambda gap: abs(gap - to)), to) for to in sorted(come))
            start, to = max(pairs, key=lambda pair: abs(pair[0] - pair[1]))
            return f"A {name} now starts at {at(to)}, and none at {at(start)}."
        if gone or come:
            return f"{'A' if come else 'No'} {name} now starts at {at(min(come or gone))}."
    return ""
