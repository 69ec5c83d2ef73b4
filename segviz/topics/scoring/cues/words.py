"""The common words that the cue network reads: how a sentence opens and ends, and what it has."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from pathlib import Path

import numpy as np

from segviz.arrays import Ints
from segviz.core.document import Document
from segviz.text.words import written_words_of

_AFTER_APOSTROPHE = re.compile(r"['’]\S*")

OPENING_WORDS, CLOSING_WORDS = 4, 2
PLACES = OPENING_WORDS + CLOSING_WORDS + 1
"""A word is read at each of its first and last places, and once more wherever it stands."""


@dataclass(frozen=True, eq=False)
class Words:
    """Every word of a text, stop words included, in lower case and cut at an apostrophe.

    Attributes:
        forms: The distinct words, numbered.
        ids: Each word's number.
        edges: Sentence i owns `ids[edges[i]:edges[i + 1]]`.
        is_capitalised: Per word.
        is_number: Per word.
    """

    forms: dict[str, int]
    ids: Ints
    edges: Ints
    is_capitalised: np.ndarray
    is_number: np.ndarray

    @classmethod
    def of(cls, document: Document) -> "Words":
        written = written_words_of(document)
        spellings, ids = written.spellings, written.ids
        # One string, since a call for each spelling is a twentieth of a short fit.
        plain = _AFTER_APOSTROPHE.sub("", " ".join(spellings).lower()).split()
        forms: dict[str, int] = {}
        numbers = [forms.setdefault(form, len(forms)) for form in plain]
        initials = np.array(spellings, "U1")
        firsts = [start for start, _ in document.sentences]
        return cls(
            forms,
            np.array(numbers, np.int64)[ids],
            np.searchsorted(written.starts, [*firsts, len(document.text)]),
            np.strings.isupper(initials)[ids],
            np.strings.isdigit(initials)[ids],
        )

    def places(self) -> tuple[Ints, Ints]:
        """Return each word's sentence, and its position in that sentence."""
        sentences = np.repeat(np.arange(len(self.edges) - 1), np.diff(self.edges))
        return sentences, np.arange(len(self.ids)) - self.edges[sentences]

    def share_of(self, wanted: set[str]) -> float:
        uses = np.bincount(self.ids)[[self.forms[form] for form in wanted if form in self.forms]]
        return float(uses.sum() / max(1, len(self.ids)))


@dataclass(frozen=True, eq=False)
class Wording:
    """A sparse table: sentence `sentences[i]` has `values[i]` of feature `features[i]`.

    A feature is `place * len(vocabulary) + word`.
    """

    sentences: Ints
    features: Ints
    values: np.ndarray


def wording(words: Words, vocabulary: list[str], language: str) -> Wording:
    """Return the features of the words in `vocabulary`, or of their like in another language."""
    size, index = len(vocabulary), {word: i for i, word in enumerate(vocabulary)}
    if language != "en":
        index = {own: index[en] for own, en in _in_english(language).items() if en in index}
    codes = np.fromiter(map(index.get, words.forms, repeat(-1)), np.int64)[words.ids]
    sentences, places = words.places()
    from_end = np.diff(words.edges)[sentences] - 1 - places
    known = codes >= 0
    opens, closes = known & (places < OPENING_WORDS), known & (from_end < CLOSING_WORDS)
    holders, held = distinct_pairs(sentences[known], codes[known])
    features = [
        places[opens] * size + codes[opens],
        (OPENING_WORDS + from_end[closes]) * size + codes[closes],
        (PLACES - 1) * size + held,
    ]
    values = [np.ones(opens.sum() + closes.sum()), np.bincount(holders)[holders] ** -0.5]
    return Wording(
        np.concatenate([sentences[opens], sentences[closes], holders]),
        np.concatenate(features),
        np.concatenate(values).astype(np.float32),
    )


def distinct_pairs(firsts: Ints, seconds: Ints) -> tuple[Ints, Ints]:
    """Return the distinct pairs of two arrays of indices, in order."""
    bits = int(seconds.max(initial=0)).bit_length()
    keys = firsts << bits | seconds
    keys = np.sort(keys.astype(np.min_scalar_type(keys.max(initial=2**16)))).astype(np.int64)
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return keys >> bits, keys & ((1 << bits) - 1)


def describe(feature: int, vocabulary: list[str], language: str) -> str:
    """Return what a sentence with this feature does, such as "opens with “so”"."""
    place, word = divmod(feature, len(vocabulary))
    verb = "opens with" if place == 0 else "ends with" if place == OPENING_WORDS else "has"
    return f"{verb} {'' if language == 'en' else 'a word for '}“{vocabulary[word]}”"


@cache
def _in_english(language: str) -> dict[str, str]:
    tables = tomllib.loads(Path(__file__).with_name("glosses.toml").read_text(encoding="utf-8"))
    pairs = (pair.split("=") for pair in tables.get(language, "").split())
    return {own: english for owns, english in pairs for own in owns.split(",")}
