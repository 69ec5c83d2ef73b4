"""How a text is divided: nested sections, who placed each, and what is written on it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Literal

from segviz.core.levels import Ends, Levels, check_levels
from segviz.errors import InputError

Author = Literal["method", "file", "person"]


@dataclass(frozen=True)
class Section:
    """The sentences from `start` up to the next section of its level.

    Attributes:
        id: Stays with the section when its boundary moves, and through a refit.
        placed_by: Who put the boundary that opens it.
        title: "" until someone names it.
        seconds: When it starts, if it came from a list of chapters and has not been moved since.
    """

    id: int
    start: int
    placed_by: Author = "method"
    title: str = ""
    titled_by: Author = "method"
    note: str = ""
    tags: tuple[str, ...] = ()
    seconds: float | None = None

    @property
    def has_writing(self) -> bool:
        """Whether a person gave it a title, a note or a tag."""
        return self.titled_by == "person" or bool(self.note or self.tags)

    @property
    def is_kept(self) -> bool:
        """Whether a fit must leave its boundary in place."""
        return self.placed_by != "method" or self.has_writing


@dataclass(frozen=True)
class Segmentation:
    """A method's answer, a file's headings, a reference or a person's corrections.

    Attributes:
        length: The text's sentence count.
        rows: Each level's sections in order, finest level first. Every row starts at 0, and a
            start in one row is a start in all finer rows.
        joined: Pairs of a gap and a level: a person wants no boundary there at that level, and
            so at no coarser one. Sorted, with one pair per gap.
    """

    length: int
    rows: tuple[tuple[Section, ...], ...]
    joined: tuple[tuple[int, int], ...] = ()

    @classmethod
    def of(cls, levels: Sequence[Ends], placed_by: Author = "method") -> "Segmentation":
        """Make untitled sections from exclusive ends, finest level first."""
        check_levels(levels, "segmentation")
        ids = count()
        rows = tuple(
            (
                Section(next(ids), 0),
                *(Section(next(ids), int(gap), placed_by) for gap in ends[:-1]),
            )
            for ends in levels
        )
        return cls(int(levels[0][-1]), rows)

    @classmethod
    def undivided(cls, length: int, level_count: int = 1) -> "Segmentation":
        return cls.of([[length]] * level_count)

    @property
    def level_count(self) -> int:
        return len(self.rows)

    @property
    def levels(self) -> Levels:
        return [[*starts[1:], self.length] for starts in self._starts]

    @property
    def is_edited(self) -> bool:
        """Whether it holds anything that a person did."""
        return bool(self.edits)

    @property
    def edits(self) -> tuple[object, ...]:
        """What a person did, for telling whether two segmentations hold the same work."""
        own = (
            (level, s.start, s.placed_by == "person", s.has_writing and s.title, s.note, s.tags)
            for level, row in enumerate(self.rows)
            for s in row
            if s.placed_by == "person" or s.has_writing
        )
        return (*own, *self.joined)

    @cached_property
    def numbers(self) -> list[list[str]]:
        """Each section's outline number, such as "2.3", laid out like `rows`."""
        numbers = [[str(index + 1) for index in range(len(self.rows[-1]))]]
        for level in reversed(range(self.level_count - 1)):
            parents = dict(zip(self._starts[level + 1], numbers[0], strict=True))
            row, parent, place = [], "", 0
            for start in self._starts[level]:
                parent, place = (parents[start], 1) if start in parents else (parent, place + 1)
                row.append(f"{parent}.{place}")
            numbers.insert(0, row)
        return numbers

    def numbered(self, number: object) -> tuple[int, int]:
        """Return the level and start of the section with this outline number."""
        for level, numbers in enumerate(self.numbers):
            if number in numbers:
                return level, self._starts[level][numbers.index(str(number))]
        raise InputError(
            f"There is no section {number!r}. Give its number in the outline as a string, "
            f"from '1' to {self.numbers[0][-1]!r}."
        )

    def number_at(self, level: int, start: int) -> str:
        """Return the outline number of the section that opens at `start`."""
        return self.numbers[level][self._starts[level].index(start)]

    def section_at(self, level: int, start: int) -> Section | None:
        """Return the section that opens at `start`, if one does."""
        section = self.rows[level][bisect_right(self._starts[level], start) - 1]
        return section if section.start == start else None

    def height(self, gap: int) -> int:
        """Return how many levels have a boundary at `gap`."""
        return sum(self.section_at(level, gap) is not None for level in range(self.level_count))

    def neighbours(self, level: int, gap: int) -> tuple[int, int]:
        """Return the nearest boundaries before and after an inner gap, the gap itself aside."""
        starts = self._starts[level]
        after = bisect_right(starts, gap)
        end = starts[after] if after < len(starts) else self.length
        return starts[bisect_left(starts, gap) - 1], end

    @cached_property
    def _starts(self) -> list[list[int]]:
        return [[section.start for section in row] for row in self.rows]
