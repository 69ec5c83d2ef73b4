"""Chapters that already exist: a list in show notes, a WebVTT track, or a feed's JSON."""

import html
import json
import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

from segviz.core.wording import one_line
from segviz.errors import InputError
from segviz.readers.decoding import decode, tidy
from segviz.readers.files import PathLike, read_file
from segviz.readers.show_notes import listed_chapters
from segviz.readers.transcripts import captions
from segviz.readers.transcripts.clock import seconds
from segviz.text import limits

_JSON = re.compile(r'\A\s*+(?:\{\s*+"|\[\s*+\{)|"(?:chapters|start|startTime)"\s*+:')
_FENCE = re.compile(r"^```\w*+[ ]*+$", re.MULTILINE)  # As around an answer pasted from a chat.
_CUE_TAG = re.compile(r"</?(?:[biuc]|font|lang)(?:[\s.][^<>]{0,200})?>")
# Podcasting 2.0, Podlove, and the tools ffprobe and yt-dlp. ffprobe's "start" is in ticks.
START_KEYS = ("startTime", "start_time", "start")
_LATEST_SECONDS = 10**7
# A transcript has a timed line every few seconds, or a whole paragraph in each.
_MANY_LINES, _SHORTEST_USUAL_SECONDS, _LONGEST_USUAL_TITLE = 20, 8, 250


@dataclass(frozen=True)
class Chapter:
    """A start in seconds, and a title, which may be ""."""

    start: float
    title: str = ""


def read_chapters(path: PathLike) -> list[Chapter]:
    """Return a file's chapters in order of time."""
    return parse_chapters(decode(read_file(path))[0])


def parse_chapters(text: str) -> list[Chapter]:
    """Return the chapters of a paste or a file's text, in order of time, whatever its format."""
    text = _FENCE.sub("", tidy(text))
    limits.check(text.count("\n"), limits.MAX_LINES, "lines")
    if _JSON.search(text):
        return feed_chapters(_json(text))
    is_track = captions.is_webvtt(text, hinted=True) or captions.is_srt(text, hinted=False)
    found = _track(text) if is_track else listed_chapters(text)
    chapters = _in_order([Chapter(start, title) for start, title in found])
    if _is_transcript(chapters):
        raise InputError(
            f"It has {len(chapters):,} timed lines, which look like a transcript and not like "
            'chapters. Give one line for each chapter, such as "4:05 Swarming".'
        )
    return chapters


def feed_chapters(feed: Any) -> list[Chapter]:
    """Return the chapters of parsed JSON: a list of them, or an object that has "chapters"."""
    entries = feed.get("chapters") if isinstance(feed, dict) else feed
    if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
        raise InputError(
            'The JSON has no list of chapters. Give {"chapters": [{"startTime": 0, "title": '
            '"Intro"}]}, as in Podcasting 2.0, or the JSON of Podlove.'
        )
    # In Podcasting 2.0, an entry with "toc": false only changes the picture or the link.
    shown = ((n, each) for n, each in enumerate(entries, 1) if each.get("toc") is not False)
    return _in_order([_feed_chapter(number, entry) for number, entry in shown])


def as_seconds(value: object) -> float | None:
    """Return a number of seconds, or a time such as "4:05", as seconds. None if it is neither."""
    time = seconds(value) if isinstance(value, str) else value
    if isinstance(time, bool) or not isinstance(time, int | float):
        return None
    return float(time) if 0 <= time < _LATEST_SECONDS else None


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The chapters are not valid JSON: {error}. Export them again.") from None


def _feed_chapter(number: int, entry: dict[str, Any]) -> Chapter:
    written = next((entry[key] for key in START_KEYS if key in entry), None)
    if (start := as_seconds(written)) is None:
        problem = "has no start" if written is None else f"starts at {written!r:.40}"
        raise InputError(
            f'Chapter {number} {problem}. Give "startTime" in seconds, or "start" as "00:04:05".'
        )
    tags = entry.get("tags")
    title = entry.get("title") or (tags.get("title") if isinstance(tags, dict) else None)
    return Chapter(start, one_line(tidy(str(title or ""))))


def _track(text: str) -> list[tuple[float, str]]:
    """Return each cue's start and words."""
    found = []
    for number, cue in enumerate(captions.written_cues(text), 1):
        if cue.start is None or cue.start < 0:
            raise InputError(f"Chapter {number} has a damaged time. Write it as 00:04:05.000.")
        found.append((cue.start, one_line(html.unescape(_CUE_TAG.sub("", cue.text)))))
    return found


def _in_order(chapters: list[Chapter]) -> list[Chapter]:
    """Sort chapters. Of several that start together, keep the first that has a title."""
    if not chapters:
        raise InputError(
            'It has no chapters. Give lines such as "4:05 Swarming", WebVTT chapters, or the JSON '
            "of Podcasting 2.0 or Podlove."
        )
    by_start: dict[float, Chapter] = {}
    for chapter in sorted(chapters, key=lambda each: (each.start, not each.title)):
        by_start.setdefault(chapter.start, chapter)
    return list(by_start.values())


def _is_transcript(chapters: list[Chapter]) -> bool:
    if median(len(chapter.title) for chapter in chapters) > _LONGEST_USUAL_TITLE:
        return True
    lengths = [after.start - before.start for before, after in pairwise(chapters)]
    has_words = any(chapter.title for chapter in chapters)
    return has_words and len(lengths) >= _MANY_LINES and median(lengths) < _SHORTEST_USUAL_SECONDS
