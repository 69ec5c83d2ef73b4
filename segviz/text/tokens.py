"""A text's words as offsets: all of them as written, and those that the topic models see."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from segviz.arrays import Ints
from segviz.core.cache import digest_of


@dataclass(frozen=True, eq=False, repr=False)
class WrittenWords:
    """Every word of a document, in order. The arrays are narrow, because a book's are kept.

    Attributes:
        ids: Each word's index in `spellings`.
        spellings: The distinct words, in order of first use.
    """

    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    ids: NDArray[np.int32]
    spellings: list[str]


@dataclass(frozen=True, eq=False, repr=False)
class Tokens:
    """The modelled tokens of a document, in order: stemmed, and without stop words.

    Attributes:
        starts: Each token's first offset in `Document.text`, shape (T,).
        ends: Each token's exclusive last offset, shape (T,).
        words: Each token's index in `vocabulary`, shape (T,).
        vocabulary: The W stems, in order of first use.
        sentence_starts: Sentence i owns tokens `sentence_starts[i]` to
            `sentence_starts[i + 1] - 1`, shape (N + 1,).
    """

    starts: Ints
    ends: Ints
    words: Ints
    vocabulary: list[str]
    sentence_starts: Ints

    def __len__(self) -> int:
        return len(self.words)

    @property
    def sentence_count(self) -> int:
        return len(self.sentence_starts) - 1

    @cached_property
    def by_word(self) -> Ints:
        """Token indices grouped by word, each word's in text order."""
        # NumPy sorts 16-bit keys by radix, several times faster.
        kind = np.uint16 if len(self.vocabulary) < 2**16 else np.int64
        return np.argsort(self.words.astype(kind), kind="stable")

    @cached_property
    def digest(self) -> str:
        return digest_of(self.starts, self.words, self.sentence_starts)
