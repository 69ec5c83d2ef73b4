"""How many words a run of sentences has, as a word processor would count them."""

import re
from dataclasses import dataclass

import numpy as np

from segviz.arrays import Ints
from segviz.core.cache import cached
from segviz.core.document import Document

_HAN_AND_KANA = (
    r"\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
)
_THAI_LAO_MYANMAR_KHMER = r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_UNSPACED = _HAN_AND_KANA + _THAI_LAO_MYANMAR_KHMER
_SIGNS = rf"[^\w\s{_UNSPACED}]"
_WORD = re.compile(
    rf"{_SIGNS}*+(?:[{_HAN_AND_KANA}]|[{_THAI_LAO_MYANMAR_KHMER}]{{1,4}}){_SIGNS}*+"
    rf"|[^\s{_UNSPACED}]+"
)


def count_words(text: str) -> int:
    """Count what stands between spaces.

    In scripts without spaces, a Chinese or Japanese character is a word, and so are four characters
    of Thai, Lao, Burmese or Khmer.
    """
    return len(text.split() if text.isascii() else _WORD.findall(text))


@dataclass(frozen=True, eq=False)
class WordCounts:
    """Running counts: sentences `start` to `end - 1` have `through[end - 1] - before[start]` words.

    That includes what stands between those sentences, such as a speaker's name or a list's marks.
    """

    before: Ints
    through: Ints

    @classmethod
    def of(cls, document: Document) -> "WordCounts":
        def count() -> WordCounts:
            edges = np.ravel(document.sentences).tolist()
            pieces = map(slice, [0, *edges[:-1]], edges)
            running = np.cumsum([count_words(document.text[piece]) for piece in pieces])
            return cls(running[0::2], running[1::2])

        return cached(("word counts", document.digest), count)

    @property
    def per_sentence(self) -> Ints:
        return self.through - self.before

    def last_ends(self, starts: Ints, most: int) -> Ints:
        """Return the farthest end within `most` words of each start, or else the very next."""
        most = min(most, int(self.through[-1]))
        before = self.before[np.minimum(starts, len(self.before) - 1)]
        return np.maximum(self.through.searchsorted(before + most, "right"), starts + 1)
