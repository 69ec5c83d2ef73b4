"""Cue features that need no word list: lengths, and how words and meaning carry across a gap.

Most are z-scores within the text, so they mean the same in any language and genre. A feature's
name is "what is measured: where".
"""

from collections.abc import Iterator

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.document import Document
from segviz.text.tokens import Tokens
from segviz.topics.scoring.cues.wording import Words

Features = Iterator[tuple[str, Floats]]

_NEVER = 10**9
_LARGEST_Z = 3.0
_OFFSETS = {"two before": -2, "before": -1, "this": 0, "next": 1}
_PERSONAL = {"i", "you", "we", "so", "okay", "yeah", "uh", "um"}
_FILLERS = {"yeah", "uh", "um", "mm"}


def styles(document: Document, words: Words) -> dict[str, float]:
    """Say how far, from 0 to 1, a text is of each style. Each style has its own weights."""
    if document.language == "en":
        speech = min(1.0, words.share_of(_PERSONAL) / 0.04)
        conversation = min(1.0, words.share_of(_FILLERS) / 0.03)
    else:
        speech, conversation = float(bool(document.times or document.speakers)), 0.0
    return {"any": 1.0, "prose": 1 - speech, "speech": speech, "conversation": conversation}


def dense_features(document: Document, tokens: Tokens, words: Words) -> Features:
    """Yield each feature's value at the gap before every sentence."""
    count = tokens.sentence_count
    sentences, back, ahead, spread = _occurrences(tokens)
    rarity = np.log1p(count / spread) / np.log1p(count)
    distinct = np.bincount(sentences, minlength=count)
    kinds = {
        "words shared with the last sentence": back == 1,
        "words just used": back <= 3,
        "words used lately": back <= 10,
        "new words that soon recur": (back > 20) & (ahead <= 5),
        "first uses of recurring words": (back == _NEVER) & (ahead <= 20),
        "words back after a long absence": (back > 20) & (back < _NEVER),
        "words that then drop out": (ahead > 20) & (back <= 5),
        "last uses of recurring words": (ahead == _NEVER) & (back <= 20),
        "words about to recur": ahead <= 3,
        "words used only once": spread == 1,
    }
    for name, chosen in kinds.items():
        amount = np.bincount(sentences, chosen * rarity, count) / (np.sqrt(distinct) + 1)
        yield from _around(name, _z(np.sqrt(amount)))
    common = np.bincount(sentences, spread > max(4, count / 12), count) / (distinct + 2)
    yield from _around("the text's commonest words", _z(common))
    yield from _around("content words per sentence", _z(np.log1p(distinct)))
    for name, values in _shapes(document, words):
        yield from _around(name, values)

    for reach in (1, 2, 4, 8, 16, 32):
        near = ahead <= reach
        opened = np.bincount(sentences[near] + 1, rarity[near], count + 1)
        closed = np.bincount(sentences[near] + ahead[near] + 1, rarity[near], count + 1)
        # Rounding clears the running sum's residue, which z-scoring could blow up.
        links = np.sqrt(np.abs(np.cumsum(opened - closed)[:count].round(9)))
        yield from _dips("words repeated across the gap", links, reach)
    for reach in (2, 8):
        yield f"closeness to the text's start: {reach}", np.exp(-np.arange(count) / reach)
        yield f"closeness to the text's end: {reach}", np.exp(-np.arange(count, 0, -1) / reach)


def meaning_features(directions: np.ndarray) -> Features:
    """Yield features from weighted, centred sentence vectors (`meaning.directions`)."""
    count = len(directions)
    sums = np.concatenate([np.zeros_like(directions[:1]), np.cumsum(directions, axis=0)])
    gaps = np.arange(count)
    for reach in (1, 2, 4, 8, 16):
        before = sums[:-1] - sums[np.maximum(gaps - reach, 0)]
        after = sums[np.minimum(gaps + reach, count)] - sums[:-1]
        yield from _dips("meaning shared across the gap", _cosines(before, after), reach)
        if reach in (1, 4, 16):
            looks_back = _z(_cosines(directions, before))
            looks_ahead = _z(np.append(_cosines(directions[:-1], after[1:]), 0.0))
            for place, offset in _OFFSETS.items():
                yield f"likeness to what came before: {reach}, {place}", _shift(looks_back, offset)
                yield f"likeness to what follows: {reach}, {place}", _shift(looks_ahead, offset)


