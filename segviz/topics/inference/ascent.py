"""Algorithm 1: coordinate ascent on gamma, alpha and the boundaries, one record per step."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace

import numpy as np

from segviz.arrays import Floats
from segviz.core.levels import Levels
from segviz.topics.inference import summaries
from segviz.topics.inference.alpha import learn_alpha
from segviz.topics.inference.gamma import Layout, bound, random_gamma
from segviz.topics.inference.starts import equal_width, random_cuts
from segviz.topics.scoring.model import Model
from segviz.topics.trace import Step, StepKind, StopReason

UpdateGamma = Callable[[Layout, Floats, float], tuple[Floats, int]]
"""Line 5a: from a layout, gamma and alpha, the new gamma and the number of sweeps it took."""

FindBoundaries = Callable[[Floats | None, float], Levels]
"""Line 5c: from gamma and alpha, the best boundaries. With no gamma, every token has weight 1."""


@dataclass(frozen=True)
class Plan:
    """How one ascent starts and stops.

    Attributes:
        start: Given, "equal" or "random" boundaries. "words" goes on from equal widths to segment
            with every token at weight 1 on every level, before gamma has been fitted to anything.
    """

    durations: tuple[float, ...]
    alpha: float
    learns_alpha: bool
    start: str | Levels
    seed: int
    max_rounds: int


def ascend(
    model: Model, update_gamma: UpdateGamma, segment: FindBoundaries, plan: Plan
) -> Generator[Step, None, StopReason]:
    """Yield the state after each line of Algorithm 1, and return why the loop ended.

    The paper stops when a round leaves the boundaries alone. The loop can also cycle, so this
    stops on any repeat.
    """
    tokens = model.tokens
    rng = np.random.default_rng(plan.seed)
    gamma = random_gamma(len(tokens), len(plan.durations) + 1, rng)
    if not isinstance(plan.start, str):
        levels = plan.start
    elif plan.start == "random":
        levels = random_cuts(tokens.sentence_count, plan.durations, rng)
    else:
        levels = equal_width(tokens.sentence_count, plan.durations)
    layout = Layout.of(tokens, levels, model.vocabulary_size)
    alpha = plan.alpha
    round_number = 0

    def record(kind: StepKind, summary: str) -> Step:
        alpha_prior = -alpha if plan.learns_alpha else 0.0
        objective = bound(layout, gamma, alpha) + model.terms_total(levels) + alpha_prior
        return Step(round_number, kind, levels, gamma, alpha, objective, summary)

    yield record("start", summaries.start(plan.start))
    if plan.start == "words":
        levels = segment(None, alpha)
        layout = Layout.of(tokens, levels, model.vocabulary_size)
        yield record("segment", summaries.first_cuts(levels))

    seen = [levels]
    while round_number < plan.max_rounds:
        round_number += 1
        gamma, sweeps = update_gamma(layout, gamma, alpha)
        yield (step := record("gamma", summaries.gamma(sweeps)))

        if plan.learns_alpha:
            old_alpha = alpha
            alpha = learn_alpha(*layout.counts(gamma), layout.vocabulary_size, alpha)
            yield (step := record("alpha", summaries.alpha(old_alpha, alpha)))

        levels = segment(gamma, alpha)
        moves = summaries.moves(seen[-1], levels)
        if levels == seen[-1]:
            yield replace(step, kind="segment", summary=moves)
            return "settled"
        layout = Layout.of(tokens, levels, model.vocabulary_size)
        yield record("segment", moves)
        if levels in seen:
            return "cycle"
        seen.append(levels)
    return "round limit"
