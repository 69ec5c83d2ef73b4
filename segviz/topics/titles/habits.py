"""How a text, and its language, use each stem."""

from dataclasses import dataclass

import numpy as np

from segviz.arrays import Bools, Floats
from segviz.core.document import Document
from segviz.topics.explanation.everyday import everyday_stems
from segviz.topics.titles.gaps import MARK
from segviz.topics.titles.grammar import among, where
from segviz.topics.titles.marks import Marks
from segviz.topics.titles.network import Singles, stored, table
from segviz.topics.titles.words import Words

_GREETINGS = "thanks hi hello welcome danke hallo lieber"
# A name that is called out has at least this share of its uses in questions and greetings.
_ADDRESSED = 0.3


@dataclass(frozen=True, eq=False)
class Habits:
    """An entry for each stem, and a last one for the stop words, whose stem is -1.

    Attributes:
        shares: Of its uses: as a name, as a noun, before "of", after "the", and in a compound.
        commonness: In the language, as a logarithm; 0 if the language's table lacks it.
        spokenness: How much more common it is in speech.
        is_everyday: It turns up on any subject.
    """

    shares: Singles
    commonness: Singles
    spokenness: Singles
    is_everyday: Bools

    @property
    def is_name(self) -> Bools:
        return self.shares[0] >= 0.5


def habits_of(words: Words, marks: Marks, language: str) -> Habits:
    shared = marks.is_name, marks.is_noun, marks.before_of, marks.is_definite, marks.in_compound
    usage, everyday = np.zeros((2, len(words.vocabulary) + 1), np.float32), everyday_stems(language)
    if known := stored(f"usage-{language}"):
        rows = np.array([known["keys"].get(stem, -1) for stem in words.vocabulary] + [-1])
        usage[:, rows >= 0] = known["usage"][rows[rows >= 0]].T / 10
    is_everyday = np.array([stem in everyday for stem in words.vocabulary] + [False])
    return Habits(table([shares(words, each) for each in shared]), usage[0], usage[1], is_everyday)


def shares(words: Words, marked: Bools) -> Floats:
    """Return the share of each stem's uses that are marked, and last that of the stop words."""
    size = len(words.vocabulary) + 1
    return np.bincount(words.stems[marked] % size, minlength=size) / words.stem_counts.clip(min=1)


def speakers_names(document: Document, words: Words) -> Bools:
    """Mark their words. Labels may be missing, so a name that is mostly called out counts too."""
    labelled = {part.lower() for name in set(document.speakers or ()) for part in name.split()}
    is_greeted = np.roll(words.is_one_of(_GREETINGS), 1)
    is_called = ((words.gaps >= MARK) | is_greeted) & (np.roll(words.gaps, -1) >= MARK)
    is_addressed = shares(words, words.asks[words.sentence_of] | is_greeted) > _ADDRESSED
    is_person = is_addressed & (shares(words, is_called & among(words.classes, "P")) > 0.5)
    is_capital = where(words.written, lambda word: word[0].isupper())
    return is_capital & (words.is_one_of(labelled) | is_person[words.stems])
