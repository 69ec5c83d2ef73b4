"""Word classes for English and German: a lexicon's guess, corrected by the neighbours' guesses."""

from collections.abc import Iterator

import numpy as np

from segviz.arrays import Bools, Ints
from segviz.core.stopping import pieces
from segviz.text.tokens import WrittenWords
from segviz.topics.titles.network import Network, Singles, stored

CLASSES = "NPAGna9VXDITRCB-"
"""Noun, proper name, adjective, gerund; a noun and an adjective in a form that cannot open a
title ("des Landes", "neuen"); number; verb, auxiliary, determiner, preposition, particle, pronoun,
conjunction, adverb, and the rest."""

SHARE_STEPS = 15
"""The lexicon counts a class's share of a word's uses in so many steps."""

_REACH = 2
_LONGEST_ENDING = 4


def keys_of(spelling: str) -> Iterator[str]:
    """Yield the lexicon's keys for a word, the most telling first: itself, then its endings."""
    yield (spelling := spelling.replace("’", "'"))
    shape = "9" if spelling[0].isdigit() else "a" if spelling.islower() else "A"
    for length in range(_LONGEST_ENDING, 0, -1):
        yield f"{shape}-{spelling[-length:]}"
    yield f"{shape}-"


def guesses(words: WrittenWords, keys: dict[str, int], shares: np.ndarray) -> Singles:
    """Return for each spelling its classes' shares, whether it is known, and whether capital."""
    rows = [
        keys[word] if word in keys else next(keys[key] for key in keys_of(word) if key in keys)
        for word in words.spellings
    ]
    known = [word in keys for word in words.spellings]
    capital = [word[0].isupper() for word in words.spellings]
    return np.column_stack([shares[rows] / SHARE_STEPS, known, capital]).astype(np.float32)


def can_be_verb(word: str) -> bool:
    """Whether the English lexicon has this word as a verb, with or without its last letter."""
    arrays = stored("tagger-en")
    rows = [arrays["keys"][form] for form in (word, word[:-1]) if form in arrays["keys"]]
    return any(arrays["shares"][row, CLASSES.index("V")] > 1 for row in rows)


def windows(by_spelling: Singles, ids: Ints, opens: Bools, start: int, stop: int) -> Singles:
    """Return the features of words `start` to `stop - 1`. `opens` marks those after punctuation."""
    around = np.arange(start - _REACH, stop + _REACH).clip(0, len(ids) - 1)
    rows = np.column_stack([by_spelling[ids[around]], opens[around]])
    return np.hstack([rows[shift : shift + stop - start] for shift in range(2 * _REACH + 1)])


def tag(words: WrittenWords, opens: Bools, language: str) -> np.ndarray:
    """Return each word's class, as a character code."""
    arrays = stored(f"tagger-{language}")
    network, ids = Network.of(arrays), words.ids.astype(np.int64)
    by_spelling = guesses(words, arrays["keys"], arrays["shares"])
    best = [
        network(windows(by_spelling, ids, opens, start, stop)).argmax(axis=1)
        for start, stop in pieces(len(ids), cost=1000)
    ]
    return np.frombuffer(CLASSES.encode(), np.uint8)[arrays["outputs"][np.concatenate(best)]]
