"""The signs that tell a transcript from prose: a clock, people who take turns, or sound labels."""

import re
from itertools import accumulate, pairwise

from segviz.readers.transcripts import turns
from segviz.readers.transcripts.cue import Cue
from segviz.readers.transcripts.sounds import is_sound_line
from segviz.readers.transcripts.stamps import Stamp

_NAME_MARK = re.compile(r"[:：\]]")
_BULLET = re.compile(r"[-*+•] ")
_FEWEST_TURNS = 5
_FEWEST_STAMPS = 4
_LONGEST_TIMETABLE_ENTRY = 400


def is_timed(lines: list[str], stamps: list[Stamp], cues: list[Cue]) -> bool:
    """Say whether a text has the rising times of a recording."""
    named, people = _people(cues)
    is_dialogue = 1 < len(people) <= len(named) / 2
    if is_timetable(stamps, lines):
        return is_dialogue and 2 * sum(cue.is_ended for cue in cues) >= len(named)
    return _are_a_clock(stamps, lines, is_dialogue) and not _are_durations(stamps, cues)


def has_sound_labels(lines: list[str], has_paragraphs: bool) -> bool:
    sounds = list(filter(is_sound_line, lines))
    return "[BLANK_AUDIO]" in sounds or (len(sounds) > 1 and not has_paragraphs)


def is_conversation(cues: list[Cue]) -> bool:
    """Say whether the turns are talk, and not a manual's labels or its questions and answers."""
    named, people = _people(cues)
    return _is_talk(cues, named) and not turns.are_questions(people)


def _people(cues: list[Cue]) -> tuple[dict[int, str], set[str]]:
    """Return the name of each cue that has one, by its index, and the people whom they name."""
    named = {index: name for index, cue in enumerate(cues) if (name := _name(cue))}
    return named, set(turns.one_name_each(list(named.values())).values())


def _is_talk(cues: list[Cue], named: dict[int, str]) -> bool:
    """Judge the words of each turn, which may stand on the line below its name or time."""
    openings = [i for i, cue in enumerate(cues) if i in named or cue.opens_turn]
    below = [cue.text for cue in cues[1:]] + [""]
    return turns.is_talk([below[i] if cues[i].text[-1:] in ":" else cues[i].text for i in openings])


def _are_durations(stamps: list[Stamp], cues: list[Cue]) -> bool:
    """A race's results rise as well, but few words stand beside each "1m02s"."""
    is_lettered = all(stamp.written.endswith("s") and not stamp.kind[0] for stamp in stamps)
    is_terse = sum(len(cue.text) for cue in cues) < 25 * len(stamps)
    is_terse &= 2 * sum(cue.is_ended for cue in cues) < len(stamps)
    return is_lettered and is_terse and not any(stamp.end or stamp.start == 0 for stamp in stamps)


def _name(cue: Cue) -> str:
    """Return the name that a cue has, or that a colon or brackets mark in its text."""
    if not _NAME_MARK.search(cue.text):
        return cue.speaker
    name, end = turns.label_of(cue.text) or ("", 0)
    is_marked = _NAME_MARK.search(cue.text, 0, end) and len(name.split()) < 9
    return cue.speaker or (name if is_marked else "")


def is_timetable(stamps: list[Stamp], lines: list[str]) -> bool:
    """Hours and round minutes, with little between them, are no recording's clock."""
    starts = [stamp.start or 0 for stamp in stamps if re.fullmatch(r"\d+:\d[05]\D*", stamp.written)]
    is_round = len(starts) >= max(1, 0.8 * len(stamps)) and starts[0] >= 60
    return is_round and sum(map(len, lines)) < _LONGEST_TIMETABLE_ENTRY * len(stamps)


def _are_a_clock(stamps: list[Stamp], lines: list[str], is_dialogue: bool) -> bool:
    """Ask for rising times through much of the text."""
    starts = [stamp.start for stamp in stamps if stamp.start is not None]
    if len(set(starts)) < _FEWEST_STAMPS - all(stamp.is_firm for stamp in stamps):
        return False
    falls = sum(after < before for before, after in pairwise(starts))
    covered = sum(map(len, lines[stamps[0].line : stamps[-1].line + 2])) / sum(map(len, lines))
    if falls > max(0.1 * len(starts), len(starts) > 6) or covered < (0.2 if is_dialogue else 0.4):
        return False
    written = " ".join(stamp.written for stamp in stamps).lower()
    if is_dialogue or re.search(r"[.,s]|:\d\d:", written):
        return True
    # A diary has "am" or few times, and the numbers of verses never start with a zero.
    is_sparse = stamps[0].kind == ("", "first") and len(stamps) < 0.3 * len(lines)
    is_diary = "m" in written or (is_sparse and starts[0] >= 60)
    return not is_diary and bool(re.search(r"\b0", written))


def are_turns(cues: list[Cue]) -> bool:
    """Tell speakers from a form's labels, which come once a section or stand before no sentence."""
    named, people = _people(cues)
    if len(people) < 2 or len(named) < _FEWEST_TURNS:
        return False
    sections = list(accumulate(cue.title is not None for cue in cues))
    unended = (cues[index].text.partition(":")[2] for index in named if not cues[index].is_ended)
    values = sum(0 < len(text.split()) < 4 for text in unended)
    distinct = len({(sections[index], name) for index, name in named.items()})
    is_talk = _is_talk(cues, named) and all(map(turns.is_like_name, people))
    full = sum(" " in name or name.isupper() for name in named.values())
    are_people = is_talk and full >= 0.7 * len(named) and not turns.are_questions(people)
    if 2 * values > len(named) or (distinct > 0.7 * len(named) and not are_people):
        return False
    # An answer may run to many lines, but then few people must do all the talking.
    first, last = min(named), max(named)
    said = {index + (cues[index].text[-1:] in ":") for index in named} | named.keys()
    # People who talk may give lists, and links follow their talk.
    listed = {index for index, cue in enumerate(cues) if is_talk and _BULLET.match(cue.text)}
    aside = said | listed
    others = sum(i not in aside and not cues[i].text[:1].islower() for i in range(first, len(cues)))
    share = len(named) / (len(named) + others)
    least = 0.1 if are_people or full == len(named) else 0.4
    is_plain = share == 1 and all(cues[index].is_ended for index in named)
    turns_each = 1.6 if is_talk else 2.5 if is_plain else 3 if share >= 0.8 else 5
    is_most = 2 * (last - first) >= len(cues) - sum(index > last for index in listed)
    return len(named) >= turns_each * len(people) and share >= least and is_most
