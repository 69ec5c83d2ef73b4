"""The chapters in Podlove's XML and in FFmpeg's metadata file, as entries like those of a feed."""

import re
from typing import Any
from xml.parsers import expat

from segviz.errors import InputError

Entry = dict[str, Any]

_PODLOVE = re.compile(r"<(?:[\w.-]{1,40}:)?chapters?[\s/>]")
_FFMPEG_LINE = re.compile(r"(?:\\.|[^\\\n])++", re.DOTALL)
_FFMPEG_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_TIME_BASE = re.compile(r"(\d{1,18})/([1-9]\d{0,17})")
_TICKS = re.compile(r"\d{1,19}")
_NANOSECONDS = "1/1000000000"


def is_podlove(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(_PODLOVE.search(text))


def podlove_entries(text: str) -> list[Entry]:
    """Return the attributes of each chapter, in a file of its own or in a feed of one episode."""
    found: dict[str, list[Entry]] = {"chapters": [], "chapter": []}

    def opened(name: str, attributes: Entry) -> None:
        found.get(name.rpartition(":")[2], []).append(attributes)

    def declared(*entity: object) -> None:
        raise InputError("The XML declares entities of its own. Export the chapters again.")

    # It ignores namespaces, since a piece that was copied out of a feed declares none.
    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EntityDeclHandler = opened, declared
    try:
        parser.Parse(text.strip(), True)
    except expat.ExpatError as error:
        raise InputError(f"The chapters are not valid XML: {error}. Export them again.") from None
    if (count := len(found["chapters"])) > 1:
        raise InputError(
            f"The feed has the chapters of {count:,} episodes. Give only this episode's, from "
            "<psc:chapters> to </psc:chapters>."
        )
    return found["chapter"]


def is_ffmetadata(text: str) -> bool:
    return text.lstrip().startswith((";FFMETADATA", "[CHAPTER]"))


def ffmetadata_entries(text: str) -> list[Entry]:
    """Return the start, in seconds, and the title of each [CHAPTER] section."""
    chapters: list[dict[str, str]] = []
    section: dict[str, str] = {}
    for line in _FFMPEG_LINE.findall(text):
        if line.strip() in ("[CHAPTER]", "[STREAM]"):
            section = {}
            if "CHAPTER" in line:
                chapters.append(section)
        else:
            key, _, value = line.partition("=")
            section[key.strip().lower()] = _FFMPEG_ESCAPE.sub(r"\1", value).strip()
    return [
        {"start": _start(number, each), "title": each.get("title")}
        for number, each in enumerate(chapters, 1)
    ]


def _start(number: int, section: dict[str, str]) -> float:
    base = _TIME_BASE.fullmatch(section.get("timebase", _NANOSECONDS))
    ticks = _TICKS.fullmatch(section.get("start", ""))
    if not (base and ticks):
        raise InputError(
            f"Chapter {number} has no start that can be read. For 4:05, write TIMEBASE=1/1000 "
            "and START=245000."
        )
    return int(ticks[0]) * int(base[1]) / int(base[2])
