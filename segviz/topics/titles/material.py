"""All that the titles know of a text wherever its boundaries are. It is worked out once."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from segviz.arrays import Bools, Floats, Ints
from segviz.core.document import Document
from segviz.core.stopping import checkpoint
from segviz.topics.titles.compounds import MOST_IN_A_COMPOUND
from segviz.topics.titles.habits import habits_of, speakers_names
from segviz.topics.titles.marks import marks_of
from segviz.topics.titles.phrase_traits import phrase_traits
from segviz.topics.titles.phrases import Phrases, phrases_of
from segviz.topics.titles.places import Places, places_of
from segviz.topics.titles.spelling import Spellings, spellings_of
from segviz.topics.titles.wording import wording_for
from segviz.topics.titles.words import Words, span_sums, words_of

# A noun this common in the language says too little alone.
_COMMON = 2.6
_CLAIM_OF_A_VAGUE_WORD, _CLAIM_OF_A_WORD = 0.4, 0.7


@dataclass(frozen=True, eq=False)
class Material:
    """From `traits` on, the arrays have an entry for each occurrence of a phrase.

    Attributes:
        speakers: A number for the speaker of each sentence.
        phrases_before: How many phrases come before each sentence, and then how many there are.
        is_everyday: Marks the words that turn up on any subject.
        is_vague: It is one common noun.
        claims: How much of its promise counts towards the shortlist. A lone word must not crowd
            out every phrase, and one with a speaker's name has no claim.
        stem_bits: A bit for each of its stems. Two compounds with no bit in common share no stem.
    """

    language: str
    words: Words
    phrases: Phrases
    spellings: Spellings
    places: Places
    speakers: Ints
    phrases_before: Ints
    is_everyday: Bools
    traits: NDArray[np.uint8]
    is_vague: Bools
    is_name: Bools
    claims: Floats
    stem_bits: Ints

    def stems_of(self, use: int) -> set[int]:
        held = self.words.stems[self.phrases.first[use] : self.phrases.last[use] + 1]
        return set(held.tolist()) - {-1}


def material_of(document: Document, stop_words: tuple[str, ...] = ()) -> Material:
    words, language = words_of(document, stop_words), document.language
    checkpoint()
    phrases = phrases_of(document, words)
    checkpoint()
    marks, first, last = marks_of(words, phrases), phrases.first, phrases.last
    habits = habits_of(words, marks, language)
    is_common = (habits.is_everyday | (habits.commonness >= _COMMON)) & ~habits.is_name
    is_common = is_common[words.stems] | words.is_one_of(wording_for(language).plain)
    is_vague = (first == last) & is_common[first]
    names_speaker = span_sums(speakers_names(document, words), first, last) > 0
    claims = 0, _CLAIM_OF_A_VAGUE_WORD, _CLAIM_OF_A_WORD
    checkpoint()
    return Material(
        language,
        words,
        phrases,
        spellings_of(document, words, phrases),
        places_of(document, words, phrases, marks, habits),
        np.unique(document.speakers or [""] * len(document.sentences), return_inverse=True)[1],
        np.cumsum(np.bincount(phrases.sentences + 1, minlength=len(words.firsts))),
        habits.is_everyday[words.stems],
        phrase_traits(words, phrases, marks, habits, language),
        is_vague,
        span_sums(~habits.is_name[words.stems], first, last) == 0,
        np.select([names_speaker, is_vague, first == last], claims, 1),
        _stem_bits(words, phrases),
    )


def _stem_bits(words: Words, phrases: Phrases) -> Ints:
    bits = np.where(words.stems < 0, 0, 1 << words.stems % 63)
    held = (np.minimum(phrases.first + extra, phrases.last) for extra in range(MOST_IN_A_COMPOUND))
    return reduce(np.bitwise_or, (bits[each] for each in held))
