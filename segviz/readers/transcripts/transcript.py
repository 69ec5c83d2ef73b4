"""Transcripts as plain text: lines that start with a time, a speaker's name, or both."""

import re
from collections import Counter

from segviz.core.wording import counted
from segviz.readers.draft import Draft, Start
from segviz.readers.transcripts.speech import add_speech, seconds
from segviz.readers.transcripts.turns import SPEAKER_LABEL, Cue
from segviz.text import limits

_CLOCK = r"[0-9]{1,2}(?::[0-5][0-9]){1,2}(?:[.,][0-9]{1,3})?"
_SECONDS = r"[0-9]{1,6}\.[0-9]{1,3}"
_STAMPS = [
    re.compile(pattern)
    for pattern in (
        rf"[\[(]?(?P<start>{_CLOCK})(?: --> {_CLOCK})?[\])]?(?:\s+|$|(?=\d\d? (?:sec|min|hour)))",
        rf"(?P<name>[^\W\d_][^:\t]{{0,39}}?)(?: {{2,9}}|\t| [\[(])"
        rf"(?P<start>{_CLOCK})[\])]?(?::\s*|$)",
        rf"\[?(?P<name>[^\W\d_a-z][^:\t\]]{{0,39}}?)\]? (?P<start>{_CLOCK})$",
        rf"\[(?P<start>{_SECONDS})s -> {_SECONDS}s\]\s*",
    )
]
_WHISPER_TABLE = "start\tend\ttext"
_TABLE_ROW = re.compile(r"([0-9]{1,10})\t([0-9]{1,10})\t?")
_FEWEST_LINES = 6
_FEWEST_STAMPS = 4


def recognises(text: str, hinted: bool) -> bool:
    lines = list(filter(None, map(str.strip, text[:20_000].split("\n"))))
    if len(lines) > 1 and lines[0].lower() == _WHISPER_TABLE and _TABLE_ROW.match(lines[1]):
        return True
    if len(lines) < _FEWEST_LINES:
        return False
    stamped = [cue for cue in map(_stamped, lines) if cue]
    if len(stamped) >= _FEWEST_STAMPS:
        names = Counter(cue.speaker for cue in stamped if cue.speaker)
        if len(stamped) >= 0.3 * len(lines) or 1 < len(names) <= names.total() / 2:
            return len(_out_of_order(stamped)) <= 0.1 * len(stamped)
    names = Counter(label[1] for line in lines if (label := SPEAKER_LABEL.match(line)))
    # An answer may run to several paragraphs, but then few people must do all the talking.
    share, turns_each = names.total() / len(lines), names.total() / max(1, len(names))
    return len(names) > 1 and share >= 0.4 and turns_each >= (3 if share >= 0.8 else 5)


def read(text: str) -> Draft:
    lines = list(filter(None, map(str.strip, limits.split_lines(text))))
    limits.check(len(lines), limits.MAX_FILLED_LINES, "lines of text")
    is_table = lines[0].lower() == _WHISPER_TABLE
    draft = Draft(notes=["times and speakers' names taken out of the text"])
    add_speech(list(map(_row, lines[1:])) if is_table else _cues(lines), draft, Start.PARAGRAPH)
    return draft


def _cues(lines: list[str]) -> list[Cue]:
    stamps = [_stamped(line) for line in lines]
    spoken = _out_of_order([cue for cue in stamps if cue])
    cues: list[Cue] = []
    for line, cue in zip(lines, stamps, strict=True):
        if cue and not (cue.text and id(cue) in spoken):
            cues.append(cue)
        elif cues and not cues[-1].text:
            cues[-1].text = _without_time_in_words(line, cues[-1].start)
        else:
            cues.append(Cue(line))
    return cues


def _stamped(line: str) -> Cue | None:
    """Return the cue that a line starts, if it has a time."""
    for pattern in _STAMPS if ":" in line[:60] or line[0] == "[" else ():
        if stamp := pattern.match(line):
            start, name = seconds(stamp["start"]), stamp.groupdict().get("name", "")
            words = _without_time_in_words(line[stamp.end() :], start)
            return Cue(words, start, speaker=name.strip())
    return None


def _out_of_order(cues: list[Cue]) -> set[int]:
    """Return the ids of the cues whose times do not fit, as when someone says "10:30 suits me"."""
    found, last = set(), 0.0
    starts = [cue.start or 0.0 for cue in cues]
    for cue, start, following in zip(cues, starts, starts[1:] + starts[-1:], strict=True):
        if start < last or last <= following < start:
            found.add(id(cue))
        else:
            last = start
    return found


def _without_time_in_words(text: str, start: float | None) -> str:
    """YouTube repeats each time for screen readers: "1:02", then "1 minute, 2 seconds"."""
    if start is None or not text[:1].isdigit():
        return text
    minutes, second = divmod(int(start), 60)
    parts = zip((*divmod(minutes, 60), second), ("hour", "minute", "second"), strict=True)
    return text.removeprefix(", ".join(counted(*part) for part in parts if part[0]) or "0 seconds")


def _row(line: str) -> Cue:
    row = _TABLE_ROW.match(line)
    return Cue(line[row.end() :], int(row[1]) / 1000, int(row[2]) / 1000) if row else Cue(line)
