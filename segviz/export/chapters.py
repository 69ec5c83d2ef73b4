"""Timestamped chapters of a transcript: one level's segments, since players show a flat list."""

import html
from collections.abc import Iterable
from dataclasses import dataclass, replace

from segviz.core.checks import check_index
from segviz.core.document import Document
from segviz.core.segmentation import Section, Segmentation
from segviz.core.wording import clock, counted, one_line
from segviz.errors import InputError
from segviz.topics import Result
from segviz.topics.titles.choosing import automatic_titles

# YouTube ignores a list that breaks one of these rules, or does not begin at 0:00.
_SHORTEST_SECONDS, _FEWEST = 10, 3
_HOUR = 3600
_LONGEST_LEAD_IN = 60
_LONGEST_LEAD_IN_OF_AN_EDIT = 300
_MOST_NAMED_IN_A_NOTE = 3


@dataclass(frozen=True)
class _Chapter:
    start: float
    end: float
    title: str
    is_written: bool


def require_times(document: Document) -> list[tuple[float, float]]:
    """Return the sentences' times, or refuse a text that has none."""
    if document.times is None:
        raise InputError(
            "Chapters need times, and this text has none. "
            "Give a transcript (SRT, WebVTT or Whisper JSON), or export the outline."
        )
    return document.times


def as_list(result: Result, level: int = 0) -> str:
    """Return lines such as "4:05 - Swarming", for a video's description or show notes."""
    return "".join(f"{clock(each.start)} - {each.title}\n" for each in _listed(result, level)[0])


def list_notes(result: Result, level: int = 0) -> list[str]:
    """Say how the list departs from the outline, and whether a video site will refuse it."""
    return _listed(result, level)[1]


def as_webvtt(result: Result, level: int = 0) -> str:
    """Return a WebVTT chapters track. It keeps the transcript's clock, to play beside it."""
    chapters = _chapters(result, level)
    edges: list[int] = []
    for second in [*(each.start for each in chapters), chapters[-1].end]:
        # Speakers overlap, but chapters must not, and none may be empty.
        edges.append(max(round(second * 1000), edges[-1] + 1 if edges else 0))
    cues = (
        f"\n{_stamp(edges[i])} --> {_stamp(edges[i + 1])}\n{html.escape(each.title, quote=False)}\n"
        for i, each in enumerate(chapters)
    )
    return "WEBVTT\n" + "".join(cues)


def _chapters(result: Result, level: int) -> list[_Chapter]:
    times = require_times(result.document)
    check_index("level", level, 0, result.segmentation.level_count - 1)
    sections, titles = result.segmentation.rows[level], automatic_titles(result)[level]
    edges = [*(times[section.start][0] for section in sections), max(end for _, end in times)]
    written = [_written_title(result.segmentation, level, section.start) for section in sections]
    return [
        _Chapter(edges[i], edges[i + 1], one_line(title or titles[i]), bool(title))
        for i, title in enumerate(written)
    ]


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


def _listed(result: Result, level: int) -> tuple[list[_Chapter], list[str]]:
    """Return the chapters in whole seconds from 0:00, and the notes on them."""
    chapters = _chapters(result, level)
    zero, notes = _zero(chapters[0].start)
    shifted = [replace(c, start=int(c.start - zero), end=int(c.end - zero)) for c in chapters]
    kept, lost = _long_enough([replace(shifted[0], start=0), *shifted[1:]])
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


def _zero(first: float) -> tuple[float, list[str]]:
    """Return the time at which the recording seems to begin, and a note if that is a guess."""
    if first < _LONGEST_LEAD_IN:
        return 0, []
    start = f"Speech starts at {clock(first)}"
    if first < _HOUR:
        return 0, [
            f"{start}. The first chapter is listed from 0:00, and the others keep their times."
        ]
    if first < _HOUR + _LONGEST_LEAD_IN_OF_AN_EDIT:
        return _HOUR, [
            f"{start}, as on a video editor's clock, so the list is shifted back an hour."
        ]
    return first, [f"{start}, which looks like a time of day, so the list counts from then."]


def _long_enough(chapters: list[_Chapter]) -> tuple[list[_Chapter], list[str]]:
    """Join each short chapter to a neighbour, and also return the titles that gave way."""
    kept: list[_Chapter] = []
    lost = []

    def length(chapter: _Chapter) -> float:
        return chapter.end - chapter.start

    def join(second: _Chapter) -> None:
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


def _stamp(milliseconds: int) -> str:
    seconds, millisecond = divmod(milliseconds, 1000)
    minutes, second = divmod(seconds, 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour:02}:{minute:02}:{second:02}.{millisecond:03}"
