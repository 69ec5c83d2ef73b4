"""Cues -> running text with times and speakers, for every kind of transcript."""

import re
import unicodedata

from segviz.readers.draft import Draft, Start, Timing
from segviz.readers.transcripts import clock, noise, turns
from segviz.readers.transcripts.cue import Cue
from segviz.readers.transcripts.sounds import without_sounds
from segviz.text.languages import space_between
from segviz.text.unspaced import without_word_spaces

_NEW_VOICE = re.compile(r">>\s*|[-–](?: |(?=[\[(]))")
_ENDED = re.compile(r"[a-z]{4}\.$|[!?]$")
_LOOSE_MARK = re.compile(r" (?=[.,!?](?: |$))")
_LONGEST_MEAN_WORD = 7


def add_speech(cues: list[Cue], draft: Draft, turn: Start = Start.SENTENCE) -> Draft:
    """Add cues as running text.

    Args:
        turn: What a change of speaker begins.
    """
    for cue in cues:
        cue.text = unicodedata.normalize("NFC", cue.text)
        cue.speaker = unicodedata.normalize("NFC", cue.speaker)
    people = turns.one_name_each([cue.speaker for cue in cues if cue.speaker])
    for cue in cues:
        cue.speaker = people.get(cue.speaker, "")
    _drop_word_spaces(cues)
    lengths = [len(cue.text) for cue in cues if cue.text]
    are_words = sum(lengths) < _LONGEST_MEAN_WORD * len(lengths)
    clock.run_on(cues, draft)
    clock.drop_damaged(cues, draft)
    if 0 < 2 * sum(cue.start is not None for cue in cues) < sum(bool(cue.text) for cue in cues):
        draft.notes.append("times between the given ones estimated")
    clock.fill_times(cues)
    draft.note(noise.drop_loops(cues), "stuck repetition", "dropped")
    names = {name.casefold(): person for name, person in people.items()}
    speaker, latest, previous, sounds, opens = "", "", "", 0, False
    for cue in [part for whole in cues for part in turns.split_at_speakers(whole, names)]:
        if cue.title:
            draft.add_title(cue.title)
        if cue.code:
            draft.add_code(*cue.code)
            opens = True
            if cue.start is not None:
                draft.timings.append(
                    Timing(draft.whole[-1][0], len(cue.code[0]), cue.start, cue.start)
                )
        latest, opens = cue.speaker or latest, opens or cue.opens_paragraph or bool(cue.title)
        new_voice = _NEW_VOICE.match(cue.text)
        text, count = without_sounds(cue.text[new_voice.end() if new_voice else 0 :])
        sounds += count
        text = " ".join(text.split())
        if count:
            text = _LOOSE_MARK.sub("", text).lstrip(".,: ")
        if not text:
            continue
        if opens or new_voice or latest != speaker:
            start = Start.PARAGRAPH if opens else turn
            offset, _ = draft.add(text, "\n\n" if start is Start.PARAGRAPH else "\n", start)
        else:
            start = Start.SENTENCE if _ENDED.search(previous[-6:]) else Start.NOTHING
            offset, _ = draft.add(text, space_between(previous, text, are_words), start)
        if latest != speaker:
            draft.turns.append((offset, latest))
        if cue.start is not None and cue.end is not None:
            draft.timings.append(Timing(offset, len(text), cue.start, cue.end))
        speaker, previous, opens = latest, text, False
    draft.note(sounds, "sound label", "dropped")
    return draft


def _drop_word_spaces(cues: list[Cue]) -> None:
    for cue, text in zip(cues, without_word_spaces([cue.text for cue in cues]), strict=True):
        cue.text = text
