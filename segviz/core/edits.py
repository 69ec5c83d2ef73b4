"""Edits: pure functions from one `Segmentation` to the next, so that undo is a list.

A section goes with the boundary that opens it. Where one disappears, what was written on it
passes to the section that takes its sentences.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from segviz.core.checks import check_index, check_strings
from segviz.core.levels import Ends
from segviz.core.segmentation import Author, Section, Segmentation
from segviz.core.wording import one_line
from segviz.errors import InputError


def cut(segmentation: Segmentation, gap: int, level: int = 0) -> Segmentation:
    """Put a boundary at this level, and so at every finer one. One already there becomes kept."""
    gap, level = _checked_place(segmentation, gap, level)
    draft = _Draft(segmentation)
    for each in range(level + 1):
        draft.put(each, replace(draft.opened(each, gap), placed_by="person"))
    draft.allow(gap, level)
    return draft.finished()


def join(segmentation: Segmentation, gap: int, level: int = 0) -> Segmentation:
    """Take away the boundary at this level, and so at every coarser one."""
    gap, level = _checked_place(segmentation, gap, level)
    _check_boundary(segmentation, gap, level)
    draft = _Draft(segmentation)
    for each in range(level, segmentation.height(gap)):
        draft.close(each, gap)
    draft.joined[gap] = level
    return draft.finished()


def move(segmentation: Segmentation, gap: int, to: int) -> Segmentation:
    """Move a boundary at all its levels, within its two neighbours."""
    gap, _ = _checked_place(segmentation, gap, 0)
    to, _ = _checked_place(segmentation, to, 0)
    _check_boundary(segmentation, gap, 0)
    before, after = segmentation.neighbours(0, gap)
    if not before < to < after:
        first, second = (segmentation.number_at(0, start) for start in (before, gap))
        raise InputError(
            f"That move would leave section {first if to <= before else second} with no sentences. "
            f"Keep the boundary inside sections {first} and {second}, or join them first."
        )
    draft = _Draft(segmentation)
    for level in range(segmentation.height(gap)):
        section = draft.rows[level].pop(gap)
        draft.put(level, replace(section, start=to, placed_by="person", seconds=None))
    demoted_from = draft.joined.get(gap)
    draft.joined[gap] = 0
    draft.joined.pop(to, None)
    if demoted_from is not None:
        draft.joined[to] = demoted_from
    return draft.finished()


def set_level(segmentation: Segmentation, gap: int, level: int) -> Segmentation:
    """Promote or demote a boundary so that `level` is its coarsest. Its title goes with it."""
    gap, level = _checked_place(segmentation, gap, level)
    _check_boundary(segmentation, gap, 0)
    top = segmentation.height(gap) - 1
    draft = _Draft(cut(segmentation, gap, level))
    if level > top:
        old, new = draft.rows[top][gap], draft.rows[level][gap]
        draft.put(level, old)
        draft.put(top, new)
    for each in range(top, level, -1):
        draft.put(each - 1, _merged(draft.rows[each].pop(gap), draft.rows[each - 1][gap]))
        draft.joined[gap] = each
    return draft.finished()


def rename(segmentation: Segmentation, number: str, title: str) -> Segmentation:
    """Give a section a title, on one line. "" takes it away."""
    title = one_line(_checked_text(title, "title"))
    level, start = segmentation.numbered(number)
    draft = _Draft(segmentation)
    author: Author = "person" if title else "method"
    draft.put(level, replace(draft.rows[level][start], title=title, titled_by=author))
    return draft.finished()


def annotate(
    segmentation: Segmentation,
    number: str,
    note: str | None = None,
    tags: Iterable[str] | None = None,
) -> Segmentation:
    """Replace a section's note, its tags, or both. None leaves one as it is."""
    level, start = segmentation.numbered(number)
    draft = _Draft(segmentation)
    section = draft.rows[level][start]
    if note is not None:
        section = replace(section, note=_checked_text(note, "note").strip())
    if tags is not None:
        section = replace(section, tags=_distinct(map(one_line, check_strings(tags, "tags"))))
    draft.put(level, section)
    return draft.finished()


def release(segmentation: Segmentation, author: Author = "person") -> Segmentation:
    """Hand an author's boundaries back to the method. A person's writing stays, and holds its own.

    The file's titles go with its boundaries.
    """
    draft = _Draft(segmentation)
    for level, row in enumerate(segmentation.rows):
        for section in row:
            if section.placed_by == author:
                section = replace(section, placed_by="method")
            if section.titled_by == author == "file" and section.placed_by != "person":
                section = replace(section, title="", titled_by="method")
            draft.put(level, section)
    if author == "person":
        draft.joined.clear()
    return draft.finished()


def with_levels(segmentation: Segmentation, levels: Sequence[Ends], by: Author) -> Segmentation:
    """Change the boundaries to `levels`. Sections that still open in the same place stay."""
    target = Segmentation.of(levels)
    draft = _Draft(
        replace(with_level_count(segmentation, target.level_count), length=target.length)
    )
    for level, row in enumerate(target.rows):
        starts = {section.start for section in row}
        for gap in sorted(starts - draft.rows[level].keys()):
            draft.put(level, replace(draft.opened(level, gap), placed_by=by))
            draft.allow(gap, level)
        for gap in sorted(draft.rows[level].keys() - starts):
            draft.close(level, gap)
            if by == "person" and gap < target.length:
                draft.joined[gap] = min(level, draft.joined.get(gap, level))
    return draft.finished()


