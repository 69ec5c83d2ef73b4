"""What the methods that run Algorithm 1 share."""

from dataclasses import dataclass
from typing import ClassVar

from segviz.topics.inference.alpha import PAPER_START, scaled_alpha
from segviz.topics.inference.ascent import Plan, UpdateGamma, ascend
from segviz.topics.inference.boundaries import BoundarySearch
from segviz.topics.inference.pruning import MIN_BAND
from segviz.topics.methods.method import Method, OnStep
from segviz.topics.scoring.model import Model
from segviz.topics.search.counts import MAX_STRICTLY_COUNTED_CELLS
from segviz.topics.task import Task
from segviz.topics.trace import Step, Trace


@dataclass(frozen=True)
class Bayesian(Method):
    """Coordinate ascent on the hierarchical model."""

    iterative: ClassVar[bool] = True

    def plan(self, task: Task, model: Model, own_start: str, max_rounds: int) -> Plan:
        """Settle where the ascent starts and whether it learns alpha."""
        settings = task.settings
        choice = settings.alpha or self.default_alpha
        if isinstance(choice, float):
            alpha = choice
        elif choice == self.default_alpha == "learn":
            alpha = PAPER_START
        else:
            alpha = scaled_alpha(task.tokens, task.durations[0], model.vocabulary_size)
        learns = choice == "learn" and len(task.tokens) > 0
        start = task.first_levels or settings.start or own_start
        return Plan(task.durations, alpha, learns, start, settings.seed, max_rounds)


def ascent_memory(task: Task, cells: int, max_rounds: int) -> int:
    """Return the bytes of an ascent whose tables have `cells` each. Every round keeps its gamma."""
    level_count, tokens, counts = len(task.durations), task.tokens, task.settings.counts
    # A table and a folded one per level, and one more while counts are being held.
    numbers = 2 * level_count * cells + max_rounds * (level_count + 1) * len(tokens)
    if counts:
        numbers += min(counts[0] * tokens.sentence_count, MAX_STRICTLY_COUNTED_CELLS // MIN_BAND)
    return 8 * numbers


def follow(
    plan: Plan, update_gamma: UpdateGamma, search: BoundarySearch, on_step: OnStep | None
) -> Trace:
    """Run the ascent to its end, reporting each step."""
    ascent = ascend(search.model, update_gamma, search, plan)
    steps: list[Step] = []
    while True:
        try:
            steps.append(next(ascent))
        except StopIteration as stop:
            last = steps[-1]
            return Trace(
                plan.durations,
                last.levels,
                search.model.tokens,
                last.gamma,
                last.alpha,
                steps,
                stop_reason=stop.value,
                exact=search.is_best,
                bonuses=search.bonuses,
            )
        if on_step:
            on_step(steps[-1])
