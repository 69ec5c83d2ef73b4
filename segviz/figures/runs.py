"""Runs of the ascent, as the viewer plays them and lays them side by side."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Literal

import numpy as np

from segviz.core.levels import Levels
from segviz.core.segmentation import Segmentation
from segviz.core.stopping import checkpoint
from segviz.core.wording import counted
from segviz.figures.browser import Message, Record
from segviz.figures.viewer import Gamma, packed_gamma
from segviz.topics.explanation.keywords import keywords
from segviz.topics.explanation.replay import MOST_SWEEPS_SHOWN, frames, restarted
from segviz.topics.explanation.runaway import alpha_ran_away
from segviz.topics.result import Result
from segviz.topics.trace import StepKind

Start = Literal["cold", "here", "random"]

FIT_BYTES = 3_000_000
"""The room for a fit's earlier gammas. Past it they are averaged over runs of tokens."""
RUN_BYTES = 8_000_000
"""The same for another run. A long text gets fewer sweeps before it gets averages."""
LONG_TEXT_TOKENS = 5_000
"""From here on, steps with the same boundaries share their keywords, which are slow to rank."""
RANDOM_STARTS = 5


class Step(Record):
    """`outline` and `gamma` index the track's lists, which steps share."""

    round: int
    kind: StepKind
    summary: str
    objective: float | None
    alpha: float
    outline: int
    gamma: int


class StepOutline(Record):
    ends: Levels
    numbers: list[list[str]]
    keywords: list[list[tuple[str, ...]]]


class Track(Record):
    steps: list[Step]
    outlines: list[StepOutline]
    gammas: list[Gamma]
    ran_away: bool


class Ascent(Message):
    """The steps of the fit itself. A method that does not iterate has none."""

    track: Track


class Run(Message):
    """The ascent run again. `verdict` sets its end against the outline and the fit."""

    start: Start
    seed: int
    label: str
    verdict: str
    track: Track


class Ending(Record):
    """Where a random start ends. Seed 0 is the fit itself."""

    seed: int
    ends: Levels
    objective: float


class Endings(Message):
    endings: list[Ending]
    is_edited: bool


def ascent_part(result: Result, room: int | None = None) -> Ascent:
    return Ascent(_track(result, room or FIT_BYTES, len(result.tokens) > LONG_TEXT_TOKENS))


def run_part(result: Result, start: Start, seed: int = 0) -> Run:
    """Run the ascent from equal widths, from the result's own boundaries, or from random ones."""
    if start == "cold":
        label, run = "Cold start", restarted(result, "equal")
    elif start == "here":
        label, run = "From here", restarted(result, result.levels)
    else:
        label, run = f"Random start {seed}", restarted(result, "random", seed)
    rounds = max(1, run.steps[-1].round)
    affordable = RUN_BYTES // max(1, run.steps[0].gamma.size) - 1
    shown = list(frames(run, min(MOST_SWEEPS_SHOWN, max(0, affordable // rounds - 1))))
    track = _track(replace(run, trace=replace(run.trace, steps=shown)), RUN_BYTES, True)
    return Run(start, seed, label, _verdict(result, run), track)


def endings_part(result: Result) -> Endings:
    """Return where each of several random starts ends, after where the fit itself did."""

    def ending(seed: int) -> Ending:
        run = restarted(result, "random", seed) if seed else result
        return Ending(seed, run.trace.levels, run.steps[-1].objective)

    endings = [ending(seed) for seed in range(RANDOM_STARTS + 1)]
    return Endings(endings, result.segmentation.is_edited)


def _track(result: Result, room: int, shares_keywords: bool) -> Track:
    """With `shares_keywords`, steps with the same boundaries show the keywords of the last."""

    def outline_key(index: int) -> Hashable:
        step = result.steps[index]
        return (*map(tuple, step.levels), None if shares_keywords else id(step.gamma))

    def outline(index: int) -> StepOutline:
        checkpoint()
        ends = result.steps[index].levels
        return StepOutline(ends, Segmentation.of(ends).numbers, keywords(result, index))

    arrays = {id(step.gamma): step.gamma for step in result.steps}
    last_with = {outline_key(index): index for index in range(len(result.steps))}
    final = result.trace.gamma
    stride = 1 + (len(arrays) - 1) * (0 if final is None else final.size) // room
    steps = [
        Step(
            step.round,
            step.kind,
            step.summary,
            float(step.objective) if np.isfinite(step.objective) else None,
            step.alpha,
            list(last_with).index(outline_key(index)),
            list(arrays).index(id(step.gamma)),
        )
        for index, step in enumerate(result.steps)
    ]
    gammas = [packed_gamma(each, 1 if each is final else stride) for each in arrays.values()]
    return Track(steps, list(map(outline, last_with.values())), gammas, alpha_ran_away(result))


def _verdict(result: Result, run: Result) -> str:
    """Set a run's end against the outline as it stands, and then against the fit behind it."""
    if run.levels == result.levels:
        return "It ends on the outline's boundaries."
    sentences = [f"It does not end on the outline's boundaries: {_difference(result, run)}."]
    if result.segmentation.is_edited:
        sentences.append("A run is free to undo your edits.")
    if run.levels == result.trace.levels:
        sentences.append("It came back to the fit's own boundaries.")
    else:
        lead = run.steps[-1].objective - result.steps[-1].objective
        side = "above" if lead > 0 else "below"
        stuck = ", at a local optimum" if run.stop_reason == "settled" and lead < 0 else ""
        sentences.append(f"Its objective is {abs(lead):,.1f} {side} the fit's{stuck}.")
    return " ".join(sentences)


def _difference(result: Result, run: Result) -> str:
    """Count the boundaries that the run lacks or has at another level, and its new ones."""
    shown, found = (each.levels[0][:-1] for each in (result, run))
    changed = sum(result.segmentation.height(gap) != run.segmentation.height(gap) for gap in shown)
    new = len(set(found) - set(shown))
    clauses = []
    if changed:
        clauses.append(f"{changed:,} of {len(shown):,} {'differs' if changed == 1 else 'differ'}")
    if new:
        clauses.append(f"it has {counted(new, 'new one')}")
    return ", and ".join(clauses)
