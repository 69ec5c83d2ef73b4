"""Transcripts as text: cutting their lines into cues, and telling them from prose."""

import re
from bisect import bisect
from collections import Counter
from dataclasses import replace
from itertools import accumulate, groupby, pairwise

from segviz.readers.draft import Draft, Start, Title
from segviz.readers.prose.layout import Line, Part, lines_of
from segviz.readers.transcripts import chat, furniture, preface, signs, turns
from segviz.readers.transcripts.cue import Cue
from segviz.readers.transcripts.speech import add_speech
from segviz.readers.transcripts.stamps import Stamp, find_stamps
from segviz.text import limits

_SAMPLE = 20_000
"""How many characters decide whether a text is a transcript."""
_SEARCHED = 100_000
"""How many characters are searched for the first turn."""
_BOLD = re.compile(r"\*\*(?=\S)([^*\n]{1,80})\*\*")
_LONGEST_WRAPPED_LINE = 200


def recognises(text: str, hinted: bool) -> bool:
    return is_speech([*lines_of(text[:_SEARCHED])], len(text))


def read(text: str) -> Draft:
    return read_parts([*lines_of(text)])


def is_speech(parts: list[Part], size: int) -> bool:
    """Say whether a text of `size` characters, which opens with these parts, is a transcript."""
    return chat.is_chat(_opening(parts, _SAMPLE)) or _preface_length(parts, size) is not None


def read_parts(parts: list[Part]) -> Draft:
    """Read a transcript from its lines, and the headings and code between them."""
    if chat.is_chat(_opening(parts, _SAMPLE)):
        return chat.read(parts)
    first = _preface_length(parts, sum(len(part.text) + len(_gap(part)) for part in parts)) or 0
    above, dropped = furniture.drop_preface(parts[:first])
    _, stamps, cues = _parse(parts[first:])
    header = furniture.header_length(cues)
    if stamps and stamps[0].cut[0]:  # Words on the first stamp's own line are speech.
        header = min(header, stamps[0].line)
    turns.drop_intervals(cues)
    turns.take_labels(cues[header:])
    furniture.take_titles(cues, header)
    draft = Draft()
    if any(cue.opens_turn for cue in cues):
        draft.notes.append("times and speakers' names taken out of the text")
    dropped += furniture.drop_furniture(cues, header)
    draft.note(dropped, "line", "of the export's own dropped")
    return add_speech(above + cues, draft, Start.PARAGRAPH)


def _gap(part: Part) -> str:
    return part.gap if isinstance(part, Line) else ""


def _opening(parts: list[Part], size: int) -> list[Part]:
    count = bisect(list(accumulate(len(part.text) + 1 for part in parts[:size])), size) + 1
    return [
        part
        if isinstance(part, Title) or len(part.text) < size
        else replace(part, text=part.text[:size])
        for part in parts[:count]
    ]


def _preface_length(parts: list[Part], size: int) -> int | None:
    """Count the parts above the speech, or return None if there is no speech."""
    parts = _opening(parts, _SEARCHED)
    has_code = any(isinstance(part, Line) and part.is_code for part in parts)
    for first, is_guess in preface.possible_lengths(parts, size):
        sample = _opening(parts[first:], _SAMPLE)
        lines, stamps, cues = _parse(sample)
        cues = [cue for cue in cues if not cue.code]
        if signs.is_timed(lines, stamps, cues):
            if not has_code or all(s.is_firm for s in stamps) or signs.is_conversation(cues):
                return first
        elif not (signs.is_timetable(stamps, lines) or any(map(turns.PLAY.match, lines))):
            has_paragraphs = any(isinstance(part, Title) or part.after_blank for part in sample[1:])
            is_doubtful = has_code or is_guess
            if signs.has_sound_labels(lines, has_paragraphs) and not is_doubtful:
                return first
            if signs.are_turns(cues) and (not is_doubtful or signs.is_conversation(cues)):
                return first
    return None


def _parse(blocks: list[Part]) -> tuple[list[str], list[Stamp], list[Cue]]:
    """Return the lines that are not blank, their stamps, and the cues that these cut them into."""
    lines, depths, code = _lines(blocks)
    stamps = find_stamps(lines)
    in_line = {index: list(group) for index, group in groupby(stamps, lambda stamp: stamp.line)}
    parts = [_cut(line, in_line.get(index, [])) for index, line in enumerate(lines)]
    for line, (before, after) in zip(lines, pairwise(parts), strict=False):
        after[0].opens_paragraph = len(line) > _LONGEST_WRAPPED_LINE and before[-1].is_ended
    _take_headings([(depth, parts[index]) for index, depth in depths.items()], bool(stamps))
    turns.take_name_lines([cue for part in parts for cue in part])
    parts.insert(0, [])
    for lines_above, block in code:
        parts[lines_above].append(furniture.cue_of_code(block))
    return lines, stamps, [cue for part in parts for cue in part]


def _lines(parts: list[Part]) -> tuple[list[str], dict[int, int], list[tuple[int, Line]]]:
    """Return the lines, each heading's depth by its index, and the code with its places."""
    lines: list[str] = []
    depths: dict[int, int] = {}
    code: list[tuple[int, Line]] = []
    for depth, group in groupby(parts, lambda p: p.depth if isinstance(p, Title) else -p.is_code):
        if depth < 0:
            code += [(len(lines), part) for part in group if isinstance(part, Line)]
            continue
        text = "\n".join(part.text for part in group)
        text = _BOLD.sub(r"\1", text.replace("\xa0", " "))
        text = "\n".join(filter(None, map(str.strip, text.split("\n"))))
        new = furniture.without_spelled_times(text).split("\n") if text else []
        depths |= dict.fromkeys(range(len(lines), len(lines) + len(new)) if depth else (), depth)
        lines += (line.strip("| ") or line for line in new)
        limits.check(len(lines), limits.MAX_FILLED_LINES, "lines of text")
    return lines, depths, code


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
