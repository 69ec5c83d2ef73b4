"""Timestamped chapters of a transcript: its finest segments, since players show one flat list."""

import html

from segviz.core.document import Document
from segviz.core.wording import clock, one_line
from segviz.errors import InputError
from segviz.export import labels
from segviz.topics import Result, outline

_LONGEST_LEAD_IN_MS = 60_000


def require_times(document: Document) -> list[tuple[float, float]]:
    """Return the sentences' times, or refuse a text that has none."""
    if document.times is None:
        raise InputError(
            "Chapters need times, and this text has none. "
            "Give a transcript (SRT, WebVTT or Whisper JSON), or export the outline."
        )
    return document.times


def as_list(result: Result) -> str:
    """Return lines such as "4:05 - 2.1 hive, swarm", for a video's description or show notes."""
    titles, edges = _chapters(result)
    # Video sites ignore a list that does not begin at 0:00. A late start is an excerpt, and stays.
    if edges[0] < _LONGEST_LEAD_IN_MS:
        edges[0] = 0
    return "".join(f"{clock(edges[i] / 1000)} - {title}\n" for i, title in enumerate(titles))


def as_webvtt(result: Result) -> str:
    """Return a WebVTT chapters track."""
    titles, edges = _chapters(result)
    cues = (
        f"\n{_stamp(edges[i])} --> {_stamp(edges[i + 1])}\n{html.escape(title, quote=False)}\n"
        for i, title in enumerate(titles)
    )
    return "WEBVTT\n" + "".join(cues)


def _chapters(result: Result) -> tuple[list[str], list[int]]:
    """Return the titles, and in milliseconds each chapter's start and then the last one's end."""
    times = require_times(result.document)
    segments = [segment for segment in outline(result) if segment.level == 0]
    seconds = [*(times[segment.start][0] for segment in segments), max(end for _, end in times)]
    edges: list[int] = []
    for second in seconds:
        # Speakers overlap, but chapters must not, and none may be empty.
        edges.append(max(round(second * 1000), edges[-1] + 1 if edges else 0))
    # Once a person names chapters, the list is for publishing, where outline numbers are noise.
    is_named = any(segment.titled_by != "method" for segment in segments)
    return [one_line(s.title) if is_named else labels.title(s) for s in segments], edges


def _stamp(milliseconds: int) -> str:
    seconds, millisecond = divmod(milliseconds, 1000)
    minutes, second = divmod(seconds, 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour:02}:{minute:02}:{second:02}.{millisecond:03}"
