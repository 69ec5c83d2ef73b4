"""The grammar of a transcript's line: a time, a name and words, in any order and brackets."""

import re
from collections import Counter
from itertools import islice, pairwise
from typing import NamedTuple

from segviz.readers.transcripts.clock import seconds
from segviz.readers.transcripts.turns import likely_names
from segviz.text import limits

_CLOCK = r"""(?:\d\d?:\d\d?:\d\d?\.\d{1,6} | \d{1,3}(?::[0-5]\d){1,2}
    (?:[.,]\d{1,6} | -\d{1,3}(?=\#) | (?<=:\d\d:\d\d)[:;]\d{2,3})?
    (?:\s?[AaPp][Mm]\b)?)(?!:?\d)"""
_LETTERED = r"(?:\d\d?h[ ]?)?\d{1,3}m[ ]?\d\d?(?:\.\d{1,3})?s | \d\d?h\d\d?m"
_UNITS = rf"{_LETTERED} | \d{{1,6}}\.\d{{1,6}}s"
_NUMBER = r"\d{1,6}(?:\.\d{1,6}s?|s)"
_DAMAGED = r"-?(?=\S{0,3}\d)[\w?]{1,2}:[\w?]{1,2}:[\w?.]{1,6}(?=[\]\#)])"
_UNTIL = (
    r"[ ]{0,3}(?:[-–—]{1,2}>?|→|to|[,/\t]|\]\s?-?\s?\[|(?<=:\d\d:\d\d)[ ](?=\d\d:\d\d:))[ ]{0,3}"
)
_STAMP = re.compile(
    rf"""(?=[\[({{<\#\d]) (?:\[?(?P<open>[\[({{<\#])[ ]? | (?<![\w:.,/$]))
    (?P<start>{_CLOCK} | (?(open)(?:{_DAMAGED} | {_UNITS}
                                  | {_NUMBER}(?={_UNTIL}{_NUMBER}\]|(?<=s)\]))
                                | (?:(?:{_LETTERED})(?![a-z\d]) | ^\d\d?[ms]\b
                                   | \d{{1,6}}\.(?:\d{{1,6}}s|\d{{3,6}})(?={_UNTIL}\d+\.))))
    (?:{_UNTIL}(?P<end>{_CLOCK} | {_UNITS} | {_NUMBER}))?
    (?(open)(?P<close>[ ]?[\])}}>\#](?:\]?\(http[^\s()]{{1,200}}\))?)? | [\])]?)""",
    re.VERBOSE,
)
_MAY_HOLD_STAMP = re.compile(r"\d(?:[:sm]|\.\d+ ?[-–→,\t])")
_ONE_UNIT = re.compile(r"\d\d?[ms]\b.*")
_SEPARATORS = re.compile(r"(?:[\s:|,]|[-–—•·](?!\S))*+")
_HAS_HOURS = re.compile(r"\d+:\d+:|0+h")
_NUMBER_OR_DATE = re.compile(r"\d{0,5}[.)]?|\d+[-/.]\d+[-/.]\d+")
_DAY = re.compile(r"(?<=—) (?:(?:Today|Yesterday) at|\d+[-/.]\d+[-/.]\d+,?)$")  # Discord
_LONGEST_NAME = 70
_HABIT = 0.3


class Stamp(NamedTuple):
    """A time in a line of text.

    Attributes:
        cut: The characters to take out, with the name and the separators if it opens the line.
        kind: Its opening bracket, and whether it stands "alone", "first" or "inside" the words.
    """

    line: int
    cut: tuple[int, int]
    kind: tuple[str, str]
    written: str
    start: float | None
    end: float | None
    name: str

    @property
    def is_firm(self) -> bool:
        """Whether it could not be a time that someone said."""
        has_hours = self.written.count(":") > 1 or bool(re.search("h.*s", self.written))
        return self.kind[0] not in ("", "(") or (has_hours and self.kind != ("", "inside"))


