"""Equation 1 on the two sides of one boundary, with every token counted in full."""

from dataclasses import dataclass

import numpy as np

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.core.wording import counted
from segviz.learn.claims import by_sign, leaders
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.excerpts import Needs
from segviz.learn.formulas import formula, term
from segviz.learn.lesson import Lesson, Question
from segviz.learn.markup import Html, number, on_demand, tag
from segviz.learn.setting import CITY, durations_for, plain_settings
from segviz.learn.shapes import Scale, at, sentence, swatch
from segviz.text import tokenize
from segviz.text.tokens import Tokens
from segviz.topics import Settings
from segviz.topics.inference.gamma import log_dcm
from segviz.topics.scoring.spans import word_scores
from segviz.topics.search.grid import Grid

ALPHAS = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)


@dataclass(frozen=True)
class Span:
    """The log DCM of `size` tokens: `score` is `size_term` plus `word_term`."""

    size: int
    size_term: float
    word_term: float
    score: float


@dataclass(frozen=True)
class Cut:
    """A boundary before sentence `gap`. `gain` is the two sides' scores minus the uncut text's.

    It is also `relief` plus `parting`, the changes in the two terms of Equation 1.
    """

    gap: int
    before: Span
    after: Span
    gain: float
    relief: float
    parting: float


@dataclass(frozen=True)
class Cuts:
    """Every single boundary under one alpha. `settings` ask for two segments under it."""

    alpha: float
    uncut: Span
    cuts: tuple[Cut, ...]
    settings: Settings

    @property
    def best(self) -> Cut:
        return max(self.cuts, key=lambda cut: cut.gain)


@dataclass(frozen=True)
class Score:
    document: Document
    tokens: Tokens
    by_alpha: tuple[Cuts, ...]


def study(document: Document) -> Score:
    tokens = tokenize(document)
    return Score(document, tokens, tuple(_cuts(document, tokens, alpha) for alpha in ALPHAS))


def _cuts(document: Document, tokens: Tokens, alpha: float) -> Cuts:
    count = tokens.sentence_count
    table = word_scores(tokens, np.ones(len(tokens)), alpha, Grid.full(count))
    uncut = _span(tokens, table, alpha, 0, count)
    cuts = []
    for gap in range(1, count):
        before, after = _span(tokens, table, alpha, 0, gap), _span(tokens, table, alpha, gap, count)
        gain = before.score + after.score - uncut.score
        relief = before.size_term + after.size_term - uncut.size_term
        parting = before.word_term + after.word_term - uncut.word_term
        cuts.append(Cut(gap, before, after, gain, relief, parting))
    settings = plain_settings("guided", durations_for(document, 2), alpha=alpha)
    return Cuts(alpha, uncut, tuple(cuts), settings)


def _span(tokens: Tokens, table: Floats, alpha: float, start: int, end: int) -> Span:
    words = tokens.words[tokens.sentence_starts[start] : tokens.sentence_starts[end]]
    counts, nothing, vocabulary_size = np.bincount(words), np.zeros(0), len(tokens.vocabulary)
    return Span(
        size=len(words),
        size_term=log_dcm(nothing, np.array([len(words)], float), vocabulary_size, alpha),
        word_term=log_dcm(counts.astype(float), nothing, vocabulary_size, alpha),
        score=float(table[start, end - start - 1]),
    )


_FIRST_ALPHA = 0.1


def deck(study: Score) -> Deck:
    every = [cut for cuts in study.by_alpha for cut in cuts.cuts]
    scale = Scale.of(value for cut in every for value in (cut.gain, cut.relief))
    texts = [_sentences(study, cut.gap) for cut in study.by_alpha[0].cuts]
    tracks = []
    for cuts in study.by_alpha:
        bars = [_bars(cut, scale) for cut in cuts.cuts]
        frames = [
            Frame(
                _picture(cut, text, bars),
                _formula(cut),
                _caption(study, cuts, cut),
                label=f"after sentence {cut.gap}",
            )
            for cut, text in zip(cuts.cuts, texts, strict=True)
        ]
        tracks.append(Track(f"{cuts.alpha:g}", frames, cuts.settings))
    return Deck("Boundary", tracks, "α", "settings", ALPHAS.index(_FIRST_ALPHA))


