"""Eisenstein (2009) as published: the Markov prior, exact search, gamma to convergence."""

from dataclasses import dataclass, replace

from segviz.core.notes import CollapseNote
from segviz.core.wording import level_name
from segviz.text.tokens import Tokens
from segviz.topics.inference.boundaries import BoundarySearch
from segviz.topics.inference.gamma import converge
from segviz.topics.methods.bayesian import Bayesian, ascent_memory, follow
from segviz.topics.methods.method import LIMITS, OnStep
from segviz.topics.scoring.priors import LengthPrior, markov_prior
from segviz.topics.search.constraints import Constraints
from segviz.topics.search.grid import Grid
from segviz.topics.settings import Alpha, Settings
from segviz.topics.task import Task
from segviz.topics.trace import Trace

MAX_ROUNDS = 30
MAX_SENTENCES = 5_000
"""Exact search takes cubic time and, at this length, 200 MB a table."""


@dataclass(frozen=True)
class HierBayes(Bayesian):
    """The paper's method. Constraints only take segmentations out of its search."""

    accepts: frozenset[str] = LIMITS | {"alpha", "seed", "start", "terms"}
    default_alpha: Alpha = "learn"
    max_sentences: int | None = MAX_SENTENCES

    def run(self, task: Task, constraints: Constraints, on_step: OnStep | None) -> Trace:
        model = self.model(task)
        grids = [Grid.full(task.tokens.sentence_count)] * len(task.durations)
        search = BoundarySearch(model, grids, constraints, targets=None)
        trace = follow(self.plan(task, model, "equal", MAX_ROUNDS), converge, search, on_step)
        return replace(trace, notes=_collapse_note(trace))

    def memory(self, task: Task) -> int:
        cells = task.tokens.sentence_count**2
        return super().memory(task) + ascent_memory(task, cells, MAX_ROUNDS)

    def prior(self, tokens: Tokens, durations: tuple[float, ...]) -> LengthPrior:
        return markov_prior(tokens, durations)

    def vocabulary_size(self, tokens: Tokens, settings: Settings) -> int | None:
        return None


def _collapse_note(trace: Trace) -> tuple[str, ...]:
    if (level := trace.collapsed_level) is None:
        return ()
    note = CollapseNote(
        f"There is only one {level_name(level, len(trace.levels))}: with alpha at "
        f"{trace.alpha:.3g}, the paper's model finds no cut worth its cost. "
        "Set a lower alpha, or use the method guided."
    )
    return (note,)
