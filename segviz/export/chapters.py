"""Timestamped chapters of a transcript: one level's segments, since players show a flat list."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from segviz.core.checks import check_index
from segviz.core.recording import HOUR, recording_start, require_times
from segviz.core.segmentation import Section, Segmentation
from segviz.core.wording import clock, counted, one_line
from segviz.topics import Result
from segviz.topics.titles.choosing import automatic_titles

# YouTube ignores a list that breaks one of these rules, or does not begin at 0:00.
_SHORTEST_SECONDS, _FEWEST = 10, 3
_LONGEST_LEAD_IN = 60
_MOST_NAMED_IN_A_NOTE = 3
# XML forbids these, and no player shows them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Chapter:
    """`is_written` says that its title is not automatic, and `is_given` that its start is not."""

    start: float
    end: float
    title: str
    is_written: bool
    is_given: bool


def as_list(result: Result, level: int = 0) -> str:
    """Return lines such as "04:05 - Swarming", for a video's description or show notes."""
    chapters, _ = _listed(result, level)
    return "".join(f"{_padded(each.start)} - {each.title}\n" for each in chapters)


def list_notes(result: Result, level: int = 0) -> list[str]:
    """Say how the list departs from the outline, and whether a video site will refuse it."""
    return _listed(result, level)[1]


def as_webvtt(result: Result, level: int = 0) -> str:
    """Return a WebVTT chapters track. It keeps the transcript's clock, to play beside it."""
    cues = (
        f"\n{stamp(start)} --> {stamp(end)}\n{html.escape(title, quote=False)}\n"
        for start, end, title in in_milliseconds(_chapters(result, level))
    )
    return "WEBVTT\n" + "".join(cues)


def on_recording(result: Result, level: int) -> tuple[list[Chapter], list[str]]:
    """Return the chapters as timed from the start of the recording, and the notes on that."""
    chapters = _chapters(result, level)
    first = min(chapters[0].start, require_times(result.document)[0][0])
    zero = recording_start(first)
    shifted = [
        replace(each, start=round(each.start - zero, 6), end=round(each.end - zero, 6))
        for each in chapters
    ]
    if not shifted[0].is_given:
        shifted[0] = replace(shifted[0], start=0)
    elif not zero:
        return shifted, []
    return shifted, _clock_notes(first, zero)


def in_milliseconds(chapters: list[Chapter]) -> list[tuple[int, int, str]]:
    """Return each start, end and title. Speakers overlap, but these do not, and none is empty."""
    edges: list[int] = []
    for second in [*(each.start for each in chapters), chapters[-1].end]:
        edges.append(max(round(second * 1000), edges[-1] + 1 if edges else 0))
    return [(edges[i], edges[i + 1], each.title) for i, each in enumerate(chapters)]


def _chapters(result: Result, level: int) -> list[Chapter]:
    times, segmentation = require_times(result.document), result.segmentation
    check_index("level", level, 0, segmentation.level_count - 1)
    starts = [section.start for section in segmentation.rows[level]]
    given = {s.start: s.seconds for row in segmentation.rows for s in row if s.seconds is not None}
    edges = [given.get(start, times[start][0]) for start in starts]
    end = max(end for _, end in times)
    # Nothing says how long the closing music is, if a list gave it a chapter.
    edges.append(edges[-1] + _SHORTEST_SECONDS if starts[-1] in given and end <= edges[-1] else end)
    chapters = []
    for i, automatic in enumerate(automatic_titles(result)[level]):
        written = _written_title(segmentation, level, starts[i])
        title = one_line(_UNPRINTABLE.sub("", written or automatic))
        chapters.append(Chapter(edges[i], edges[i + 1], title, bool(written), starts[i] in given))
    return chapters


def _written_title(segmentation: Segmentation, level: int, start: int) -> str:
    """Return a person's title for whatever starts here, else the file's, else "".

    The chapter's own comes first, then those of the sections around it, then of those inside it.
    """

    def opening(levels: Iterable[int]) -> list[Section]:
        sections = (segmentation.section_at(each, start) for each in levels)
        return [section for section in sections if section and section.title]

    around = opening(range(level, segmentation.level_count))
    inside = opening(reversed(range(level)))
    typed = [section for section in around + inside if section.titled_by == "person"]
    return next((section.title for section in typed + around), "")


def _listed(result: Result, level: int) -> tuple[list[Chapter], list[str]]:
    """Return the chapters in whole seconds from 0:00, and the notes on them."""
    chapters, notes = on_recording(result, level)
    whole = [replace(each, start=int(each.start), end=int(each.end)) for each in chapters]
    if whole[-1].is_given:  # Whoever gave it knew how long the recording goes on.
        whole[-1] = replace(whole[-1], end=whole[-1].end + _SHORTEST_SECONDS)
    kept, lost = _long_enough([replace(whole[0], start=0), *whole[1:]])
    if lost:
        named = ", ".join(f"“{title}”" for title in lost[:_MOST_NAMED_IN_A_NOTE])
        more = " and others" if len(lost) > _MOST_NAMED_IN_A_NOTE else ""
        notes.append(
            f"Chapters under {_SHORTEST_SECONDS} seconds were joined to a neighbour, "
            f"so the list leaves out {named}{more}."
        )
    if len(kept) < _FEWEST:
        cure = "Choose a finer level, or ask" if level else "Ask"
        notes.append(
            f"The list has only {counted(len(kept), 'chapter')}, and YouTube needs {_FEWEST}. "
            f"{cure} for more segments."
        )
    return kept, notes


def _clock_notes(first: float, zero: float) -> list[str]:
    start = f"Speech starts at {clock(first)}"
    if zero == HOUR:
        return [f"{start}, as on a video editor's clock, so the chapters are shifted back an hour."]
    if zero:
        return [f"{start}, which looks like a time of day, so the chapters count from then."]
    if first >= _LONGEST_LEAD_IN:
        return [f"{start}. The first chapter is listed from 0:00, and the others keep their times."]
    return []


def _long_enough(chapters: list[Chapter]) -> tuple[list[Chapter], list[str]]:
    """Join each short chapter to a neighbour, and also return the titles that gave way."""
    kept: list[Chapter] = []
    lost = []

    def length(chapter: Chapter) -> float:
        return chapter.end - chapter.start

    def join(second: Chapter) -> None:
        first = kept.pop()
        winner, loser = sorted((first, second), key=lambda c: (not c.is_written, -length(c)))
        kept.append(replace(winner, start=first.start, end=second.end))
        lost.append(loser.title)

    for chapter in chapters:
        if kept and length(kept[-1]) < _SHORTEST_SECONDS:
            join(chapter)
        else:
            kept.append(chapter)
    if len(kept) > 1 and length(kept[-1]) < _SHORTEST_SECONDS:
        join(kept.pop())
    return kept, lost


def _padded(seconds: float) -> str:
    """Spotify asks for MM:SS or HH:MM:SS."""
    return stamp(int(seconds) * 1000).removeprefix("00:").removesuffix(".000")


def stamp(milliseconds: int) -> str:
    """Return a time such as 01:04:05.250."""
    seconds, millisecond = divmod(milliseconds, 1000)
    minutes, second = divmod(seconds, 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour:02}:{minute:02}:{second:02}.{millisecond:03}"
