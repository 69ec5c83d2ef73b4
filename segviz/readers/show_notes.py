"""The timed list in show notes or a video's description, without the prose around it."""

import html
import re
import unicodedata
from itertools import pairwise
from typing import Literal, NamedTuple

from segviz.core.wording import one_line
from segviz.errors import InputError
from segviz.readers.transcripts.clock import seconds

_TIME = r"""(?: \d{1,3}[:：](?:\d\d?[:：])?(?:\d\d|\d(?!\w))(?:[.,]\d{1,6}(?![\w:]))?
    | (?: \d\d?h[ ]?\d\d?m(?:in)?(?:[ ]?\d\d?s)? | \d{1,3}m(?:in)?[ ]?\d\d?s
        | (?<!\w[ ])(?:\d\d?h|\d{1,3}m(?:in)?|\d{1,5}s)(?![ ]?\d) ) (?![a-z])
    ) (?!:?\d)"""
_STAMP = re.compile(
    rf"""(?P<open>[\[({{<（【]{{1,2}}[ ]?)? (?<![0-9a-z/=$])(?<!\d[:.]) (?P<start>{_TIME})
    (?:[ ]{{0,3}}(?:[-–—~]{{1,2}}>?|→|to)[ ]{{0,3}}{_TIME})?
    (?(open)(?:[ ]?[\])}}>）】]{{1,2}})?)""",
    re.VERBOSE | re.IGNORECASE,
)
_LINK = re.compile(
    r"!?\[((?:[^\[\]]|\[[^\[\]]{0,99}\]){0,300})\]\((?:[^\s()]|\(\S{0,99}?\)){0,999}\)"
)
_ADDRESS = re.compile(r"[<(]https?://[^\s<>()]++[>)]|https?://\S++")
_LINE_TAG = re.compile(r"</?(?:br|p|li|div|tr|h[1-6])(?:[\s/][^<>]{0,999})?>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:a|b|i|em|strong|span|code|[uo]l|t[dh])(?:\s[^<>]{0,999})?>", re.IGNORECASE
)
_EMPHASIS = re.compile(r"(?<!\w)(\*{1,3}|_{1,3}|`)(?=\S)(.{1,300}?)(?<=\S)\1(?!\w)")
# What may stand before a line's first word: bullets, pictures, and the item's number.
_NUMBERING = re.compile(r"[\W_]*+(?:(?:chapter )?\d{1,3}[.):]?[\W_]*+)?", re.IGNORECASE)
_BULLET = re.compile(r"(?:(?:[-*+>•·▪►▶–—|]|#{1,6}|\d{1,3}[.)])\s++)*+")
_SEPARATORS = " -–—:：|•·→~=,;"
_TIME_OF_DAY = re.compile(r" ?[ap]\.?m\b", re.IGNORECASE)
_LIKE_A_TIME = re.compile(r"[\W_]*+(\d{1,3}[:h]\d[\w:]{0,12})")
_RUNNING_TIME = re.compile(r"(?:\w+ )?(?:length|duration|run(?:ning)? ?time)", re.IGNORECASE)
_SMALLEST_INDENT = 2

Layout = Literal["first", "last", "inside", "time of day"]


class _Line(NamedTuple):
    """A line that has a time, and where in the line the time stands."""

    number: int
    layout: Layout
    written: str
    title: str

    @property
    def start(self) -> float:
        return (
            seconds(unicodedata.normalize("NFKC", self.written).lower().replace("min", "m")) or 0.0
        )


def listed_chapters(text: str) -> list[tuple[float, str, int]]:
    """Return the start, the title and the depth of indentation of each line of the list.

    Prose may mention times too, so the list is made of the lines that share the commonest layout.
    """
    written = _LINE_TAG.sub("\n", text).expandtabs(4).split("\n")
    parts = [(part, line) for line in written for part in _unjoined(_plain(line))]
    lines = [part for part, _ in parts]
    indents = [len(line) - len(line.lstrip()) for _, line in parts]
    timed = [found for number, line in enumerate(lines) for found in _timed(number, line)]
    listed = _without_strays(_in_usual_layout(timed))
    for line in listed:
        _check_time(line)
    _check_order(listed)
    _check_neighbours(listed, lines, {line.number for line in timed})
    titles = [line.title for line in listed]
    if listed and not any(titles):
        titles = _titles_on_other_lines(listed, lines)
    depths = _depths([indents[line.number] for line in listed])
    return list(zip((line.start for line in listed), titles, depths, strict=True))


def _depths(indents: list[int]) -> list[int]:
    """Return how many lines each is indented under."""
    depths: list[int] = []
    above: list[int] = []
    for indent in indents:
        while above and indent < above[-1] + _SMALLEST_INDENT:
            above.pop()
        depths.append(len(above))
        above.append(indent)
    # A paste often loses the indent of its first line, which makes that line no parent.
    return depths if depths.count(0) > 1 else [0] * len(depths)


def _plain(line: str) -> str:
    """Return a line without Markdown, HTML, addresses, and invisible marks."""
    line = re.sub(r"\\([\[\]().#-]|$)", r"\1", line)
    line = _LINK.sub(r"\1", _TAG.sub(lambda tag: " " * ("t" in tag[0][1:3]), line))
    line = _EMPHASIS.sub(r"\2", _ADDRESS.sub("", line))
    line = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), line)
    return one_line(re.sub("[\u200b\u200e\u200f\u2060]", "", line))


