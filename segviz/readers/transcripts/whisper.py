"""JSON from Whisper and other recognisers, wherever it keeps its passages or its words."""

import json
import re
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from segviz.errors import InputError
from segviz.readers.draft import Draft
from segviz.readers.prose import plain
from segviz.readers.transcripts.cue import Cue
from segviz.readers.transcripts.recognisers import is_interim, restated
from segviz.readers.transcripts.records import add_records, cue_of
from segviz.text import limits
from segviz.text.languages import space_between

_OPENING = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"[^"\n]{0,99}"\s*+:')
# The closing quote is optional, so that a string left open is scanned only once.
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_PREAMBLE = re.compile(r"(?:\s*+(?://|#|```).*+\n){1,20}")
_BETWEEN_VALUES = re.compile(r"[\s,]*+")
# A response often tells the same speech in several ways. The first of these is read.
_PASSAGES = ("utterances", "audio_segments", "segments", "chunks", "transcription", "events")
_WORDS = ("words", "items", "elements")
# Why a response may hold no speech, each by a sign in its text.
_CAUSES = {
    r'"errors?"\s*:\s*(?:"[^"]|\[?\s*\{\s*")|"(?i:status)"\s*:\s*"(?i:failed|rejected)"': (
        "The JSON reports an error, and holds no transcript. Transcribe the recording again."
    ),
    r'"(?:cloud_?[sS]torage_?[rR]esult|TranscriptFileUri|output_?[cC]onfig)"': (
        "The JSON only says where the transcript is stored. Download that file, and use it."
    ),
    r'"done"\s*:\s*false|"progress_?[pP]ercent"\s*:\s*\d\d?\b'
    r'|[sS]tatus"\s*:\s*"(?i:running|queued|waiting|processing|in_progress)"': (
        "The JSON describes a job that has not finished. Download its transcript once it has."
    ),
    r'\A[^\[]*"(?:results|segments)"\s*:\s*\[\s*\][^\[]*\Z': (
        "The JSON's list of results is empty. Check that the recording has speech in it."
    ),
}
_WORD = re.compile(
    r"\s*+(?:[^\s\u0e00-\u0eff\u3040-\u9fff]{1,40}|[\u0e00-\u0eff]{1,12}|\S{1,4})?\s*+"
)
_MARKS = ".,;:!?%…。，、！？"
_LONGEST_PHRASE = 200
_LONGEST_PAUSE = 0.25
_LONGEST_NOTICE = 10_000


def is_json(text: str, hinted: bool) -> bool:
    if hinted:
        return bool(re.match(r'\s*+(?:\{|\[\s*+[\[\]{"\d])', _unwrapped(text)))
    return bool(_OPENING.match(text))


def read_whisper(text: str) -> Draft:
    cues = _cues(restated(_parse(text)))
    if not cues:
        for sign, message in _CAUSES.items():
            if len(text) <= _LONGEST_NOTICE and re.search(sign, text):
                raise InputError(message)
        raise _refusal('segviz finds no final speech in it, such as "segments" with a "text" each')
    if len(cues) == 1 and cues[0].start is None:
        return plain.read(cues[0].text.strip())
    return add_records(cues, Draft())


def _refusal(cause: str) -> InputError:
    return InputError(
        f"The JSON is not a Whisper transcript or one like it: {cause}. "
        "Export the transcript again, or use its plain text."
    )


def _unwrapped(text: str) -> str:
    """Take off the comment lines or the code fence that a person put around JSON."""
    preamble = _PREAMBLE.match(text)
    return text[preamble.end() :].rstrip().rstrip("`") if preamble else text


def _parse(text: str) -> list[Any]:
    """Return the value of a JSON text, or each of JSON lines, within the nesting limit."""
    text = _unwrapped(text)
    limits.check(text.count("[") + text.count("{"), limits.MAX_JSON_CONTAINERS, "brackets")
    signs = np.frombuffer(_STRING.sub("", text).encode(errors="replace"), np.uint8)
    brackets = signs[(signs | 32 == ord("{")) | (signs | 32 == ord("}"))] | 32
    steps = np.where(brackets == ord("{"), np.int8(1), np.int8(-1))
    limits.check_nesting(int(steps.cumsum(dtype=np.int32).max(initial=0)))
    decoder, values, end = json.JSONDecoder(strict=False), [], 0
    try:
        while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
            value, end = decoder.raw_decode(text, gap.end())
            values.append(value)
            limits.check(len(values), limits.MAX_CUES, "segments")
    except InputError:
        raise
    except ValueError as error:
        if re.match(r"[\s\[]*+\{\s*+'", text):
            cure = "Save it with json.dump."
            raise InputError(f"The file is data as Python prints it, not JSON. {cure}") from error
        if isinstance(error, json.JSONDecodeError) and _has_last_comma(text, error.pos):
            cause = f"The JSON has a comma before a closing bracket, at line {error.lineno}."
            raise InputError(f"{cause} Remove the comma.") from error
        place = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(
            f"The JSON is truncated or damaged{place}. Save or download it again."
        ) from error
    return values


def _has_last_comma(text: str, position: int) -> bool:
    """Python's versions point at the comma or at the bracket."""
    return bool(re.compile(r",\s*+[\]}]").match(text, text.rfind(",", 0, position + 1)))


