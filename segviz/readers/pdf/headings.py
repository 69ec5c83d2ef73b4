"""Headings that no bookmark names, told by their size, weight and numbering."""

import re
from collections import Counter
from dataclasses import replace

from segviz.readers.draft import Title
from segviz.readers.pdf.depths import NUMBER, STANDARD, depths_of, look_of, rank_of
from segviz.readers.pdf.lines import Block, Body, Printed, blocks_of
from segviz.text.languages import space_between

_LONGEST, _MOST_LINES = 160, 3
_LABEL = re.compile(r"(?:(?:chapter|part|book|appendix) )?(?:\d\d?|[A-Z]|[IVXL]+)\.?", re.I)
_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT)(?: ?[—–.:]+| -)")
# A caption, a theorem, a time of day, an address, or a line of the contents.
_NOT_A_TITLE = re.compile(
    r"^(?:fig(?:ure|\.)?|table|algorithm|listing|theorem|lemma|definition|proof) ?(?:\d|[IVX]+\b)"
    r"|[,;]$|\d:\d\d|@|(?:\. ?){4}|^[•●▪–>$%-]|^(?:key ?words|index terms)\W+\w",
    re.IGNORECASE,
)


def mark_headings(lines: list[Printed], body: Body) -> list[Printed]:
    """Return the lines with each heading as one line that has a title."""
    blocks = _with_labels(blocks_of(lines, body), body)
    found = _candidates(blocks, body)
    depths = depths_of(found, [line for line in lines if line.title and line.text])
    marked: list[Printed] = []
    for index, block in enumerate(blocks):
        if index in depths:
            marked.append(joined(block.lines, depths[index]))
        else:
            marked += block.lines
    return _with_run_in_headings(marked)


def looks_like_heading(block: Block, body: Body) -> bool:
    line, text = block.first, block.text
    if len(block.lines) > _MOST_LINES or len(text) > _LONGEST or _NOT_A_TITLE.search(text):
        return False
    is_numbered = bool(NUMBER.match(text))
    if line.gaps > is_numbered or sum(map(str.isalpha, text)) < 2 or line.style.is_math:
        return False
    if STANDARD.fullmatch(text) and text[0].isupper():
        return True
    if text[0].islower() or (text.endswith((".", ":")) and not (is_numbered or text.isupper())):
        return body.is_larger(line) and line.style.is_bold and len(block.lines) == 1
    is_bold = all(each.style.is_bold for each in block.lines) and not body.style.is_bold
    if is_numbered and line.size > 0.78 * body.style.size and not line.style.is_mono:
        is_subsection = (rank_of(text, has_roman=False) or 0) > 1 and len(block.lines) == 1
        is_plain = (
            is_subsection and block.last.is_open and not text.partition(" ")[2].islower()
        ) or _is_set_otherwise(block, body)
        return body.is_larger(line) or is_bold or text.isupper() or is_plain
    return body.is_larger(line) or (is_bold and line.size > 0.88 * body.style.size)


def _is_set_otherwise(block: Block, body: Body) -> bool:
    """Say whether it is in italics, capitals or another font, and is no sentence."""
    line = block.first
    is_other = line.style.font != body.style.font or block.text.isupper()
    return is_other and not (line.lead or line.style.is_mono or block.text.endswith((".", ":")))


def joined(lines: list[Printed], depth: int) -> Printed:
    text = lines[0].text
    for line in lines[1:]:
        is_broken = text.endswith("-") and (line.text[0].islower() or text.isupper())
        text = (
            text[:-1] + line.text
            if is_broken
            else text + space_between(text, line.text) + line.text
        )
    return replace(lines[-1], text=text, title=Title(depth, text))


def split_off(line: Printed, lead: str, depth: int) -> list[Printed]:
    """Return the heading that opens a line, and the rest of the line."""
    heading = replace(line, text="", title=Title(depth, lead.rstrip(" .:—–-")))
    rest = line.text[len(lead) :].lstrip(" .:—–")
    return [heading, replace(line, text=rest, lead="", gaps=0)] if rest else [heading]


