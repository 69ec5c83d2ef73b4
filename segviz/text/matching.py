"""Finding words and phrases in any case, accents or line breaks.

A text and a query are folded in the same way, and a match is then a plain substring. Folding puts
a sign before each word, so that a match starts where a word does, and one after each syllable of
Japanese, Korean or Thai, so that "か" does not find half of "が".

web/finder/matching.js does the same in the browser, and tests/text/matching_cases.json holds both
to it. Workspaces keep folded texts, so a change to the folding must drop those.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from segviz.core.document import Span

_WORD_START, _SYLLABLE_END = 1, 2
"""Control characters, which folding leaves no other of."""
_SPACE, _LETTER, _UNSPACED, _SYLLABIC, _ATTACHED = 1, 2, 4, 8, 16
_PIECE = 2**16
_PLAIN_SPACE = re.compile(r"(?<=[!-~]) (?=[!-~])")

# Accents, the optional vowels of Hebrew and Arabic, and variation selectors. The marks of Indic
# scripts, Thai and kana spell other words, and stay.
_ACCENT = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe0f\ufe20-\ufe2f"
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u065f\u0670"
    "\U000e0100-\U000e01ef]"
)
# Thai, Lao, Tibetan, Myanmar, Khmer, and Chinese and Japanese with their punctuation.
_WITHOUT_SPACES = re.compile(
    "[\u0e00-\u109f\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
)
_PLAIN = (
    dict.fromkeys("‘’‚‛‹›ʼ′´`", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‒–—―−", "-")
    | {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i"}
)


@dataclass(frozen=True, eq=False)
class Haystack:
    """A text that is ready to be searched.

    Attributes:
        origins: For each character of `folded`, the offset in `text` that it came from.
    """

    text: str
    folded: str
    origins: NDArray[np.int32]

    @classmethod
    def of(cls, text: str) -> "Haystack":
        """Fold a piece at a time, since the work takes about 50 bytes a character."""
        pieces, origins, start = [], [], 0
        while start <= len(text):
            cut = _PLAIN_SPACE.search(text, start + _PIECE)
            end = cut.start() if cut else len(text)
            folded, offsets = _folded(text[start:end])
            pieces.append(folded)
            origins += [start + offsets, np.array([end], np.int32)]
            start = end + 1
        return cls(text, " ".join(pieces), np.concatenate(origins[:-1]))

    def find(self, query: str) -> list[Span]:
        """Return the matches in order, as offsets into the text. They do not overlap."""
        needle, spans = fold(query), list[Span]()
        for at in occurrences(self.folded, needle):
            start, end = self.origins.item(at), self.origins.item(at + len(needle) - 1) + 1
            while end < len(self.text) and _is_mark(self.text[end]):
                end += 1
            if not spans or start >= spans[-1][1]:  # "." is three times in one "…".
                spans.append((start, end))
        return spans


def fold(text: str) -> str:
    return Haystack.of(text).folded


def occurrences(folded: str, needle: str) -> Iterator[int]:
    """Yield where a folded query is in a folded text. An empty one is nowhere."""
    at = folded.find(needle) if needle else -1
    while at >= 0:
        yield at
        at = folded.find(needle, at + len(needle))


def find_in_each(texts: Sequence[str], query: str) -> list[list[Span]]:
    """Return the matches in each of many short texts. Folding them together is far quicker."""
    starts = [0, *accumulate(len(text) + 1 for text in texts)]
    found: list[list[Span]] = [[] for _ in texts]
    for start, end in Haystack.of("\uffff".join(texts)).find(query):
        index = bisect_right(starts, start) - 1
        if end < starts[index + 1]:
            found[index].append((start - starts[index], end - starts[index]))
    return found


def _folded(text: str) -> tuple[str, NDArray[np.int32]]:
    codes, kinds, origins = _without_extra_spaces(*_plain_characters(text))
    is_letter = kinds & _LETTER > 0
    opens = is_letter & ~np.append(False, is_letter[:-1])
    closes = (kinds & _SYLLABIC > 0) & np.append(kinds[1:] & _ATTACHED == 0, True)
    sizes = 1 + opens.view(np.int8) + closes.view(np.int8)
    ends = np.cumsum(sizes, dtype=np.int32)
    folded = np.full(sizes.sum(), _WORD_START, np.uint32)
    folded[ends - 1 - closes] = codes
    folded[ends[closes] - 1] = _SYLLABLE_END
    return folded.tobytes().decode("utf-32-le"), np.repeat(origins, sizes)


_Characters = tuple[NDArray[np.uint32], NDArray[np.uint8], NDArray[np.int32]]
"""Code points, their kinds, and their offsets in the text."""


def _plain_characters(text: str) -> _Characters:
    """Replace each character by its plain form, which may be several characters or none."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    present = [*range(128), *np.unique(codes[codes > 127]).tolist()]
    forms = [_plain(chr(code)) for code in present]
    spelt = "".join(forms)
    sizes, firsts = np.zeros((2, present[-1] + 1), np.int32)
    sizes[present] = [len(form) for form in forms]
    firsts[present] = np.cumsum(sizes[present]) - sizes[present]
    counts = sizes.take(codes)
    origins = np.repeat(np.arange(len(codes), dtype=np.int32), counts)
    shifts = firsts.take(codes) - (np.cumsum(counts, dtype=np.int32) - counts)
    places = shifts.take(origins) + np.arange(len(origins), dtype=np.int32)
    kinds = np.array([_kind(character) for character in spelt], np.uint8)
    return np.frombuffer(spelt.encode("utf-32-le"), np.uint32)[places], kinds[places], origins


def _without_extra_spaces(
    codes: NDArray[np.uint32], kinds: NDArray[np.uint8], origins: NDArray[np.int32]
) -> _Characters:
    """Keep one space of each run, and none at either end or inside a script without spaces."""
    solid = np.flatnonzero(kinds != _SPACE)
    gaps = np.flatnonzero(np.diff(solid) > 1)
    before, after = solid[gaps], solid[gaps + 1]
    kept = kinds != _SPACE
    kept[before + 1] = kinds[before] & kinds[after] & _UNSPACED == 0
    return codes[kept], kinds[kept], origins[kept]


@lru_cache(2**14)
def _plain(character: str) -> str:
    parts = unicodedata.normalize("NFKD", _PLAIN.get(character, character))
    return "".join(map(_plain_part, _ACCENT.sub("", parts).casefold()))


def _plain_part(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf":  # Soft hyphens, joiners, and marks of direction.
        return ""
    if category == "Cs":  # Half of a surrogate pair cannot be saved.
        return "\ufffd"
    return " " if category[0] == "Z" or category == "Cc" else _PLAIN.get(character, character)


@lru_cache(2**14)
def _kind(character: str) -> int:
    if character == " ":
        return _SPACE
    attached = _ATTACHED if _is_mark(character) or "\u1160" <= character <= "\u11ff" else 0
    if _WITHOUT_SPACES.match(character):
        return _UNSPACED | _SYLLABIC | attached
    if "\u1100" <= character <= "\u11ff":  # The parts of a Korean syllable.
        return _LETTER | _SYLLABIC | attached
    return _LETTER | attached if unicodedata.category(character)[0] in "LMN" else 0


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"