def _unjoined(line: str) -> list[str]:
    """Split a list that has lost its line breaks, as it does in many feeds."""
    stamps = list(_STAMP.finditer(line))
    if len(stamps) < 3 or seconds(stamps[0]["start"]) != 0:
        return [line]
    has_last_title = any(map(str.isalnum, line[stamps[-1].end() :]))
    edges = [stamp.start() if has_last_title else stamp.end() for stamp in stamps]
    return [line[start:end].strip() for start, end in pairwise([0, *edges, len(line)])]


def _timed(number: int, line: str) -> list[_Line]:
    """Return each way to read a line as a chapter: "3:16 in John 12:40" has two."""
    stamps = list(_STAMP.finditer(line))
    if not stamps:
        return []
    first, last = stamps[0], stamps[-1]
    found = []
    if _NUMBERING.fullmatch(line, 0, first.start()):
        layout: Layout = "time of day" if _TIME_OF_DAY.match(line, first.end()) else "first"
        found.append(_Line(number, layout, first["start"], _title(line[first.end() :])))
    if not any(map(str.isalnum, line[last.end() :])):
        title = _title(_unlisted(line[: last.start()]))
        if _RUNNING_TIME.fullmatch(title):
            return []
        found.append(_Line(number, "last", last["start"], title))
    if not found and first["open"]:
        title = f"{_title(_unlisted(line[: first.start()]))} {_title(line[first.end() :])}"
        found.append(_Line(number, "inside", first["start"], title))
    return found


def _unlisted(words: str) -> str:
    return _BULLET.sub("", words, count=1)


def _title(words: str) -> str:
    """Take off what parts a title from its time: dashes, colons, a row of dots or an "@"."""
    title = words.lstrip(_SEPARATORS)
    if title[:1].isdigit() and f" {words}".endswith(f" -{title}"):
        title = f"-{title}"
    title = title.rstrip(f"{_SEPARATORS}@")
    return title.rstrip(". ") if title.endswith(("....", ". . .")) else title


def _in_usual_layout(timed: list[_Line]) -> list[_Line]:
    """Keep the commonest layout, and a line of another that stands in order among its lines."""
    layouts: list[Layout] = ["first", "last"]
    usual = max(([line for line in timed if line.layout == each] for each in layouts), key=len)
    by_number = {line.number: line for line in reversed(timed)}
    if len(usual) < 2:  # "Part one (0:00) with Ann" is a list only if it starts at zero.
        is_list = len(timed) > 2 and timed[0].start == 0
        return sorted(by_number.values()) if is_list else usual
    kept = {line.number: line for line in usual}
    for number, line in by_number.items():
        above, below = kept.get(number - 1), kept.get(number + 1)
        is_in_order = (not above or above.start < line.start) and (
            not below or line.start < below.start
        )
        if (above or below) and is_in_order and line.layout != "inside":
            kept.setdefault(number, line)
    return sorted(kept.values())


def _without_strays(listed: list[_Line]) -> list[_Line]:
    """Drop what stands apart from the list and breaks its order, such as "Best bit: 12:40"."""
    spacings = sorted(after.number - before.number for before, after in pairwise(listed))
    if len(spacings) < 2:
        return listed
    usual = spacings[(len(spacings) - 1) // 2]
    runs = [[listed[0]]]
    for before, line in pairwise(listed):
        if line.start < before.start and (line.number - before.number > usual or not line.start):
            runs.append([])
        runs[-1].append(line)
    longest = max(runs, key=len)
    starts = [line.start for line in longest]

    def is_stray(run: list[_Line]) -> bool:
        is_prose = all(line.layout == "last" or line.title[:1].islower() for line in run)
        is_above = run[0].number < longest[0].number and starts[0] == 0
        return len(run) < 3 and run[0].start > 0 and (is_prose or is_above)

    # Anything else may be a chapter with a slip in its time, which `_check_order` refuses.
    is_one_list = all([line.start for line in run] == starts or is_stray(run) for run in runs)
    return longest if is_one_list else listed


def _check_time(line: _Line) -> None:
    _, *parts = re.split("[:：]", re.split("[.,]", line.written)[0])
    if any(int(part) > 59 for part in parts):
        raise InputError(
            f"The time {line.written} of “{line.title[:40]}” does not exist. Write it as 4:05 or "
            "1:04:05."
        )


def _check_order(listed: list[_Line]) -> None:
    """A time that goes back is mostly a slip, such as a missing hour, which sorting would hide."""
    for before, line in pairwise(listed):
        if line.start < before.start:
            raise InputError(
                f"The chapter at {line.written} (“{line.title[:40]}”) comes after the one at "
                f"{before.written}. Correct its time, and give one list in order of time."
            )


def _check_neighbours(listed: list[_Line], lines: list[str], timed: set[int]) -> None:
    """Refuse a line of the list whose time cannot be read, or its chapter would be lost unseen."""
    beside = {line.number + step for line in listed for step in (-1, 1)} - timed
    for number in sorted(beside & set(range(len(lines)))):
        if damaged := _LIKE_A_TIME.match(lines[number]):
            raise InputError(f"The time {damaged[1]} cannot be read. Write it as 4:05 or 1:04:05.")


def _titles_on_other_lines(listed: list[_Line], lines: list[str]) -> list[str]:
    """Where times stand alone, take the line below each, or the line above if only that works."""
    timed = {line.number for line in listed}
    filled = [number for number, line in enumerate(lines) if line]
    for neighbours in (dict(pairwise(filled)), dict(pairwise(reversed(filled)))):
        numbers = [neighbours.get(line.number, line.number) for line in listed]
        if timed.isdisjoint(numbers):
            return [_title(_unlisted(lines[number])) for number in numbers]
    return [""] * len(listed)
