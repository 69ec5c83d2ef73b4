"""JSON in Whisper's layouts."""

import json
import re
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from segviz.errors import InputError
from segviz.readers.decoding import tidy
from segviz.readers.draft import Draft
from segviz.readers.prose import plain
from segviz.readers.transcripts.speech import add_speech
from segviz.readers.transcripts.turns import Cue
from segviz.text import limits

_OPENING = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"[^"\n]{0,99}"\s*+:')
# The closing quote is optional, so that a string left open is scanned only once.
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_PREAMBLE = re.compile(r"(?:\s*+(?://|#|```).*+\n){1,20}")
_LATEST_TIME = 10**7
_WINDOW_SECONDS = 30


def is_json(text: str, hinted: bool) -> bool:
    if hinted:
        return bool(re.match(r'\s*+(?:\{|\[\s*+[\[\]{"\d])', _unwrapped(text)))
    return bool(_OPENING.match(text))


def _unwrapped(text: str) -> str:
    """Take off the comment lines or the code fence that a person put around JSON."""
    preamble = _PREAMBLE.match(text)
    return text[preamble.end() :].rstrip().rstrip("`") if preamble else text


def _parse(text: str) -> Any:
    """Return the value of a JSON text that is within the nesting limit."""
    text = _unwrapped(text)
    limits.check(text.count("[") + text.count("{"), limits.MAX_JSON_CONTAINERS, "brackets")
    signs = np.frombuffer(_STRING.sub("", text).encode(errors="replace"), np.uint8)
    brackets = signs[(signs | 32 == ord("{")) | (signs | 32 == ord("}"))] | 32
    steps = np.where(brackets == ord("{"), np.int8(1), np.int8(-1))
    limits.check_nesting(int(steps.cumsum(dtype=np.int32).max(initial=0)))
    try:
        return json.loads(text, strict=False)
    except ValueError as error:
        place = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(
            f"The JSON is truncated or damaged{place}. Save or download it again."
        ) from error


def read_whisper(text: str) -> Draft:
    value = _parse(text)
    top = _fields(value)
    listed = top.get("segments") or top.get("chunks") or top.get("transcription")
    entries = value if isinstance(value, list) else listed
    if not entries and isinstance(top.get("text"), str):
        return plain.read(tidy(top["text"]).strip())
    if not isinstance(entries, list):
        raise InputError(
            'The JSON is not a Whisper transcript: it has no "segments" or "chunks". '
            "Export the transcript again, or use its plain text."
        )
    limits.check(len(entries), limits.MAX_CUES, "segments")
    cues = [_cue(entry, number) for number, entry in enumerate(entries, 1)]
    cues = [cue for cue in cues if cue.text.strip()]
    draft = Draft()
    if _continue_clock(cues):
        draft.notes.append("times that start again made to run on")
    are_words = sum(" " in cue.text.strip() for cue in cues) < 0.05 * len(cues)
    if are_words and 2 * sum(cue.text[0] == " " for cue in cues) > len(cues):
        kept = _whole_words(cues)
    else:
        kept = _without_repeats(cues)
        draft.note(len(cues) - len(kept), "repeated line", "dropped")
    for cue in kept:
        cue.text = cue.text.strip()
    add_speech(kept, draft)
    return draft


def _without_repeats(cues: list[Cue]) -> list[Cue]:
    """Whisper fills silence by repeating a line, and people rarely say one three times running."""
    runs = (list(run) for _, run in groupby(cues, lambda cue: (cue.text.strip(), cue.speaker)))
    return [cue for run in runs for cue in (run[:1] if len(run) > 2 else run)]


def _whole_words(pieces: list[Cue]) -> list[Cue]:
    """With one chunk a word, a piece with no space before it ends the last word: " 3", ".5"."""
    starts = [index for index, piece in enumerate(pieces) if index == 0 or piece.text[0] == " "]
    runs = (pieces[start:end] for start, end in pairwise([*starts, len(pieces)]))
    return [replace(run[0], text="".join(p.text for p in run), end=run[-1].end) for run in runs]


def _continue_clock(cues: list[Cue]) -> bool:
    """Mend times that start again with each window of sound, and say whether there were any."""
    if any((cue.end or cue.start or 0.0) > _WINDOW_SECONDS for cue in cues):
        return False
    offset = last_start = last_end = 0.0
    for cue in cues:
        if cue.start is not None:
            if cue.start < last_start / 2:
                offset += last_end
            last_start, last_end = cue.start, cue.end or cue.start
            cue.start, cue.end = cue.start + offset, cue.end and cue.end + offset
    return offset > 0


def _fields(value: Any) -> dict[str, Any]:
    return {key.strip().lower(): v for key, v in value.items()} if isinstance(value, dict) else {}


def _cue(entry: Any, number: int) -> Cue:
    fields = _fields(entry)
    text, speaker = fields.get("text"), fields.get("speaker")
    if "text" not in fields or not isinstance(text, str | None):
        raise InputError(
            f'The JSON is not a Whisper transcript: entry {number} has no "text". '
            "Export the transcript again, or use its plain text."
        )
    name = " ".join(tidy(str(speaker)).split()) if isinstance(speaker, str | int) else ""
    return Cue(tidy(text or ""), *_start_and_end(fields), name)


def _start_and_end(fields: dict[str, Any]) -> tuple[float | None, float | None]:
    if isinstance(pair := fields.get("timestamp"), list) and len(pair) == 2:
        return _time(pair[0]), _time(pair[1])
    if offsets := _fields(fields.get("offsets")):  # whisper.cpp counts milliseconds.
        return _time(offsets.get("from"), 1000), _time(offsets.get("to"), 1000)
    start, end, duration = (_time(fields.get(key)) for key in ("start", "end", "duration"))
    if end is None and start is not None and duration is not None:
        end = start + duration
    return start, end


def _time(value: Any, per_second: int = 1) -> float | None:
    try:
        seconds = float(value) / per_second
    except (TypeError, ValueError, OverflowError):
        return None
    return seconds if 0 <= seconds <= _LATEST_TIME else None
