"""What the words around a word say of its part in a title."""

from typing import NamedTuple

import numpy as np

from segviz.arrays import Bools
from segviz.topics.titles.gaps import MARK
from segviz.topics.titles.grammar import among
from segviz.topics.titles.phrases import COMPOUND, Phrases
from segviz.topics.titles.words import Words, span_sums

# The lists serve every language at once, since the networks do.
OF = "of der des von vom de du del 的"
_ABOUT = "about über sur sobre 关于"
_TALKING = """talk talking talked speak ask asking question questions chat curious tell thoughts
    sprechen reden geht frage"""
_NAMING = """discuss discussing explain describe introduce cover called named termed titled
    thema stichwort namens sogenannte sogenannten sogenannter nennt bedeutet heißt"""
_NOTIONS = "topic subject idea concept notion question problem issue speaking"
_TURNING = """let's next topic talk discuss ask question speaking switch move moving curious
    wondering thema lass kommen nächste nächsten nächstes sprechen reden frage stichwort"""
_DEFINITE = "the der die das den dem des le la les el los las"
_INDEFINITE = "a an ein eine einen einem einer un une una"
_LEADING_WORDS = 4


class Marks(NamedTuple):
    """Each has an entry for every word. An article or a modifier before the word is passed over.

    Attributes:
        is_announced: It is the object of "talk about", "called", "the idea of" or the like.
        turns: Its sentence has a word with which people turn to a subject, such as "next".
        leads: It is among its sentence's first words.
    """

    asks: Bools
    is_announced: Bools
    turns: Bools
    leads: Bools
    before_verb: Bools
    is_name: Bools
    is_noun: Bools
    in_compound: Bools
    after_preposition: Bools
    after_verb: Bools
    is_definite: Bools
    is_indefinite: Bools
    before_pause: Bools
    before_of: Bools


def marks_of(words: Words, phrases: Phrases) -> Marks:
    count, classes = len(words.stems), words.classes
    is_compound = (phrases.kinds == COMPOUND) & phrases.is_whole
    goes_on = inside(phrases.first[is_compound] + 1, phrases.last[is_compound], count)
    head = np.maximum.accumulate(np.where(goes_on, 0, np.arange(count)))
    is_article = among(classes, "D")

    def object_of(marked: Bools) -> Bools:
        follows = words.after(marked)
        return (follows | words.after(follows & is_article))[head]

    about, talking = words.is_one_of(_ABOUT), words.after(words.is_one_of(_TALKING))
    for _ in range(4):  # As in "talk a little bit more about".
        talking |= words.after(talking)
    announces = words.is_one_of(_NAMING) | talking & (about | words.is_one_of(["um"]))
    announces |= words.is_one_of(["of"]) & words.after(words.is_one_of(_NOTIONS))
    announces |= words.is_one_of(["by"]) & words.after(words.is_one_of(["mean"]))
    turns = span_sums(words.is_one_of(_TURNING), words.firsts[:-1], words.firsts[1:] - 1) > 0
    return Marks(
        asks=words.asks[words.sentence_of],
        is_announced=object_of(announces),
        turns=turns[words.sentence_of],
        is_definite=words.after(words.is_one_of(_DEFINITE))[head],
        is_indefinite=words.after(words.is_one_of(_INDEFINITE))[head],
        after_preposition=object_of(among(classes, "I")),
        after_verb=object_of(among(classes, "VG")),
        leads=np.arange(count) - words.firsts[words.sentence_of] < _LEADING_WORDS,
        before_pause=np.roll(words.gaps, -1) >= MARK,
        before_of=words.before(words.is_one_of(OF)),
        before_verb=words.before(among(classes, "VX")),
        is_name=among(classes, "P"),
        is_noun=among(classes, "Nn"),
        in_compound=goes_on | np.roll(goes_on, -1),
    )


def inside(first: np.ndarray, last: np.ndarray, count: int) -> Bools:
    """Mark the words that any of these spans holds."""
    steps = np.bincount(first, minlength=count + 1) - np.bincount(last + 1, minlength=count + 1)
    return np.cumsum(steps)[:-1] > 0