def parted_words(tokens: Tokens, gap: int) -> set[int]:
    """Return the words that occur on both sides of a boundary."""
    words, edge = tokens.words.tolist(), tokens.sentence_starts[gap]
    return set(words[:edge]) & set(words[edge:])


def _sentences(study: Score, gap: int) -> list[Html]:
    """Return the sentences, with the words marked that the boundary parts."""
    tokens = study.tokens
    parted = parted_words(tokens, gap)

    def dress(token: int, written: str) -> str:
        return tag("span.parted.red", written) if tokens.words[token] in parted else written

    return [sentence(study.document, tokens, n, dress) for n in range(tokens.sentence_count)]


def _bars(cut: Cut, scale: Scale) -> Html:
    """Return the relief, what the parted words take back from it, and a dot at what is left."""
    marks = (
        scale.bar(0, cut.relief, "green.upper"),
        scale.bar(cut.relief, cut.gain, "red.lower"),
        tag("i.cut", style=at(scale.share(0))),
        tag("i.dot.blue", style=at(scale.share(cut.gain))),
    )
    value = tag("span.figure", on_demand(number(cut.gain, signed=True)))
    return tag("span.gain", tag("span.axis", *marks), value)


def _picture(chosen: Cut, sentences: list[Html], bars: list[Html]) -> Html:
    key = (swatch("green", "shorter"), swatch("red", "parted"), swatch("blue.round", "gain"))
    lines = [tag("div.key.right", *key)]
    for index, text in enumerate(sentences):
        is_chosen = index + 1 == chosen.gap
        lines.append(
            tag(
                "div.line.boundary" if is_chosen else "div.line",
                tag("span.words", tag("span.index", str(index + 1)), text),
                bars[index] if index < len(bars) else "",
                data_frame=min(index, len(bars) - 1),
                aria_current="true" if is_chosen else None,
            )
        )
    return tag("div.lines", *lines)


def _formula(cut: Cut) -> Html:
    gain, relief, parting = (number(x, signed=True) for x in (cut.gain, cut.relief, cut.parting))
    return formula(
        r"\text{A cut changes each term of }",
        term("log p_{dcm}(x)", "blue", "gain", gain),
        "=",
        term(r"log \frac{Γ(W α)}{Γ(W α + n)}", "green", "shorter segments", relief),
        "+",
        term(r"∑_i log \frac{Γ(x_i + α)}{Γ(α)}", "red", "parted repeats", parting),
    )


def _caption(study: Score, cuts: Cuts, cut: Cut) -> str:
    parted = counted(len(parted_words(study.tokens, cut.gap)), "repeated word")
    effect = by_sign(cut.gain, 1, "rises", "hardly changes", "falls")
    return f"This boundary parts {parted}, and the score {effect}. {_where_best(cuts, cut)}"


def _where_best(cuts: Cuts, cut: Cut) -> str:
    best = [cuts.cuts[place].gap for place in leaders([each.gain for each in cuts.cuts], 1)]
    if cut.gap in best:
        return "No place is better." if len(best) == 1 else "It ties for the best place."
    if len(best) == 1:
        return f"Best is after sentence {best[0]}."
    return f"{len(best)} places tie for best, the first after sentence {best[0]}."


LESSON = Lesson(
    name="Score",
    title="A cohesive segment scores higher",
    source="Eisenstein (2009), section 3.1, Equation 1",
    idea=(
        "A segment scores the log probability of its words. A cut changes that in two ways: "
        "shorter segments are easier to predict, but a word used on both sides has to be "
        "learned twice.",
        "So a good boundary keeps repeats on one side. Alpha (α) is the count that every "
        "word starts with: the smaller it is, the more a repeat stands out.",
    ),
    symbols="The text has W different words. A segment has n words, of which x_{i} "
    "are word i. Γ extends the factorial: Γ(k + 1) = k!.",
    task="Drag the boundary through the text, then change α.",
    question=Question(
        "What happens to the best boundary's gain as α grows?",
        "It fades towards zero. With a large α, every segment expects every word about "
        "equally, whatever it has seen, so no boundary is worth much.",
    ),
    general_question=Question(
        "What happens to a boundary's gain as α grows very large?",
        "It fades towards zero. With a large α, every segment expects every word about equally,"
        " whatever it has seen, so no boundary is worth much.",
    ),
    text=CITY,
    needs=Needs(2, 16),
    study=study,
    draw=deck,
)
