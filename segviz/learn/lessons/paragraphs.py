"""Lesson 7: a labeller and a semi-Markov model, trained on the text's own paragraphs.

Both are trained on the one text that they are shown on. That shows what each can express, and
says nothing of its accuracy.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.core.wording import counted
from segviz.errors import InputError
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.lesson import Lesson
from segviz.learn.markup import Html, added, equation, join, maths, number, row, table, tag
from segviz.paragraphs.decoder import Decoding, Scores, cost, decode
from segviz.paragraphs.dual import Example, TrainingStep, train_steps
from segviz.paragraphs.quotes import find_speech
from segviz.paragraphs.table import FeatureTable
from segviz.text import tokenize

C = 1.0
LENGTHS = ("1 sentence", "2 sentences", "3 sentences", "4 or more")
_MAX_UPDATES = 60


@dataclass(frozen=True, eq=False)
class Model:
    """Trained weights, named by `table.names`, and the decoding that they give."""

    table: FeatureTable
    weights: Floats
    scores: Scores
    decoding: Decoding
    errors: int


@dataclass(frozen=True, eq=False)
class Update:
    """One training step: after = (1 - size) before + size C difference.

    Attributes:
        rival: The segmentation with the highest score plus cost under the weights `before`.
        cost: Its false and missed breaks, Δ.
        lead: The truth's score minus the rival's, under the weights `before`.
        difference: The truth's features minus the rival's.
        ends: The plain decoding under the weights `after`, with `errors` wrong breaks.
    """

    before: Floats
    after: Floats
    rival: list[int]
    cost: int
    lead: float
    difference: Floats
    size: float
    ends: list[int]
    errors: int


@dataclass(frozen=True, eq=False)
class Paragraphs:
    """`features[name][j]` says whether that feature holds at the gap before sentence j."""

    document: Document
    truth: list[int]
    features: dict[str, list[float]]
    labeller: Model
    segmenter: Model
    updates: tuple[Update, ...]


def study(document: Document) -> Paragraphs:
    truth = document.paragraphs
    if not truth:
        raise InputError(
            "This lesson learns from the text's own paragraphs, and found only one. "
            "Leave a blank line between paragraphs."
        )
    features = _features(document)
    # Without paragraph features the score and the cost both split by gap: a plain linear SVM.
    labeller, _ = _train(FeatureTable.from_columns(features), truth)
    segmenter, steps = _train(FeatureTable.from_columns(features, LENGTHS), truth)
    weights = [np.zeros_like(segmenter.weights), *(step.weights for step in steps)]
    updates = (
        _update(segmenter.table, truth, before, step)
        for before, step in zip(weights, steps, strict=False)
    )
    return Paragraphs(document, truth, features, labeller, segmenter, tuple(updates))


def _features(document: Document) -> dict[str, list[float]]:
    """Return three features of each gap: few enough to add up by hand."""
    tokens = tokenize(document)
    words = [set(tokens.words[a:b].tolist()) for a, b in pairwise(tokens.sentence_starts)]
    speech = find_speech(document.sentence_texts())
    at_quote = (a.shape.endswith("”") or b.shape.startswith("“") for a, b in pairwise(speech))
    return {
        "any break": [0.0] + [1.0] * (len(words) - 1),
        "quote mark": [0.0, *map(float, at_quote)],
        "shared word": [0.0, *(float(bool(a & b)) for a, b in pairwise(words))],
    }


def _train(table: FeatureTable, truth: list[int]) -> tuple[Model, list[TrainingStep]]:
    steps = list(train_steps([Example(table, truth)], C, max_passes=_MAX_UPDATES))
    weights = steps[-1].weights
    scores = table.scores(weights)
    decoding = decode(scores)
    return Model(table, weights, scores, decoding, cost(truth, decoding.ends)), steps


def _update(table: FeatureTable, truth: list[int], before: Floats, step: TrainingStep) -> Update:
    rival = step.guesses[0]
    difference = table.joint(truth) - table.joint(rival)
    ends = decode(table.scores(step.weights)).ends
    return Update(
        before=before,
        after=step.weights,
        rival=rival,
        cost=cost(truth, rival),
        lead=float(before @ difference),
        difference=difference,
        size=step.step_sizes[0],
        ends=ends,
        errors=cost(truth, ends),
    )


Columns = Mapping[str, Sequence[str]]
"""Cells by heading. Cell j belongs to the gap before sentence j; the last is the text's end."""


