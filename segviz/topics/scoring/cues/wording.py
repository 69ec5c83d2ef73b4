"""Cue features from common English words: how a sentence opens, and what is said around it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.document import Document
from segviz.text.words import written_words_of

_OPENING_WORDS = 5
# Words a few sentences away are many and weak, so training holds their weights closer to zero.
_CONTEXT_SCALE = 0.4


@dataclass(frozen=True, eq=False)
class Words:
    """Every word of a text, stop words included, in lower case and cut at an apostrophe.

    Attributes:
        forms: The distinct words.
        ids: Each word's index in `forms`.
        edges: Sentence i owns `ids[edges[i]:edges[i + 1]]`.
        is_capitalised: Per word.
        is_number: Per word.
    """

    forms: list[str]
    ids: Ints
    edges: Ints
    is_capitalised: np.ndarray
    is_number: np.ndarray

    @classmethod
    def of(cls, document: Document) -> "Words":
        written = written_words_of(document)
        spellings, ids = written.spellings, written.ids
        plain = [word.lower().replace("’", "'").partition("'")[0] for word in spellings]
        forms = {form: i for i, form in enumerate(dict.fromkeys(plain))}
        firsts = [start for start, _ in document.sentences]
        return cls(
            list(forms),
            np.array([forms[form] for form in plain], dtype=np.int64)[ids],
            np.searchsorted(written.starts, [*firsts, len(document.text)]),
            np.array([word[0].isupper() for word in spellings], dtype=bool)[ids],
            np.array([word[0].isdigit() for word in spellings], dtype=bool)[ids],
        )

    def places(self) -> tuple[Ints, Ints]:
        """Return each word's sentence, and its position in that sentence."""
        sentences = np.repeat(np.arange(len(self.edges) - 1), np.diff(self.edges))
        return sentences, np.arange(len(self.ids)) - self.edges[sentences]

    def share_of(self, wanted: set[str]) -> float:
        is_wanted = np.array([form in wanted for form in self.forms], dtype=bool)
        return float(is_wanted[self.ids].sum() / max(1, len(self.ids)))


@dataclass(frozen=True, eq=False)
class Template:
    """One kind of word feature. The gap before sentence `gaps[i]` has feature `codes[i]`.

    A code is a word's index in the vocabulary, or for a pair `first * size + second + size`.
    """

    name: str
    gaps: Ints
    codes: Ints
    value: float = 1.0


def templates(words: Words, vocabulary: Sequence[str]) -> Iterator[Template]:
    """Yield the word features of every gap. Words outside `vocabulary` have none."""
    size, count = len(vocabulary), len(words.edges) - 1
    index = {word: i for i, word in enumerate(vocabulary)}
    codes = np.fromiter(map(index.get, words.forms, repeat(-1)), np.int64)[words.ids]
    sentences, places = words.places()
    known = codes >= 0

    def pick(name: str, chosen: np.ndarray, *shifts: int, value: float = 1.0) -> Template:
        gaps = np.concatenate([sentences[chosen] + shift for shift in shifts])
        inside = (gaps >= 0) & (gaps < count)
        return Template(name, gaps[inside], np.tile(codes[chosen], len(shifts))[inside], value)

    first = np.flatnonzero(known & (places == 0))
    yield pick("opens with", first, 0)
    yield pick("sentence before opens with", first, 1)
    yield pick("next sentence opens with", first, -1)
    yield pick("sentence before ends with", known & (np.diff(sentences, append=-1) != 0), 1)
    yield pick("has near its start", known & (places < _OPENING_WORDS), 0)

    second = np.flatnonzero(known & np.roll(known, 1) & (places == 1))
    pairs = codes[second - 1] * size + codes[second] + size
    yield Template("opens with the pair", sentences[second], pairs)

    # From here on, a word counts once per sentence.
    keys = np.sort(sentences[known] * size + codes[known])
    sentences, codes = np.divmod(keys[np.diff(keys, prepend=-1) != 0], size)
    every = np.arange(len(codes))
    yield pick("has", every, 0)
    yield pick("sentence before has", every, 1, value=_CONTEXT_SCALE)
    yield pick("earlier sentences have", every, 2, 3, value=_CONTEXT_SCALE)
    yield pick("next sentences have", every, -1, -2, value=_CONTEXT_SCALE)


def spell(code: int, vocabulary: Sequence[str]) -> str:
    """Return the word or the pair of words that a code stands for."""
    first, second = divmod(code, len(vocabulary))
    return f"{vocabulary[first - 1]} {vocabulary[second]}" if first else vocabulary[second]


def weight_table(weights: dict[str, float], vocabulary: Sequence[str]) -> Floats:
    """Turn weights by spelling into weights by code."""
    size = len(vocabulary)
    index = {word: i for i, word in enumerate(vocabulary)}
    table = np.zeros(size * (size + 1) if any(" " in name for name in weights) else size)
    for name, weight in weights.items():
        *first, second = (index[word] for word in name.split())
        table[second + sum((word + 1) * size for word in first)] = weight
    return table
