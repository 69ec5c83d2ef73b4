"""The form and the surroundings of each phrase, by which a network tells how well it reads."""

import numpy as np
from numpy.typing import NDArray

from segviz.topics.titles.gaps import BOND, MARK
from segviz.topics.titles.grammar import among, where
from segviz.topics.titles.habits import Habits
from segviz.topics.titles.marks import OF, Marks
from segviz.topics.titles.phrases import CHAIN, CLAUSE, LINKED, QUESTION, Phrases
from segviz.topics.titles.words import Words, span_sums

# The lists serve every language at once, since the network does.
_AND = "and und oder et y"
_VERSUS = "versus vs between zwischen"
_PERSONS = "you your we our you're we're ich du wir ihr dein deine euch dich dir"
# They name a part of something, and so make weak first words.
_PARTS = """part parts piece pieces amount number type types form forms version level set series
    group use side top end world focus teil anzahl zahl form formen arten anfang rahmen"""
# Adjectives that seldom belong to a term.
_BLAND = """new single real current main original previous important additional simple small large
    best better final full typical basic general major multiple recent latest favorite bad old
    exact proper own neue neues neuer einzelne einfache wichtige wichtigste große großes großer
    kleine kleines eigene eigenes weitere aktuelle komplette entsprechende normale"""
_LOOSE_LINKS = "in on to from as with im am zum zur als mit bei beim durch"
_ABSTRACT = ("ion", "ing", "ity", "ment", "ness", "ism", "ics", "ogy", "nce", "ung", "eit", "tät")


def phrase_traits(
    words: Words, phrases: Phrases, marks: Marks, habits: Habits, language: str
) -> NDArray[np.uint8]:
    """Return a row for each occurrence. Shares and commonness are in tenths, to fit a byte."""
    is_everyday, commonness = habits.is_everyday[words.stems], habits.commonness[words.stems]
    is_german = language == "de"
    first, last, classes = phrases.first, phrases.last, words.classes
    uses = np.bincount(phrases.ids)
    is_free = (words.gaps != BOND) & (np.roll(words.gaps, -1) != BOND)
    at_first = [
        *(marks.asks, marks.is_announced, marks.turns, marks.leads, marks.is_name, is_everyday),
        *(marks.is_definite, marks.is_indefinite, marks.after_preposition, words.gaps >= MARK),
        *(among(classes, each) for each in ("Aa", "G", "X")),
        words.is_one_of(("how", "why", "wie", "warum")),
        words.is_one_of(_PARTS),
        10 * commonness,
    ]
    at_last = [
        *(marks.before_pause, marks.before_of, marks.before_verb, marks.is_name, marks.is_noun),
        *(words.before(among(classes, each)) for each in ("I", "NPAGn9", "TDR", "C")),
        where(words.written, lambda word: word.endswith("s")),
        where(words.written, lambda word: word.removesuffix("s").endswith(_ABSTRACT)),
        is_everyday,
        10 * commonness,
    ]
    within = [
        *(words.is_one_of(each) & is_free for each in (OF, _AND, _VERSUS, _PERSONS)),
        words.is_one_of(_BLAND) & is_free,
        *(among(classes, each) & is_free for each in ("I", "D", "B", "V")),
        *(words.gaps == BOND, is_everyday, words.stems >= 0, (words.stems >= 0) & (commonness < 1)),
    ]
    # In "give honey to bees" the link belongs to the verb. It seldom does if the phrase recurs.
    is_loose = span_sums(words.is_one_of(_LOOSE_LINKS) & is_free, first, last) > 0
    is_loose &= phrases.kinds < CLAUSE
    is_doubtful = is_loose & (uses[phrases.ids] == 1)
    rows = [
        *(is_loose, is_doubtful, is_doubtful & marks.after_verb[first]),
        is_doubtful & marks.after_preposition[first],
        *(phrases.kinds == kind for kind in (LINKED, CHAIN, CLAUSE, QUESTION)),
        *(phrases.is_whole, last == first, last - first),
        *((last == first) & is_german, is_doubtful & is_german, np.full(len(first), is_german)),
        words.written.ends[last] - words.starts[first],
        10 * np.log(uses[phrases.ids]),
        10 * (np.bincount(phrases.ids, phrases.is_whole) / uses)[phrases.ids],
        *(each[first] for each in at_first),
        *(each[last] for each in at_last),
        *(span_sums(each, first, last) for each in within),
        *(10 * each[words.stems[last]] for each in habits.shares),
    ]
    return np.array(rows, np.uint8).T.copy()