def find_stamps(lines: list[str]) -> list[Stamp]:
    """Return the times that mark the speech, and leave those that are part of it."""
    timed = ((index, line) for index, line in enumerate(lines) if _MAY_HOLD_STAMP.search(line))
    matches = ((index, match) for index, line in timed for match in _STAMP.finditer(line))
    found = [(i, match, _name_before(match)) for i, match in islice(matches, limits.MAX_CUES + 1)]
    limits.check(len(found), limits.MAX_CUES, "time stamps")
    if not any(re.search(r"m ?\d", match["start"]) for _, match, _ in found):
        # "45s" is a time only beside the likes of "1m02s".
        found = [each for each in found if not _ONE_UNIT.fullmatch(each[1][0].rstrip("])"))]
    names = likely_names([name for *_, name in found if name])
    is_habit = names.total() >= _HABIT * len({index for index, *_ in found})
    stamps: list[Stamp] = []
    for index, match, name in found:
        gap = _SEPARATORS.match(lines[index], match.end()) or match
        is_alone, bracket = gap.end() == len(lines[index]), match["open"] or ""
        is_second = bool(stamps) and stamps[-1].line == index and not stamps[-1].kind[0]
        if name is not None and (not name or (name in names and (is_habit or is_alone))):
            cut, place = (0, gap.end()), "alone" if is_alone else "first"
        elif match["close"] or (not bracket and (is_second or _HAS_HOURS.match(match["start"]))):
            cut, place, name = match.span(), "inside", ""
        else:
            continue
        times = seconds(match["start"]), seconds(match["end"] or "")
        stamps.append(Stamp(index, cut, (bracket, place), match["start"], *times, name))
    return _in_order(_habitual(stamps), lines)


def _name_before(stamp: re.Match[str]) -> str | None:
    """Return what stands before a stamp: "" for a bullet, a number or a date, None for too much."""
    if stamp.start() > _LONGEST_NAME:
        return None
    before = _DAY.sub("", " ".join(stamp.string[: stamp.start()].split()))
    before = before.strip(" []|:,-–—•·@>*").lstrip("(")
    return "" if _NUMBER_OR_DATE.fullmatch(before) else before


def _habitual(stamps: list[Stamp]) -> list[Stamp]:
    """Keep a time such as "10:30" or "(2:15)" only if its layout is the file's habit."""
    firsts = {stamp.kind: stamp.start or 0 for stamp in reversed(stamps)}
    habits = {
        (bracket, place)
        for (bracket, place), count in Counter(stamp.kind for stamp in stamps).items()
        if count > 2 and (place == "alone" or count >= _HABIT * len(stamps))
        if place != "inside" or firsts[bracket, place] <= 30
    }
    brackets = {bracket for bracket, place in habits if bracket or place == "inside"}
    return [
        each for each in stamps if each.is_firm or each.kind in habits or each.kind[0] in brackets
    ]


def _in_order(stamps: list[Stamp], lines: list[str]) -> list[Stamp]:
    """Leave out the times of a summary or contents at the top, and a spoken one that jumps."""
    starts, kinds = [stamp.start or 0.0 for stamp in stamps], [stamp.kind for stamp in stamps]
    top = next((i for i, (a, b) in enumerate(pairwise(starts), 1) if b < a), 0)
    if not top:
        return stamps
    listed = lines[stamps[0].line : stamps[top - 1].line + 1]
    is_list = len(listed) == top and all(len(line) < 100 and line[-1] != "." for line in listed)
    usual = kinds.index(Counter(kinds).most_common(1)[0][0])
    if is_list and 3 * top <= len(stamps) and not stamps[0].name:
        stamps, starts = stamps[top:], starts[top:]
    elif usual >= top:
        stamps, starts = stamps[usual:], starts[usual:]
    around = zip([0.0, *starts], stamps, starts, [*starts[1:], float("inf")], strict=False)
    return [
        stamp
        for before, stamp, start, after in around
        if stamp.is_firm or stamp.name or before <= start <= after or before > after
    ]
