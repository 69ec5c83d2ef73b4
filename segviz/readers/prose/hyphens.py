"""Joining two lines, and telling "con-/crete" from "long-/term" without a dictionary."""

import re
from collections import Counter
from functools import cached_property
from itertools import chain, pairwise

from segviz.text.languages import space_between

_WORD = re.compile(r"[^\W\d_]++(?:-[^\W\d_]++)?")
_COMPOUND_START = re.compile(
    "long|short|well|self|high|low|full|half|ill|best|old|open|small|large|two|three|four|five"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
)
_PREFIX = re.compile(
    "over|under|inter|trans|counter|super|with|back|fore|after|down|some|every|more|t?here|where"
)
_ENDING = re.compile(r"(?:ment|[st]ion|ing|[bdgpt]le|ture|[ae]nce|[st]ive)s?|ly|ness|.?ous|i?ty")
"""No words in themselves, so they show that a text breaks words."""
_PARTICIPLE = re.compile(".{3,}(?:ed|ing)")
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
        if self._is_compound(left[0][::-1], right[0]):
            return line
        self.rejoined += 1
        return line[:-1]

    def _is_compound(self, left: str, right: str) -> bool:
        if right[0].isupper() != left[-1].isupper():
            return True
        left, words = left.lower(), self._words
        right, further, _ = right.lower().partition("-")
        if words[left + right] or words[f"{left}-{right}"]:
            return words[f"{left}-{right}"] > words[left + right]
        # Typesetters break a word such as "out-of-date" only at its own hyphens.
        if further or not self._breaks_words:
            return True
        if len(right) < _SHORTEST_HALF:
            return False
        if _COMPOUND_START.fullmatch(left) or f"-{right}" in self._members:
            return True
        if len(left) < _SHORTEST_HALF or _PREFIX.fullmatch(left):
            return False
        is_word = words[right] or _PARTICIPLE.fullmatch(right)
        return f"{left}-" in self._members or bool(words[left] and is_word)

    @cached_property
    def _breaks_words(self) -> bool:
        """Whether this text was typeset with hyphenation. A short one is assumed to be."""
        halves, words = self._halves, self._words
        whole = sum(
            left + right in words or bool(_ENDING.fullmatch(right)) for left, right in halves
        )
        # Without hyphenation, about as many lines end in a hyphen as words have one.
        compounds = sum(count for word, count in words.items() if "-" in word)
        by_chance = len(self._lines) * compounds / max(1, words.total())
        is_frequent = len(halves) > 3 * by_chance + 4
        return len(self._lines) < _FEW_LINES or is_frequent or 4 * whole > len(halves)

    @cached_property
    def _halves(self) -> list[tuple[str, str]]:
        return [
            (left.lower(), right.lower())
            for line, following in pairwise(self._lines)
            if line.endswith(_HYPHENS)
            for left in _WORD.findall(line[-40:])[-1:]
            for right in _WORD.findall(following[:40])[:1]
        ]

    @cached_property
    def _words(self) -> Counter[str]:
        """The halves of a broken word are no evidence of words."""
        words = Counter(_WORD.findall("\n".join(self._lines).lower()))
        return words - Counter(chain.from_iterable(self._halves))

    @cached_property
    def _members(self) -> set[str]:
        """The parts of the text's compounds: "land-" and "-based" for "land-based"."""
        parts = [word.split("-") for word in self._words if "-" in word]
        return {member for left, right in parts for member in (f"{left}-", f"-{right}")}
