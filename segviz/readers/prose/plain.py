"""Plain text. It keeps its characters, unless wrapping or typesetting has damaged them."""

import re
import unicodedata

from segviz.readers.draft import Draft
from segviz.readers.prose.layout import arrange, lines_of
from segviz.text import limits

_LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆ"
_GUTENBERG_START = re.compile(
    r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*\s*+"
    r"(?:(?:Produced|E-?text prepared) by(?:.++\n?){1,9})?",
    re.IGNORECASE,
)
_GUTENBERG_END = re.compile(
    r"\n(?:\*\*\* ?END OF TH(?:E|IS) |End of (?:the |this )?)Project Gutenberg", re.IGNORECASE
)


def recognises(text: str, hinted: bool) -> bool:
    return True


def is_gutenberg(text: str) -> bool:
    """Say whether a text has Project Gutenberg's header."""
    return bool(_GUTENBERG_START.search(text, 0, 20_000))


def spell_ligatures(text: str) -> tuple[str, int]:
    """Return the text with "fi" for "ﬁ" and so on, and how many there were."""
    count = 0
    for ligature in filter(text.__contains__, _LIGATURES):
        count += text.count(ligature)
        text = text.replace(ligature, unicodedata.normalize("NFKC", ligature))
    return text, count


def read(text: str) -> Draft:
    limits.check(len(text), limits.MAX_CHARACTERS, "characters")
    draft = Draft()
    if start := _GUTENBERG_START.search(text, 0, 20_000):
        end = _GUTENBERG_END.search(text, start.end() - 1)
        text = text[start.end() : end.start() if end else None].strip()
        draft.notes.append("Project Gutenberg header and licence dropped")
    text, count = spell_ligatures(text)
    draft.note(count, "ligature", "spelled out")
    lines = lines_of(text)
    if lines:
        draft.add_space(lines[0].gap)
        arrange(lines, draft)
        draft.add_space(text[len(text.rstrip()) :])
    return draft
