"""`guided`: the hierarchical model with cues, and segment counts that follow the durations."""

from dataclasses import dataclass, replace

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.cache import cached, digest_of
from segviz.core.wording import counted, level_name
from segviz.errors import InputError
from segviz.text.tokens import Tokens
from segviz.topics.durations import suggest_durations
from segviz.topics.inference.ascent import Plan
from segviz.topics.inference.boundaries import BoundarySearch, NoOutline
from segviz.topics.inference.gamma import Layout, settle
from segviz.topics.inference.openings import MOST_CELLS, moved_to_breaks, opened_grids, trial_ends
from segviz.topics.inference.probabilities import boundary_probabilities
from segviz.topics.inference.pruning import WIDEST_BAND, banded, including, pruned_grids
from segviz.topics.methods.bayesian import Bayesian, ascent_memory, follow
from segviz.topics.methods.hierbayes import MAX_SENTENCES as MAX_EXACT_SENTENCES
from segviz.topics.methods.hierbayes import HierBayes
from segviz.topics.methods.method import OnStep
from segviz.topics.scoring.cues.network import head_mix
from segviz.topics.scoring.cues.score import CueFeatures, Cues, CueTerm, shipped_weights
from segviz.topics.scoring.model import CUES, LARGEST_KEPT_TABLE, Model, Term
from segviz.topics.scoring.priors import (
    LengthPrior,
    noise_scale,
    shuns_lone_sentences,
    steep_tailed_prior,
)
from segviz.topics.scoring.shuffled import length_bias
from segviz.topics.search.constraints import Constraints
from segviz.topics.search.grid import Grid, cut_points
from segviz.topics.settings import Alpha, Settings, changed
from segviz.topics.task import Task
from segviz.topics.trace import Trace

MAX_ROUNDS = 8
MAX_SWEEPS = 10
# After the first round, gamma hardly has to move.
_SETTLED_GAMMA = 0.01
# A real text gains less from length than a shuffled one, as its longer segments mix more topics.
_BIAS_REMOVED = 0.5
# The cues are z-scores within the text, which say little in a short one.
_SENTENCES_FOR_FULL_CUES = 60
EXACT_POINTS = 400
"""Search is exact, unasked, up to this many places to cut."""
_NOT_ALL_TRIED = f"In a text of over {MAX_EXACT_SENTENCES:,} sentences, not every outline is tried."


@dataclass(frozen=True)
class Guided(Bayesian):
    """The default. docs/topics.md lists its departures from the paper."""

    accepts: frozenset[str] = HierBayes.accepts | {"cues", "at_paragraphs", "exact"}
    default_alpha: Alpha = "auto"

    def run(self, task: Task, constraints: Constraints, on_step: OnStep | None) -> Trace:
        model = self.model(task)
        try:
            return self._run(task, model, constraints, on_step)
        except NoOutline as refusal:
            if not model.own:
                raise
            if constraints.length > MAX_EXACT_SENTENCES:
                raise NoOutline(f"{refusal} {_NOT_ALL_TRIED}") from None
        # The terms may leave a way that pruning or the paragraph breaks did not.
        everywhere = {"exact": True, "at_paragraphs": bool(task.settings.at_paragraphs)}
        task = replace(task, settings=changed(task.settings, everywhere))
        return self._run(task, model, constraints, on_step)

    def _run(
        self, task: Task, model: Model, constraints: Constraints, on_step: OnStep | None
    ) -> Trace:
        settings = task.settings
        plan = self._plan(task, model)
        points, constraints = _places(task, constraints)
        exact = len(points) - 1 <= EXACT_POINTS if settings.exact is None else settings.exact
        may_open = constraints.paragraphs is not None and not settings.at_paragraphs
        trials = {}
        if may_open or not exact:
            trials = trial_ends(model, constraints, task.durations, plan.alpha)
        if trials and constraints.paragraphs is not None:
            for level, ends in trials.items():
                trials[level] = moved_to_breaks(model, level, task.durations[level], ends, points)
            if may_open:
                points = np.union1d(points, np.concatenate(list(trials.values())))
                constraints = replace(constraints, paragraphs=frozenset(points.tolist()))
            trials = {
                level: np.intersect1d(ends, points).tolist() for level, ends in trials.items()
            }
        if exact:
            grids = [Grid.of(points)] * len(task.durations)
        else:
            grids = self._pruned(task, points)
            grids = opened_grids(grids, model, points, task.durations, plan.alpha, trials)
            if constraints.limits_spans or constraints.counts:
                grids = list(map(including, grids, constraints.example(task.targets)))
        search = BoundarySearch(model, grids, constraints, _targets(task, points))
        trace = follow(plan, _sweeps, search, on_step)
        tuning = task.learned.methods[settings.method]
        calibration = tuning.with_cues if settings.cues else tuning.without_cues
        return replace(
            trace,
            exact=exact and trace.exact,
            probabilities=boundary_probabilities(trace, model, grids, calibration),
            notes=_paragraph_note(task, len(points) - 1),
        )

    def _pruned(self, task: Task, points: Ints) -> list[Grid]:
        """Prune for the nearest powers of two, so that most moves of a slider need not again."""
        alpha = task.settings.alpha
        alpha = _power_of_two(alpha) if isinstance(alpha, float) else alpha
        settings = replace(task.settings, alpha=alpha)
        rough = replace(
            task, settings=settings, durations=tuple(map(_power_of_two, task.durations))
        )

        def prune() -> list[Grid]:
            model = replace(self.model(rough), own={})
            return pruned_grids(model, points, rough.durations, self._plan(rough, model).alpha)

        scoring = (settings.method, settings.cues, settings.embedding_model, alpha, task.learned)
        source = (task.document.digest, task.tokens.digest, digest_of(points, *scoring))
        grids = cached(("pruned", *source, rough.durations), prune)
        return [banded(grid.points, count) for grid, count in zip(grids, task.targets, strict=True)]

    def _plan(self, task: Task, model: Model) -> Plan:
        return self.plan(task, model, "words", MAX_ROUNDS)

    def memory(self, task: Task) -> int:
        length = task.tokens.sentence_count
        is_exact = task.settings.exact or length <= EXACT_POINTS
        cells = length * (length if is_exact else WIDEST_BAND)
        if task.settings.terms:
            cells = max(cells, min(length**2, MOST_CELLS))
        kept = 8 * len(task.durations) * min(cells, LARGEST_KEPT_TABLE)
        return super().memory(task) + ascent_memory(task, cells, MAX_ROUNDS) + kept

    def model(self, task: Task) -> Model:
        model = super().model(task)
        alpha = self._plan(task, model).alpha
        bias = length_bias(task.tokens, alpha, model.vocabulary_size or len(task.tokens.vocabulary))
        return replace(model, extras=self.terms(task), length_bias=_BIAS_REMOVED * bias)

    def prior(self, tokens: Tokens, durations: tuple[float, ...]) -> LengthPrior:
        return steep_tailed_prior(tokens, durations)

    def terms(self, task: Task) -> dict[str, Term]:
        """Return what a segment scores besides its words and its length."""
        return cue_term(task, Cues(CueFeatures(task.document, task.tokens), shipped_weights()))

    def check(self, settings: Settings, sentence_count: int) -> None:
        super().check(settings, sentence_count)
        if settings.exact and sentence_count > MAX_EXACT_SENTENCES:
            raise InputError(
                f"Exact search takes up to {MAX_EXACT_SENTENCES:,} sentences, and this text has "
                f"{sentence_count:,}. Turn exact search off."
            )


