"""Which words belong to which box of a two-level fit, and the map of their tokens."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from segviz.arrays import Floats
from segviz.core.levels import Levels
from segviz.learn.markup import Html, tag
from segviz.learn.shapes import at, lane, pyramid, shares
from segviz.topics import Result, Step
from segviz.topics.explanation.keywords import spelling

_WORDS_IN_A_BOX = 2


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
class Box:
    """A segment, with its most typical words and their chances, which add up to one."""

    level: int
    start: int
    end: int
    chances: dict[str, float]


def spans(levels: Levels) -> Iterator[tuple[int, int, int]]:
    """Yield the level, start and end of every box, finest first and the whole text last."""
    for level, ends in enumerate([*levels, levels[0][-1:]]):
        for start, end in pairwise([0, *ends]):
            yield level, start, end


def repeated_words(result: Result) -> list[Word]:
    """Return the words that repeat, from local to widespread."""
    words = []
    for word in np.flatnonzero(np.bincount(result.tokens.words) > 1):
        tokens = np.flatnonzero(result.tokens.words == word)
        counts = result.steps[-1].gamma[tokens].sum(axis=0)
        words.append(Word(spelling(result, tokens), tuple(tokens.tolist()), tuple(counts.tolist())))
    return sorted(words, key=lambda word: (word.level, word.tokens))


def clearest(result: Result, words: list[Word]) -> list[Word]:
    """Return, for each box that has one, the word of which its level explains most."""
    examples = []
    for level, start, end in spans(result.levels):
        first, last = result.tokens.sentence_starts[[start, end]]
        if own := [w for w in words if w.level == level and first <= w.tokens[0] < last]:
            examples.append(max(own, key=lambda word: word.counts[word.level]))
    return examples


def boxes(result: Result, step: Step) -> list[Box]:
    """Return a step's boxes. A word is typical if the box has much of it, and most of it."""
    tokens, found = result.tokens, []
    totals = np.bincount(tokens.words)
    for level, start, end in spans(step.levels):
        inside = slice(*tokens.sentence_starts[[start, end]])
        counts = np.bincount(tokens.words[inside], step.gamma[inside, level], len(totals))
        ranked = np.argsort(-(counts**2) / totals, kind="stable")[:_WORDS_IN_A_BOX]
        top = ranked[counts[ranked] > 0]
        names = (spelling(result, np.flatnonzero(tokens.words == word)) for word in top)
        chances = (counts[top] / counts[top].sum()).tolist()
        found.append(Box(level, start, end, dict(zip(names, chances, strict=True))))
    return found


def word_pyramid(result: Result, step: Step) -> Html:
    """Return a step's boxes, each with its typical words."""
    return pyramid([(b.level, b.start, b.end, ", ".join(b.chances)) for b in boxes(result, step)])


def word_row(
    result: Result, word: Word, levels: Levels, gamma: Floats, kind: str = "", **attributes: object
) -> Html:
    """Return a word's tokens along the text, each divided among the levels by its gamma."""
    starts, count = result.tokens.sentence_starts, result.tokens.sentence_count
    # Every sentence is equally wide, as in the pyramid.
    places = np.interp(np.add(word.tokens, 0.5), starts, range(count + 1))
    cuts = (tag("i.cut", style=at(end, count)) for end in levels[0][:-1])
    marks = (
        tag("i.pie", style=f"{at(place, count)};{shares(gamma[token].tolist())}")
        for token, place in zip(word.tokens, places, strict=True)
    )
    return lane(word.text, *marks, *cuts, kind=f"word-row.{kind}", **attributes)
