"""What the cue network measures at the gap before each sentence, in any language.

Several columns share a name, which `readings.py` puts into words. Most are z-scores within the
text, so that they mean the same in any genre.
"""

from collections.abc import Iterator

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.document import Document
from segviz.core.kernels import kernel
from segviz.text.tokens import Tokens
from segviz.topics.scoring.cues.words import Words, distinct_pairs

Signals = Iterator[tuple[str, np.ndarray]]

REPEATED = "repetition"
JUST_USED = "recent words"
STARTING = "starting words"
STOPPING = "stopping words"
RARITY = "rarity"
LENGTH = "sentence length"
MEANING = "shared meaning"
LEANING = "leaning"
TYPICAL = "likeness to the whole"
SUBJECT = "subject"
NUMBER = "numbers"
FROM_START = "closeness to the start"
FROM_END = "closeness to the end"
QUESTIONS = "questions"
CAPITALS = "names and capitals"
STYLE = "the kind of text"

_REACHES = (1, 2, 4, 8, 16, 32, 64)
_NEVER = 10**9
_LARGEST_Z = 4.0
_PERSONAL = {"i", "you", "we", "so", "okay", "yeah", "uh", "um"}
_FILLERS = {"yeah", "uh", "um", "mm"}


def spokenness(document: Document, words: Words) -> tuple[float, float]:
    """Say how far, from 0 to 1, a text is speech, and how far it is conversation."""
    if document.language != "en":
        return float(bool(document.times or document.speakers)), 0.0
    return min(1.0, words.share_of(_PERSONAL) / 0.04), min(1.0, words.share_of(_FILLERS) / 0.03)


def word_signals(tokens: Tokens) -> Signals:
    """Yield how words start, stop and carry on."""
    count = tokens.sentence_count
    holders = np.repeat(np.arange(count), np.diff(tokens.sentence_starts))
    words, sentences = distinct_pairs(tokens.words, holders)
    back = np.where(np.diff(words, prepend=-1) == 0, np.diff(sentences, prepend=0), _NEVER)
    ahead, spread = np.roll(back, -1), np.bincount(words)[words]
    rarity = np.log1p(count / spread) / np.log1p(count)
    distinct = np.bincount(sentences, minlength=count)
    for name, kinds in {
        JUST_USED: (back == 1, back <= 3, back <= 10),
        STARTING: (
            (back > 20) & (ahead <= 5),
            (back == _NEVER) & (ahead <= 20),
            (back > 20) & (back < _NEVER),
            ahead <= 3,
        ),
        STOPPING: ((ahead > 20) & (back <= 5), (ahead == _NEVER) & (back <= 20)),
        RARITY: (spread == 1, spread > max(4, count / 12)),
    }.items():
        for chosen in kinds:
            amount = np.bincount(sentences, chosen * rarity, count) / (np.sqrt(distinct) + 1)
            yield name, z_scores(np.sqrt(amount))
    yield LENGTH, z_scores(np.log1p(distinct))

    order = np.argsort(sentences.astype(np.min_scalar_type(count)), kind="stable")
    starts, words, rarity = np.append(0, np.cumsum(distinct)), words[order], rarity[order]
    for reach in _REACHES:
        roots = np.sqrt(window_cosines(starts, words, rarity, len(tokens.vocabulary), reach))
        yield REPEATED, 4 * roots - 1.5
        yield REPEATED, z_scores(roots)


def meaning_signals(directions: np.ndarray) -> Signals:
    """Yield how alike the two sides are, from weighted, centred sentence vectors."""
    count, margin = len(directions), _REACHES[-1]
    sums = np.cumsum(np.pad(directions, ((margin + 1, margin + 1), (0, 0))), axis=0)
    here, past_this = sums[margin:][:count], sums[margin + 1 :][:count]
    for reach in _REACHES:
        before = here - sums[margin - reach :][:count]
        yield MEANING, z_scores(_cosines(before, sums[margin + reach :][:count] - here))
        if reach in (4, 16):
            after = sums[margin + 1 + reach :][:count] - past_this
            yield LEANING, z_scores(_cosines(directions, before))
            yield LEANING, z_scores(_cosines(directions, after))


def shape_signals(document: Document, words: Words) -> Signals:
    """Yield what the sentences look like, and where they stand."""
    count, text = len(document.sentences), document.text
    lengths = np.diff(words.edges)
    sentences, places = words.places()
    yield LENGTH, z_scores(np.log1p(lengths))
    yield LENGTH, np.log1p(lengths) - 2.5
    yield LENGTH, 2.0 * (lengths <= 3)
    is_name = words.is_capitalised & (places > 0)
    yield CAPITALS, z_scores(np.bincount(sentences, is_name & (places < 6), count))
    yield CAPITALS, z_scores(np.bincount(sentences, is_name, count) / (lengths + 1))
    yield CAPITALS, z_scores(np.array([text[start].islower() for start, _ in document.sentences]))
    has_number = np.bincount(sentences, words.is_number & (places < 6), count) > 0
    yield NUMBER, z_scores(has_number)
    yield QUESTIONS, 2.0 * is_question(document)
    for reach in (2, 8, 32):
        yield FROM_START, 2 * np.exp(-np.arange(count) / reach)
        yield FROM_END, 2 * np.exp(-np.arange(count, 0, -1) / reach)
    for share in spokenness(document, words):
        yield STYLE, np.full(count, share)


def is_question(document: Document) -> np.ndarray:
    return np.array([document.text[end - 1] in "?？؟" for _, end in document.sentences])


def z_scores(values: np.ndarray) -> Floats:
    """Standardise within the text. The cap keeps one odd sentence from outweighing the words."""
    centred = values - values.sum() / len(values)
    scaled = centred / (np.sqrt(centred @ centred / len(values)) + 1e-6)
    return np.minimum(np.maximum(scaled, -_LARGEST_Z), _LARGEST_Z)


@kernel()
def window_cosines(starts: Ints, words: Ints, weights: Floats, size: int, reach: int) -> Floats:
    """Return the cosine between the `reach` sentences on each side of every gap.

    Sentence i has `words[starts[i]:starts[i + 1]]`. The windows slide, so each word is met 4 times.
    """
    count = len(starts) - 1
    sides, squares, product = np.zeros((2, size)), np.zeros(2), 0.0
    cosines = np.zeros(count)
    for gap in range(1 - reach, count):
        moves = (
            (gap + reach - 1, 1, 1),
            (gap - 1, 1, -1),
            (gap - 1, 0, 1),
            (gap - reach - 1, 0, -1),
        )
        for sentence, side, sign in moves:
            if 0 <= sentence < count:
                for at in range(starts[sentence], starts[sentence + 1]):
                    word, change = words[at], sign * weights[at]
                    squares[side] += change * (2 * sides[side, word] + change)
                    product += change * sides[1 - side, word]
                    sides[side, word] += change
        # The running sums keep a residue where they should be zero.
        if gap > 0 and product > 1e-6:
            cosines[gap] = product / np.sqrt(squares[0] * squares[1])
    return cosines


def _cosines(first: np.ndarray, second: np.ndarray) -> Floats:
    def dots(left: np.ndarray, right: np.ndarray) -> Floats:
        return np.einsum("ij,ij->i", left, right).astype(np.float64)

    return dots(first, second) / (np.sqrt(dots(first, first) * dots(second, second)) + 1e-3)
