"""The joint feature map: a segmentation's score is its feature counts times their weights."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.learn.claims import leaders
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.formulas import formula, term
from segviz.learn.lesson import Lesson, Question
from segviz.learn.markup import Html, join, number, on_demand, tag
from segviz.learn.paragraphing import (
    CONSTANT,
    LENGTHS,
    NEEDS,
    SOURCE,
    TEXT,
    Model,
    Passage,
    both_models,
    feature_lanes,
)
from segviz.learn.shapes import Scale, across, box, cards, lane


@dataclass(frozen=True, eq=False)
class Candidate:
    """A segmentation. `counts[n]` is φ(x, y) of its first n + 1 paragraphs."""

    ends: list[int]
    counts: list[Floats]


@dataclass(frozen=True, eq=False)
class Features:
    passage: Passage
    model: Model
    candidates: dict[str, Candidate]

    def score(self, name: str) -> float:
        return float(self.model.weights @ self.candidates[name].counts[-1])


_TRUTH = "As written"


def study(document: Document) -> Features:
    models = both_models(document)
    passage, model = models.passage, models.segmenter
    named = {
        _TRUTH: passage.truth,
        "The labeller's": models.labeller.decoding.ends,
        "Every gap": list(range(1, passage.count + 1)),
    }
    candidates = {
        name: Candidate(ends, [model.table.joint(ends[: n + 1]) for n in range(len(ends))])
        for name, ends in named.items()
    }
    return Features(passage, model, candidates)


def deck(study: Features) -> Deck:
    weights, tracks = study.model.weights, []
    for name, each in study.candidates.items():
        sums = weights * np.array(each.counts)
        scale = Scale.of([*weights, *sums.ravel(), *sums.sum(axis=1), study.score(_TRUTH)])
        tracks.append(Track(name, [_frame(study, name, n, scale) for n in range(len(each.ends))]))
    return Deck("Paragraph", tracks, "Breaks")


def _color(name: str) -> str:
    return "grey" if name == CONSTANT else "purple" if name in LENGTHS else "green"


def _frame(study: Features, name: str, index: int, scale: Scale) -> Frame:
    passage, candidate, names = study.passage, study.candidates[name], study.model.table.names
    spans, counts = list(pairwise([0, *candidate.ends])), candidate.counts[index]
    boxes = (
        box(a, b, passage.count, "purple" if n <= index else "unknown", f"{b - a}")
        for n, (a, b) in enumerate(spans)
    )
    added = counts - (candidate.counts[index - 1] if index else 0)
    picture = join(
        cards(passage.document, dict.fromkeys(range(*spans[index]), "purple")),
        lane("length", *boxes, kind="centred"),
        feature_lanes(passage, candidate.ends[:index]),
        _blocks(study, counts, added, scale),
    )
    fired = " + ".join(f"“{names[n]}”" for n in np.flatnonzero(added))
    caption = f"Paragraph {index + 1} adds {fired}."
    if index == len(spans) - 1 and name != _TRUTH:
        best = leaders([study.score(name), study.score(_TRUTH)], 2)
        verdict = "the same as" if len(best) > 1 else ("more than", "less than")[best[0]]
        caption += f" In all, these breaks score {verdict} the written ones."
    return Frame(picture, _formula(study, counts), caption, 1.8)


def _blocks(study: Features, counts: Floats, added: Floats, scale: Scale) -> Html:
    """Return a stack for each feature, of one block per use, as tall as the feature's weight."""
    names, weights = study.model.table.names, study.model.weights
    slots = len(names) + 1
    marks, labels = [scale.rule()], []
    for n, (name, weight, count) in enumerate(zip(names, weights, counts, strict=True)):
        place, color = across(n + 0.22, n + 0.78, slots), _color(name)
        earlier = int(count - added[n])
        kinds = [f"block.{color}.faint"] * earlier + [f"block.{color}"] * int(added[n])
        stack = [
            scale.column(k * weight, (k + 1) * weight, place, kind) for k, kind in enumerate(kinds)
        ]
        marks += stack or [scale.column(0, weight, place, f"ghost.{color}")]
        worked = on_demand(f"{count:g} × {number(weight, 2)}")
        labels.append(tag("span.under", name, worked, style=across(n, n + 1, slots)))
    total, place = float(weights @ counts), across(slots - 0.78, slots - 0.22, slots)
    marks.append(scale.column(0, study.score(_TRUTH), place, "ghost.blue"))
    marks.append(scale.column(0, total, place, "blue"))
    labels.append(
        tag(
            "span.under",
            tag("b", "score"),
            on_demand(number(total, 2)),
            style=across(slots - 1, slots, slots),
        )
    )
    return join(lane("uses × weight", *marks, kind="grow.stacks"), lane("", *labels, kind="labels"))


def _formula(study: Features, counts: Floats) -> Html:
    products = study.model.weights * counts
    colors = np.array([_color(name) for name in study.model.table.names])

    def part(notation: str, color: str, label: str) -> Html:
        return term(notation, color, label, number(products[colors == color].sum(), 2))

    return formula(
        term("⟨w, φ(x, y)⟩", "blue", "score", number(products.sum(), 2)),
        "=",
        part("w_0 L", "grey", "breaks"),
        "+",
        part("∑_k ⟨w_1, φ_1(x, n_k)⟩", "green", "boundary features"),
        "+",
        part("∑_k ⟨w_2, φ_2(x, n_k, n_{k+1})⟩", "purple", "paragraph features"),
    )


LESSON = Lesson(
    name="Features",
    title="A score is a sum of features",
    source=SOURCE,
    idea=(
        "To score a way of breaking the text, count three kinds of feature: the breaks, what "
        "stands at each break, and what each paragraph is like.",
        "Every use adds one block, as tall as that feature's weight. Blocks above the line argue "
        "for these breaks, and blocks below it against them.",
    ),
    symbols="x is the text and y its L breaks. Paragraph k starts at gap n_{k}. A dashed block is "
    "a weight not yet used, or the score as written.",
    task="Press Play, then score other breaks.",
    question=Question(
        "Breaking at every gap collects both quote marks too. Why does it lose?",
        "It also pays for every break, for every shared word that it parts, and for ten "
        "paragraphs of one sentence.",
    ),
    general_question=Question(
        "Which features does one more break change?",
        "It adds “any break” and what stands at that gap, and it swaps one paragraph's length "
        "for two shorter ones. All else stays.",
    ),
    text=TEXT,
    needs=NEEDS,
    study=study,
    draw=deck,
    link="paragraphs",
)
