"""The phrases of a text, from which its titles are chosen."""

from dataclasses import dataclass

import numpy as np

from segviz.arrays import Bools, Floats, Ints
from segviz.core.document import Document
from segviz.core.wording import one_line
from segviz.topics.titles.clauses import clauses_of
from segviz.topics.titles.compounds import compounds_of, continuing, term_classes
from segviz.topics.titles.gaps import MARK, SENTENCE
from segviz.topics.titles.grammar import among
from segviz.topics.titles.wording import wording_for
from segviz.topics.titles.words import Words, by_stem, span_sums

_MOST_WORDS, _MOST_IN_A_LINK, _MOST_CHARACTERS = 11, 2, 64
_ENDINGS = {"de": ("e", "n", "en", "s")}
_OBJECT_ARTICLES = frozenset({"the", "a", "an", "your"})

COMPOUND, LINKED, CHAIN, CLAUSE, QUESTION = range(5)
"""As in "old tango"; "history of tango"; "history of tango in Paris"; "how tango began"; and
"how did tango begin?"."""


@dataclass(frozen=True, eq=False)
class Phrases:
    """Every occurrence of every phrase, as words `first` to `last`, by phrase and then by place.

    Attributes:
        ids: Equal for occurrences that differ at most in their capitals, or as "bee" from "bees".
        is_whole: Whether no further modifier belongs to it, or no more of its clause.
    """

    ids: Ints
    first: Ints
    last: Ints
    kinds: Ints
    is_whole: Bools
    stem_counts: Floats
    sentences: Ints


def phrases_of(document: Document, words: Words) -> Phrases:
    classes = term_classes(words, document.language)
    continues = continuing(words, classes, document.language)
    found = _noun_phrases(document, words, classes, continues)
    first, last, is_question = clauses_of(words, classes, continues, document.language, _MOST_WORDS)
    found.append((first, last))
    first, last = (np.concatenate(each) for each in zip(*found, strict=True))
    kinds = np.repeat([COMPOUND, LINKED, CHAIN, CLAUSE], [len(each) for each, _ in found])
    kinds[kinds == CLAUSE] = np.where(is_question, QUESTION, CLAUSE)
    ends_clause = np.append(words.gaps, SENTENCE)[last + 1] >= MARK
    is_whole = np.where(kinds < CLAUSE, ~continues[first] & ~continues[last + 1], ends_clause)
    size = words.written.ends[last] - words.starts[first]
    between, conjunctions = map(words.is_one_of, (["between", "zwischen"], ["and", "und"]))
    is_cut = span_sums(between, first, last) > span_sums(conjunctions, first, last)
    kept = np.flatnonzero((last - first < _MOST_WORDS) & (size <= _MOST_CHARACTERS) & ~is_cut)
    kept = kept[~_stutters(words.stems, first[kept], last[kept])]
    ids = _identities(words, first[kept], last[kept], document.language)
    order = np.argsort(ids * len(classes) + first[kept])
    rows = kept[order]
    first, last = first[rows], last[rows]
    stem_counts = span_sums(words.stems >= 0, first, last)
    return Phrases(
        ids[order], first, last, kinds[rows], is_whole[rows], stem_counts, words.sentence_of[first]
    )


def _noun_phrases(
    document: Document, words: Words, classes: np.ndarray, continues: Bools
) -> list[tuple[Ints, Ints]]:
    """Return the first and last words of the compounds, then of those with one link, then two."""
    first, last = compounds_of(words, classes, continues, document.language)
    is_whole = ~continues[first] & ~continues[last + 1]
    end_from = np.full(len(classes), -1)
    end_from[first[is_whole]] = last[is_whole]
    gerunds = np.flatnonzero((classes == ord("G")) & ~continues[:-1] & ~continues[1:])
    if document.language != "en":
        gerunds = gerunds[:0]
    reach = _reach(document, words, end_from, np.append(last, gerunds))
    opens = among(classes[first], "NPAG") | words.opens_in_nominative[first]
    found = [(first[opens], last[opens])]
    first, last = np.append(first[opens], gerunds), np.append(last[opens], gerunds)
    for _ in (LINKED, CHAIN):
        first, last = first[reach[last] >= 0], reach[last[reach[last] >= 0]]
        found.append((first, last))
    return found


def _reach(document: Document, words: Words, end_from: Ints, lasts: Ints) -> Ints:
    """Return for each of these words the end of a compound that a link such as "of the" ties to it.

    `end_from` has the last word of each whole compound at its first. Both are -1 elsewhere.
    """
    reach, opening = np.full(len(end_from), -1), np.flatnonzero(end_from >= 0)
    lasts = np.flatnonzero(np.bincount(lasts[lasts < opening.max(initial=0)]))
    nexts = opening[np.searchsorted(opening, lasts, "right")]
    is_near = nexts - lasts <= _MOST_IN_A_LINK + 1
    is_near &= words.sentence_of[lasts] == words.sentence_of[nexts]
    lasts, nexts = lasts[is_near], nexts[is_near]
    text, links = document.text, wording_for(document.language).links
    between = zip(words.written.ends[lasts].tolist(), words.starts[nexts].tolist(), strict=True)
    is_linked = np.array([one_line(text[a:b]).replace("’", "'") in links for a, b in between], bool)
    if document.language == "en":  # As in "building a bot".
        has_article = words.is_one_of(_OBJECT_ARTICLES)[lasts + 1] & (nexts == lasts + 2)
        is_linked |= (
            has_article
            & (words.classes[lasts] == ord("G"))
            & (words.gaps[[nexts - 1, nexts]] < MARK).all(axis=0)
        )
    reach[lasts[is_linked]] = end_from[nexts[is_linked]]
    return reach


def _stutters(stems: Ints, first: Ints, last: Ints) -> Bools:
    """Mark the phrases that have no stem, or one stem twice."""
    order = by_stem(stems)
    repeats = (np.diff(stems[order]) == 0) & (stems[order[1:]] >= 0)
    next_use = np.full(len(stems), len(stems))
    next_use[order[:-1][repeats]] = order[1:][repeats]
    first_repeat = np.minimum.accumulate(next_use[::-1])[::-1]
    return (first_repeat[first] <= last) | (span_sums(stems >= 0, first, last) == 0)


def _identities(words: Words, first: Ints, last: Ints, language: str) -> Ints:
    """Number the phrases by a hash of their words, in lower case and in the singular."""
    index, endings = words.lower_index, _ENDINGS.get(language, ("s", "es"))
    singular = np.arange(len(index))
    for ending in endings:
        for word, number in index.items():
            if word.endswith(ending) and len(word) - len(ending) > 2:
                singular[number] = singular[index.get(word.removesuffix(ending), number)]
    codes, hashes = singular[words.lower] + 1, np.zeros(len(first), np.int64)
    rows = np.arange(len(first))
    for extra in range(_MOST_WORDS):
        rows = rows[first[rows] + extra <= last[rows]]
        hashes[rows] = hashes[rows] * 1_000_003 + codes[first[rows] + extra]
    return np.unique(hashes, return_inverse=True)[1]
