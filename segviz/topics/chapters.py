"""Chapters that already exist, as the outline of a transcript.

They are the person's own boundaries and titles, so every fit keeps them. Each section also keeps
its chapter's time, which seldom is exactly that of a sentence.
"""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from segviz.core.document import Document
from segviz.core.levels import MAX_LEVELS
from segviz.core.notes import RevisionNote
from segviz.core.recording import recording_start, require_times
from segviz.core.segmentation import Section, Segmentation
from segviz.core.wording import clock, counted, listed
from segviz.errors import InputError
from segviz.readers import as_document
from segviz.readers.chapters import Chapter, ChapterList, chapter_list, read_chapter_list
from segviz.readers.files import PathLike
from segviz.topics.result import Result, unfitted

Times = Sequence[tuple[float, float]]
Place = list[Chapter]
"""Chapters that start together, such as a part and its first sub-chapter."""

_FILE_NAME = re.compile(r".*\.[a-z]\w{0,9}|[^\d\n]+|[^\s:]+", re.IGNORECASE)
_LONGEST_OUTRO = 60
"""A chapter that starts so many seconds after the last words may still be the closing music."""
_MOST_AT_A_SENTENCE = 3
_MOST_NAMED = 8
_MILLISECOND = 0.001


def from_chapters(
    document: str | list[str] | Document, chapters: PathLike, language: str | None = None
) -> Result:
    """Make a result whose outline is a list of chapters. It has no gamma, alpha or steps.

    The result's `notes` name every chapter that could not be placed as it was given.

    Args:
        document: A timed transcript, as its text or as a `Document`.
        chapters: A file's path, or the text itself: a timed list, WebVTT chapters, the JSON of a
            feed, Podlove's XML or FFmpeg's metadata.
        language: An ISO 639-1 code. None detects it.

    Raises:
        InputError: If the text has no times, or the chapters are unreadable or not this text's.
    """
    document = as_document(document, language)
    require_times(document)
    is_text = isinstance(chapters, str) and not _is_path(chapters)
    given = chapter_list(str(chapters)) if is_text else read_chapter_list(chapters)
    return with_chapters(document, given)


def with_chapters(
    document: Document, given: ChapterList, earlier: Segmentation | None = None
) -> Result:
    """Return the chapters as an outline, with the notes and tags of the `earlier` one."""
    times = require_times(document)
    zero = _zero(given.chapters, times)
    places, late = _within(given.chapters, max(end for _, end in times) - zero)
    by_gap, crowded = _by_gap(places, [(start - zero, end - zero) for start, end in times])
    segmentation, untaken = _outline(by_gap, len(times), zero)
    notes = [*given.notes, *late, *crowded, *untaken]
    if zero:
        notes.append(f"The chapters count from {clock(zero)} on the transcript's clock.")
    if 0 not in by_gap:
        notes.append(
            f"The first chapter starts at {clock(places[0][0].start)}, so the words before it are "
            "a section of their own, with an automatic title."
        )
    if earlier and earlier.is_edited:
        segmentation = _with_notes_of(earlier, segmentation)
        notes.append(
            "The chapters replace the earlier boundaries and titles. Any notes and tags went to "
            "the chapter in which their section began."
        )
    return replace(unfitted(document, segmentation), unplaced=tuple(map(RevisionNote, notes)))


def _is_path(text: str) -> bool:
    is_data = text.lstrip().startswith(("{", "[", "<"))
    return os.path.exists(text) or (not is_data and bool(_FILE_NAME.fullmatch(text)))


def _zero(chapters: list[Chapter], times: Times) -> float:
    """Return the chapters' 0:00 on the transcript's clock: whichever puts more of them inside."""
    first, last = times[0][0], max(end for _, end in times)

    def inside(zero: float) -> int:
        return sum(first <= zero + each.start <= last for each in chapters)

    zero = recording_start(first)
    return zero if chapters[0].start < zero - 1 and inside(zero) >= inside(0) else 0


def _within(chapters: list[Chapter], end: float) -> tuple[list[Place], list[str]]:
    """Leave out the chapters that are past the end, or refuse the list if many are."""
    kept = [each for each in chapters if each.start <= end + _LONGEST_OUTRO]
    late, silent = chapters[len(kept) :], [each for each in kept if each.start > end]
    if len(late) >= len(kept) - len(silent):
        past = [*silent, *late]
        raise InputError(
            f"The transcript ends at {clock(end)}, before {len(past):,} of the "
            f"{counted(len(chapters), 'chapter')}: {_named(past)}. Check that both are of the "
            "same recording, or take those out."
        )
    notes = _note(
        f"The transcript ends at {clock(end)}, so the outline leaves out {{}}. Check that the "
        "chapters are of this recording.",
        late,
    )
    notes += _note(f"The last words end at {clock(end)}, before {{}}.", silent)
    return [list(place) for _, place in groupby(kept, lambda each: each.start)], notes