def with_level_count(
    segmentation: Segmentation, level_count: int, shift: int | None = None
) -> Segmentation:
    """Change the number of levels, losing no boundary. Level `l` becomes `l + shift`, if it can.

    By default topics stay topics: a second level is added below them, and a third above.
    """
    if level_count == segmentation.level_count:
        return segmentation
    shift = level_count // 2 - segmentation.level_count // 2 if shift is None else shift
    draft = _Draft(segmentation)
    draft.rows = [{} for _ in range(level_count)]
    for old_level in reversed(range(segmentation.level_count)):
        level = min(max(old_level + shift, 0), level_count - 1)
        for section in segmentation.rows[old_level]:
            coarser = draft.rows[level].get(section.start)
            draft.put(level, _merged(coarser, section) if coarser else section)
    for level in reversed(range(level_count)):
        draft.put(level, draft.opened(level, 0))
        for gap, parent in (draft.rows[level + 1] if level + 1 < level_count else {}).items():
            if gap not in draft.rows[level]:
                draft.put(level, replace(draft.opened(level, gap), placed_by=parent.placed_by))
    draft.joined = {}
    for gap, old_level in segmentation.joined:
        height = sum(gap in row for row in draft.rows)
        level = max(old_level + shift if old_level else 0, height)
        if level < level_count:
            draft.joined[gap] = level
    return draft.finished()


def with_headings(segmentation: Segmentation, headings: Segmentation) -> Segmentation:
    """Add a file's sections, coarsest level to coarsest. Whatever a person did comes first."""
    draft = _Draft(segmentation)
    shift = segmentation.level_count - headings.level_count
    titles: dict[tuple[int, int], list[str]] = defaultdict(list)
    for own_level in reversed(range(headings.level_count)):
        top = max(own_level + shift, 0)
        for heading in headings.rows[own_level]:
            gap = heading.start
            for level in range(min(top + 1, draft.joined.get(gap, top + 1))):
                section = draft.opened(level, gap)
                if gap and section.placed_by == "method":
                    section = replace(section, placed_by="file")
                # A chapter that was demoted brought its own title down with it.
                is_taken = section.titled_by == "person" or (section.title and gap in draft.joined)
                if level == top and heading.title and not is_taken:
                    # Where several headings meet in the finest level, the section has them all.
                    titles[level, gap].append(heading.title)
                    title = ": ".join(_distinct(titles[level, gap]))
                    section = replace(section, title=title, titled_by="file")
                draft.put(level, section)
    return draft.finished()


class _Draft:
    """A segmentation while one edit changes it: each row's sections by their start."""

    def __init__(self, segmentation: Segmentation) -> None:
        self.length = segmentation.length
        self.rows = [{section.start: section for section in row} for row in segmentation.rows]
        self.joined = dict(segmentation.joined)
        self.ids = count(1 + max(section.id for row in segmentation.rows for section in row))

    def opened(self, level: int, gap: int) -> Section:
        """Return the section that starts here, or a new one."""
        return self.rows[level].get(gap) or Section(next(self.ids), gap)

    def put(self, level: int, section: Section) -> None:
        self.rows[level][section.start] = section

    def close(self, level: int, gap: int) -> None:
        row = self.rows[level]
        closed = row.pop(gap)
        if closed.title or closed.has_writing:
            self.put(level, _merged(row[max(start for start in row if start < gap)], closed))

    def allow(self, gap: int, level: int) -> None:
        """Lift a join at `gap` as far as `level`."""
        if self.joined.get(gap, level + 1) <= level:
            del self.joined[gap]
            if level + 1 < len(self.rows):
                self.joined[gap] = level + 1

    def finished(self) -> Segmentation:
        rows = tuple(tuple(row[start] for start in sorted(row)) for row in self.rows)
        return Segmentation(self.length, rows, tuple(sorted(self.joined.items())))


def _merged(first: Section, second: Section) -> Section:
    """Return `first` with the writing of both. A title that gives way is kept in the note."""
    displaced = ""
    if second.title and not first.title:
        first = replace(first, title=second.title, titled_by="person")
    elif second.title and second.title != first.title:
        displaced = f"Joined with “{second.title}”."
    if first.start == second.start and second.placed_by == "person":
        first = replace(first, placed_by="person")
    if first.start == second.start and first.seconds is None:
        first = replace(first, seconds=second.seconds)
    return replace(
        first,
        note="\n".join(_distinct([first.note, displaced, second.note])),
        tags=_distinct([*first.tags, *second.tags]),
    )


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))


def _checked_place(segmentation: Segmentation, gap: int, level: int) -> tuple[int, int]:
    check_index("gap", gap, 1, segmentation.length - 1)
    check_index("level", level, 0, segmentation.level_count - 1)
    return int(gap), int(level)


def _check_boundary(segmentation: Segmentation, gap: int, level: int) -> None:
    if segmentation.section_at(level, gap) is None:
        near = [
            each for each in segmentation.neighbours(level, gap) if 0 < each < segmentation.length
        ]
        cure = f"Give one that has, such as {near[0]}." if near else "Cut there first."
        raise InputError(f"Gap {gap} has no boundary at level {level}. {cure}")


def _checked_text(text: object, name: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"The {name} is {text!r}. Give a string.")
    return text