def _cues(value: Any, speaker: str = "") -> list[Cue]:
    """Return the speech under a value, in pieces of about a sentence."""
    if isinstance(value, list):
        cues = [cue for entry in value for cue in _cues(entry, speaker)]
        are_words = sum(not _WORD.fullmatch(cue.text) for cue in cues) < 0.05 * len(cues)
        return _phrases(cues) if are_words else cues
    fields = _fields(value)
    if is_interim(fields):
        return []
    own = cue_of(fields)
    own.speaker = speaker = own.speaker or speaker
    is_exact = bool(own.text) and own.start is not None and len(own.text) <= _LONGEST_PHRASE
    if is_exact and speaker:
        return [own]
    for key in filter(fields.__contains__, _PASSAGES):
        for number, entry in enumerate(fields[key] if isinstance(fields[key], list) else (), 1):
            if not isinstance(entry, dict):
                raise _refusal(f'entry {number} of "{key}" is not a record with named fields')
        if cues := _cues(fields[key], speaker):
            return cues
    if (words := _words(fields, speaker)) and (words[0].speaker or not is_exact):
        return _phrases(words, own.text)
    if own.text and own.start is not None:
        return [own]
    for key, child in fields.items():
        if key not in _PASSAGES and isinstance(child, list | dict):
            cues = _cues(child, speaker)
            is_whole = 2 * sum(len(cue.text) for cue in cues) > len(own.text)
            if is_whole and any(cue.opens_turn for cue in cues):
                return cues
    return [own] if own.text and fields.keys() & {"text", "transcript", "speaker"} else []


def _fields(value: Any) -> dict[str, Any]:
    """Return an object's fields, with those that some formats nest brought to the top."""
    if not isinstance(value, dict):
        return {}
    fields = {key.strip().lower(): each for key, each in value.items()}
    if not fields.keys() & {"text", "start"}:
        fields.pop("name", None)  # It names the file or the job.
    match fields:
        case {"alternatives": [dict(best), *_]}:  # Deepgram, Amazon
            return fields | {"alternatives": None} | {k.lower(): v for k, v in best.items()}
        case {"channel": {"alternatives": [dict(best), *_]}} if not best.get("words"):
            return fields | {"transcript": best.get("transcript")}  # Deepgram, live
        case {"timestamp": [start, end]}:  # Whisper in Transformers
            return fields | {"start": start, "end": end}
        case {"offsets": dict(offsets)}:  # whisper.cpp
            return fields | {f"{key}ms": time for key, time in offsets.items()}
        case {"segs": list(pieces)}:  # YouTube
            return fields | {"text": "".join(str(_fields(p).get("utf8", "")) for p in pieces)}
        case {"channels": [_, _, *_] as channels}:
            numbered = [{"channel": n} | _fields(each) for n, each in enumerate(channels)]
            return fields | {"channels": numbered}
    return fields


def _words(fields: dict[str, Any], speaker: str) -> list[Cue]:
    listed: list[Any] = next(
        (fields[key] for key in _WORDS if isinstance(fields.get(key), list)), []
    )
    words = [word for entry in listed if (word := cue_of(_fields(entry))).text]
    # Amazon's older responses name the speakers apart from the words.
    segments = _fields(fields.get("speaker_labels")).get("segments")
    turns = [cue_of(_fields(each)) for each in segments] if isinstance(segments, list) else []
    opened = {turn.start: turn.speaker for turn in turns}
    is_told = any(word.opens_turn for word in words)
    for word in words:
        word.speaker = speaker = word.speaker or opened.get(word.start) or speaker
    return words if is_told else []


def _phrases(words: list[Cue], text: str = "") -> list[Cue]:
    """Cut `text`, which has the punctuation, where its timed words pause or change speaker."""
    text = " ".join((text or _joined([word.text for word in words])).split())
    cues, cuts, position, reach = [replace(words[0])], [0], 0, 0
    for word in words:
        core, reach = word.text.strip(f"{_MARKS} \n").lower(), min(reach + 12, _LONGEST_PHRASE)
        found = text[position : position + len(core) + reach].lower().find(core) if core else -1
        if found < 0:
            continue
        gap, last = text[position : position + found], cues[-1]
        has_paused = (word.start or 0) - (last.end or word.start or 0) > _LONGEST_PAUSE
        # Thai cues are joined by a space, so only a pause may part them.
        is_apart = " " in gap or not space_between(text[position + found - 1], core, has_paused)
        is_new = word.speaker not in ("", last.speaker) or re.search("[.!?。！？]", gap)
        is_due = is_new or has_paused or position - cuts[-1] > _LONGEST_PHRASE
        if position and is_apart and is_due and (word.start is not None or last.start is None):
            cuts.append(position + (gap.rfind(" ") if " " in gap else found))
            cues.append(replace(word))
        cues[-1].end = word.end or cues[-1].end
        position, reach = position + found + len(core), 0
    cues[-1].end = words[-1].end or cues[-1].end
    for cue, (first, stop) in zip(cues, pairwise([*cuts, len(text)]), strict=True):
        cue.text = text[first:stop]
    return cues


def _joined(pieces: list[str]) -> str:
    """Whisper's pieces bring their own spaces, as in " 3", ".5". Those of others do not."""
    if 3 * sum(piece[0] == " " for piece in pieces) > len(pieces):
        return "".join(pieces)
    pairs = pairwise(["", *pieces])
    spaced = (space_between(a, b, are_words=True) * bool(b.strip(_MARKS)) + b for a, b in pairs)
    return "".join(spaced).strip()
