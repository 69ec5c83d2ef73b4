"""Transcripts as text: cutting their lines into cues, and telling them from prose."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, groupby, pairwise

from segviz.readers.draft import Draft, Start, Title
from segviz.readers.transcripts import furniture, turns
from segviz.readers.transcripts.cue import Cue
from segviz.readers.transcripts.sounds import is_sound_line
from segviz.readers.transcripts.speech import add_speech
from segviz.readers.transcripts.stamps import Stamp, find_stamps
from segviz.text import limits

SAMPLE = 20_000
"""How many characters decide whether a text is a transcript."""
_BOLD = re.compile(r"\*\*(?=\S)([^*\n]{1,80})\*\*")
_PLAY = re.compile(r"(?i:(?:act|scene|akt|szene) (?:[ivx]+|\d+|one)\b|dramatis pers)|\W?Exeunt")
_FEWEST_TURNS = 6
_FEWEST_STAMPS = 4
_LONGEST_WRAPPED_LINE = 200
_LONGEST_TIMETABLE_ENTRY = 400


def recognises(text: str, hinted: bool) -> bool:
    return is_speech([text[:SAMPLE]])


def read(text: str) -> Draft:
    limits.check(text.count("\n"), limits.MAX_LINES, "lines")
    return read_blocks([text])


def is_speech(blocks: list[str | Title]) -> bool:
    """Say whether a text has rising times, people who take turns, or a recogniser's labels."""
    lines, stamps, cues = _parse(blocks)
    named = {index: name for index, cue in enumerate(cues) if (name := _name(cue))}
    people = set(turns.one_name_each(list(named.values())).values())
    is_dialogue = 1 < len(people) <= len(named) / 2
    if _is_timetable(stamps, lines):
        return is_dialogue and 2 * sum(cue.is_ended for cue in cues) >= len(named)
    if _are_a_clock(stamps, lines, is_dialogue):
        return True
    if any(map(_PLAY.match, lines)):
        return False
    sounds = list(filter(is_sound_line, lines))
    has_paragraphs = len(blocks) != 1 or "\n\n" in str(blocks[0]).strip()
    if "[BLANK_AUDIO]" in sounds or (len(sounds) > 1 and not has_paragraphs):
        return True
    return is_dialogue and len(named) >= _FEWEST_TURNS and _are_turns(cues, named, people)


def read_blocks(blocks: Iterable[str | Title]) -> Draft:
    """Read a transcript from its stretches of text and the headings between them."""
    _, stamps, cues = _parse(blocks)
    header = furniture.header_length(cues)
    if stamps and stamps[0].cut[0]:  # Words on the first stamp's own line are speech.
        header = min(header, stamps[0].line)
    turns.take_labels(cues[header:])
    furniture.take_titles(cues, header)
    draft = Draft()
    if any(cue.opens_turn for cue in cues):
        draft.notes.append("times and speakers' names taken out of the text")
    draft.note(furniture.drop_furniture(cues, header), "line", "of the export's own dropped")
    return add_speech(cues, draft, Start.PARAGRAPH)


def _parse(blocks: Iterable[str | Title]) -> tuple[list[str], list[Stamp], list[Cue]]:
    """Return the lines that are not blank, their stamps, and the cues that these cut them into."""
    lines, depths = _lines(blocks)
    stamps = find_stamps(lines)
    in_line = {index: list(group) for index, group in groupby(stamps, lambda stamp: stamp.line)}
    parts = [_cut(line, in_line.get(index, [])) for index, line in enumerate(lines)]
    for line, (before, after) in zip(lines, pairwise(parts), strict=False):
        after[0].opens_paragraph = len(line) > _LONGEST_WRAPPED_LINE and before[-1].is_ended
    _take_headings([(depth, parts[index]) for index, depth in depths.items()], bool(stamps))
    cues = [cue for part in parts for cue in part]
    turns.take_name_lines(cues)
    return lines, stamps, cues


