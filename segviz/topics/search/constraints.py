"""What a segmentation must satisfy. The search sees it as span scores of minus infinity."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.core.segmentation import Segmentation
from segviz.errors import InputError
from segviz.text.word_counts import WordCounts
from segviz.topics.search.conflicts import refusal
from segviz.topics.search.grid import Grid
from segviz.topics.settings import Settings

Gaps = tuple[frozenset[int], ...]
"""A set of gaps for each level, finest first."""

_TIME_ROUNDING = 1e-6


@dataclass(frozen=True, eq=False)
class Constraints:
    """Limits on the segmentations of one text. Lengths and times apply to the finest level.

    Attributes:
        kept: Where a person wants a cut. Each level's are among the finer level's.
        headings: Where the file has one, likewise.
        forbidden: Where a person wants none. Each level's are among the coarser level's.
        paragraphs: The only places to cut, besides the required ones. None is anywhere.
        titles: By their starts, to name sections in a refusal.
        max_words: A single sentence may have more. `words` comes with it.
    """

    length: int
    kept: Gaps
    headings: Gaps
    forbidden: Gaps
    counts: tuple[int, ...] | None = None
    min_length: int | None = None
    max_length: int | None = None
    min_seconds: float | None = None
    times: list[tuple[float, float]] | None = None
    paragraphs: frozenset[int] | None = None
    titles: dict[int, str] = field(default_factory=dict)
    max_words: int | None = None
    words: WordCounts | None = None

    @classmethod
    def of(cls, document: Document, start: Segmentation) -> "Constraints":
        """Return what a segmentation's kept sections and joins demand."""
        kept, headings = [frozenset[int]()], [frozenset[int]()]
        for row in reversed(start.rows):
            of_file = {s.start for s in row[1:] if s.placed_by == "file"}
            headings.insert(0, headings[0] | of_file)
            kept.insert(0, kept[0] | {s.start for s in row[1:] if s.is_kept} - of_file)
        forbidden = tuple(
            frozenset(gap for gap, lowest in start.joined if lowest <= level)
            for level in range(start.level_count)
        )
        return cls(
            start.length,
            tuple(kept[:-1]),
            tuple(headings[:-1]),
            forbidden,
            times=document.times,
            titles={s.start: s.title for row in start.rows for s in row if s.title},
        )

    def with_lengths(self, document: Document, settings: Settings) -> "Constraints":
        """Add the settings' limits on the length of a segment."""
        return replace(
            self,
            min_length=settings.min_length,
            max_length=settings.max_length,
            min_seconds=settings.min_seconds,
            times=document.times,
            max_words=settings.max_words,
            words=WordCounts.of(document) if settings.max_words else None,
        )

    def with_room_at_joins(self, reach: int) -> "Constraints":
        """Forbid the gaps within `reach` of each join too, or its boundary would just step aside.

        The other limits come first: if they leave no way then, nothing changes.
        """
        if not reach or not self.forbidden[-1]:
            return self
        forbidden = []
        for level, gaps in enumerate(self.forbidden):
            near = {gap + step for gap in gaps for step in range(-reach, reach + 1)}
            forbidden.append(frozenset(near - {0, self.length, *self.required(level)}))
        wider = replace(self, forbidden=tuple(forbidden))
        return wider if wider.can_be_met else self

    def required(self, level: int) -> list[int]:
        """Return the gaps at which a level must cut, in order."""
        return sorted(self.kept[level] | self.headings[level])

    @property
    def limits_spans(self) -> bool:
        """Whether any segment is ruled out."""
        return bool(set(self._in_force) - {"counts", "paragraphs"})

    @property
    def long_sentences(self) -> list[int]:
        """The sentences that are over `max_words` by themselves."""
        if not (self.max_words and self.words):
            return []
        return np.flatnonzero(self.words.per_sentence > self.max_words).tolist()

    def mask(self, table: Floats, level: int, grid: Grid) -> Floats:
        """Give every segment that breaks a limit a score of minus infinity, in place."""
        if self.limits_spans:
            starts = grid.points[:-1]
            first, last = self._end_range(level, starts)
            rows = np.arange(1, grid.blocks + 1)
            reach = np.arange(grid.band)
            table[reach < (grid.points.searchsorted(first) - rows)[:, None]] = -np.inf
            table[reach >= (grid.points.searchsorted(last, "right") - rows)[:, None]] = -np.inf
            table[np.isin(starts, list(self.forbidden[level]))] = -np.inf
        return table

    @cached_property
    def count_range(self) -> tuple[int, int] | None:
        """The fewest and the most segments that the finest level can have, if it can have any."""
        points, fewest, most = self._completions
        return (fewest[0], most[0]) if points[0] == 0 else None

    def nearest_counts(self, wanted: Sequence[int]) -> tuple[int, ...]:
        """Return `wanted`, changed only as far as the other limits demand, if they can be met."""
        if self.count_range is None:
            return tuple(wanted)
        counts = [max(count, len(self.required(level)) + 1) for level, count in enumerate(wanted)]
        for level in reversed(range(1, len(counts))):
            counts[level - 1] = max(counts[level - 1], counts[level] + len(self._demoted(level)))
        fewest, most = self.count_range
        counts[0] = min(max(counts[0], fewest), most)
        for level in range(1, len(counts)):
            counts[level] = min(counts[level], counts[level - 1] - len(self._demoted(level)))
        return tuple(counts)

    def example(self, targets: list[int]) -> Levels:
        """Return one segmentation within the limits, as near `targets` segments as they allow."""
        points, fewest, most = self._completions
        left = min(max(targets[0], fewest[0]), most[0])
        firsts, lasts = self._end_range(0, np.array(points))
        more, less = [-each for each in fewest], [-each for each in most]
        ends, at = [], 0
        while left:
            even = points[at] + (self.length - points[at]) // left
            left -= 1
            # Both counts fall along the text, so the ends that leave a way on are one stretch.
            low = max(bisect_left(points, firsts[at]), bisect_left(more, -left))
            high = min(bisect_right(points, lasts[at]), bisect_right(less, -left)) - 1
            at = min(max(bisect_left(points, even), low), high)
            ends.append(points[at])
        levels = [ends]
        for level, target in enumerate(targets[1:], start=1):
            required = self.required(level)
            free = sorted(set(levels[-1][:-1]) - self.forbidden[level] - set(required))
            wanted = min(max(target - 1 - len(required), 0), len(free))
            chosen = [free[part * len(free) // (wanted + 1)] for part in range(1, wanted + 1)]
            levels.append(sorted([*required, *chosen, self.length]))
        return levels

    def check(self) -> None:
        """Refuse limits that no segmentation can meet, naming the fewest that conflict."""
        if self.min_seconds and self.times is None:
            raise InputError(
                "The fewest seconds in a section (min_seconds) needs times, and this text has "
                "none. Leave it out, or set the fewest sentences (min_length) instead."
            )
        if self.can_be_met:
            return
        names = self._in_force
        subsets = (s for size in range(len(names)) for s in combinations(names, size + 1))
        conflict = next(subset for subset in subsets if not self._only(subset).can_be_met)
        raise InputError(refusal(self, conflict))

    @property
    def can_be_met(self) -> bool:
        if not self.limits_spans and self.counts is None:
            return True
        if self.count_range is None:
            return False
        if self.counts is None:
            return True
        fewest, most = self.count_range
        fits_above = all(
            len(self.required(level)) < count
            and count <= self.counts[level - 1] - len(self._demoted(level))
            for level, count in enumerate(self.counts[1:], start=1)
        )
        return fewest <= self.counts[0] <= most and fits_above

    def _demoted(self, level: int) -> frozenset[int]:
        """Return the gaps that the level below must cut, and this one must not."""
        return self.forbidden[level].intersection(self.required(level - 1))

    def _end_range(self, level: int, starts: Ints) -> tuple[Ints, Ints]:
        """Return the first and last allowed end of a segment from each start. Neither falls."""
        stops = np.array([*self.required(level), self.length, self.length])
        first, last = starts + 1, stops[stops[:-1].searchsorted(starts, "right")]
        if level == 0:
            first = starts + min(self.min_length or 1, self.length + 1)
            last = np.minimum(last, starts + min(self.max_length or self.length, self.length))
            if self.max_words and self.words:
                last = np.minimum(last, self.words.last_ends(starts, self.max_words))
            if self.min_seconds and self.times:
                begins, finishes = self._clock
                due = begins[np.minimum(starts, self.length - 1)] + self.min_seconds
                first = np.maximum(first, finishes.searchsorted(due - _TIME_ROUNDING) + 1)
        return first, last

    @cached_property
    def _clock(self) -> tuple[Floats, Floats]:
        """When each sentence begins and finishes. Overlapping speech counts for the later one."""
        begins, finishes = np.array(self.times).T
        finishes = np.minimum(finishes, np.append(begins[1:], np.inf))
        return np.maximum.accumulate(begins), np.minimum.accumulate(finishes[::-1])[::-1]

    @cached_property
    def _completions(self) -> tuple[list[int], list[int], list[int]]:
        """The starts from which the finest level can reach the end, and in how few and how many.

        Because the allowed ends never fall, every count between the two is possible too.
        """
        anywhere = range(self.length) if self.paragraphs is None else self.paragraphs
        allowed = {0, *anywhere, *self.required(0)} - self.forbidden[0] - {self.length}
        starts = np.array(sorted(allowed, reverse=True))
        firsts, lasts = (each.tolist() for each in self._end_range(0, starts))
        negated, fewest, most = [-self.length], [0], [0]
        for start, first, last in zip(starts.tolist(), firsts, lasts, strict=True):
            farthest, nearest = bisect_left(negated, -last), bisect_right(negated, -first) - 1
            if farthest <= nearest:
                negated.append(-start)
                fewest.append(fewest[farthest] + 1)
                most.append(most[nearest] + 1)
        return [-point for point in reversed(negated)], fewest[::-1], most[::-1]

    @property
    def _in_force(self) -> list[str]:
        """The names of the fields that rule something out."""
        limits = {
            "counts": self.counts,
            "min_length": self.min_length,
            "max_length": self.max_length,
            "max_words": self.max_words,
            "min_seconds": self.min_seconds,
            "kept": self.kept[0],
            "headings": self.headings[0],
            "forbidden": self.forbidden[-1],
            "paragraphs": self.paragraphs,
        }
        return [name for name, limit in limits.items() if limit]

    def _only(self, fields: tuple[str, ...]) -> "Constraints":
        none = (frozenset[int](),) * len(self.kept)
        free = Constraints(self.length, none, none, none, times=self.times, words=self.words)
        return replace(free, **{name: getattr(self, name) for name in fields})
