"""What the networks see of a segment's words and phrases.

All of it comes from the segment and the text as a whole, and none from the other boundaries, so an
edit leaves the other segments' scores alone.
"""

from dataclasses import dataclass

import numpy as np

from segviz.arrays import Bools, Floats, Ints
from segviz.core.document import Document
from segviz.topics.explanation.everyday import everyday_stems
from segviz.topics.titles.gaps import MARK, SENTENCE
from segviz.topics.titles.grammar import among, where
from segviz.topics.titles.network import Singles, stored
from segviz.topics.titles.phrases import Phrases, Words, phrases_of, words_of

PASSAGE_TOKENS = 100
"""The usage tables count the passages of this many tokens that hold a stem, per thousand."""

_BLOCK = 200
_FAR = 5000
_ANNOUNCING = frozenset({"about", "called", "über", "thema", "sur", "sobre", "关于"})


@dataclass(frozen=True, eq=False)
class Material:
    """What the titles of a text are made of, wherever its boundaries are.

    Attributes:
        places: The words whose stems occur in a phrase, by stem and then by place.
        traits: A row for each of `places`, on the word there.
        stem_traits: A row for each stem, on its use in the whole text and in the language.
        phrase_traits: A row for each occurrence of a phrase.
        speakers: A number for the speaker of each sentence.
        is_everyday: Marks the words that turn up on any subject.
        borrows_capital: Marks those that have a capital only because they open a sentence.
    """

    words: Words
    phrases: Phrases
    places: Ints
    traits: Singles
    stem_traits: Singles
    phrase_traits: Singles
    sentence_of: Ints
    speakers: Ints
    is_everyday: Bools
    borrows_capital: Bools


@dataclass(frozen=True, eq=False)
class Groups:
    """The distinct stems, or phrases, of each segment.

    Attributes:
        starts: Where each begins among the sorted occurrences.
        rows: Its features.
    """

    starts: Ints
    counts: Ints
    segments: Ints
    rows: Singles


def material_of(document: Document, stop_words: tuple[str, ...] = ()) -> Material:
    words = words_of(document, stop_words)
    phrases, stems = phrases_of(document, words), words.stems
    sentence_of = np.repeat(np.arange(len(document.sentences)), np.diff(words.firsts))
    steps = np.bincount(phrases.first, minlength=len(stems) + 1)
    in_phrase = np.cumsum(steps - np.bincount(phrases.last + 1, minlength=len(steps)))[:-1] > 0
    places = np.flatnonzero(np.isin(stems, stems[in_phrase]) & (stems >= 0))
    places = places[np.argsort(stems[places], kind="stable")]
    asks = np.array([document.text[end - 1] in "?？" for _, end in document.sentences])[sentence_of]
    announces = where(words.written, lambda word: word.lower() in _ANNOUNCING)
    announced = np.roll(announces, 1) | np.roll(announces, 2) | np.roll(announces, 3)
    is_name, pauses = among(words.classes, "P"), np.roll(words.gaps, -1) >= MARK
    leads = np.arange(len(stems)) - words.firsts[sentence_of] < 4
    traits = [asks, announced, is_name, among(words.classes, "Nn"), in_phrase, pauses, leads]
    first, last = phrases.first, phrases.last
    phrase_traits = [
        *(phrases.is_whole, phrases.is_linked, asks[first], announced[first], leads[first]),
        *(pauses[last], is_name[first], is_name[last], among(words.classes[first], "A")),
        among(words.classes[first], "G"),
        among(words.classes.take(last + 1, mode="clip"), "I"),
        np.log(np.bincount(phrases.ids)[phrases.ids]),
    ]
    speakers = np.unique(document.speakers or [""] * len(document.sentences), return_inverse=True)
    everyday = everyday_stems(document.language)
    return Material(
        words,
        phrases,
        places,
        _table([trait[places] for trait in traits]),
        _stem_traits(document, words, places),
        _table(phrase_traits),
        sentence_of,
        speakers[1],
        np.array([stem in everyday for stem in words.vocabulary] + [False])[stems],
        _borrows_capital(words, document.language),
    )