def _lines(blocks: Iterable[str | Title]) -> tuple[list[str], dict[int, int]]:
    """Return the lines, headings too, and the depth of each heading by its index."""
    lines: list[str] = []
    depths: dict[int, int] = {}
    for depth, group in groupby(blocks, lambda each: isinstance(each, Title) and each.depth):
        text = "\n".join(each.text if isinstance(each, Title) else each for each in group)
        text = _BOLD.sub(r"\1", text.replace("\xa0", " "))
        text = "\n".join(filter(None, map(str.strip, text.split("\n"))))
        new = furniture.without_spelled_times(text).split("\n") if text else []
        depths |= dict.fromkeys(range(len(lines), len(lines) + len(new)) if depth else (), depth)
        lines += (line.strip("| ") or line for line in new)
        limits.check(len(lines), limits.MAX_FILLED_LINES, "lines of text")
    return lines, depths


def _cut(line: str, stamps: list[Stamp]) -> list[Cue]:
    """Cut a line at its stamps."""
    ends = [*(stamp.cut[0] for stamp in stamps), len(line)]
    cues = [Cue(line[: ends[0]].strip())] if ends[0] else []
    for stamp, end in zip(stamps, ends[1:], strict=True):
        words = line[stamp.cut[1] : end].strip()
        if cues and cues[-1].text and words.startswith((".", ",", "!", "?")):
            cues[-1].text, words = cues[-1].text + words[0], words[1:].strip()
        cues.append(Cue(words, stamp.start, stamp.end, stamp.name, is_damaged=stamp.start is None))
    return cues


def _take_headings(headings: list[tuple[int, list[Cue]]], is_timed: bool) -> None:
    """Make a title of each heading's words, unless they are a notice or a speaker's name."""
    texts = [" ".join(cue.speaker or cue.text for cue in cues).strip() for _, cues in headings]
    counts = Counter(filter(None, texts))
    are_names = 2 * len(counts) <= counts.total()
    for (depth, cues), text in zip(headings, texts, strict=True):
        is_name = (are_names or counts[text] > 2) and turns.is_like_name(text.rstrip(":"))
        if text and not (is_name and is_timed) and not furniture.NOTICE.fullmatch(text):
            cues[0].title = Title(depth, text)
            for cue in cues:
                cue.text = cue.speaker = ""


def _name(cue: Cue) -> str:
    """Return the name that a cue has, or that a colon or brackets mark in its text."""
    name, end = turns.label_of(cue.text) or ("", 0)
    is_marked = re.search(r"[:：\]]", cue.text[:end]) and len(name.split()) < 9
    return cue.speaker or (name if is_marked else "")


def _is_timetable(stamps: list[Stamp], lines: list[str]) -> bool:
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


def _are_turns(cues: list[Cue], named: dict[int, str], people: set[str]) -> bool:
    """Tell speakers from a form's labels, which come once a section or stand before no sentence."""
    sections = list(accumulate(cue.title is not None for cue in cues))
    unended = (cues[index].text.partition(":")[2] for index in named if not cues[index].is_ended)
    values = sum(0 < len(text.split()) < 4 for text in unended)
    distinct = len({(sections[index], name) for index, name in named.items()})
    if 2 * values > len(named) or distinct > 0.7 * len(named):
        return False
    # An answer may run to many lines, but then few people must do all the talking.
    first, last = min(named), max(named)
    said = {index + (cues[index].text[-1:] in ":") for index in named} | named.keys()
    others = sum(i not in said and not cues[i].text[:1].islower() for i in range(first, len(cues)))
    share = len(named) / (len(named) + others)
    least = 0.1 if all(" " in name or name.isupper() for name in people) else 0.4
    is_regular = len(named) >= (3 if share >= 0.8 else 5) * len(people)
    return is_regular and share >= least and 2 * (last - first) >= len(cues)
