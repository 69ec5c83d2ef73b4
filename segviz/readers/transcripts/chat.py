"""Chat logs, as IRC clients and messengers save them. Their clock is the time of day."""

import re
from collections.abc import Iterator
from itertools import pairwise

from segviz.readers.draft import Draft, Timing, Title
from segviz.readers.prose.layout import Line, Part
from segviz.readers.transcripts import clock, furniture, turns
from segviz.readers.transcripts.cue import Cue
from segviz.text import limits

_DATE = r"\d{1,4}[-/.]\w{1,3}[-/.]\d{1,4}|(?:[A-Z][a-z]{2}[ ]){1,2}[ ]?\d\d?(?:,?[ ]\d{4})?"
_WHEN = re.compile(
    rf"""(?:[-*][ ])?[\[(]?(?:(?P<date>{_DATE})(?:T|,?[ ]))?
    (?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?P<second>:[0-5]\d)?(?:[.,]\d{{1,6}})?
    (?:\s?(?P<half>[AaPp]\.?[Mm]\b\.?))?(?:Z|[ ]?[+-]\d\d:?\d\d(?=[\]\s])|[ ]UTC)?(?![\d:])
    [\])]?(?:\s[-|](?=\s))?\s*+""",
    re.VERBOSE,
)
_MESSAGE = re.compile(
    r"""<[ ]?[@+%~&]?(?P<nick>[^\s<>/!=][^<>=]{0,39})>(?!\s*+::=):?(?:[ ]\|)?(?:\s++|$)
    | [@+%~&]?(?P<column>[^\W\d][^\s:]{0,29})\t
    | (?:From\s++)?(?P<name>[\w+~][^:<>!?"\t]{0,39}?)(?:\s+[Tt]o\s+Everyone)?[ ]?:(?:\s++|$)""",
    re.VERBOSE,
)
_ACTION = re.compile(r"\*\s++[@+]?(\S+) ")
_EVENT = re.compile(
    r"(?:-!-|-->|<--|\*\*\*+|===|---?(?=\s+(?:Log|Day)\b)|--(?=\t)|[→←⇐])\s|Session \w+: |"
    r"(?:\*\s+)?(?:(?:Joins|Parts|Quits): |\S+ (?:[(\[]\S+[)\]] )?"
    r"(?:has (?:joined|left|quit)|is now known as|sets mode|"
    r"(?:entered|joined|left) (?:the room|#)))"
)
_LOG_LEVEL = re.compile(r"(?i)\b(?:trace|debug|info|notice|warn|warning|error|fatal|critical)\b")
# Signs of a recording, whose clock counts minutes.
_PAST_23 = re.compile(r"\W?(?:2[4-9]|[3-9]\d):\d\d\b")
_NUMBERED_SPEAKER = re.compile(r"(?i)(?:speaker|spk)\W?_?\d")
_NICK_FIRST = re.compile(r"^(<[^<>]{1,40}>) ([\[(][\d:]{4,8}[\])])")
_FEWEST_MESSAGES = 4
_HOUR, _DAY = 3600, 86_400
_Split = tuple[re.Match[str] | None, re.Match[str] | None, str]
"""A line's time, its speaker's label, and all that follows the time."""


def is_chat(parts: list[Part]) -> bool:
    """Ask for nicknames in angle brackets, or for people who talk by a clock of the day."""
    lines = [part.text for part in _lines(parts) if isinstance(part, Line) and not part.is_code]
    if sum(":" in line or "<" in line or "\t" in line for line in lines) < _FEWEST_MESSAGES:
        return False
    found = _split_all(lines)
    said = [(when, message) for when, message, _ in found if message]
    names = [_name(message) for _, message in said]
    if len(said) < _FEWEST_MESSAGES or len(set(names)) < 2:
        return False
    events = sum(bool(_EVENT.match(rest)) for _, _, rest in found)
    size = sum(len(line) for line, (_, message, _) in zip(lines, found, strict=True) if message)
    is_most = 2 * (len(said) + events) > len(lines) or 2 * size > sum(map(len, lines))
    if not is_most or 2 * sum(bool(_LOG_LEVEL.search(name)) for name in names) > len(names):
        return False
    nicks = sum(bool(message["nick"]) for _, message in said)
    do_recur = len(set(names)) <= 0.75 * len(names)
    is_talk = turns.is_talk([message.string for _, message in said])
    whens = [when for when, _ in said if when]
    if len(whens) <= len(said) / 2:
        is_closed = any(f"</{_name(message)}>" in message.string for _, message in said)
        return do_recur and not is_closed and (2 * nicks > len(said) or (nicks > 1 and is_talk))
    if any(map(_PAST_23.match, lines)) or any(map(_NUMBERED_SPEAKER.match, names)):
        return False
    is_late = bool(int(whens[0]["hour"]) or whens[0]["date"])
    if 2 * nicks > len(said):
        return is_late or not any(" " in name for name in names)
    # "09:00 Ann: Hello" may be nine minutes into a recording, or a line of a programme.
    repeats = sum(before[0] == after[0] for before, after in pairwise(whens))
    is_of_day = whens[0]["date"] or events or 5 * repeats >= len(whens) or "".join(names).islower()
    return (is_late and bool(is_of_day) and do_recur and is_talk) or "Everyone" in said[0][1][0]


