"""How a phrase is written as a title: which of its uses, and with what before and after."""

import re
from dataclasses import dataclass

import numpy as np

from segviz.arrays import Bools, Floats, Ints
from segviz.core.document import Document
from segviz.core.wording import one_line
from segviz.topics.titles.gaps import SENTENCE
from segviz.topics.titles.grammar import among, where
from segviz.topics.titles.phrases import CLAUSE, COMPOUND, QUESTION, Phrases
from segviz.topics.titles.wording import wording_for
from segviz.topics.titles.words import Words

# A plural names a subject better: "Bees", even if the text says "bee" twice as often.
_PLURAL_WEIGHT = 2.5
# A phrase keeps its "the" if this share of its uses have it.
_DEFINITE_SHARE = 0.6
_DECLINED = re.compile("(?<!ung)(?<!ion)(?<!eit)en$|[rl]n$")
_WORD_END = re.compile("[ '’:,-]")


@dataclass(frozen=True, eq=False)
class Spellings:
    """The arrays have an entry for each occurrence of a phrase.

    Attributes:
        fillers: The words that are left out of a clause.
        ranks: Of a segment's uses of a phrase, the lowest is shown. Its remainder is its index.
        takes_article: It is shown with "the", as in "The history of tango".
        borrows_capital: It has a capital only because it opens a sentence.
        is_declined: It opens with a German adjective that needs mending.
    """

    text: str
    words: Words
    phrases: Phrases
    fillers: frozenset[str]
    ranks: Ints
    takes_article: Bools
    borrows_capital: Bools
    is_declined: Bools

    def of(self, use: int, is_alone: bool = True) -> str:
        """Return an occurrence as a title has it, alone or as one of a pair."""
        written, first, kind = self.words.written, self.phrases.first[use], self.phrases.kinds[use]
        phrase = one_line(
            self.text[self.words.starts[first] : written.ends[self.phrases.last[use]]]
        )
        if self.borrows_capital[use] and phrase[1:2].islower():
            phrase = phrase[0].lower() + phrase[1:]
        if self.is_declined[use]:
            article, adjective = (written.spellings[i] for i in written.ids[first - 1 : first + 1])
            if adjective.endswith("en"):  # "(mit der) alten Orgel" gives "alte Orgel".
                return adjective[:-1] + phrase[len(adjective) :]
            return f"{article.lower()} {phrase}"
        if kind >= CLAUSE:
            kept = " ".join(word for word in phrase.split() if word not in self.fillers)
            return f"{kept}?" if kind == QUESTION else kept
        return f"the {phrase}" if is_alone and self.takes_article[use] else phrase


def spellings_of(document: Document, words: Words, phrases: Phrases) -> Spellings:
    first, last, ids, language = phrases.first, phrases.last, phrases.ids, document.language

    def share_of_uses(marked: Bools) -> Floats:
        return (np.bincount(ids, marked) / np.bincount(ids))[ids]

    is_plural = where(words.written, lambda word: word.endswith("s"))[last]
    plurals = share_of_uses(is_plural)
    is_worse = is_plural != (_PLURAL_WEIGHT * plurals > 1 - plurals)
    if language == "de":  # "Modellen" may be a dative, and "Modelle" or "Modell" cannot.
        is_worse = where(words.written, _DECLINED.search)[last]
    has_article = words.after(words.is_one_of(["the"]))[first] & (phrases.kinds < CLAUSE)
    has_article &= (~is_plural | (phrases.kinds != COMPOUND)) & (first < last) & (language == "en")
    wants_article = share_of_uses(has_article) > _DEFINITE_SHARE
    opens_sentence = words.gaps[first] == SENTENCE
    faults = 4 * is_worse + 2 * (wants_article & ~has_article) + opens_sentence
    spellings = set(words.written.spellings)
    also_lower = where(words.written, lambda word: word.lower() in spellings)[first]
    is_common = among(words.classes[first], "A" if language == "de" else "NAG")
    borrows_capital = also_lower & is_common
    if language == "en":  # Here the tagger tells names well, except one word that opens a sentence.
        borrows_capital = ~among(words.classes[first], "P") | also_lower & (first == last)
    return Spellings(
        document.text,
        words,
        phrases,
        fillers=wording_for(language).fillers,
        ranks=faults * len(ids) + np.arange(len(ids)),
        takes_article=wants_article & has_article,
        borrows_capital=borrows_capital & opens_sentence,
        is_declined=words.opens_in_nominative[first],
    )


def capitalised(text: str) -> str:
    """A name such as "iPhone" or "read_csv" keeps its spelling."""
    word = _WORD_END.split(text, 1)[0]
    return text[0].title() + text[1:] if word.islower() and word.isalpha() else text
