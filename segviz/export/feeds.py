"""Chapters for podcast feeds and for audio files, each as its specification has them."""

import html
import json
import re

from segviz.export.chapters import in_milliseconds, on_recording, stamp
from segviz.topics import Result


def as_podcast(result: Result, level: int = 0) -> str:
    """Return Podcasting 2.0 JSON chapters, version 1.2."""
    chapters = [
        {"startTime": start / 1000, "endTime": end / 1000, "title": title}
        for start, end, title in _marks(result, level)
    ]
    feed = {"version": "1.2.0", "chapters": chapters}
    return json.dumps(feed, ensure_ascii=False, indent=2) + "\n"


def as_podlove(result: Result, level: int = 0) -> str:
    """Return Podlove Simple Chapters, version 1.2."""
    chapters = "".join(
        f'  <psc:chapter start="{stamp(start)}" title="{html.escape(title)}"/>\n'
        for start, _, title in _marks(result, level)
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<psc:chapters version="1.2" xmlns:psc="http://podlove.org/simple-chapters">\n'
        f"{chapters}</psc:chapters>\n"
    )


def as_ffmetadata(result: Result, level: int = 0) -> str:
    """Return FFmpeg's metadata file."""
    chapters = (
        f"\n[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={end}\ntitle={_for_ffmpeg(title)}\n"
        for start, end, title in _marks(result, level)
    )
    return ";FFMETADATA1\n" + "".join(chapters)


def notes(result: Result, level: int = 0) -> list[str]:
    """Say how the times depart from the transcript's."""
    return on_recording(result, level)[1]


def _marks(result: Result, level: int) -> list[tuple[int, int, str]]:
    return in_milliseconds(on_recording(result, level)[0])


def _for_ffmpeg(title: str) -> str:
    escaped = re.sub(r"[=;#\\]", r"\\\g<0>", title)
    # FFmpeg joins the next line to one that ends in a backslash, even an escaped one.
    return f"{escaped} " if escaped.endswith("\\") else escaped