def deck(study: Paragraphs) -> Deck:
    count = len(study.document.sentences)
    labelling = [_label_frame(study, gap) for gap in range(1, count)]
    wrong = sorted(set(study.truth) ^ set(study.labeller.decoding.ends))
    filling = [_table_frame(study, end) for end in range(1, count + 1)]
    training = [_update_frame(study, index) for index in range(len(study.updates))]
    tracks = [
        Track("Labelling", labelling, wrong[0] - 1 if wrong else -1),
        Track("Segmenting", filling + _way_back(study), seconds_per_frame=1.8),
        Track("Training", training, 0, 2.0),
    ]
    return Deck("Step", tracks, "Stage", plays=True)


def _picture(study: Paragraphs, columns: Columns, lit: int | None = None) -> Html:
    columns = {"truth": _breaks(study, study.truth), **columns}
    rows = [
        tag(
            f"tr.{'lit' * (gap == lit)}.{'opens' * (gap in study.truth)}",
            tag("th", str(gap)),
            tag("td.words", text),
            *(tag("td", cells[gap]) for cells in columns.values()),
        )
        for gap, text in enumerate([*study.document.sentence_texts(), "(the end)"])
    ]
    return table(("gap", "before the sentence", *map(maths, columns)), rows, "gaps")


def _breaks(study: Paragraphs, ends: Sequence[int], known_from: int = 1) -> list[str]:
    """Return a column that marks breaks, and says in words which are false or missed."""
    cells: list[str] = [""] * (study.truth[-1] + 1)
    for gap in range(max(known_from, 1), study.truth[-1]):
        if gap in ends:
            cells[gap] = tag("b", "¶") if gap in study.truth else tag("span.parted", "¶ false")
        elif gap in study.truth:
            cells[gap] = tag("span.parted", "missed")
    return cells


def _label_frame(study: Paragraphs, gap: int) -> Frame:
    model, features = study.labeller, study.features
    columns: dict[str, list[str]] = {
        name: [*("✓" if value else "" for value in values), ""] for name, values in features.items()
    }
    columns["score"] = ["", *(number(score, 2) for score in model.scores.gaps[1:]), ""]
    columns["labeller"] = _breaks(study, model.decoding.ends)
    pairs = zip(model.weights, features.values(), strict=True)
    products = " + ".join(f"({number(weight, 2)} × {values[gap]:g})" for weight, values in pairs)
    formula = join(
        equation(f"score = ⟨w, φ(gap)⟩, with φ = ({', '.join(features)}); break if score > 0"),
        equation(f"= {products} = ", tag("b", number(model.scores.gaps[gap], 2))),
    )
    breaks = gap in model.decoding.ends
    verdict = "right" if breaks == (gap in study.truth) else "wrong"
    caption = f"At gap {gap} the labeller says {'break' if breaks else 'no break'}: {verdict}."
    return Frame("", _picture(study, columns, gap), formula, f"{caption} {_errors(model)}")


def _errors(model: Model) -> str:
    return f"In all it makes {counted(model.errors, 'error')}."


def _tables(study: Paragraphs, filled: int, traced: int) -> Columns:
    decoding = study.segmenter.decoding
    blank = [""] * (study.truth[-1] - filled)
    return {
        "T_{i}: best so far": [number(best, 2) for best in decoding.best[: filled + 1]] + blank,
        "R_{i}: last break": ["", *map(str, decoding.previous[1 : filled + 1]), *blank],
        "segmenter": _breaks(study, decoding.ends, traced),
    }


