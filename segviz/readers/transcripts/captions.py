"""SRT, WebVTT and YouTube's SBV, which differ too little for a parser each.

Files from real tools break the specifications, so this one keys on the timing lines alone.
"""

import html
import re
from itertools import pairwise
from typing import NamedTuple

from segviz.errors import InputError
from segviz.readers.draft import Draft
from segviz.readers.transcripts.speech import add_speech, seconds
from segviz.readers.transcripts.turns import SPEAKER_LABEL, Cue, share_time
from segviz.text import limits

_CLOCK = r"([0-9]{1,4}(?::[0-9]{1,2}){1,2}(?:[.,][0-9]{1,6})?)"
_TIMING = re.compile(rf"\s*+{_CLOCK}(?:\s*+-{{1,2}}>\s*+|(?<=\.[0-9]{{3}}),){_CLOCK}")
_SRT_START = re.compile(rf"\s*+(?:.{{0,200}}\n\s*+){{0,2}}{_TIMING.pattern}")
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION)\b")
_NAME_LINE = re.compile(r"[^\W\d_a-z][^\s!?:]{0,29}(?: [^\s!?:]{1,30}){0,4}(?<![.,。])")
_VOICE = re.compile(r"<v(?:\.[^\s<>]{0,99})?\s([^<>]{1,200})>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:[biucsv]|font|lang|ruby|rt|br)(?:[\s./][^<>]{0,200})?>|<[\d:.]{5,14}>|\{\\[^{}]{0,200}\}",
    re.IGNORECASE,
)


class _Caption(NamedTuple):
    start: float
    end: float
    lines: list[Cue]


def is_webvtt(text: str, hinted: bool) -> bool:
    return bool(re.match(r"\s*+WEBVTT\b", text, re.IGNORECASE)) and (hinted or "->" in text)


def is_srt(text: str, hinted: bool) -> bool:
    if hinted:
        return any(map(_TIMING.match, text[:10_000].split("\n")))
    return bool(_SRT_START.match(text, 0, 2000))


def read(text: str) -> Draft:
    limits.check(text.count("->"), limits.MAX_CUES, "cues")
    captions = _captions(limits.split_lines(text))
    if not captions:
        raise InputError("The caption file has no cues. Export it again, with its times.")
    draft = Draft()
    draft.note(len(captions), "cue")
    if any(before.start > after.start for before, after in pairwise(captions)):
        captions.sort(key=lambda caption: caption.start)
        draft.notes.append("cues put in order of time")
    _take_name_lines(captions)
    draft.note(_drop_rolled_lines(captions), "repeated caption line", "dropped")
    add_speech([cue for caption in captions for cue in _cues(caption)], draft)
    return draft


def _captions(lines: list[str]) -> list[_Caption]:
    timed = [(i, m) for i, line in enumerate(lines) if ":" in line and (m := _TIMING.match(line))]
    limits.check(len(timed), limits.MAX_CUES, "cues")
    stops = [index for index, _ in timed[1:]] + [len(lines)]
    return [
        _Caption(
            seconds(timing[1]),
            seconds(timing[2]),
            _spoken(_payload(lines[index + 1 : stop], is_last=stop == len(lines))),
        )
        for (index, timing), stop in zip(timed, stops, strict=False)
    ]


def _payload(lines: list[str], is_last: bool) -> list[str]:
    """Return a cue's own lines: not the next cue's number or name, nor a comment."""
    lines = [line.strip() for line in lines]
    filled = [index for index, line in enumerate(lines) if line]
    if filled and not is_last:
        last = filled[-1]
        touches_timing, after_blank = last == len(lines) - 1, last > 0 and not lines[last - 1]
        is_number = lines[last].isdigit() and (touches_timing or (after_blank and len(filled) > 1))
        if is_number or (touches_timing and after_blank):
            del lines[last:]
    for index, (before, line) in enumerate(pairwise(lines), 1):
        if not before and _NOT_A_CUE.match(line):
            return lines[:index]
    return lines


def _spoken(lines: list[str]) -> list[Cue]:
    """Return the words of each line, and of each voice within a line, without their tags."""
    spoken = []
    for line in filter(None, lines):
        pieces = ["", *_VOICE.split(line)]
        for voice, words in zip(pieces[::2], pieces[1::2], strict=True):
            words = _unescaped(_TAG.sub(lambda tag: " " * (tag[0][1:3].lower() == "br"), words))
            if words or voice:
                spoken.append(Cue(words, speaker=_unescaped(voice)))
    return spoken


def _unescaped(text: str) -> str:
    # Only complete entities: html.unescape alone would also rewrite "R&copy" or "a&lt".
    return " ".join(re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text).split())


def _take_name_lines(captions: list[_Caption]) -> None:
    """Teams can put the speaker's name on a line of its own, at the top of every cue."""
    if not all(len(caption.lines) > 1 for caption in captions):
        return
    names = {caption.lines[0].text for caption in captions}
    if 2 * len(names) <= len(captions) and all(map(_NAME_LINE.fullmatch, names)):
        for caption in captions:
            name = caption.lines.pop(0).text
            caption.lines[0].speaker = name


def _drop_rolled_lines(captions: list[_Caption]) -> int:
    """In rolling captions each cue first shows the last lines again. Drop and count those."""
    overlaps = [
        next(
            (
                n
                for n in (3, 2, 1)
                if n <= len(after.lines) and before.lines[-n:] == after.lines[:n]
            ),
            0,
        )
        for before, after in pairwise(captions)
    ]
    rolled = sum(0 < n < len(c.lines) for n, c in zip(overlaps, captions[1:], strict=True))
    if rolled < max(1, 0.25 * len(overlaps)):
        return 0
    for overlap, caption in zip(overlaps, captions[1:], strict=True):
        del caption.lines[:overlap]
    return sum(overlaps)


def _cues(caption: _Caption) -> list[Cue]:
    """Join a caption's lines, but for a change of voice, and share its time among the voices."""
    voices: list[list[Cue]] = []
    for line in caption.lines:
        if (
            not voices
            or line.speaker
            or line.text[:2] in ("- ", ">>")
            or SPEAKER_LABEL.match(line.text)
        ):
            voices.append([])
        voices[-1].append(line)
    cues = [
        Cue(" ".join(line.text for line in lines), speaker=lines[0].speaker) for lines in voices
    ]
    share_time(cues, caption.start, caption.end)
    return cues
