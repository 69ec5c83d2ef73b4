"""Speech as records with named fields, whether in JSON or in a table."""

import re
from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import Any

from segviz.readers.decoding import tidy
from segviz.readers.draft import Draft, Start
from segviz.readers.transcripts.clock import seconds
from segviz.readers.transcripts.cue import Cue
from segviz.readers.transcripts.speech import add_speech
from segviz.readers.transcripts.turns import take_labels
from segviz.text import limits

# Where a record has two names for one role, the earlier name in the list wins.
_ROLES = {
    "text": "punctuatedword text transcript transcription utterance body sentence dialogue dialog "
    "speech caption subtitle content word words value texte texto",
    "speaker": "speakername speaker speakerlabel speakerid speakertag who participant character "
    "actor talker name sprecher locuteur hablante",
    "start": "start tstart onset begin beginn from in offset ts timestamp timecode time début",
    "end": "end stop to out endts ende fin",
    "duration": "duration dduration dur",
    "channel": "channel channellabel channeltag",
}
_NAMES = {name: (role, rank) for role in _ROLES for rank, name in enumerate(_ROLES[role].split())}
_KEY = re.compile(
    r"(.+?)(?:time(?:code|stamp)?|offset|text)?(?:in)?(?:(ms|milliseconds)|s|secs?|seconds|h+mmss)?"
)
_UNTIL = re.compile(r"(?<=\d) ?(?:-+>|[-–]) ?(?=\d+:)")
_LATEST_TIME = 10**9
_SLOWEST_SECONDS_PER_CHARACTER = 10


@lru_cache(1000)
def role_of(key: str) -> tuple[str, int, int]:
    """Return the role of a name such as "Start Time (ms)", its rank, and its units a second."""
    name = re.sub(r"[\W_]", "", key[:60].lower())
    if name in _NAMES or not (parts := _KEY.fullmatch(name)):
        return *_NAMES.get(name, ("", 0)), 1
    return *_NAMES.get(parts[1], ("", 0)), 1000 if parts[2] else 1


def cue_of(record: dict[str, Any]) -> Cue:
    """Return a record's words, times and speaker, under whichever names it has them."""
    words: dict[str, str] = {}
    times: dict[str, float | None] = {}
    for key in sorted(record, key=role_of, reverse=True):
        (role, _, unit), value = role_of(key), record[key]
        if isinstance(value, dict) and role in ("start", "end", "duration"):
            value = _duration(value)
        if value == "" or not isinstance(value, str if role == "text" else str | int | float):
            continue
        if role in ("start", "end", "duration"):
            for name, time in zip((role, "end"), _UNTIL.split(str(value)), strict=False):
                times[name] = _time(time if isinstance(value, str) else value, unit)
        elif role:
            words[role] = tidy(value if isinstance(value, str) else str(value).removesuffix(".0"))
    start, end = times.get("start"), times.get("end")
    if end is None and start is not None and (duration := times.get("duration")):
        end = start + duration
    channel = f"Channel {words['channel']}" if "channel" in words else ""
    speaker = " ".join(words.get("speaker", channel).split())
    is_damaged = "start" in times and start is None
    return Cue(words.get("text", ""), start, end, speaker, is_damaged=is_damaged)


def _duration(parts: dict[str, Any]) -> float | None:
    """Read Protocol Buffers' seconds and nanoseconds, of which either is left out if it is 0."""
    whole, nanos = (seconds(str(parts.get(key) or 0)) for key in ("seconds", "nanos"))
    if whole is None or nanos is None or parts.keys() - {"seconds", "nanos"}:
        return None
    return whole + nanos / 1e9


def _time(value: str | float, per_second: int) -> float | None:
    time = seconds(value.strip("[]()#' ")) if isinstance(value, str) else value
    return time / per_second if time is not None and abs(time) <= _LATEST_TIME else None


def add_records(cues: list[Cue], draft: Draft, turn: Start = Start.SENTENCE) -> Draft:
    """Add records whose unit of time may be unstated, and whose channels may come one by one."""
    cues = [cue for cue in cues if cue.text.strip()]
    limits.check(len(cues), limits.MAX_CUES, "segments")
    channels = {cue.speaker for cue in cues if cue.speaker.startswith("Channel ")}
    if len(channels) > 1:
        cues.sort(key=lambda cue: cue.start or 0.0)
    paces = [
        (end - cue.start) / len(cue.text)
        for cue, following in pairwise([*cues, Cue("")])
        if cue.start is not None and (end := cue.end or following.start)
    ]
    are_whole = not any((cue.start or 0) % 1 for cue in cues)
    unit = 1000 if are_whole and median(paces or [0]) > _SLOWEST_SECONDS_PER_CHARACTER else 1
    if unit > 1:
        draft.notes.append("times read as milliseconds")
    for cue in cues:
        cue.text, cue.speaker = cue.text.strip(), "" if {cue.speaker} == channels else cue.speaker
        cue.start, cue.end = cue.start and cue.start / unit, cue.end and cue.end / unit
    take_labels(cues)
    return add_speech(cues, draft, turn)
