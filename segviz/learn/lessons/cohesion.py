"""Lesson 1: words repeat at different scales, and the pyramid has a level for each."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from segviz.core.document import Document
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.lesson import Lesson
from segviz.learn.markup import Html, equation, join, maths, number, tag
from segviz.learn.setting import CITY, nested_fit
from segviz.learn.shapes import LEVEL_NAMES, lane, percent, pyramid, sentence, token_places
from segviz.topics import Result
from segviz.topics.explanation.outline import spelling


@dataclass(frozen=True)
class Word:
    """A word that occurs more than once.

    Attributes:
        text: Its usual spelling.
        tokens: Its occurrences, as indices into `Result.tokens`.
        counts: The sum of gamma over them at each level, the whole text last.
    """

    text: str
    tokens: tuple[int, ...]
    counts: tuple[float, ...]

    @property
    def level(self) -> int:
        """The level that explains most of it."""
        return int(np.argmax(self.counts))


@dataclass(frozen=True)
class Cohesion:
    """A fit, its repeated words from local to widespread, and the clearest few of each level."""

    result: Result
    words: tuple[Word, ...]
    examples: tuple[Word, ...]


def study(document: Document) -> Cohesion:
    result = nested_fit(document)
    words = []
    for word in np.flatnonzero(np.bincount(result.tokens.words) > 1):
        tokens = np.flatnonzero(result.tokens.words == word)
        counts = result.steps[-1].gamma[tokens].sum(axis=0)
        words.append(Word(spelling(result, tokens), tuple(tokens.tolist()), tuple(counts.tolist())))
    words.sort(key=lambda word: (word.level, word.tokens))
    examples = []
    for level, ends in enumerate([*result.levels, [len(document.sentences)]]):
        edges = result.tokens.sentence_starts[[0, *ends]]
        for start, end in pairwise(edges):
            own = [w for w in words if w.level == level and start <= w.tokens[0] < end]
            if own:
                examples.append(max(own, key=lambda word: word.counts[word.level]))
    return Cohesion(result, tuple(words), tuple(examples))


def deck(study: Cohesion) -> Deck:
    boxes = pyramid(study.result)
    frames = [
        Frame(
            word.text,
            join(boxes, _occurrences(study, word), _text(study, word)),
            _formula(word),
            f"“{word.text}” occurs {len(word.tokens)} times, and the {LEVEL_NAMES[word.level]} "
            f"level explains {word.counts[word.level] / len(word.tokens):.0%} of that.",
            study.result.settings,
        )
        for word in study.words
    ]
    first = max(study.words, key=lambda word: (word not in study.examples, word.counts[0]))
    return Deck("Word", [Track("", frames, study.words.index(first))])


def _occurrences(study: Cohesion, chosen: Word) -> Html:
    """Return a row of dots for each example, and a last one for the chosen word."""
    result = study.result
    places, count = token_places(result.tokens), len(result.document.sentences)
    cuts = [tag("i.cut", style=f"left:{percent(end / count)}") for end in result.levels[0][:-1]]

    def dots(word: Word, kind: str) -> Html:
        marks = (
            tag(f"i.dot.level-{word.level}", style=f"left:{percent(places[token])}")
            for token in word.tokens
        )
        return lane(word.text, *cuts, *marks, kind=kind, data_frame=study.words.index(word))

    return join(*(dots(word, "thin") for word in study.examples), dots(chosen, "lit"))


def _text(study: Cohesion, chosen: Word) -> Html:
    result = study.result
    frames = {token: n for n, word in enumerate(study.words) for token in word.tokens}

    def dress(token: int, written: str) -> str:
        if token not in frames:
            return written
        kind = f"chosen.level-{chosen.level}" if token in chosen.tokens else ""
        return tag(f"span.word.{kind}", written, data_frame=frames[token])

    count = len(result.document.sentences)
    lines = (sentence(result.document, result.tokens, index, dress) for index in range(count))
    return tag("div.text", *(tag("div.inline", line) for line in lines))


def _formula(word: Word) -> Html:
    parts = []
    for level, count in enumerate(word.counts):
        term = tag(f"span.term.level-{level}", tag("b", number(count)), " ", LEVEL_NAMES[level])
        parts += [" + " if level else " = ", term]
    return join(
        equation(maths("count of word i at level ℓ = Σ_{t} γ_{tℓ} δ(w_{t} = i)")),
        equation(f"{len(word.tokens)} × “{word.text}”", *parts),
    )


LESSON = Lesson(
    name="Cohesion",
    title="Words repeat at several scales",
    source="Eisenstein (2009), sections 1 and 3",
    idea=(
        "Some words stay within one subtopic, some spread over a topic, and some run "
        "through the whole text.",
        "So the model is a pyramid. Each box has its own word distribution, and each word "
        "is drawn from one of the boxes above it. We cannot see which, so gamma (γ) holds "
        "the chance of each level.",
    ),
    symbols="w_{t} is the word at place t, and ℓ is a level. δ is 1 where the word matches, "
    "otherwise 0. Stop words such as “the” are left out.",
    task="Slide from local words to widespread ones, or click a word in the text.",
    question="“Bus” and “city” both occur six times. Which one helps to place a boundary?",
    answer="“Bus”: it stops where its subtopic stops. “City” is everywhere, so the top box "
    "takes most of it, and little is left to tie the smaller boxes together.",
    text=CITY,
    sentences=(4, 16),
    study=study,
    draw=deck,
)
