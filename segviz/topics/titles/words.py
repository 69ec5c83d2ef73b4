"""Every written word of a text, with what the titles need to know of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from segviz.arrays import Bools, Floats, Ints
from segviz.core.document import Document
from segviz.text.tokens import WrittenWords
from segviz.text.words import tokens_of, written_words_of
from segviz.topics.titles.gaps import MARK, SPACE, gaps_before
from segviz.topics.titles.grammar import ELISION, among, classes_of, where

_FEMININE_OR_PLURAL = ("die", "der", "einer", "zur", "diese", "dieser", "alle", "keine", "unsere")


@dataclass(frozen=True, eq=False)
class Words:
    """The arrays have an entry for each word, except `firsts` and `asks`.

    Attributes:
        starts: Where it starts in the text, past any elided article.
        gaps: The kind of gap before it.
        firsts: Each sentence's first word, and then the word count.
        stems: Its index in `vocabulary`, or -1 for a stop word.
        lower: The number that `lower_index` gives it in lower case.
        is_unwanted: Whether it is one of the person's extra stop words.
        asks: Marks the sentences that are questions.
    """

    written: WrittenWords
    starts: Ints
    gaps: Ints
    firsts: Ints
    sentence_of: Ints
    classes: np.ndarray
    stems: Ints
    vocabulary: list[str]
    lower: Ints
    lower_index: dict[str, int]
    is_unwanted: Bools
    asks: Bools

    def is_one_of(self, listed: str | Iterable[str]) -> Bools:
        """Mark the words that are listed, in lower case. A string has spaces between them."""
        listed = listed.split() if isinstance(listed, str) else listed
        table = np.zeros(len(self.lower_index), bool)
        table[[self.lower_index[word] for word in listed if word in self.lower_index]] = True
        return table.take(self.lower)

    def after(self, marked: Bools) -> Bools:
        """Mark the words that follow a marked one, with no punctuation between."""
        return np.append(False, marked[:-1]) & (self.gaps < MARK)

    def before(self, marked: Bools) -> Bools:
        return np.append(marked[1:] & (self.gaps[1:] < MARK), False)

    @cached_property
    def stem_counts(self) -> Ints:
        """Each stem's uses, and last those of the stop words."""
        return np.roll(np.bincount(self.stems + 1, minlength=len(self.vocabulary) + 1), -1)

    @cached_property
    def opens_in_nominative(self) -> Bools:
        """Mark the German adjectives that need only their article, or to lose their "n"."""
        is_weak = among(self.classes, "a") & self.before(among(self.classes, "NP"))
        if not is_weak.any():
            return is_weak
        is_weak &= np.roll(self.gaps, -1) == SPACE
        has_e = where(self.written, lambda word: word.endswith("e"))
        has_en = where(self.written, lambda word: word.endswith("en"))
        has_e &= self.after(self.is_one_of(("der", "das")))
        return is_weak & (has_e | has_en & self.after(self.is_one_of(_FEMININE_OR_PLURAL)))


def words_of(document: Document, stop_words: tuple[str, ...]) -> Words:
    written, tokens = written_words_of(document), tokens_of(document, stop_words)
    gaps, firsts = gaps_before(document, written)
    stems = np.full(len(gaps), -1)
    stems[np.searchsorted(written.starts, tokens.starts)] = tokens.words
    classes = classes_of(written, gaps, document.language)
    starts = written.starts.astype(np.int64)
    if document.language == "fr":
        is_elided = where(written, ELISION.match)
        starts, gaps = starts + 2 * is_elided, np.where(is_elided, np.maximum(gaps, MARK), gaps)
    index: dict[str, int] = {}
    lowered = (word.lower().replace("’", "'") for word in written.spellings)
    lower = np.array([index.setdefault(word, len(index)) for word in lowered])[written.ids]
    is_unwanted = np.isin(lower, [index.get(word.lower(), -1) for word in stop_words])
    if stop_words:
        is_unwanted |= (stems < 0) & np.isin(written.starts, tokens_of(document).starts)
    sentence_of = np.repeat(np.arange(len(document.sentences)), np.diff(firsts))
    asks = np.array([document.text[end - 1] in "?？" for _, end in document.sentences])
    return Words(
        *(written, starts, gaps, firsts, sentence_of, classes, stems, tokens.vocabulary),
        *(lower, index, is_unwanted, asks),
    )


def runs(opens: Bools, continues: Bools, closes: Bools, most: int) -> tuple[Ints, Ints]:
    """Return the first and last words of all runs of up to `most` words.

    `continues` marks the words that may follow the one before, and has a last False.
    """
    firsts, lasts = [], []
    first = np.flatnonzero(opens)
    for extra in range(most):
        firsts.append(first[closes[first + extra]])
        lasts.append(firsts[-1] + extra)
        first = first[continues[first + extra + 1]]
    return np.concatenate(firsts), np.concatenate(lasts)


def by_stem(stems: Ints) -> Ints:
    """Return the order that groups words by stem, and keeps each stem's in text order."""
    # NumPy sorts 16-bit keys by radix, several times faster.
    kind = np.int16 if stems.max(initial=0) < 2**15 else np.int64
    return np.argsort(stems.astype(kind), kind="stable")


def span_sums(marked: Bools, first: Ints, last: Ints) -> Floats:
    """Count the marked words from each `first` to its `last`."""
    sums = np.zeros(len(marked) + 1, np.int32)
    np.cumsum(marked, out=sums[1:], dtype=np.int32)
    return (sums[last + 1] - sums[first]).astype(float)
