"""Max-margin training: the worst rival of the true paragraphs, and the primal and dual closing.

The picture is the Paragraphs page's, from web/paragraphs/. The lesson adds the weights to it.
"""

import json
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.core.wording import counted
from segviz.figures.paragraph_play import recording_data
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.formulas import formula, term
from segviz.learn.lesson import Lesson, Question
from segviz.learn.markup import Html, join, number, tag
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
from segviz.learn.shapes import Scale, across, lane
from segviz.paragraphs.decoder import decode
from segviz.paragraphs.dual import Example
from segviz.paragraphs.recording import Recording

C_VALUES = (1.0, 0.1)
_SLOW_UPDATES = 6


@dataclass(frozen=True, eq=False)
class Run:
    """Training under one C. `weights[n]` and the recording's frame n are after n updates."""

    c: float
    model: Model
    recording: Recording
    weights: list[Floats]


@dataclass(frozen=True, eq=False)
class Training:
    passage: Passage
    runs: tuple[Run, ...]


def study(document: Document) -> Training:
    passage = read_passage(document)
    return Training(passage, tuple(_run(passage, c) for c in C_VALUES))


def _run(passage: Passage, c: float) -> Run:
    model = train(passage, c=c)
    example = Example(model.table, passage.truth, sentences=passage.document.sentence_texts())
    recording = Recording.start([example], c)
    for step in model.steps:
        recording = recording.then(step)
    weights = [np.zeros_like(model.weights), *(step.weights for step in model.steps)]
    return Run(c, model, recording, weights)


def deck(study: Training) -> Deck:
    scale = Scale.of(np.ravel([weights for run in study.runs for weights in run.weights]))
    tracks = []
    for run in study.runs:
        # In an element of its own, the run is the same block in every frame, and is sent once.
        data = tag("div", data_run=json.dumps(recording_data(run.recording)))
        frames = [
            Frame(
                join(
                    tag("div.training", data, _weights(run, n, scale), data_step=n),
                    _found(study.passage, run, n),
                ),
                _formula(run, n),
                _caption(run, n),
                2.4 if n < _SLOW_UPDATES else 0.6,
            )
            for n in range(len(run.weights))
        ]
        tracks.append(Track(f"{run.c:g}", frames))
    return Deck("Update", tracks, "C")


def _weights(run: Run, index: int, scale: Scale) -> Html:
    names = run.model.table.names
    count = len(names)
    columns = (
        scale.column(0, weight, across(n + 0.2, n + 0.8, count), "blue", number(weight, 2))
        for n, weight in enumerate(run.weights[index])
    )
    labels = (
        tag("span.under", name, style=across(n, n + 1, count)) for n, name in enumerate(names)
    )
    return tag(
        "div.chart.wide",
        tag("div.key", "The weights"),
        lane("", scale.rule(), *columns, kind="grow.signed"),
        lane("", *labels, kind="labels"),
    )


def _found(passage: Passage, run: Run, index: int) -> Html:
    """Return the paragraphs that the weights find when no error is rewarded."""
    ends = decode(run.model.table.scores(run.weights[index])).ends
    flags = error_marks(passage, ends)
    return paragraph_lane("weights find", passage, pairwise([0, *ends]), "grey", *flags)


def _formula(run: Run, index: int) -> Html:
    frame, weights = run.recording.frames[index], run.weights[index]
    [worst] = frame.violations
    return formula(
        term(r"\text{primal}", "plain", "to lower", number(frame.primal, 2)),
        "=",
        term(r"‖w‖^2 / 2", "blue", "weights", number(float(weights @ weights) / 2, 2)),
        "+ C",
        term("ξ", "red", "shortfall", number(worst.slack, 2)),
        r"\text{  where }ξ = max_y",
        term("Δ(y^*, y)", "pink", "errors", str(worst.wanted)),
        "−",
        term("⟨w, φ(y^*) − φ(y)⟩", "purple", "the truth's lead", number(worst.lead, 2)),
    )


def _caption(run: Run, index: int) -> str:
    frame = run.recording.frames[index]
    [worst] = frame.violations
    if frame is run.recording.frames[-1]:
        gap = 1 - frame.dual / frame.primal
        return (
            f"After {counted(index, 'update')} the dual is within {gap:z.1%} of the primal. "
            f"With these weights the best path has {counted(run.model.errors, 'error')}."
        )
    if not worst.wanted:
        return "The truth leads every rival by enough, so the next update shrinks the weights."
    return (
        f"The worst rival has {counted(worst.wanted, 'error')}, so the truth must lead it by "
        f"{worst.wanted}. Update, and look again."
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
