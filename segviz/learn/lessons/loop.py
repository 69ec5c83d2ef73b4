"""Lesson 6: Algorithm 1 from several starts and seeds, with each step's objective in parts."""

from dataclasses import dataclass
from typing import Any

from segviz.core.document import Document
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.lesson import Lesson
from segviz.learn.markup import Html, added, equation, join, number, tag
from segviz.learn.setting import CITY, durations_for, plain_settings
from segviz.learn.shapes import lane, percent, pyramid, shares, token_places
from segviz.topics import Result, fit
from segviz.topics.explanation.evidence import model_of
from segviz.topics.inference.alpha import PAPER_START
from segviz.topics.inference.gamma import Layout, bound

_STARTS = (("equal", 0), ("equal", 1), ("random", 1), ("random", 2), ("random", 3))


@dataclass(frozen=True)
class Objective:
    """The parts of `Step.objective`. `alpha_prior` is 0 unless alpha is learned."""

    bound: float
    length_prior: float
    alpha_prior: float


@dataclass(frozen=True)
class Run:
    """One ascent, with an entry in `objectives` for each of its steps."""

    result: Result
    objectives: tuple[Objective, ...]


@dataclass(frozen=True)
class Loop:
    """The paper's loop with alpha `held`, from each start; with alpha `learned`; and `guided`.

    Only the runs of `held` share one objective, so only they can be ranked.
    """

    held: tuple[Run, ...]
    learned: Run
    guided: Run


def study(document: Document) -> Loop:
    held = (
        _run(document, "hierbayes", alpha=PAPER_START, start=start, seed=seed)
        for start, seed in _STARTS
    )
    return Loop(tuple(held), _run(document, "hierbayes", alpha="learn"), _run(document, "guided"))


def _run(document: Document, method: str, **more: Any) -> Run:
    result = fit(document, plain_settings(method, durations_for(document, 4, 2), **more))
    model = model_of(result)
    objectives = (
        Objective(
            bound(Layout.of(result.tokens, step.levels), step.gamma, step.alpha),
            model.terms_total(step.levels),
            -step.alpha if result.settings.alpha == "learn" else 0.0,
        )
        for step in result.steps
    )
    return Run(result, tuple(objectives))


_LINES = {
    "input": "1  input: words w, lengths d",
    "random gamma": "2  γ ← random",
    "start": "3  ŷ ← first boundaries",
    "first alpha": "4  α ← first value",
    "do": "5  repeat",
    "gamma": "    a  γ ← Estimate-Gamma",
    "alpha": "    b  α ← Estimate-Alpha",
    "segment": "    c  y ← Segment",
    "return": "    d  if y = ŷ, return y",
    "again": "    e  else ŷ ← y",
}
_SETUP = ("random gamma", "start", "first alpha")
_ENDINGS = {
    "cycle": "These boundaries were seen in an earlier round, so the loop stops.",
    "round limit": "The boundaries still move, but the rounds have run out.",
}


def deck(study: Loop) -> Deck:
    tracks = []
    for run in study.held:
        settings = run.result.settings
        label = f"{settings.start}, seed {settings.seed}".capitalize()
        tracks.append(Track(label, _frames(run, study.held), seconds_per_frame=2.2))
    for label, run in (("α learned", study.learned), ("Guided", study.guided)):
        tracks.append(Track(label, _frames(run, (run,)), seconds_per_frame=2.2))
    return Deck("Step", tracks, "Start", plays=True)


def _frames(run: Run, rivals: tuple[Run, ...]) -> list[Frame]:
    result = run.result
    frames = []
    for index, step in enumerate(result.steps):
        # Guided's first search comes before the loop, and refines line 3.
        lines: tuple[str, ...] = (step.kind,) if step.round else ("start",) if index else _SETUP
        moments = [(lines, step.summary)]
        if index == len(result.steps) - 1:
            ending = "The search gave back the boundaries that it was given, so the loop ends."
            moments.append((("return",), _ENDINGS.get(result.stop_reason, ending)))
        elif step.kind == "segment" and step.round:
            moments.append((("again",), "The new boundaries take the place of the old ones."))
        state = join(pyramid(result, index), _gamma(run, index))
        chart, formula = _chart(run, rivals, index), _formula(run, index)
        when = f"Round {step.round}. " if step.round else ""
        for lit, caption in moments:
            picture = join(state, tag("div.loop", _algorithm(run, lit), chart))
            frames.append(Frame("", picture, formula, when + caption, result.settings))
    return frames