def _candidates(blocks: list[Block], body: Body) -> dict[int, Block]:
    """Return the blocks that look like headings and stand where one would."""
    found: dict[int, Block] = {}
    bare: dict[int, Block] = {}
    counts = Counter(block.text for block in blocks)
    quiet = {i for i in range(1, len(blocks) - 1) if _is_quiet_heading(blocks, i, body)}
    looks = Counter(look_of(blocks[i].first, blocks[i].text) for i in quiet)
    for index in reversed(range(len(blocks) - 1)):
        before, block, after = blocks[index - 1].last, blocks[index], blocks[index + 1]
        line = block.first
        is_label = counts[block.text] > 2 and not body.is_larger(line)
        if line.title or line.is_embedded or is_label:
            continue
        if looks_like_heading(block, body):
            is_sure = NUMBER.match(block.text) or STANDARD.fullmatch(block.text)
            has_text = _is_text(after, body) or index + 1 in found or after.first.title
            if _runs_into(before, line, body):
                continue
            if is_sure or has_text:
                found[index] = block
            elif body.is_larger(line):
                bare[index] = block
        elif index in quiet and looks[look_of(line, block.text)] > 2:
            found[index] = block
    # One over a table or a picture counts if it looks like the others. A cover's lines do not.
    usual = {look_of(block.first, block.text) for block in found.values()}
    found |= {i: block for i, block in bare.items() if look_of(block.first, block.text) in usual}
    return dict(sorted(found.items()))


def _is_text(block: Block, body: Body) -> bool:
    line = block.first
    is_opening = line.is_wordy and not line.gaps and line.size == body.style.size
    return (block.is_prose or is_opening) and not line.text[:1].islower()


def _runs_into(before: Printed, line: Printed, body: Body) -> bool:
    is_plain = not (before.style.is_bold or before.title)
    return is_plain and before.is_open and before.size == line.size and body.adjoins(before, line)


def _is_quiet_heading(blocks: list[Block], index: int, body: Body) -> bool:
    """One with no number, weight or size is between paragraphs, and nearer to the second."""
    before, block, after = blocks[index - 1 : index + 2]
    line = block.first
    is_short = len(block.lines) == 1 and len(line.text) < _LONGEST / 2 and line.is_wordy
    if not (is_short and line.text[0].isupper() and _is_set_otherwise(block, body)):
        return False
    if line.gaps or body.is_smaller(line) or _NOT_A_TITLE.search(line.text):
        return False
    above, below = before.last.baseline - line.baseline, line.baseline - after.first.baseline
    is_placed = below > 0 and (above < 0 or above > below + 1) and not before.last.is_open
    return is_placed and after.is_prose and _is_text(after, body)


def _with_labels(blocks: list[Block], body: Body) -> list[Block]:
    """Join "Chapter 2" to the title under it."""
    kept = blocks[:1]
    for block in blocks[1:]:
        label, line = kept[-1].first, block.first
        is_label = _LABEL.fullmatch(kept[-1].text) and (body.is_larger(label) or " " in label.text)
        is_prominent = body.is_larger(line) or line.style.is_bold or block.text.isupper()
        is_title = is_prominent and not (line.title or NUMBER.match(line.text))
        if (
            is_label
            and is_title
            and not label.title
            and label.page == line.page
            and len(block.lines) < _MOST_LINES
        ):
            kept[-1] = Block([replace(label, style=line.style), *block.lines])
        else:
            kept.append(block)
    return kept


def _abstract_label(line: Printed) -> re.Match[str] | None:
    return _ABSTRACT.match(line.text) if line.page <= 2 else None


def _with_run_in_headings(lines: list[Printed]) -> list[Printed]:
    """Split off "Abstract—", and a numbered heading such as "2.1.3 Tides." under its section."""
    # Above the abstract, the authors' names may have passed for headings.
    start = next((i for i, line in enumerate(lines) if _abstract_label(line)), 0)
    titles = [line.title for line in lines[start:] if line.title]
    common = [depth for depth, count in Counter(t.depth for t in titles).items() if count > 1]
    marked, depth_of = [], dict[str, int]()
    for line in lines:
        number = NUMBER.match(line.title.text if line.title else line.lead)
        own = (number and number["dotted"]) or ""
        parent = depth_of.get(own.rpartition(".")[0])
        if line.title:
            marked.append(line)
        elif common and (abstract := _abstract_label(line)):
            marked += split_off(line, abstract[0], min(common))
        elif parent is not None and own not in depth_of and line.lead.endswith((".", ":")):
            marked += split_off(line, line.lead, parent + 1)
            depth_of[own] = parent + 1
        else:
            marked.append(line)
        if own and line.title:
            depth_of[own] = line.title.depth
    return marked
