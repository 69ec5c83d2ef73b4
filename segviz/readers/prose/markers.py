"""Files with one sentence a line and marker lines between segments, read and written.

Two forms are read: Choi's `==========`, and Wiki-727K's `========,LEVEL,Title` with level 1 the
coarsest. The second is written.
"""

import re

from segviz.core.document import Document, Heading
from segviz.core.levels import Levels, check_levels
from segviz.core.reference import levels_under
from segviz.readers.draft import Draft, Title
from segviz.readers.prose.layout import hold_several_sentences
from segviz.text import limits

_MARKER = re.compile(r"={8}(?:==|[ \t]*,[ \t]*([0-9]{1,2})[ \t]*(?:,(.*))?)")
_LEVELLED = re.compile(r"========[ \t]*,[ \t]*[0-9]{1,2}[ \t]*(?:,|$)", re.MULTILINE)
# Under a lone short line, ten equals signs are more likely a Markdown heading.
_CHOI = re.compile(r"(?:\A|[.!?\"'”] ?\n|\n\n)[ \t]{0,9}==========[ \t]*$", re.MULTILINE)
_NEEDS_ESCAPE = re.compile(r"\\*={8}")


def recognises(text: str, hinted: bool) -> bool:
    if "========" not in text:
        return False
    opens_with_marker = text.lstrip().startswith("========")
    if "\n```" in text and not (opens_with_marker or hinted):  # Markdown may quote a marker.
        return False
    if "==========" in text and _CHOI.search(text.lstrip()):
        return opens_with_marker or hinted or _is_sentence_list(text)
    return any(_starts_line(text, match.start()) for match in _LEVELLED.finditer(text))


def read(text: str) -> Draft:
    draft = Draft()
    headings: list[Heading] = []
    count = 0
    for line in filter(None, map(str.strip, limits.split_lines(text))):
        if marker := _MARKER.fullmatch(line):
            title = Title(int(marker[1] or 1), (marker[2] or "").strip())
            draft.add_title(title)
            headings.append(Heading(count, *title))
        else:
            escaped = line[0] == "\\" and _NEEDS_ESCAPE.match(line)
            draft.add_sentence(line[1:] if escaped else line, "\n")
            count += 1
    # Unlike a heading, a marker makes a level even if it is the only one.
    draft.reference = levels_under(headings, count) or [[count]]
    return draft


def write_markers(document: Document, levels: Levels) -> str:
    """Return the document's sentences with `levels` as marker lines.

    Reading the result gives the same levels and sentences, but for white space: a line break
    inside a sentence becomes a space. Headings that still start a segment keep their titles.
    """
    check_levels(levels, "segmentation", len(document.sentences))
    starts = [{0, *level} for level in reversed(levels)]
    titles: dict[int, list[str]] = {}
    for heading in document.headings:
        titles.setdefault(heading.sentence, []).append(_one_line(heading.title))
    lines = []
    for index, sentence in enumerate(map(_one_line, document.sentence_texts())):
        depths = [depth for depth, level in enumerate(starts, 1) if index in level]
        # The last titles are the innermost; one before them would be the document's own.
        named = [*titles.get(index, [])[-len(depths) :], *[""] * len(depths)]
        lines += [f"========,{depth},{title}" for depth, title in zip(depths, named, strict=False)]
        lines.append(f"\\{sentence}" if _NEEDS_ESCAPE.match(sentence) else sentence)
    return "\n".join(lines) + "\n"


def _one_line(text: str) -> str:
    return " ".join(filter(None, map(str.strip, text.splitlines())))


def _starts_line(text: str, offset: int) -> bool:
    before = text[max(0, offset - 40) : offset].rstrip(" \t")
    return not before or before.endswith("\n")


def _is_sentence_list(text: str) -> bool:
    """Tell sentences, one a line, from prose with a ruled line."""
    single_spaced = text.count("\n\n") <= 2 * text.count("==========") + 1
    lines = [line for line in text[:20_000].split("\n") if line.strip(" \t=")]
    return single_spaced and not hold_several_sentences(lines)