def _algorithm(run: Run, lit: tuple[str, ...]) -> Html:
    learns = any(step.kind == "alpha" for step in run.result.steps)
    lines = []
    for name, text in _LINES.items():
        kind = "lit" if name in lit else "skipped" if name == "alpha" and not learns else ""
        lines.append(tag(f"div.{kind}", text, aria_current="step" if name in lit else None))
    return tag("div.algorithm", *lines)


def _gamma(run: Run, index: int) -> Html:
    result = run.result
    rows = zip(token_places(result.tokens), result.steps[index].gamma.tolist(), strict=True)
    width = percent(0.7 / len(result.tokens))
    columns = (
        tag("span.stack", shares(row), style=f"left:{percent(place)};width:{width}")
        for place, row in rows
    )
    return lane("γ by token", *columns, kind="strip")


def _chart(run: Run, rivals: tuple[Run, ...], index: int) -> Html:
    """Return the objective by step, over the faint curves of the runs that share it."""
    curves = [[step.objective for step in each.result.steps] for each in rivals]
    own = [step.objective for step in run.result.steps]
    low, high = min(map(min, curves)), max(map(max, curves))
    last = max(map(len, curves)) - 1

    def place(step: int, value: float) -> tuple[float, float]:
        return step / last, (high - value) / (high - low or 1.0)

    def line(values: list[float], kind: str) -> Html:
        points = (place(step, value) for step, value in enumerate(values))
        return tag(f"polyline.{kind}", points=" ".join(f"{x:.4f},{y:.4f}" for x, y in points))

    lines = [*(line(curve, "other") for curve in curves), line(own[: index + 1], "own")]
    x, y = place(index, own[index])
    plot = tag(
        "div.plot",
        tag("svg", *lines, viewBox="0 0 1 1", preserveAspectRatio="none", aria_hidden="true"),
        tag("i.dot", style=f"left:{percent(x)};top:{percent(y)}"),
        tag("span.high", number(high, 0)),
        tag("span.low", number(low, 0)),
    )
    others = "; the other starts are faint" if len(rivals) > 1 else ""
    return tag("div.chart", tag("div.key", f"Objective by step{others}"), plot)


def _formula(run: Run, index: int) -> Html:
    step, parts = run.result.steps[index], run.objectives[index]
    terms = {"bound on log p(w | y)": parts.bound, "log p(y)": parts.length_prior}
    if parts.alpha_prior:
        terms["log p(α)"] = parts.alpha_prior
    return join(
        equation("objective = ", " + ".join(terms)),
        equation(
            f"= {added(terms.values())} = ",
            tag("b", number(step.objective)),
            f", with α = {step.alpha:.2g}",
        ),
    )


LESSON = Lesson(
    name="Loop",
    title="The whole loop",
    source="Eisenstein (2009), section 4.4, Algorithm 1",
    idea=(
        "Gamma needs boundaries, and the search needs gamma. So the loop takes turns, until "
        "the boundaries repeat.",
        "It can settle on a poor answer, because gamma adapts to the boundaries that it is "
        "given. The first five runs hold α still, so that their objectives can be compared.",
    ),
    symbols="y is a segmentation, and ŷ the last one. The bound is every box's word score, "
    "plus the prior and entropy of γ. p(y) is the length prior of lesson 3.",
    task="Press Play. Then try other starts and seeds.",
    question="Which matters more: the random gamma, or the first boundaries?",
    answer="The boundaries. Both equal-width runs end alike, from different gammas. Some "
    "random starts settle lower, with a subtopic missing.",
    text=CITY,
    sentences=(4, 36),
    study=study,
    draw=deck,
)
