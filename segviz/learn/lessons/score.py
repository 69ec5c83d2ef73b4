"""Lesson 2: Equation 1 on the two sides of one boundary, with every token counted in full."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.lesson import Lesson
from segviz.learn.markup import Html, added, join, maths, number, row, table, tag
from segviz.learn.setting import CITY, durations_for, plain_settings
from segviz.learn.shapes import sentence, signed_bar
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
    """A boundary before sentence `gap`. `gain` is the two sides' scores minus the uncut text's."""

    gap: int
    before: Span
    after: Span
    gain: float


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
        cuts.append(Cut(gap, before, after, before.score + after.score - uncut.score))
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
    gains = [cut.gain for cuts in study.by_alpha for cut in cuts.cuts]
    scale = (min(0.0, *gains), max(0.0, *gains))
    texts = [_sentences(study, cut.gap) for cut in study.by_alpha[0].cuts]
    tracks = []
    for cuts in study.by_alpha:
        frames = [
            Frame(
                f"after sentence {cut.gap}",
                _picture(cuts, cut, text, scale),
                _formula(cuts, cut, len(study.tokens.vocabulary)),
                _caption(cuts, cut),
                cuts.settings,
            )
            for cut, text in zip(cuts.cuts, texts, strict=True)
        ]
        tracks.append(Track(f"{cuts.alpha:g}", frames, start=min(2, len(frames) - 1)))
    start = [cuts.alpha for cuts in study.by_alpha].index(_FIRST_ALPHA)
    return Deck("Boundary", tracks, "Smoothing (α)", start)


def _sentences(study: Score, gap: int) -> list[Html]:
    """Return the sentences, with each repeated word marked by whether the boundary parts it."""
    tokens = study.tokens
    words, edge = tokens.words.tolist(), tokens.sentence_starts[gap]
    counts, parted = Counter(words), set(words[:edge]) & set(words[edge:])

    def dress(token: int, written: str) -> str:
        if counts[words[token]] == 1:
            return written
        return tag("span.parted" if words[token] in parted else "span.kept", written)

    return [sentence(study.document, tokens, n, dress) for n in range(tokens.sentence_count)]


def _picture(cuts: Cuts, chosen: Cut, sentences: list[Html], scale: tuple[float, float]) -> Html:
    key = (
        "Repeats: ",
        tag("span.kept", "kept together"),
        " ",
        tag("span.parted", "parted by the boundary"),
    )
    lines = [tag("div.line.key", tag("span.words", *key), tag("span.gain", "Gain of a boundary"))]
    for index, text in enumerate(sentences):
        gain: tuple[str, ...] = ()
        if index < len(cuts.cuts):
            value = cuts.cuts[index].gain
            gain = (signed_bar(value, *scale), tag("span", number(value, signed=True)))
        lines.append(
            tag(
                "div.line.boundary" if index + 1 == chosen.gap else "div.line",
                tag("span.words", tag("span.index", str(index + 1)), text),
                tag("span.gain", *gain),
                data_frame=min(index, len(cuts.cuts) - 1),
            )
        )
    return tag("div.lines", *lines)


def _formula(cuts: Cuts, cut: Cut, vocabulary_size: int) -> Html:
    def terms(name: str, span: Span) -> Html:
        parts = (span.size_term, span.word_term, span.score)
        return row(f"{name}, n = {span.size}", *map(number, parts))

    headings = (
        f"W = {vocabulary_size} words, α = {cuts.alpha:g}",
        "log Γ(Wα) − log Γ(Wα + n)",
        maths("+ Σ_{i} [log Γ(x_{i} + α) − log Γ(α)]"),
        "= score",
    )
    rows = (terms("before", cut.before), terms("after", cut.after), terms("uncut", cuts.uncut))
    return join(table(headings, rows))


def _caption(cuts: Cuts, cut: Cut) -> str:
    total = added([cut.before.score, cut.after.score, -cuts.uncut.score])
    best = "No place is better." if cut is cuts.best else f"Best is {number(cuts.best.gain)}."
    return f"Gain = before + after − uncut = {total} = {number(cut.gain)}. {best}"


LESSON = Lesson(
    name="Score",
    title="A cohesive segment scores higher",
    source="Eisenstein (2009), section 3.1, Equation 1",
    idea=(
        "A segment scores the log probability of its words, averaged over all word "
        "distributions. A word that the segment has already used is cheap; a new one is dear.",
        "So a good boundary keeps repeats on one side. Alpha (α) is the count that every "
        "word starts with: the smaller it is, the more a repeat stands out.",
    ),
    symbols="The text has W different words. A segment has n words, of which x_{i} "
    "are word i. Γ extends the factorial: Γ(k + 1) = k!.",
    task="Drag the boundary through the text, then change α.",
    question="What happens to the best boundary's gain as α grows?",
    answer="It fades towards zero. With a large α, every segment expects every word about "
    "equally, whatever it has seen, so no boundary is worth much.",
    text=CITY,
    sentences=(2, 16),
    study=study,
    draw=deck,
)
