"""The words that could be in a title, laid out so that a segment's uses of a stem are one run."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from segviz.arrays import Bools, Ints
from segviz.core.document import Document
from segviz.topics.titles.habits import Habits
from segviz.topics.titles.marks import Marks, inside
from segviz.topics.titles.network import Singles, table
from segviz.topics.titles.phrases import Phrases
from segviz.topics.titles.words import Words, by_stem

# In words.
_BLOCK, _RECENT, _FAR, _LONG_SENTENCE = 200, 400, 5000, 100


@dataclass(frozen=True, eq=False)
class Places:
    """The words whose stems occur in a phrase, by stem and then in text order.

    Attributes:
        words: Each one's index among all the words.
        is_new: Its sentence has not had its stem before.
        cues: A row for each of the `Marks` that count most when they come early.
        tallies: Running totals from 0: of `is_new`, of sentence lengths, then of other `Marks`.
        steps: How far it is from its stem's use before, as a logarithm; and a last entry.
        recent: How often its stem came shortly before it, as a logarithm.
        stem_traits: A column for each stem, with its count first.
    """

    words: Ints
    stems: Ints
    sentences: Ints
    is_new: Bools
    cues: Bools
    tallies: NDArray[np.int32]
    steps: Singles
    recent: Singles
    stem_traits: Singles


def places_of(
    document: Document, words: Words, phrases: Phrases, marks: Marks, habits: Habits
) -> Places:
    count = len(words.stems)
    in_phrase = np.isin(words.stems, words.stems[inside(phrases.first, phrases.last, count)])
    places = np.flatnonzero(in_phrase & (words.stems >= 0))
    places = places[by_stem(words.stems[places])]
    stems, sentences = words.stems[places], words.sentence_of[places]
    # On this line, the uses of different stems lie far apart.
    line = stems * (count + _FAR) + places
    is_new = np.diff(stems * len(document.sentences) + sentences, prepend=-1) != 0
    marked = marks.is_name, marks.is_noun, marks.in_compound, marks.is_announced, marks.leads
    lengths = np.diff(words.firsts).clip(max=_LONG_SENTENCE)[sentences]
    tallied = np.array([is_new, lengths, *(each[places] for each in marked)], np.int32)
    steps = np.diff(line, prepend=-_FAR, append=line.max(initial=0) + _FAR).clip(max=_FAR)
    return Places(
        places,
        stems,
        sentences,
        is_new,
        np.array([each[places] for each in (marks.asks, marks.is_announced, marks.turns)]),
        np.pad(tallied, [(0, 0), (1, 0)]).cumsum(axis=1, dtype=np.int32),
        np.log(steps, dtype=np.float32),
        np.log1p(np.arange(len(line)) - np.searchsorted(line, line - _RECENT), dtype=np.float32),
        _stem_traits(document, words, places, habits),
    )


def _stem_traits(document: Document, words: Words, places: Ints, habits: Habits) -> Singles:
    size, stems = len(words.vocabulary), words.stems[places]
    is_new = (np.diff(stems, prepend=-1) != 0) | (np.diff(places // _BLOCK, prepend=-1) != 0)
    totals, blocks = np.bincount(stems, minlength=size), np.bincount(stems[is_new], minlength=size)
    in_language = habits.commonness, habits.spokenness, habits.is_everyday
    return table(
        [
            totals,
            blocks / (len(words.stems) // _BLOCK + 1),
            blocks / np.maximum(totals, 1),
            np.log([len(stem) for stem in words.vocabulary]),
            np.full(size, habits.commonness.any()),
            np.full(size, len(set(document.speakers or ())) > 1),
            *(each[:size] for each in (*habits.shares[[0, 1, 3, 4]], *in_language)),
        ]
    )
