"""A labeller, which judges each gap alone, against a model that scores whole paragraphs."""

from itertools import pairwise

from segviz.core.wording import counted
from segviz.learn.claims import by_sign
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.formulas import formula, term
from segviz.learn.lesson import Lesson, Question
from segviz.learn.markup import Html, join, number, tag
from segviz.learn.paragraphing import (
    NEEDS,
    SOURCE,
    TEXT,
    Model,
    Models,
    both_models,
    error_marks,
    feature_lanes,
    paragraph_lane,
)
from segviz.learn.shapes import Scale, across, cards, lane, nodes

_SCORES = "↑ for\n↓ against"


def deck(study: Models) -> Deck:
    models = (study.labeller, study.segmenter)
    scale = Scale.of([*(x for m in models for x in m.scores.gaps), *models[1].scores.spans[0]])
    labelling = [_label_frame(study, gap, scale) for gap in range(1, study.passage.count)]
    segmenting = [_segment_frame(study, end, scale) for end in study.segmenter.decoding.ends]
    tracks = [Track("Labelling", labelling), Track("Segmenting", segmenting)]
    return Deck("Step", tracks, "Model", "stages")


def _label_frame(study: Models, gap: int, scale: Scale) -> Frame:
    passage, model = study.passage, study.labeller
    is_last = gap == passage.count - 1
    gaps = range(1, gap + 1)
    picture = join(
        _text(study, gap - 0.3, gap + 0.3),
        feature_lanes(passage, gaps),
        lane(
            _SCORES,
            scale.rule(),
            *(_break(study, model, n, scale) for n in gaps),
            kind="grow.signed",
        ),
        _answer("labeller", study, model, gap + is_last),
        lane("segmenter"),
    )
    score = term("⟨w, φ(j)⟩", "green", "this gap's score", number(model.scores.gaps[gap], 2))
    breaks = gap in model.decoding.ends
    verdict = "right" if breaks == (gap in passage.truth) else "wrong"
    says = by_sign(model.scores.gaps[gap], 2, "says", "is undecided, and settles on", "says")
    caption = f"At gap {gap} the labeller {says} {'break' if breaks else 'no break'}: {verdict}."
    rule = formula(r"\text{Break at gap }j\text{ if }", score, "> 0")
    return Frame(picture, rule, caption + _errors(model) * is_last, 1.2 + 1.5 * is_last)


def _segment_frame(study: Models, end: int, scale: Scale) -> Frame:
    passage, model = study.passage, study.segmenter
    spans = [span for span in pairwise([0, *model.decoding.ends]) if span[1] <= end]
    lengths = [float(model.scores.spans[a, : b - a][-1]) for a, b in spans]
    columns = [
        scale.column(0, x, across(a + 0.3, b - 0.3, passage.count), "purple", number(x, 2))
        for (a, b), x in zip(spans, lengths, strict=True)
    ]
    starts = [start for start, _ in spans]
    columns += [_break(study, model, start, scale) for start in starts[1:]]
    picture = join(
        _text(study, *spans[-1]),
        feature_lanes(passage, starts),
        lane(_SCORES, scale.rule(), *columns, kind="grow.signed"),
        _answer("labeller", study, study.labeller, passage.count),
        _answer("segmenter", study, model, end),
    )
    rule = formula(
        r"\text{Take the paragraphs with the highest}",
        "∑ [",
        term("⟨w, φ_1(j)⟩", "green", "the break", number(model.scores.gaps[starts[-1]], 2)),
        "+",
        term("⟨w, φ_2(j, i)⟩", "purple", "the length", number(lengths[-1], 2)),
        "]",
    )
    size = counted(end - starts[-1], "sentence")
    effect = by_sign(lengths[-1], 2, "is rewarded", "counts for nothing", "is penalised")
    caption = f"The segmenter also scores whole paragraphs. A length of {size} {effect}."
    return Frame(picture, rule, caption + _errors(model) * (end == passage.count), 2.2)


def _text(study: Models, start: float, end: float) -> Html:
    """Return the sentences and their true paragraphs, with a band from `start` to `end`."""
    passage = study.passage
    return join(
        lane("", tag("i.band", style=across(start, end, passage.count)), kind="overlay"),
        cards(passage.document),
        paragraph_lane("as written", passage, pairwise([0, *passage.truth]), "grey"),
        nodes("gap", passage.count, {}),
    )


def _break(study: Models, model: Model, gap: int, scale: Scale) -> Html:
    score, place = model.scores.gaps[gap], across(gap - 0.18, gap + 0.18, study.passage.count)
    return scale.column(0, score, place, "green", number(score, 2))


def _answer(name: str, study: Models, model: Model, known: int) -> Html:
    """Return a model's paragraphs as far as the gap `known`."""
    ends = model.decoding.ends
    spans = pairwise([0, *(end for end in ends if end < known), known])
    flags = error_marks(study.passage, ends, known)
    return paragraph_lane(name, study.passage, spans, "purple", *flags)


def _errors(model: Model) -> str:
    return f" In all it makes {counted(model.errors, 'error')}."


LESSON = Lesson(
    name="Paragraphs",
    title="Labelling against segmenting",
    source=SOURCE,
    idea=(
        "Where do paragraphs break? A labeller judges each gap alone, by what it sees there: a "
        "quote mark, or a word shared by the two sentences.",
        "A semi-Markov model scores whole paragraphs, so it can use their lengths too. Both "
        "models here learn from this very text.",
    ),
    symbols="φ holds features and w their weights. A paragraph runs from gap j to gap i.",
    task="Press Play, and compare the two models' answers.",
    question=Question(
        "Could any weights let the labeller get this text right?",
        "No. Gaps 2, 3 and 4 have the same features, and only gap 3 is a break. They "
        "differ in the lengths of the paragraphs that they would make.",
    ),
    general_question=Question(
        "Two gaps have the same features, and only one is a break. Can the labeller get both "
        "right?",
        "No: the same features get the same score. The segmenter may, if the paragraphs that "
        "they would make differ in length.",
    ),
    text=TEXT,
    needs=NEEDS,
    study=both_models,
    draw=deck,
    link="paragraphs",
)