def _options(model: Model, end: int) -> Html:
    starts, best = range(end), model.decoding.best
    paragraphs = [model.scores.paragraph(start, end) for start in starts]
    totals = (
        tag("b.winner" if j == model.decoding.previous[end] else "span", number(best[j] + g, 2))
        for j, g in enumerate(paragraphs)
    )
    rows = (
        row(maths("T_{j}"), *(number(best[start], 2) for start in starts)),
        row(f"+ g(j, {end})", *(number(score, 2) for score in paragraphs)),
        row(maths(f"T_{{{end}}} = max of"), *totals, kind="total"),
    )
    return table(("", *(f"j = {start}" for start in starts)), rows)


def _table_frame(study: Paragraphs, end: int) -> Frame:
    model = study.segmenter
    start = int(model.decoding.previous[end])
    parts = [model.scores.gaps[start], model.scores.spans[start, : end - start][-1]]
    caption = (
        f"Up to {end}, the best last paragraph starts at j = {start}. "
        f"Its g = break score + length score = {added(parts, 2)}."
    )
    picture = _picture(study, _tables(study, end, study.truth[-1]), end)
    return Frame("", picture, _options(model, end), caption)


def _way_back(study: Paragraphs) -> list[Frame]:
    model, frames = study.segmenter, []
    for end in reversed(model.decoding.ends):
        start = int(model.decoding.previous[end])
        caption = f"The way back: R says that the paragraph ending at {end} starts at {start}. "
        picture = _picture(study, _tables(study, study.truth[-1], start), end)
        frames.append(
            Frame("", picture, _options(model, end), caption + _errors(model) * (not start))
        )
    return frames


def _update_frame(study: Paragraphs, index: int) -> Frame:
    update = study.updates[index]
    columns = {
        "rival: max of score + Δ": _breaks(study, update.rival),
        "output after the update": _breaks(study, update.ends),
    }
    size = number(update.size, 2)
    rule = f"w ← (1 − {size}) w + {size} C δ"
    rows = (
        row("weights w", *(number(weight, 2) for weight in update.before)),
        row("δ = φ(truth) − φ(rival)", *(number(each, 0) for each in update.difference)),
        row(rule, *(tag("b", number(weight, 2)) for weight in update.after), kind="total"),
    )
    formula = table((f"C = {C:g}", *study.segmenter.table.names), rows, "terms.tight")
    caption = (
        f"The rival has Δ = {counted(update.cost, 'error')}, so the truth should lead it by "
        f"{update.cost}. Its lead was {number(update.lead, 2)}."
    )
    return Frame("", _picture(study, columns), formula, caption)


# Model-written, to show this one effect clearly.
TEXT = """\
The storm reached the harbour at dusk. The storm tore the boats loose. Nobody saw them go.

Mara climbed the lighthouse stairs. Rain hammered on the glass. The glass held.

“Is the lamp out? I cannot see the lamp.”

Her brother struck a match. The wick caught at once.
"""


LESSON = Lesson(
    name="Paragraphs",
    title="Labelling against segmenting",
    source="Shi, Altun, Smola and Vishwanathan (2007)",
    idea=(
        "A labeller judges each gap alone. A semi-Markov model scores whole paragraphs, so "
        "it can use their lengths too, and a table T finds the best sequence.",
        "Training seeks a rival that scores high and is very wrong, and moves the weights "
        "from it towards the truth. Both models here learn from this very text.",
    ),
    symbols="φ holds features and w their weights. g(j, i) scores the paragraph from j to i. "
    "Δ counts false and missed breaks. Training minimises ½‖w‖² + C × (the most by which "
    "the truth's lead falls short of Δ).",
    task="Take the three stages in order, and press Play in each.",
    question="Could any weights let the labeller get this text right?",
    answer="No. Gaps 2, 3 and 4 have the same features, and only gap 3 is a break. They "
    "differ in the lengths of the paragraphs that they would make.",
    text=TEXT,
    sentences=(3, 12),
    study=study,
    draw=deck,
    link="paragraphs",
)