def stem_groups(material: Material, edges: Ints) -> Groups:
    """Describe each stem of each segment. `edges` are the segments' first sentences, then N."""
    places, words = material.places, material.words
    stems, sentences = words.stems[places], material.sentence_of[places]
    segment_of = np.searchsorted(edges, sentences, "right") - 1
    starts, counts, segments = _grouped(stems, segment_of)
    stem, first, last = stems[starts], places[starts], places[starts + counts - 1]
    opens, closes = words.firsts[edges[segments]], words.firsts[edges[segments + 1]]
    size, total = closes - opens, np.bincount(stems)[stem]
    steps = np.where(np.diff(stems) == 0, np.diff(places), _FAR).clip(max=_FAR)
    steps = np.concatenate([[_FAR], steps, [_FAR]])
    special = counts * np.log1p(counts / (total * size / len(words.stems) + 1))
    into = places - words.firsts[edges[segment_of]]
    by_opener = material.speakers[sentences] == material.speakers[edges[segment_of]]
    early = np.exp(-into / 60)
    sums = np.add.reduceat(
        _table([early, into < 20, into < 200, early * material.traits[:, 0], by_opener]), starts
    )
    del stems, segment_of, into, by_opener, early
    # A few columns at a time: all of them in double precision are a long text's peak of memory.
    columns = [
        _table([np.log(counts), np.log(size), counts / total, np.log1p(special)]),
        _table([_against_best(each, segments) for each in (special, counts, sums[:, 0] + 1e-3)]),
        _table([np.log1p(first - opens), (first - opens) / size, (last - first) / size]),
        _table([np.log1p(sentences[starts] - edges[segments])]),
        _table([np.log(steps[starts]), np.log(steps[starts + counts])]),
        np.log1p(sums),
        _table([np.add.reduceat(material.traits, starts) / counts[:, None]]),
        material.stem_traits[stem],
    ]
    del sentences, steps, sums, stem, first, last, opens, closes, size, total, special
    return Groups(starts, counts, segments, _table(columns))


def phrase_groups(material: Material, edges: Ints, chances: Floats) -> Groups:
    """Describe each phrase of each segment, given each word's chance of being in its title."""
    phrases, words = material.phrases, material.words
    segment_of = np.searchsorted(edges, material.sentence_of[phrases.first], "right") - 1
    starts, counts, segments = _grouped(phrases.ids, segment_of)
    first, last = phrases.first[starts], phrases.last[starts]
    worth, stems = (span_sums(each, first, last) for each in (chances, words.stems >= 0))
    opens, closes = words.firsts[edges[segments]], words.firsts[edges[segments + 1]]
    columns = [
        *(worth, worth / stems, worth / (stems + 3), chances[first], chances[last], stems),
        *(_against_best(worth / (stems + 3) + 1e-6, segments), last - first),
        *(np.log(counts), np.log1p(first - opens), np.log(closes - opens)),
        np.add.reduceat(material.phrase_traits, starts) / counts[:, None],
    ]
    return Groups(starts, counts, segments, _table(columns))


def best_written(material: Material, groups: Groups) -> Ints:
    """Return an occurrence of each phrase, if possible one whose capitals are its own."""
    count = len(material.phrases.first)
    opens_sentence = material.words.gaps[material.phrases.first] == SENTENCE
    return np.minimum.reduceat(np.arange(count) + count * opens_sentence, groups.starts) % count


def span_sums(values: np.ndarray, first: Ints, last: Ints) -> Floats:
    sums = np.append(0.0, np.cumsum(values))
    return sums[last + 1] - sums[first]


def _borrows_capital(words: Words, language: str) -> Bools:
    """The text must also have the word in lower case. German nouns keep their capital."""
    spellings = set(words.written.spellings)
    also_lower = where(words.written, lambda word: word.lower() in spellings)
    is_common = among(words.classes, "A" if language == "de" else "NAG")
    return also_lower & is_common & (words.gaps == SENTENCE)


def _stem_traits(document: Document, words: Words, places: Ints) -> Singles:
    size, stems = len(words.vocabulary), words.stems[places]
    is_new = (np.diff(stems, prepend=-1) != 0) | (np.diff(places // _BLOCK, prepend=-1) != 0)
    totals, blocks = np.bincount(stems, minlength=size), np.bincount(stems[is_new], minlength=size)
    names = {part for name in set(document.speakers or ()) for part in name.split()}
    known = stored(f"usage-{document.language}")
    usage = np.zeros((size, 2))
    if known:
        rows = np.array([known["keys"].get(stem, -1) for stem in words.vocabulary], np.int64)
        usage[rows >= 0] = known["usage"][rows[rows >= 0]] / 10
    return _table(
        [
            np.log1p(totals),
            blocks / (len(words.stems) // _BLOCK + 1),
            blocks / np.maximum(totals, 1),
            np.bincount(stems, where(words.written, names.__contains__)[places], size) > 0,
            np.full(size, bool(known)),
            np.full(size, bool(names)),
            usage,
        ]
    )


def _grouped(ids: Ints, segment_of: Ints) -> tuple[Ints, Ints, Ints]:
    starts = np.flatnonzero(np.diff(ids, prepend=-1) | np.diff(segment_of, prepend=-1))
    return starts, np.diff(starts, append=len(ids)), segment_of[starts]


def _against_best(values: np.ndarray, segments: Ints) -> Floats:
    best = np.zeros(segments.max() + 1)
    np.maximum.at(best, segments, values.astype(float))
    return values / best[segments]


def _table(columns: list[np.ndarray]) -> Singles:
    blocks = [each[:, None] if each.ndim == 1 else each for each in columns]
    return np.concatenate(blocks, axis=1, dtype=np.float32)
