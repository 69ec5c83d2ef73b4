"""Cues -> running text with times and speakers, for every kind of transcript."""

import re
from itertools import pairwise

from segviz.readers.draft import Draft, Start, Timing
from segviz.readers.transcripts.turns import Cue, share_time, split_at_speakers, take_labels
from segviz.text.languages import space_between

# Brackets on a word, as in "a[i]", or around plain words inside a sentence hold speech.
_SOUND = re.compile(
    r"""(?=[\[(♪♫ ])(?:
    (?<![A-Za-z0-9])(?<![a-z]\[\w\])
    (?!(?<=\w[ ])\[(?!music|applau|laugh|cough|noise|sigh|inaudible|unintell|crosstalk|silence)
       [a-z][^\[\]]{0,39}\][ ][a-z])
    \[[^\[\]\d]{1,40}\]
    | ^\([^()]{1,40}\)$ | ^[♪♫ ]+$)""",
    re.VERBOSE,
)
_NEW_VOICE = re.compile(r">>\s*|[-–] ")
_ENDED = re.compile(r"[a-z]{4}\.$|[!?]$")
_CHARACTERS_PER_SECOND = 15


def seconds(clock: str) -> float:
    """Return the seconds in "1:02:03,5" or "02:03.500"."""
    total = 0.0
    for part in clock.replace(",", ".").split(":"):
        total = 60 * total + float(part)
    return total


def add_speech(cues: list[Cue], draft: Draft, turn: Start = Start.SENTENCE) -> None:
    """Add cues as running text.

    Args:
        turn: What a change of speaker begins.
    """
    if not any(cue.speaker for cue in cues):
        take_labels(cues)
    if 0 < 2 * sum(cue.start is not None for cue in cues) < len(cues):
        draft.notes.append("times between the given ones estimated")
    _fill_times(cues)
    names = {cue.speaker.casefold(): cue.speaker for cue in cues if cue.speaker}
    cues = [part for cue in cues for part in split_at_speakers(cue, names)]
    speaker, latest, previous, sounds = "", "", "", 0
    for cue in cues:
        latest = cue.speaker or latest
        text, count = _SOUND.subn("", cue.text)
        sounds += count
        new_voice = _NEW_VOICE.match(text)
        text = " ".join(text[new_voice.end() if new_voice else 0 :].split())
        if not text:
            continue
        if latest != speaker or new_voice:
            offset, _ = draft.add(text, "\n\n" if turn is Start.PARAGRAPH else "\n", turn)
        else:
            start = Start.SENTENCE if _ENDED.search(previous[-6:]) else Start.NOTHING
            offset, _ = draft.add(text, space_between(previous, text), start)
        if latest != speaker:
            draft.turns.append((offset, latest))
        if cue.start is not None and cue.end is not None:
            draft.timings.append(Timing(offset, len(text), cue.start, cue.end))
        speaker, previous = latest, text
    draft.note(sounds, "sound label", "dropped")


def _fill_times(cues: list[Cue]) -> None:
    """Give every cue a start and an end, if any has a start. Starts never go back.

    Cues with no time share the wait until the next one that has, by their lengths.
    """
    timed = [index for index, cue in enumerate(cues) if cue.start is not None]
    if not timed:
        return
    clock = 0.0
    for first, stop in pairwise(sorted({0, *timed, len(cues)})):
        run = cues[first:stop]
        clock = max(clock, run[0].start or 0.0)
        if run[0].end is not None:
            run[0].start, run[0].end = clock, max(clock, run[0].end)
            if len(run) == 1:
                continue
            clock, run = run[0].end, run[1:]
        limit = cues[stop].start if stop < len(cues) else None
        if limit is None:
            limit = clock + sum(len(cue.text) for cue in run) / _CHARACTERS_PER_SECOND
        share_time(run, clock, limit)