def read(parts: list[Part]) -> Draft:
    """Make a paragraph of each message. What follows its label stays, as in "bo: look"."""
    draft, entries = Draft(), _entries(list(_lines(parts)))
    limits.check(len(entries), limits.MAX_CUES, "messages")
    cues = [cue for cue, _ in entries if cue]
    clock.fill_times(cues)
    for cue, part in entries:
        if cue and cue.speaker:  # The words may stand on the next line.
            draft.turns.append((draft.length, cue.speaker))
        if isinstance(part, Title):
            draft.add_title(part)
        elif cue and cue.text:
            if part.is_code:
                draft.add_code(part.text, part.mark)
            start, end = draft.whole[-1] if part.is_code else draft.add(cue.text)
            if cue.start is not None and cue.end is not None:
                draft.timings.append(Timing(start, end - start, cue.start, cue.end))
    draft.notes.append("times and speakers' names taken out of the text")
    draft.notes += ["times read as times of day"] * bool(draft.timings)
    events = sum(cue is None and isinstance(part, Line) for cue, part in entries)
    draft.note(events, "line", "of the chat's own dropped")
    return draft


def _lines(parts: list[Part]) -> Iterator[Part]:
    """Yield single lines. A page often shows a log as code, and other code stays whole."""
    for part in parts:
        texts = [text for line in part.text.split("\n") if (text := line.strip(" |\u200e"))]
        if isinstance(part, Title) or (part.is_code and not _is_log(texts)):
            yield part
        else:
            yield from (Line(_NICK_FIRST.sub(r"\2 \1", text)) for text in texts)


def _is_log(lines: list[str]) -> bool:
    found = map(_split, lines)
    return 2 * sum(bool(when or (said and said["nick"])) for when, said, _ in found) > len(lines)


def _split(line: str) -> _Split:
    when = _WHEN.match(line)
    rest = line[when.end() :] if when else line
    return when, None if _EVENT.match(rest) else _MESSAGE.match(rest.removeprefix("- ")), rest


def _split_all(lines: list[str]) -> list[_Split]:
    """Without a time, "bo:" is a label only in minutes, where no line has one."""
    found = list(map(_split, lines))
    is_timed = any(when and message for when, message, _ in found)

    def is_label(message: re.Match[str]) -> bool:
        return bool(message["nick"]) or not (is_timed or message["column"] or " " in _name(message))

    return [
        (when, said if said and (when or is_label(said)) else None, rest)
        for when, said, rest in found
    ]


def _name(message: re.Match[str]) -> str:
    return message[message.lastgroup or 0].strip()


def _entries(parts: list[Part]) -> list[tuple[Cue | None, Part]]:
    """Return each line with its cue, or with None if it is a heading or says who came or left."""
    found = _split_all([part.text for part in parts])
    names = {_name(message) for _, message, _ in found if message}
    entries, timed = [], []
    for part, (when, message, rest) in zip(parts, found, strict=True):
        cue, action = None, _ACTION.match(rest)
        if isinstance(part, Title) or part.is_code:
            cue, when = Cue(part.text) if isinstance(part, Line) else None, None
        elif message:
            cue = Cue(" ".join(message.string[message.end() :].split()), speaker=_name(message))
        elif action and not _EVENT.match(rest) and (when or action[1] in names):
            cue = Cue(rest[action.end() :], speaker=action[1])
        elif not (when or _EVENT.match(rest) or furniture.NOTICE.fullmatch(rest)):
            cue = Cue(rest)
        entries.append((cue, part))
        timed += [(cue, when)] if cue and when else []
    _set_times(timed)
    return entries


def _set_times(timed: list[tuple[Cue, re.Match[str]]]) -> None:
    """Count seconds from the first midnight. A new date, or a fall of the clock, adds one day."""
    latest, days, date = 0.0, 0, None
    for cue, when in timed:
        written = f"{when['hour']}:{when['minute']}{when['second'] or ':00'}{when['half'] or ''}"
        time = clock.seconds(written) or 0.0
        is_new_date = bool(date and when["date"]) and when["date"] != date
        days += is_new_date or time + days * _DAY < latest - _HOUR
        cue.start = latest = max(latest, time + days * _DAY)
        date = when["date"] or date
