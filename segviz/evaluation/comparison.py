"""One segmentation of one document against its reference."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from segviz import metrics
from segviz.arrays import Ints
from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.errors import InputError
from segviz.evaluation.clock import Clock, Cut, cuts_of
from segviz.evaluation.records import Score, Unit
from segviz.metrics.boundaries import paired_scores
from segviz.metrics.clock import milliseconds

DEFAULT_LEVELS = 2
_UNSPACED_LANGUAGES = ("zh", "ja", "th", "lo", "km", "my")


def reference_levels(document: Document, count: int = DEFAULT_LEVELS) -> Levels:
    """Return the reference's `count` coarsest levels, finest first. Identical ones count once."""
    reference = document.reference
    if not reference and document.times:
        raise InputError(
            "It has no reference boundaries. Give its timed list of chapters as a reference "
            "(on the page, under Other annotators), in a file of the same name."
        )
    if not reference:
        raise InputError(
            "It has no reference boundaries. Add Markdown headings, ========== lines "
            "or ========,LEVEL,Title lines."
        )
    metrics.check_levels(reference)
    if reference[0][-1] != len(document.sentences):
        raise InputError(
            f"The reference covers {reference[0][-1]} sentences and the text has "
            f"{len(document.sentences)}. Each level must end with the sentence count."
        )
    return [list(ends) for ends in dict.fromkeys(map(tuple, reference[-count:]))]


def mean_durations(reference: Levels) -> tuple[float, ...]:
    """Return each level's mean segment length in sentences."""
    return tuple(ends[-1] / len(ends) for ends in reference)


def sentence_words(document: Document) -> Ints:
    """Count each sentence's words between spaces; in scripts without any, its characters."""
    if document.language in _UNSPACED_LANGUAGES:
        return np.array([end - start for start, end in document.sentences])
    return np.array([len(sentence.split()) for sentence in document.sentence_texts()])


@dataclass(frozen=True, eq=False)
class Comparison:
    """A method's levels against a reference's, paired from the coarsest down.

    If one side has more levels, its finest ones are left out. Level 0 is the finest pair.
    `given` is as in `Score`. With a `clock`, boundaries are paired by their times, and
    `tolerance` is not used.
    """

    document: Document
    method: str
    reference: Levels
    hypothesis: Levels
    unit: Unit = "sentences"
    tolerance: int = 1
    gap_scores: tuple[float, ...] | None = None
    given: str = ""
    clock: Clock | None = None

    @property
    def pairs(self) -> list[tuple[list[int], list[int]]]:
        """Each level's reference and hypothesis."""
        return list(zip(self.reference[::-1], self.hypothesis[::-1], strict=False))[::-1]

    @cached_property
    def cuts(self) -> list[tuple[list[Cut], list[Cut]]]:
        """Each level's boundaries on both sides, in order of their `place`."""
        if not self.clock:
            return [(_untimed(expected), _untimed(found)) for expected, found in self.pairs]
        expected = cuts_of(self.document, self.reference, self.clock.reference)
        found = cuts_of(self.document, self.hypothesis, self.clock.hypothesis)
        return list(zip(expected[::-1], found[::-1], strict=False))[::-1]

    @property
    def reach(self) -> int:
        """The tolerance, in the unit of `Cut.place`."""
        return milliseconds(self.clock.tolerance) if self.clock else self.tolerance

    @cached_property
    def scores(self) -> list[Score]:
        """Each level's scores."""
        return [self._score(level) for level in range(len(self.pairs))]

    def window_errors(self, level: int) -> list[tuple[float, float]]:
        """Return where WindowDiff accrues: the stretches covered by erring windows' centres.

        They are in sentences, whatever the unit.
        """
        windows = self._windows(level)
        wrong = windows.reference != windows.hypothesis
        edges = np.flatnonzero(np.diff(wrong, prepend=False, append=False)) + windows.k / 2
        if self.unit == "words":
            offsets = np.append(0, np.cumsum(self._words))
            edges = np.interp(edges, offsets, np.arange(len(offsets)))
        return [(start, end) for start, end in edges.reshape(-1, 2).tolist()]

    @cached_property
    def _words(self) -> Ints:
        return sentence_words(self.document)

    def _windows(self, level: int) -> metrics.Windows:
        if self.unit == "words":
            return metrics.word_windows(*self.pairs[level], self._words)
        return metrics.sentence_windows(*self.pairs[level])

    def _score(self, level: int) -> Score:
        expected, found = self.pairs[level]
        windows = self._windows(level)
        true, own = ([cut.place for cut in side] for side in self.cuts[level])
        return Score(
            document=self.document.name,
            method=self.method,
            depth=len(self.pairs) - level,
            sentences=expected[-1],
            window=windows.k,
            pk=windows.pk,
            window_diff=windows.window_diff,
            **vars(paired_scores(true, own, self.reach)),
            similarity=metrics.boundary_similarity(expected, found),
            segments=len(own) + 1,
            reference_segments=len(true) + 1,
            given=self.given,
            tolerance_seconds=self.clock.tolerance if self.clock else None,
        )


def _untimed(ends: list[int]) -> list[Cut]:
    return [Cut(None, gap) for gap in ends[:-1]]
