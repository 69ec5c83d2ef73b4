"""A timed text's boundaries in seconds: from gaps to times, and back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.errors import InputError
from segviz.metrics.clock import milliseconds

Times = list[list[float]]
"""When each level's boundaries fall, in seconds and in order. The finest level is first."""


class Cut(NamedTuple):
    """A boundary: its time, if that is what is scored, and the gap at which the text shows it."""

    seconds: float | None
    gap: int

    @property
    def place(self) -> int:
        """What the tolerance is measured on: milliseconds on the clock, and otherwise sentences."""
        return self.gap if self.seconds is None else milliseconds(self.seconds)


@dataclass(frozen=True)
class Clock:
    """How many seconds off a boundary may be, and the times of each side that came as times."""

    tolerance: float
    reference: Times | None = None
    hypothesis: Times | None = None


def sentence_starts(document: Document) -> list[float]:
    """Return when each sentence starts, which is the time of the gap before it."""
    if not document.times:
        raise InputError(
            "The text has no times, so it cannot be scored in seconds. Give a timed transcript, "
            "such as SRT or WebVTT, or a tolerance in sentences."
        )
    return [start for start, _ in document.times]


def nearest_gaps(document: Document, times: Sequence[float]) -> list[int]:
    """Return the gap between two sentences that is closest to each time."""
    starts, first_gaps = np.unique(sentence_starts(document)[1:], return_index=True)
    if times and not starts.size:
        raise InputError("The text is one sentence, so nothing can divide it. Give a longer one.")
    halfway = (starts[:-1] + starts[1:]) / 2
    return (first_gaps[np.searchsorted(halfway, times)] + 1).tolist()


def cuts_of(document: Document, levels: Levels, given: Times | None = None) -> list[list[Cut]]:
    """Return each level's boundaries in order of time.

    One that was given as a time keeps it. Any other, such as one that a person has added to a
    list of times since, is at the start of its sentence.
    """
    starts = sentence_starts(document)
    listed = [[*map(Cut, times, nearest_gaps(document, times))] for times in given or [[]]]
    if len(listed) != len(levels):  # A reference's finest and repeated levels are not scored.
        listed = [_most_like(ends, listed) for ends in levels]
    cuts = []
    for ends, own in zip(levels, listed, strict=True):
        gaps = set(ends[:-1])
        added = [Cut(starts[gap], gap) for gap in gaps - {cut.gap for cut in own}]
        cuts.append(sorted([*added, *(cut for cut in own if cut.gap in gaps)]))
    return cuts


def _most_like(ends: list[int], listed: list[list[Cut]]) -> list[Cut]:
    return min(listed[::-1], key=lambda cuts: len({cut.gap for cut in cuts} ^ set(ends[:-1])))
