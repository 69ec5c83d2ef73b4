"""Korean spaces its words, but a line may end after any syllable. Which ends are in a word?"""

import math
import re
from collections import Counter
from functools import cached_property
from itertools import pairwise, product

_SYLLABLE = re.compile("[가-힣]")
_WORD = re.compile("[가-힣]+")
_PAIR = re.compile("(?=([가-힣])( ?)([가-힣]))")
# Particles and endings, which are written with the word before them.
_BOUND = re.compile(
    "은|는|을|를|가|의|에|와|과|도|로|만|고|며|면|게|기|지|서|다|요|던|들[은을이의에과도]?|으[로며면나]"
    "|에[서게는도][는도의]?|(?:으?로|까지|부터)[는도서써]?|[습입합됩]?니[다까]|[하되이였했었았한된]다"
    "|[하되][는고여며면어게기지]|[하되][였었]다|했[고으던]\\w?|적(?:인|으로)"
)
_FINAL = frozenset("은는을를의에와과가이고며서도로")


class Spacing:
    """Decides from the file's own spaces, or else from how the text spaces the same syllables."""

    def __init__(self, lines: list[str], end_in_space: list[bool]) -> None:
        self._lines = lines
        self._end_in_space = end_in_space

    def splits_word(self, line: str, following: str, ends_in_space: bool) -> bool:
        if ends_in_space or not _meet(line, following):
            return False
        return self._stores_spaces or (self._breaks_words and self._odds(line, following) > 0)

    @cached_property
    def _breaks(self) -> list[int]:
        return [i for i, pair in enumerate(pairwise(self._lines)) if _meet(*pair)]

    @cached_property
    def _stores_spaces(self) -> bool:
        return 5 * sum(self._end_in_space[i] for i in self._breaks) > len(self._breaks)

    @cached_property
    def _breaks_words(self) -> bool:
        """Some texts are set with every word whole."""
        sure = sum(self._odds(*self._lines[i : i + 2]) > 2 for i in self._breaks)
        return 10 * sure >= len(self._breaks)

    def _odds(self, line: str, following: str) -> float:
        """Return the log-odds, by naive Bayes, that no space stood between the two lines."""
        left, right = _WORD.findall(line[-20:])[-1], _WORD.findall(following[:20])[0]
        if _BOUND.fullmatch(right) or self._words[left + right]:
            return math.inf
        before, after = left[-1], right[0]
        odds = 2.0 * (len(left) == 1 and not self._words[left]) - 2.0 * (
            len(left) > 1 and before in _FINAL
        )
        odds -= 2.0 * (len(right) > 1 and right in self._words)
        prior = self._log_odds("", "")
        odds += self._log_odds(before, "") + self._log_odds("", after) - prior
        return odds + self._log_odds(before, after)

    def _log_odds(self, before: str, after: str) -> float:
        """Compare how often the two are joined and spaced. "" stands for any syllable."""
        joined, spaced = (self._pairs[before, after, space] for space in ("", " "))
        return math.log((joined + 0.5) / (spaced + 0.5))

    @cached_property
    def _words(self) -> Counter[str]:
        """Count the words that are surely whole: not those at either end of a line."""
        inner = (word for line in self._lines for word in line.split()[1:-1])
        return Counter(_WORD.findall(" ".join(inner)))

    @cached_property
    def _pairs(self) -> Counter[tuple[str, str, str]]:
        counts = Counter[tuple[str, str, str]]()
        for before, space, after in _PAIR.findall("\n".join(self._lines)):
            counts.update(product((before, ""), (after, ""), [space]))
        return counts


def _meet(line: str, following: str) -> bool:
    return bool(_SYLLABLE.match(line[-1]) and _SYLLABLE.match(following))
