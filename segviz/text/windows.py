"""Windows of about 15 words, which stand in for sentences where punctuation is missing.

Each gap between two words has odds of ending a sentence, from the words around it and from the
speaker's pauses. A window runs to the likeliest next end, given a prior on its length.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from segviz.arrays import Bools, Floats, Ints
from segviz.text.clause_ends import log_odds
from segviz.text.unspaced import has_unspaced, word_starts

WINDOW_WORDS = 15
LONGEST_WINDOW = 30
_SHORTEST_WINDOW = 4
_LENGTHS = np.arange(1, LONGEST_WINDOW + 1)
_RULED_OUT = 100
# Where the prior on a window's length peaks. With few gaps on offer, ends come late otherwise.
_PEAK, _EARLY_PEAK = 16, 12
_DENSE_LANGUAGES = ("zh", "ja", "ko", "th")
"""Their clauses have fewer words."""

# Log odds. People who write captions without spaces give each clause a cue of its own.
_CUE_END, _UNSPACED_CUE_END, _SPACE_AMONG_UNSPACED = 2.5, 6.0, 3.0
_PAUSE_WEIGHT = 3.5
_BREATH, _LONGEST_PAUSE = 0.15, 2.0  # Seconds.
_SPACED_WORD = re.compile(r"\S+\s*")


@dataclass(frozen=True, eq=False)
class Pauses:
    """The offsets at which cues start, in order, and the seconds of silence before each."""

    offsets: Ints
    seconds: Floats

    def within(self, start: int, end: int) -> "Pauses":
        """Return those strictly inside a stretch, counted from its start."""
        first, stop = np.searchsorted(self.offsets, [start + 1, end])
        return Pauses(self.offsets[first:stop] - start, self.seconds[first:stop])


def window_starts(text: str, language: str, pauses: Pauses) -> list[int]:
    """Return the offsets at which each window but the first starts. The text must be trimmed."""
    words = _SPACED_WORD.findall(text)
    gaps = spaced = np.fromiter(map(len, words), np.int64).cumsum()[:-1]
    if has_unspaced(text):
        # A cue may also start after a comma or a Latin word, with no space.
        cued_starts = [at for at in pauses.offsets.tolist() if not has_unspaced(text[at - 1])]
        gaps = np.union1d(spaced, np.array([*word_starts(text, language), *cued_starts], np.int64))
        words = [text[start:end] for start, end in pairwise([0, *gaps.tolist(), len(text)])]
    if len(gaps) < _SHORTEST_WINDOW:
        return []
    odds, is_unspaced = log_odds(words, language), len(gaps) > 2 * len(spaced)
    if is_unspaced:
        odds += _SPACE_AMONG_UNSPACED * np.isin(gaps, spaced)

    # A cue that starts inside a word offers no gap.
    _, cued, cues = np.intersect1d(gaps, pauses.offsets, True, return_indices=True)
    seconds = pauses.seconds[cues]
    if 2 * len(cued) < len(gaps):
        odds[cued] += _UNSPACED_CUE_END if is_unspaced else _CUE_END
    else:  # Each word is a cue, so only the unusual pauses tell.
        seconds = seconds - np.median(seconds)
    odds[cued] += _PAUSE_WEIGHT * np.log1p(seconds.clip(0, _LONGEST_PAUSE) / _BREATH)
    is_inside_cue = _inside_short_cues(cued, len(gaps))
    odds[is_inside_cue] -= _RULED_OUT
    odds[1 - _SHORTEST_WINDOW :] -= _RULED_OUT / 4
    peak = _EARLY_PEAK if language in _DENSE_LANGUAGES or is_inside_cue.mean() > 0.5 else _PEAK
    return [int(gaps[end - 1]) for end in _likeliest_ends(odds, peak)]


def _inside_short_cues(cued: Ints, gap_count: int) -> Bools:
    """Mark the gaps inside the cues that a window can hold whole."""
    if not len(cued):
        return np.zeros(gap_count, bool)
    lengths = np.diff(cued, prepend=-1, append=gap_count)
    inside = np.repeat(lengths <= LONGEST_WINDOW, lengths)[:-1]
    inside[cued] = False
    return inside


def _likeliest_ends(odds: Floats, peak: float) -> Iterator[int]:
    """Yield the number of words before each end but the last.

    The next end is at a gap if a sentence ends there and at no gap before it.
    """
    prior = -3 * np.log(_LENGTHS / peak) ** 2 - _RULED_OUT / 4 * (_LENGTHS < _SHORTEST_WINDOW)
    none_so_far = -np.logaddexp(0, odds).cumsum()
    scores = np.append(odds + none_so_far, none_so_far[-1])
    end = 0
    while True:
        reach = scores[end : end + LONGEST_WINDOW]
        end += int((reach + prior[: len(reach)]).argmax()) + 1
        if end == len(scores):
            return
        yield end