def cue_term(task: Task, cues: Cues) -> dict[str, Term]:
    """Return the learned cue term under its name, unless the settings turn it off."""
    settings, tokens = task.settings, task.tokens
    if not settings.cues:
        return {}
    trust = min(1.0, tokens.sentence_count / _SENTENCES_FOR_FULL_CUES)
    strength = trust * task.learned.methods[settings.method].cue_strength
    source = (task.document.digest, tokens.digest, settings.method, settings.embedding_model)
    mixes = tuple(strength * noise_scale(tokens, d) * head_mix(d) for d in task.durations)
    return {CUES: CueTerm(cues, cached(("cues", *source), cues.log_odds), mixes)}


def _places(task: Task, constraints: Constraints) -> tuple[Ints, Constraints]:
    """Return where to cut. Paragraph breaks that nobody asked for give way to the constraints.

    A paragraph that is over `max_words` opens by itself, and the others stay whole if they can.
    """
    asked = task.settings.at_paragraphs
    duration = task.durations[0]
    if constraints.max_words and not (task.settings.durations or task.settings.counts):
        # The limit has shortened the suggested length, which is no reason to open paragraphs.
        duration = max(duration, suggest_durations(task.document, None, task.learned)[0])
    points = cut_points(task.document, duration, asked)
    if len(points) > constraints.length:
        return points, constraints
    if not asked and constraints.max_words and constraints.words:
        is_long = constraints.words.last_ends(points[:-1], constraints.max_words) < points[1:]
        points = np.union1d(points, np.flatnonzero(np.repeat(is_long, np.diff(points))))
    at_breaks = replace(constraints, paragraphs=frozenset(points.tolist()))
    if not asked and not at_breaks.can_be_met:
        return np.arange(constraints.length + 1), constraints
    at_breaks.check()
    return np.union1d(points, [0, *constraints.required(0)]), at_breaks


def _targets(task: Task, points: Ints) -> list[int]:
    """Return the counts to hold. They give way where only a lone sentence could make one up."""
    targets = task.targets
    if task.settings.at_paragraphs or not shuns_lone_sentences(task.tokens, task.durations[0]):
        return targets
    most, start = 0, 0
    for end in points.tolist():
        if end - start > 1:
            most, start = most + 1, end
    return [min(target, most) for target in targets]


def _power_of_two(value: float) -> float:
    return 2.0 ** round(np.log2(value))


def _sweeps(layout: Layout, gamma: Floats, alpha: float) -> tuple[Floats, int]:
    return settle(layout, gamma, alpha, MAX_SWEEPS, _SETTLED_GAMMA)


def _paragraph_note(task: Task, places: int) -> tuple[str, ...]:
    if task.settings.at_paragraphs and not task.document.paragraphs:
        return ("The text has no paragraph breaks, so topics may end at any sentence.",)
    if places < task.targets[0]:
        most = counted(places, level_name(0, len(task.durations)))
        return (
            f"Cuts fall only at paragraph breaks (at_paragraphs), so there can be at most {most}. "
            "Allow cuts inside paragraphs to get more.",
        )
    return ()
