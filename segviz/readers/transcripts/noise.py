"""What a stuck recogniser wrote over and over."""

from itertools import groupby, islice

import numpy as np

from segviz.readers.transcripts.cue import Cue

_LONGEST_LOOP = 30
_FEWEST_LOOPED_WORDS = 10


def drop_loops(cues: list[Cue]) -> int:
    """Keep the first of what a stuck recogniser wrote over and over, and count the loops."""
    loops = 0
    for (text, _), group in groupby(cues, lambda cue: (cue.text, cue.speaker)):
        # People rarely say a line three times running, unless it is "Yeah."
        if text and len(run := list(group)) > (2 if " " in text or not text.isascii() else 4):
            loops += 1
            for cue in run[1:]:
                cue.text = ""
    looped = np.zeros(len(words := _word_numbers(cues)), bool)
    for period in range(1, min(_LONGEST_LOOP + 1, len(words))):
        repeats = np.diff(words[period:] == words[:-period], prepend=False, append=False)
        runs = np.flatnonzero(repeats).reshape(-1, 2) + period
        for first, stop in runs[np.diff(runs)[:, 0] >= max(_FEWEST_LOOPED_WORDS, 3 * period)]:
            if not looped[stop - 1]:
                looped[first : stop - (stop - first) % period] = True
                loops += 1
    flags = iter(looped[words >= 0].tolist())
    for cue in cues if looped.any() else ():
        said = cue.text.split()
        kept = zip(said, islice(flags, len(said)), strict=True)
        cue.text = " ".join(word for word, is_looped in kept if not is_looped)
    return loops


def _word_numbers(cues: list[Cue]) -> np.ndarray:
    """Number the words, with a negative number of its own wherever no loop may pass."""
    numbers: dict[str, int] = {}
    words, speaker = [], ""
    for index, cue in enumerate(cues, 1):
        if not cue.text or cue.speaker not in ("", speaker):
            words.append(-index)
            speaker = cue.speaker
        words += [
            numbers.setdefault(w.strip(".,!?"), len(numbers)) for w in cue.text.lower().split()
        ]
    return np.array(words, np.int32)
