"""SRT, WebVTT and YouTube's SBV, and the ways in which any captions repeat themselves.

Files from real tools break the specifications, and the caption libraries then drop words
unseen (see docs/transcripts.md), so this keys on the timing lines alone.
"""

import html
import re
from itertools import compress, count, groupby, pairwise, permutations, zip_longest

from segviz.core.wording import counted
from segviz.errors import InputError
from segviz.readers.draft import Draft
from segviz.readers.transcripts.bilingual import by_language
from segviz.readers.transcripts.clock import run_on, seconds, share_time
from segviz.readers.transcripts.cue import Caption, Cue
from segviz.readers.transcripts.speech import add_speech
from segviz.readers.transcripts.turns import label_of, take_labels, take_name_lines
from segviz.text import limits
from segviz.text.languages import LANGUAGES, space_between
from segviz.text.unspaced import has_unspaced

_EXACT = r"-?\d{1,4}(?::\d\d?){1,2}[.,:]\d{1,6}"
_ARROW = r"[ \t]*+(?:[-–—]{1,3}[ ]?>|→)[ \t]*+"
# One exact time makes a timing line, whatever became of the other. "9:00 -> 17:00" is speech.
_TIMING = re.compile(
    rf"""^[ \t]*+(?:
    ({_EXACT})(?:{_ARROW} | (?<=\.\d{{3}}),(?=\d+:[\d:.]+\s*$) | (?<=,\d{{3}})[ ](?=\d+:))
    | ([\w:,.?-]{{0,20}}?(?:[ ][\d:,.]{{1,12}})?)[ \t]*+-->[ \t]*+(?={_EXACT})
    | ((?:[\w?-]{{1,4}}:){{2}}[\w,.?]{{1,9}})[ \t]*+-->[ \t]*+)
    (\S{{0,20}})(?:[ \t]++[\w-]{{1,20}}:\S++)*+""",
    re.MULTILINE | re.VERBOSE,
)
_MINUTES = re.compile(r"^[ \t]*+(\d{1,3}:\d\d) *--> *(\d{1,3}:\d\d)[ \t]*+$", re.MULTILINE)
_PIECE = re.compile(r"^WEBVTT\b", re.MULTILINE)
_TIME_MAP = re.compile(r"X-TIMESTAMP-MAP=(?=.{0,99}MPEGTS:(\d{1,12}))(?=.{0,99}LOCAL:([\d:.]+))")
_TICKS_PER_SECOND, _TICKS_PER_WRAP = 90_000, 2**33
_LONGEST_CUE = 3000
_COMMENT = re.compile(r"\n[ \t]*+\n(?:NOTE|STYLE|REGION)\b.*", re.DOTALL)
_VOICE = re.compile(r"<v(?:\.[^\s<>]{0,99})?\s([^<>]{1,200})>", re.IGNORECASE)
_TAG = re.compile(
    r"<r[tp](?:[\s.][^<>]{0,99})?>(?:[^<]|</?[cib][^<>]{0,99}>){0,200}+|<[\d:.]{5,14}>|"
    r"</?(?:[biucsv]|font|span|lang|ruby|r[btp]|br)(?:[\s./][^<>]{0,200})?>|\{\\[^{}]{0,200}\}",
    re.IGNORECASE,
)


def is_webvtt(text: str, hinted: bool) -> bool:
    return bool(re.match(r"\s*+WEBVTT\b", text, re.IGNORECASE)) and (hinted or "->" in text)


def is_srt(text: str, hinted: bool) -> bool:
    opening = text[: 10_000 if hinted else 2000]
    timing = _TIMING.search(opening) or _MINUTES.search(opening)
    return timing is not None and (
        hinted or len(re.findall(r"\S.*", opening[: timing.start()])) < 3
    )


def read(text: str) -> Draft:
    cues, draft = written_cues(text), Draft()
    run_on(cues, draft)
    return add_captions([(cue, _spoken(cue.text)) for cue in cues], draft)


def written_cues(text: str) -> list[Cue]:
    """Return the cues in the file's order, with their tags and line breaks."""
    limits.check(text.count("->"), limits.MAX_CUES, "cues")
    limits.check(text.count("\n"), limits.MAX_LINES, "lines")
    cues: list[Cue] = []
    pattern, origin = _TIMING if _TIMING.search(text) else _MINUTES, None
    for piece in _PIECE.split(text):  # A live stream comes in pieces, each with its own clock.
        offset = 0.0
        if mapped := _TIME_MAP.search(piece, 0, 500):
            ticks = int(mapped[1]) - (seconds(mapped[2]) or 0) * _TICKS_PER_SECOND
            origin = ticks if origin is None else origin
            offset = (ticks - origin) % _TICKS_PER_WRAP / _TICKS_PER_SECOND
        timings = list(pattern.finditer(piece))
        for timing, following in zip_longest(timings, timings[1:]):
            times = (seconds(time) for time in timing.groups() if time is not None)
            payload = piece[timing.end() : following.start() if following else None]
            words = _COMMENT.sub("", _without_next_name(payload) if following else payload)
            start, end = (time if time is None else time + offset for time in times)
            cues.append(timed(words, start, end))
    return cues


def timed(text: str, start: float | None, end: float | None, speaker: str = "") -> Cue:
    """Return a caption's cue, without whichever time is damaged."""
    if start is not None and end is not None and not 0 <= end - start < _LONGEST_CUE:
        start, end = (None, end) if start - end > 60 else (start, None)
    return Cue(text, start, end, speaker, is_damaged=start is None or end is None)


