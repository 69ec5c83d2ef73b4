"""Finding the stretches of a draft that lack punctuation, and cutting them into windows."""

import re

import numpy as np

from segviz.core.document import Span
from segviz.readers.draft import Draft, Timing
from segviz.text import limits
from segviz.text.languages import sample
from segviz.text.marks import with_plain_marks
from segviz.text.unspaced import has_unspaced, word_count
from segviz.text.windows import Pauses, window_starts

_STOP = re.compile(r"[.!?](?!\w)|。")
_NO_FULL_STOP = re.compile(r"[!?！？]|\.{2,}")
_PAUSE = re.compile(r"[,;:()—–،，、；：]")
_LONGEST_SENTENCE = 2500
_LONGEST_SPOKEN = 800
# The most words between two pauses, on average. Past that, the punctuation has lapsed.
_WRITTEN_BREATH, _SPOKEN_BREATH = 80, 40
_LONGEST_UNPUNCTUATED = 250
_CHARACTERS_PER_STOP = 600
_WORDS_PER_FULL_STOP = 100


def window_cuts(text: str, sentences: list[Span], draft: Draft, language: str) -> list[int]:
    """Cut up the stretches that cannot be one sentence."""
    stretches = _unpunctuated(text, sentences, draft, language)
    if not stretches:
        return []
    cuts, pauses = list[int](), _pauses(draft.timings)
    for start, end in stretches:
        starts = window_starts(text[start:end], language, pauses.within(start, end))
        cuts += [start + offset for offset in starts]
        limits.check(len(cuts), limits.MAX_SENTENCES, "sentences")
    return cuts


def _unpunctuated(text: str, sentences: list[Span], draft: Draft, language: str) -> list[Span]:
    passage = sample(text)
    stops = len(_STOP.findall(with_plain_marks(passage, language))) + passage.count(",") / 3
    punctuated = stops * _CHARACTERS_PER_STOP >= len(passage)
    has_short_lines = len(text) < _LONGEST_UNPUNCTUATED * len(sentences)
    longest, breath = _LONGEST_SENTENCE, _WRITTEN_BREATH
    if draft.timings or draft.turns:
        longest, breath = _LONGEST_SPOKEN, _SPOKEN_BREATH
    if not (punctuated or has_short_lines):
        longest = _LONGEST_UNPUNCTUATED
    cued = set[int]()
    if draft.timings and _lacks_full_stops(passage, language):
        offsets = [timing.offset for timing in draft.timings]
        before, through = np.searchsorted(offsets, np.add(sentences, [1, 0])).T
        cued = set(np.flatnonzero(through > before).tolist())
    stretches, is_unspaced = [], has_unspaced(passage)
    for index, (start, end) in enumerate(sentences):
        words = word_count(text[start:end]) if is_unspaced else text.count(" ", start, end) + 1
        has_lapsed = words > breath and words > breath * (1 + len(_PAUSE.findall(text, start, end)))
        if has_lapsed or end - start > longest or index in cued:
            stretches.append((start, end))
    return stretches


def _lacks_full_stops(passage: str, language: str) -> bool:
    """Many subtitles have commas and question marks, but leave a sentence's end to the cue's."""
    stops = _STOP.findall(with_plain_marks(_NO_FULL_STOP.sub("", passage), language))
    return _WORDS_PER_FULL_STOP * len(stops) < word_count(passage)


def _pauses(timings: list[Timing]) -> Pauses:
    offsets, _, starts, ends = np.array(timings, float).reshape(-1, 4).T
    return Pauses(offsets[1:].astype(np.int64), starts[1:] - ends[:-1])
