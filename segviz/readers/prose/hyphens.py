"""Joining two lines, and telling "con-/crete" from "long-/term" without a dictionary."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

from segviz.text.languages import space_between

_WORD = re.compile(r"[^\W\d_]++(?:-[^\W\d_]++)?")
_COMPOUND_START = re.compile(
    "long|short|well|self|high|low|full|half|ill|best|old|open|small|large|two|three|four|five"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
)
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder", "bzw", "sowie"})
_HYPHENS = ("-", "\u2010")
_SHORTEST_HALF = 4
_FEW_LINES = 100


class Hyphens:
    """Decides from a text's own vocabulary which hyphens at line ends are part of a word."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self.rejoined = 0

    def mend(self, line: str, following: str) -> str:
        """Return `line` with the ending that it needs when `following` is appended."""
        if line.endswith("\u00ad"):
            return line[:-1]
        if line.endswith(("--", "—")) and not line.rstrip("-—").endswith(" "):
            return line
        if not (line.endswith(_HYPHENS) and line[-2:-1].isalnum()):
            return line + space_between(line, following)
        left, right = _WORD.match(line[-2:-40:-1]), _WORD.match(following[:40])
        if not left or not right or "-" in left[0]:
            return line
        if (
            right[0].lower() in _CONJUNCTIONS
            and (left[0][::-1] + right[0]).lower() not in self._words
        ):
            return line + " "
        if self._is_compound(left[0][::-1], right[0].split("-")[0]):
            return line
        self.rejoined += 1
        return line[:-1]

    def _is_compound(self, left: str, right: str) -> bool:
        if right[0].isupper() != left[-1].isupper():
            return True
        left, right, words = left.lower(), right.lower(), self._words
        if words[left + right] or words[f"{left}-{right}"]:
            return words[f"{left}-{right}"] > words[left + right]
        if not self._breaks_words:
            return True
        if _COMPOUND_START.fullmatch(left) and len(right) >= _SHORTEST_HALF:
            return True
        # Each half has been counted once, here.
        return all(len(half) >= _SHORTEST_HALF and words[half] > 1 for half in (left, right))

    @cached_property
    def _breaks_words(self) -> bool:
        """Whether this text was typeset with hyphenation. A short one is assumed to be."""
        halves = [
            (left.lower(), right.lower())
            for line, following in pairwise(self._lines)
            if line.endswith(_HYPHENS)
            for left in _WORD.findall(line[-40:])[-1:]
            for right in _WORD.findall(following[:40])[:1]
        ]
        whole = sum(left + right in self._words for left, right in halves)
        return len(self._lines) < _FEW_LINES or 4 * whole > len(halves)

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(_WORD.findall("\n".join(self._lines).lower()))
