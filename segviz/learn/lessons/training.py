"""Max-margin training: the worst rival of the true paragraphs, and the primal and dual closing."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.core.wording import counted
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.formulas import formula, term
from segviz.learn.lesson import Lesson, Question
from segviz.learn.markup import Html, join, number, on_demand, tag
from segviz.learn.paragraphing import (
    NEEDS,
    SOURCE,
    TEXT,
    Model,
    Passage,
    error_marks,
    paragraph_lane,
    read_passage,
    train,
)
from segviz.learn.shapes import Scale, across, at, cards, lane, plot, swatch
from segviz.paragraphs.decoder import cost, decode_with_cost

C_VALUES = (1.0, 0.1)
_SLOW_UPDATES = 6


@dataclass(frozen=True, eq=False)
class State:
    """The weights between two updates.

    Attributes:
        rival: The segmentation with the highest score plus cost: the next update's target.
        cost: Its false and missed breaks, Δ.
        lead: The truth's score minus the rival's.
    """

    weights: Floats
    rival: list[int]
    cost: int
    lead: float
    dual: float

    @property
    def slack(self) -> float:
        return self.cost - self.lead

    @property
    def penalty(self) -> float:
        return float(self.weights @ self.weights) / 2


@dataclass(frozen=True, eq=False)
class Run:
    """Training under one C, from weights of zero."""

    c: float
    model: Model
    states: list[State]

    @property
    def primals(self) -> list[float]:
        return [state.penalty + self.c * state.slack for state in self.states]


@dataclass(frozen=True, eq=False)
class Training:
    passage: Passage
    runs: tuple[Run, ...]


def study(document: Document) -> Training:
    passage = read_passage(document)
    return Training(passage, tuple(_run(passage, c) for c in C_VALUES))


def _run(passage: Passage, c: float) -> Run:
    model, truth = train(passage, c=c), passage.truth

    def state(weights: Floats, dual: float) -> State:
        rival = decode_with_cost(model.table.scores(weights), truth).ends
        lead = weights @ (model.table.joint(truth) - model.table.joint(rival))
        return State(weights, rival, cost(truth, rival), float(lead), dual)

    later = (state(step.weights, step.dual) for step in model.steps)
    return Run(c, model, [state(np.zeros_like(model.weights), 0.0), *later])


def deck(study: Training) -> Deck:
    states = [state for run in study.runs for state in run.states]
    margins = Scale.of(value for state in states for value in (state.cost, state.lead))
    weights = Scale.of(np.ravel([state.weights for state in states]))
    tracks = []
    for run in study.runs:
        frames = [
            Frame(
                join(
                    _rivals(study.passage, state), _margin(state, margins), _panels(run, n, weights)
                ),
                _formula(run, n),
                _caption(run, n),
                2.4 if n < _SLOW_UPDATES else 0.6,
            )
            for n, state in enumerate(run.states)
        ]
        tracks.append(Track(f"{run.c:g}", frames))
    return Deck("Update", tracks, "C")


def _rivals(passage: Passage, state: State) -> Html:
    flags = error_marks(passage, state.rival)
    return join(
        cards(passage.document),
        paragraph_lane("the truth", passage, pairwise([0, *passage.truth]), "green"),
        paragraph_lane("worst rival", passage, pairwise([0, *state.rival]), "grey", *flags),
    )


def _margin(state: State, scale: Scale) -> Html:
    """Return the lead that the rival's errors demand, one block each, over the lead there is."""
    zero = tag("i.cut", style=at(scale.share(0)))
    demanded = (scale.bar(n, n + 1, "pink.block") for n in range(state.cost))
    lead, slack = (
        scale.bar(0, state.lead, "green"),
        scale.bar(state.lead, state.cost, "amber.hatched"),
    )
    return tag(
        "div.meters",
        lane("must lead by", *demanded, zero, kind="meter"),
        lane("leads by" if state.lead >= 0 else "trails by", lead, zero, kind="meter"),
        lane("shortfall", slack, zero, kind="meter"),
    )


def _panels(run: Run, index: int, scale: Scale) -> Html:
    names, weights = run.model.table.names, run.states[index].weights
    count = len(names)
    columns = (
        scale.column(0, weight, across(n + 0.2, n + 0.8, count), "blue", number(weight, 2))
        for n, weight in enumerate(weights)
    )
    labels = (
        tag("span.under", name, style=across(n, n + 1, count)) for n, name in enumerate(names)
    )
    bars = tag(
        "div.chart.wide",
        lane("weights", scale.rule(), *columns, kind="grow.signed"),
        lane("", *labels, kind="labels"),
    )
    duals = [state.dual for state in run.states]
    key = join(
        swatch("red", "primal"), swatch("grey", "dual"), on_demand(f" {number(duals[index], 2)}")
    )
    return tag("div.panels", bars, plot(key, {"grey": duals, "red": run.primals}, index))


def _formula(run: Run, index: int) -> Html:
    state = run.states[index]
    return formula(
        term(r"\text{primal}", "red", "to lower", number(run.primals[index], 2)),
        "=",
        term(r"‖w‖^2 / 2", "blue", "weights", number(state.penalty, 2)),
        "+ C",
        term("ξ", "amber", "shortfall", number(state.slack, 2)),
        r"\text{  where }ξ = max_y",
        term("Δ(y^*, y)", "pink", "errors", str(state.cost)),
        "−",
        term("⟨w, φ(y^*) − φ(y)⟩", "green", "the truth's lead", number(state.lead, 2)),
    )


def _caption(run: Run, index: int) -> str:
    state = run.states[index]
    if index == len(run.states) - 1:
        gap = 1 - state.dual / run.primals[index]
        return (
            f"After {counted(index, 'update')} the dual is within {gap:z.1%} of the primal. "
            f"These weights find the paragraphs with {counted(run.model.errors, 'error')}."
        )
    if not state.cost:
        return "The truth leads every rival by enough, so the next update shrinks the weights."
    return (
        f"The worst rival has {counted(state.cost, 'error')}, so the truth must lead it by "
        f"{state.cost}. Update, and look again."
    )


LESSON = Lesson(
    name="Training",
    title="Learning with a margin",
    source=SOURCE,
    idea=(
        "The true paragraphs should outscore every rival, by one point for each break that the "
        "rival gets wrong.",
        "Each update finds the worst rival, by decoding with errors rewarded, and moves the "
        "weights from it towards the truth. The dual is a floor under the primal: when they "
        "meet, training is done.",
    ),
    symbols="y^{*} is the truth, and Δ counts false and missed breaks. C is the price of a "
    "shortfall.",
    task="Press Play. Then try a smaller C.",
    question=Question(
        "What does a smaller C do?",
        "A shortfall becomes cheap, so the weights stay small. Here they stay too small to "
        "get every break right.",
    ),
    general_question=Question(
        "What does a smaller C do?",
        "A shortfall becomes cheap, so the weights stay small. They may then be too small to "
        "get every break right.",
    ),
    text=TEXT,
    needs=NEEDS,
    study=study,
    draw=deck,
    link="paragraphs",
)
