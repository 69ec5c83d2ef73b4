"""Where the speech may begin, below show notes: a summary, links and a list of chapters."""

import re
from collections import Counter
from collections.abc import Iterator

from segviz.readers.draft import Title
from segviz.readers.prose.layout import Line, Part
from segviz.readers.transcripts import turns
from segviz.readers.transcripts.clock import seconds

_HEADING = re.compile(
    r"(?![a-z])\W{0,9}(?i:(?:(?:full|episode|show|the|interview|audio|podcast) ){0,2}"
    r"(?:trans[ck]ri(?:pt|ption|pción|ção)|trascrizione|文字起こし))[\s:：*=_-]{0,9}"
)
_TIME = re.compile(r"[\[(#]?(?<![\w:])(\d{1,3}(?::\d\d){1,2}|(?:\d+h)?\d+m\d+s)[\d.,]*+[\])#]?")
_MINUTES = re.compile(r"m\d")
_ADDRESS = re.compile(r"https?://|www\.")
_LONGEST_ENTRY = 100
_LONGEST_SUMMARY = 2000


def possible_lengths(parts: list[Part], size: int) -> Iterator[tuple[int, bool]]:
    """Yield how many parts may stand above the speech, and whether that is a guess.

    Args:
        parts: The opening of a text of `size` characters.
    """
    lines = {i: part for i, part in enumerate(parts) if isinstance(part, Line) and not part.is_code}
    marked = {index: line.text for index, line in lines.items() if _may_be_marked(line.text)}
    names = {index: name for index, text in marked.items() if (name := _speaker(text))}
    counts = Counter(names.values())
    said = [index for index, name in names.items() if counts[name] > 1]
    # Notes list the guests too, so a turn is in a list only if most turns are.
    are_items = 2 * sum(lines[index].is_item for index in said) > len(said)
    said = [index for index in said if lines[index].is_item == are_items]
    heading = next((i for i, part in enumerate(parts) if _HEADING.fullmatch(part.text)), None)
    if heading is not None and sum(index < heading for index in said) < 3:
        yield heading + 1, False
    times = {index: time for index, text in marked.items() if (time := _time(text)) is not None}
    chapters = {index for index in times.keys() - said if _is_chapter(lines[index])}
    timed = sorted(times.keys() - chapters)
    first = min([*said[:1], *timed[:1]], default=0)
    chapters = {index for index in chapters if index < first}
    later = next((time for index, time in times.items() if index >= first), -1)
    if chapters and later >= times[max(chapters)]:  # The same clock goes on.
        first, chapters = min(chapters), set()
    above = {index: line for index, line in lines.items() if index < first}
    listed = chapters | {index for index, line in above.items() if is_entry(line)}
    prose = sum(len(line.text) for index, line in above.items() if index not in listed)
    speech = size - sum(len(line.text) for line in above.values())
    # An essay or a manual may quote a dialogue, or end with questions and answers.
    longest = max(2 * speech, min(5 * speech, _LONGEST_SUMMARY)) if said else speech
    is_play = any(turns.PLAY.match(part.text) for part in parts[:first])
    are_notes = prose <= longest and not is_play
    if are_notes and listed and not are_items:
        yield max(listed) + 1, True
    yield 0, False
    if are_notes and first:
        yield first, True


def is_entry(part: Part) -> bool:
    """Tell an entry of a list, or a link, from a sentence."""
    if isinstance(part, Title) or part.is_code:
        return False
    return part.is_item or (len(part.text.split()) < 12 and bool(_ADDRESS.search(part.text)))


def _may_be_marked(text: str) -> bool:
    """Pass quickly over prose: a name or a time needs a colon, or minutes as in 1m02s."""
    return ":" in text or "：" in text or bool(_MINUTES.search(text))


def _speaker(text: str) -> str:
    """Return the name that opens a line, before a colon or beside a time."""
    words, times = _TIME.subn("", text[: 2 * _LONGEST_ENTRY].partition("\n")[0].replace("**", ""))
    words = words.strip(" \t|-–—•")
    name, end = turns.label_of(words) or (words if times else "", 0)
    is_marked = not end or ":" in words[:end] or "：" in words[:end]
    is_link = _ADDRESS.match(words, end)
    return name if name and is_marked and not is_link and turns.is_like_name(name) else ""


def _time(text: str) -> float | None:
    """Return the time near a line's start, or at its end."""
    opening = _TIME.search(text, 0, _LONGEST_ENTRY)
    is_placed = opening and (opening.start() < 4 or not text[opening.end() :].strip())
    return seconds(opening[1]) if opening and is_placed else None


def _is_chapter(line: Line) -> bool:
    title = _TIME.sub("", line.text).strip(" \t|-–—•*:")
    is_short = 0 < len(title) <= _LONGEST_ENTRY and not title.endswith(".")
    return is_short and not title[0].islower() and any(map(str.isalpha, title))