def _occurrences(tokens: Tokens) -> tuple[Ints, Ints, Ints, Ints]:
    """For each (word, sentence) pair, return the sentence, the distances to the word's previous
    and next sentences, and the number of sentences that have the word."""
    count = tokens.sentence_count
    keys = np.sort(tokens.words * count + np.repeat(range(count), np.diff(tokens.sentence_starts)))
    words, sentences = np.divmod(keys[np.diff(keys, prepend=-1) != 0], count)
    back = np.where(np.diff(words, prepend=-1) == 0, np.diff(sentences, prepend=0), _NEVER)
    return sentences, back, np.roll(back, -1), np.bincount(words)[words]


def _shapes(document: Document, words: Words) -> Features:
    count, text = len(document.sentences), document.text
    lengths = np.diff(words.edges)
    sentences, places = words.places()
    names = np.bincount(sentences, words.is_capitalised & (places > 0) & (places < 6), count)
    numbers = np.bincount(sentences, words.is_number & (places < 6), count) > 0
    yield "sentence length", _z(np.log1p(lengths))
    yield "very short sentences", (lengths <= 3).astype(np.float64)
    yield "names near the start", _z(names)
    yield "a number near the start", _z(numbers)
    yield "questions", np.array([float(text[end - 1] in "?？؟") for _, end in document.sentences])
    lower = np.array([float(text[start].islower()) for start, _ in document.sentences])
    yield "a start in lower case", _z(lower)


def _around(name: str, values: Floats) -> Features:
    """Look at one per-sentence signal in the nearest sentences, and on average further out."""
    for place, offset in _OFFSETS.items():
        yield f"{name}: {place}", _shift(values, offset)
    count = len(values)
    sums = np.cumsum(np.concatenate([np.zeros(16), values, np.zeros(15)]))
    for reach in (5, 15):
        here = sums[15 : 15 + count]
        yield f"{name}: {reach} after", (sums[15 + reach :][:count] - here) / reach
        yield f"{name}: {reach} before", (here - sums[15 - reach :][:count]) / reach


def _dips(name: str, values: Floats, reach: int) -> Features:
    """Look at one per-gap signal: its level, and how it compares with the gaps around it."""
    yield f"{name}: {reach}", _z(values)
    for place, radius in (("neighbours", 1), ("surroundings", reach + 2)):
        padded = np.concatenate([np.full(radius, values[0]), values, np.full(radius, values[-1])])
        width = 2 * radius + 1
        mean = np.convolve(padded, np.full(width, 1 / width), "valid")
        yield f"{name}: {reach}, against its {place}", _z(values - mean)


def _shift(values: Floats, offset: int) -> Floats:
    return np.concatenate([np.zeros(2), values, np.zeros(2)])[2 + offset :][: len(values)]


def _z(values: np.ndarray) -> Floats:
    """Standardise within the text. The cap keeps one odd sentence from outweighing the words."""
    centred = values - values.sum() / len(values)
    scaled = centred / (np.sqrt(centred @ centred / len(values)) + 1e-6)
    return np.minimum(np.maximum(scaled, -_LARGEST_Z), _LARGEST_Z)


def _cosines(first: np.ndarray, second: np.ndarray) -> Floats:
    def dots(left: np.ndarray, right: np.ndarray) -> Floats:
        return np.einsum("ij,ij->i", left, right).astype(np.float64)

    return dots(first, second) / (np.sqrt(dots(first, first) * dots(second, second)) + 1e-6)
