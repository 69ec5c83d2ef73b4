"""The noun phrases of a text, from which its titles are chosen."""

from dataclasses import dataclass

import numpy as np

from segviz.arrays import Bools, Ints
from segviz.core.document import Document
from segviz.text.tokens import WrittenWords
from segviz.text.words import tokens_of, written_words_of
from segviz.topics.titles.gaps import BOND, HONORIFICS, MARK, SENTENCE, SPACE, gaps_before
from segviz.topics.titles.grammar import ELISION, NOUN_FIRST, among, classes_of, where
from segviz.topics.titles.wording import WORDINGS, wording_for

_MOST_IN_A_COMPOUND, _MOST_WORDS, _MOST_CHARACTERS = 4, 7, 48


@dataclass(frozen=True, eq=False)
class Words:
    """Every written word of a text, with what the titles need to know of it.

    Attributes:
        starts: Where it starts in the text, past any elided article.
        gaps: The kind of gap before it.
        firsts: Each sentence's first word, and then the word count.
        stems: Its index in `vocabulary`, or -1 for a stop word.
    """

    written: WrittenWords
    starts: Ints
    gaps: Ints
    firsts: Ints
    classes: np.ndarray
    stems: Ints
    vocabulary: list[str]


@dataclass(frozen=True, eq=False)
class Phrases:
    """Every occurrence of every phrase, as words `first` to `last`, by phrase and then by place.

    Attributes:
        ids: Equal for occurrences that differ at most in their capitals.
        is_whole: Whether no further modifier belongs to it.
        is_linked: Whether it is two noun phrases, as in "history of tango".
    """

    ids: Ints
    first: Ints
    last: Ints
    is_whole: Bools
    is_linked: Bools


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
    return Words(written, starts, gaps, firsts, classes, stems, tokens.vocabulary)


def phrases_of(document: Document, words: Words) -> Phrases:
    classes = _term_classes(words, document.language)
    continues = _continues(words, classes, document.language)
    first, last = _compounds(words, classes, continues, document.language)
    is_whole = ~continues[first] & ~continues[last + 1]
    left, right = _linked(document, words, first, last, continues)
    is_linked = np.arange(len(first) + len(left)) >= len(first)
    is_whole = np.append(is_whole, is_whole[left])
    first, last = np.append(first, first[left]), np.append(last, last[right])
    size = words.written.ends[last] - words.starts[first]
    kept = among(classes[first], "NPAG") & (last - first < _MOST_WORDS) & (size <= _MOST_CHARACTERS)
    kept &= ~_stutters(words.stems, first, last)
    chosen = np.flatnonzero(kept)
    ids = _identities(words.written, first[chosen], last[chosen])
    order = np.lexsort((first[chosen], ids))
    rows = chosen[order]
    return Phrases(ids[order], first[rows], last[rows], is_whole[rows], is_linked[rows])


def _term_classes(words: Words, language: str) -> np.ndarray:
    """Return the classes, with "-" for a word that no title may hold."""
    classes, vague = words.classes.copy(), wording_for(language).vague
    is_useless = where(words.written, lambda word: word.lower() in vague) | (words.stems < 0)
    if language == "zh":  # The stop list has single characters that also end nouns.
        is_useless &= ~among(classes, "n")
    classes[is_useless | ~among(classes, "NPAGna")] = ord("-")
    is_bound = words.gaps == BOND
    goes_on = np.append(is_bound[1:], False)
    # The parts of "end-to-end" or "GPT-4" may be of any class.
    is_number = where(words.written, lambda word: word[0].isdigit())
    classes[is_bound & is_number & ~np.roll(is_number, 1)] = ord("N")
    is_modifier = goes_on | is_bound & (classes == ord("-"))
    classes[is_modifier & (classes != ord("P"))] = ord("N" if language in NOUN_FIRST else "A")
    if language == "en":
        # "Of training models" names an activity, and "is training models" does not.
        is_verb = ~among(np.roll(words.classes, 1), "I") & (words.gaps < MARK)
        classes[(classes == ord("G")) & is_verb] = ord("-")
    return classes