def add_captions(captions: list[Caption], draft: Draft) -> Draft:
    """Add captions in order of time, with each line once and in one language."""
    limits.check(len(captions), limits.MAX_CUES, "cues")
    if not captions:
        raise InputError("The caption file has no cues. Export it again, with its times.")
    draft.notes[:0] = [counted(len(captions), "cue")]
    starts = [0.0]
    for cue, _ in captions:  # One whose time is damaged stays behind its neighbour.
        starts.append(starts[-1] if cue.start is None else cue.start)
    order = sorted(range(len(captions)), key=lambda index: starts[index + 1])
    if order != sorted(order):
        captions = [captions[index] for index in order]
        draft.notes.append("cues put in order of time")
    tracks = by_language(captions)
    if not tracks:
        return _add_track(captions, draft)
    drafts = []
    for language, other in permutations(tracks):
        name = "another language" if other == "und" else LANGUAGES[other]
        notes = [*draft.notes, f"lines in {name} left out; choose that language to read them"]
        track = Draft(language=language, other_language=other, notes=notes)
        drafts.append(_add_track(tracks[language], track))
    upper, lower = drafts
    upper.translation = lower
    return upper


def _add_track(captions: list[Caption], draft: Draft) -> Draft:
    kept = _without_redraws(captions)
    take_name_lines([line for _, lines in kept for line in (Cue("", 0), *lines)])
    repeats = len(captions) - len(kept) + _drop_rolled_lines([lines for _, lines in kept])
    draft.note(repeats, "repeated caption line", "dropped")
    cues = [cue for caption in kept for cue in _voices(*caption)]
    take_labels(cues)
    return add_speech(cues, draft)


def _without_next_name(payload: str) -> str:
    """Take the next cue's number or name off the text between two timing lines."""
    body, _, last = payload.rstrip().rpartition("\n")
    touches_timing = payload.count("\n", len(payload.rstrip())) == 1
    after_blank = "\n" in body and not body.rpartition("\n")[2].strip()
    is_number = last.strip().isdigit() and (touches_timing or (after_blank and body.strip()))
    return body if is_number or (touches_timing and after_blank) else payload


def _spoken(payload: str) -> list[Cue]:
    """Return the words of each line, and of each voice within a line, without their tags."""
    spoken = []
    for line in payload.split("\n"):
        pieces = ["", *_VOICE.split(line)]
        for voice, words in zip(pieces[::2], pieces[1::2], strict=True):
            words = _unescaped(_TAG.sub(lambda tag: " " * (tag[0][1:3].lower() == "br"), words))
            if words or voice:
                spoken.append(Cue(words, speaker=_unescaped(voice)))
    return spoken


def _unescaped(text: str) -> str:
    # Only complete entities: html.unescape alone would also rewrite "R&copy" or "a&lt".
    return " ".join(re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text).split())


def _without_redraws(captions: list[Caption]) -> list[Caption]:
    """Join captions that draw the same words again, to highlight one or to add the next."""
    kept: list[Caption] = []
    for _, group in groupby(captions, lambda caption: caption[1]):
        run = list(group)
        if len({cue.text.strip() for cue, _ in run}) > 1 or run[0][0].start == run[-1][0].start:
            run[0][0].end, run = run[-1][0].end, run[:1]
        kept += run
    texts = [lines[0].text if len(lines) == 1 else "" for _, lines in kept]
    grows = [bool(before) and _goes_on(before, after) for before, after in pairwise(texts)]
    if 2 * sum(grows) <= len(kept):
        return kept
    for index in compress(count(), grows):
        kept[index + 1][0].start = kept[index][0].start
    return [caption for caption, grown in zip(kept, [*grows, False], strict=True) if not grown]


def _goes_on(before: str, after: str) -> bool:
    added = after[len(before) : len(before) + 1]
    return after.startswith(before) and (added == " " or has_unspaced(added))


def _drop_rolled_lines(shown: list[list[Cue]]) -> int:
    """In rolling captions each cue first shows the last lines again. Drop and count those."""
    overlaps = [
        next((n for n in (3, 2, 1) if n <= len(after) and before[-n:] == after[:n]), 0)
        for before, after in pairwise(shown)
    ]
    pairs = list(zip(overlaps, shown[1:], strict=True))
    rolled = sum(0 < n < len(lines) and bool(lines[n - 1].text) for n, lines in pairs)
    if rolled < max(1, 0.25 * len(pairs)):
        return 0
    for overlap, lines in pairs:
        del lines[:overlap]
    return sum(overlaps)


def _voices(caption: Cue, lines: list[Cue]) -> list[Cue]:
    """Join a caption's lines, but for a change of voice, and share its time among the voices."""
    voices: list[list[Cue]] = []
    for line in lines:
        if not voices or line.speaker or line.text[:2] in ("- ", ">>") or label_of(line.text):
            voices.append([])
        voices[-1].append(line)
    cues = [Cue(_joined(each), speaker=each[0].speaker or caption.speaker) for each in voices]
    if caption.start is not None and caption.end is not None:
        share_time(cues, caption.start, caption.end)
    elif cues:
        cues[0].start, cues[-1].end, cues[0].is_damaged = (
            caption.start,
            caption.end,
            caption.is_damaged,
        )
    return cues


def _joined(lines: list[Cue]) -> str:
    pairs = pairwise(["", *(line.text for line in lines)])
    return "".join(space_between(before, text) + text for before, text in pairs).strip()
