"""Chapters that already exist: show notes, a WebVTT track, or a feed's or FFmpeg's file."""

import html
import json
import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

from segviz.core.wording import counted, one_line
from segviz.errors import InputError
from segviz.readers import chapter_marks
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
_EXTRAS = ("img", "image", "url", "href", "location")
_LATEST_SECONDS = 10**7
# A transcript has a timed line every few seconds, or a whole paragraph in each.
_MANY_LINES, _SHORTEST_USUAL_SECONDS, _LONGEST_USUAL_TITLE = 20, 8, 250


@dataclass(frozen=True)
class Chapter:
    """A start in seconds, and a title, which may be "". A sub-chapter has a depth above 0."""

    start: float
    title: str = ""
    depth: int = 0


@dataclass(frozen=True)
class ChapterList:
    """All of a file's chapters in order of time, and notes on what else it held."""

    chapters: list[Chapter]
    notes: tuple[str, ...] = ()

    @property
    def flat(self) -> list[Chapter]:
        """One chapter for each start: of several, the first that has a title."""
        by_start: dict[float, Chapter] = {}
        for each in self.chapters:
            by_start.setdefault(each.start, Chapter(each.start, each.title))
        return list(by_start.values())


def read_chapters(path: PathLike) -> list[Chapter]:
    """Return a file's chapters as a flat list."""
    return read_chapter_list(path).flat


def parse_chapters(text: str) -> list[Chapter]:
    """Return the chapters of a paste or a file's text as a flat list."""
    return chapter_list(text).flat


def feed_chapters(feed: Any) -> list[Chapter]:
    """Return the chapters of parsed JSON as a flat list."""
    return _feed(feed).flat


def read_chapter_list(path: PathLike) -> ChapterList:
    return chapter_list(decode(read_file(path))[0])


def chapter_list(text: str) -> ChapterList:
    """Read a paste or a file's text, whatever its format."""
    text = _FENCE.sub("", tidy(text))
    limits.check(text.count("\n"), limits.MAX_LINES, "lines")
    if chapter_marks.is_ffmetadata(text):
        return _feed(chapter_marks.ffmetadata_entries(text))
    if chapter_marks.is_podlove(text):
        return _feed(chapter_marks.podlove_entries(text))
    if _JSON.search(text):
        return _feed(_json(text))
    is_track = captions.is_webvtt(text, hinted=True) or captions.is_srt(text, hinted=False)
    found = _in_order(_track(text) if is_track else [Chapter(*c) for c in listed_chapters(text)])
    if _is_transcript(found.flat):
        raise InputError(
            f"It has {len(found.flat):,} timed lines, which look like a transcript and not like "
            'chapters. Give one line for each chapter, such as "4:05 Swarming".'
        )
    return found


def _feed(feed: Any) -> ChapterList:
    """Read a list of entries, or an object that has them as "chapters"."""
    entries = feed.get("chapters") if isinstance(feed, dict) else feed
    if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
        raise InputError(
            'The JSON has no list of chapters. Give {"chapters": [{"startTime": 0, "title": '
            '"Intro"}]}, as in Podcasting 2.0, or the JSON of Podlove.'
        )
    # In Podcasting 2.0, an entry with "toc": false only changes the picture or the link.
    shown = {n: each for n, each in enumerate(entries, 1) if each.get("toc") is not False}
    notes = []
    if hidden := len(entries) - len(shown):
        count = counted(hidden, "entry", "entries")
        notes.append(f'The outline leaves out {count} with "toc": false, as players do.')
    if linked := sum(any(map(each.get, _EXTRAS)) for each in shown.values()):
        notes.append(
            f"The links, pictures or places of {counted(linked, 'chapter')} are not kept, so "
            "exported chapters will lack them."
        )
    return _in_order([_feed_chapter(number, entry) for number, entry in shown.items()], *notes)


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


def _track(text: str) -> list[Chapter]:
    """Return each cue's start and words."""
    found = []
    for number, cue in enumerate(captions.written_cues(text), 1):
        if cue.start is None or cue.start < 0:
            raise InputError(f"Chapter {number} has a damaged time. Write it as 00:04:05.000.")
        found.append(Chapter(cue.start, one_line(html.unescape(_CUE_TAG.sub("", cue.text)))))
    return found


def _in_order(chapters: list[Chapter], *notes: str) -> ChapterList:
    if not chapters:
        raise InputError(
            'It has no chapters. Give lines such as "4:05 Swarming", WebVTT chapters, or a file of '
            "Podcasting 2.0, Podlove or FFmpeg."
        )
    return ChapterList(sorted(chapters, key=lambda each: (each.start, not each.title)), notes)


def _is_transcript(chapters: list[Chapter]) -> bool:
    if median(len(chapter.title) for chapter in chapters) > _LONGEST_USUAL_TITLE:
        return True
    lengths = [after.start - before.start for before, after in pairwise(chapters)]
    has_words = any(chapter.title for chapter in chapters)
    return has_words and len(lengths) >= _MANY_LINES and median(lengths) < _SHORTEST_USUAL_SECONDS