def _continues(words: Words, classes: np.ndarray, language: str) -> Bools:
    """Mark the words that belong to one compound with the word before, and add a last False."""
    before, after = classes[:-1], classes[1:]
    ids = words.written.ids.astype(np.int64)
    touches = (words.gaps[1:] == SPACE) & (before != ord("-")) & (after != ord("-"))
    pairs = (ids[:-1] * len(words.written.spellings) + ids[1:])[touches]
    _, which, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    recurs = np.zeros_like(touches)
    recurs[touches] = counts[which] > 1
    fits = among(before, "P") & among(after, "P")
    if language in NOUN_FIRST:
        fits |= among(after, "A") | recurs
    elif language in ("en", "de"):
        fits |= among(before, "AaG") | recurs & among(after, "NPn")
        if language == "en":
            is_plural = where(words.written, lambda word: word.endswith("s"))[:-1]
            opens = among(after, "G") | where(words.written, HONORIFICS.__contains__)[1:]
            fits = (fits | among(after, "N") & ~is_plural) & ~opens
    else:
        fits |= recurs | among(after, "Nn") & (language == "zh")
        fits &= ~among(after, "G")
    return np.concatenate([[False], touches & fits | (words.gaps[1:] == BOND), [False]])


def _compounds(
    words: Words, classes: np.ndarray, continues: Bools, language: str
) -> tuple[Ints, Ints]:
    """Return the first and last words of the runs that hold a noun, and of their shorter forms."""
    is_name = among(classes, "P")
    # Neither a term nor a name may be cut in two.
    is_firm = np.append((words.gaps == BOND) | is_name & np.roll(is_name, 1), False) & continues
    if language in NOUN_FIRST:
        opens, closes = among(classes, "NP") & ~continues[:-1], ~is_firm[1:]
    else:
        closes = among(classes, "NPn") & ~(continues[1:] & among(np.roll(classes, -1), "NPn"))
        opens, closes = (classes != ord("-")) & ~is_firm[:-1], closes & ~is_firm[1:]
    firsts, lasts = [], []
    first = np.flatnonzero(opens)
    for extra in range(_MOST_IN_A_COMPOUND if language in WORDINGS else 3):
        firsts.append(first[closes[first + extra]])
        lasts.append(firsts[-1] + extra)
        first = first[continues[first + extra + 1]]
    return np.concatenate(firsts), np.concatenate(lasts)


def _linked(
    document: Document, words: Words, first: Ints, last: Ints, continues: Bools
) -> tuple[Ints, Ints]:
    """Return the pairs of compounds that have only a link such as "of the" between them."""
    whole = np.flatnonzero(~continues[first] & ~continues[last + 1])
    if not len(whole):
        return whole, whole
    whole = whole[np.argsort(first[whole])]
    right = whole[np.searchsorted(first[whole], last, "right").clip(max=len(whole) - 1)]
    distance = first[right] - last
    left = np.flatnonzero((distance > 0) & (distance <= 3) & (words.gaps[first[right]] != SENTENCE))
    ends, starts = words.written.ends[last[left]], words.starts[first[right[left]]]
    text, links = document.text, wording_for(document.language).links
    between = zip(ends.tolist(), starts.tolist(), strict=True)
    left = left[np.array([text[a:b].strip().replace("’", "'") in links for a, b in between], bool)]
    return left, right[left]


def _stutters(stems: Ints, first: Ints, last: Ints) -> Bools:
    """Mark the phrases that have no stem, or one stem twice."""
    has_stem, repeats = np.zeros((2, len(first)), bool)
    earlier: list[np.ndarray] = []
    for extra in range(_MOST_WORDS):
        stem = np.where(first + extra <= last, stems.take(first + extra, mode="clip"), -1)
        has_stem |= stem >= 0
        for each in earlier:
            repeats |= (each == stem) & (stem >= 0)
        earlier.append(stem.astype(np.int32))
    return repeats | ~has_stem


def _identities(written: WrittenWords, first: Ints, last: Ints) -> Ints:
    """Number the phrases by a hash of their words in lower case."""
    index: dict[str, int] = {}
    lower = [index.setdefault(word.lower(), len(index) + 1) for word in written.spellings]
    codes, hashes = np.array(lower)[written.ids], np.zeros(len(first), np.int64)
    for extra in range(_MOST_WORDS):
        longer = hashes * 1_000_003 + codes.take(first + extra, mode="clip")
        hashes = np.where(first + extra <= last, longer, hashes)
    return np.unique(hashes, return_inverse=True)[1]