def _by_gap(places: list[Place], times: Times) -> tuple[dict[int, Place], list[str]]:
    """Give each place a sentence. Where several want one, they take it and those that follow."""
    starts = list(accumulate((start for start, _ in times), max))
    # A list in whole seconds has cut off the fractions.
    precision = 1 if all(place[0].start % 1 == 0 for place in places) else 2 * _MILLISECOND

    def wanted(place: Place) -> int:
        time = place[0].start
        after = bisect_left(starts, time - _MILLISECOND)
        if after == 0 or (after < len(starts) and starts[after] < time + precision - _MILLISECOND):
            return after
        if after == len(starts):
            return after - 1
        # A sentence goes with the chapter in which most of it is spoken.
        middle = (starts[after - 1] + min(times[after - 1][1], starts[after])) / 2
        return after - 1 if time < middle else after

    groups = {gap: list(group) for gap, group in groupby(places, wanted)}
    by_gap: dict[int, Place] = {}
    moved, left_out = [], []
    for (gap, group), stop in zip(groups.items(), [*list(groups)[1:], len(times)], strict=True):
        room = min(stop - gap, _MOST_AT_A_SENTENCE)
        # The words that follow are the last one's, unless the text ends here.
        kept = group[:room] if stop == len(times) == gap + room else group[-room:]
        by_gap.update(enumerate(kept, gap))
        moved += [place[0] for place in kept[1:]]
        left_out += [each for place in group if place not in kept for each in place]
    return by_gap, [
        *_note(
            "Two chapters cannot start in one sentence, so the outline opens {} with the next. "
            "Exported chapters keep their times.",
            moved,
        ),
        *_note("The outline leaves out {}, for lack of a sentence to start with.", left_out),
    ]


def _outline(by_gap: dict[int, Place], length: int, zero: float) -> tuple[Segmentation, list[str]]:
    """Return one level for each depth of indentation."""
    top = min(max(each.depth for place in by_gap.values() for each in place), MAX_LEVELS - 1)
    chapters: dict[tuple[int, int], Chapter] = {}
    left_out = []
    for gap, place in by_gap.items():
        for each in place:
            holder = chapters.setdefault((max(top - each.depth, 0), gap), each)
            if each.title not in (holder.title, ""):
                left_out.append(each)
    levels = [
        sorted({length, *(gap for own, gap in chapters if gap and own >= level)})
        for level in range(top + 1)
    ]

    def titled(level: int, section: Section) -> Section:
        if not (chapter := chapters.get((level, section.start))):
            return section
        section = replace(section, seconds=zero + chapter.start)
        return (
            replace(section, title=chapter.title, titled_by="person") if chapter.title else section
        )

    untitled = Segmentation.of(levels, "person")
    rows = (tuple(titled(level, each) for each in row) for level, row in enumerate(untitled.rows))
    notes = _note("The outline leaves out {}, since another chapter starts then too.", left_out)
    return replace(untitled, rows=tuple(rows)), notes


def _with_notes_of(earlier: Segmentation, segmentation: Segmentation) -> Segmentation:
    finest = list(segmentation.rows[0])
    starts = [section.start for section in finest]
    for section in sorted((s for row in earlier.rows for s in row), key=lambda s: s.start):
        heir = finest[index := bisect_right(starts, section.start) - 1]
        finest[index] = replace(
            heir,
            note="\n".join(filter(None, [heir.note, section.note])),
            tags=tuple(dict.fromkeys([*heir.tags, *section.tags])),
        )
    return replace(segmentation, rows=(tuple(finest), *segmentation.rows[1:]))


def _note(wording: str, chapters: list[Chapter]) -> list[str]:
    return [wording.format(_named(chapters))] if chapters else []


def _named(chapters: list[Chapter]) -> str:
    names = [
        f"{f'“{each.title}”' if each.title else 'the chapter'} at {clock(each.start)}"
        for each in chapters[:_MOST_NAMED]
    ]
    more = len(chapters) - len(names)
    return listed([*names, f"{more:,} more"] if more else names)
