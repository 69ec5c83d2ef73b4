"""Footnotes, which are set aside."""

import math
import re
from collections import defaultdict

from segviz.readers.draft import Draft
from segviz.readers.pdf.lines import Body, Printed, blocks_of, lines_except

_RAISED_MARK = re.compile("[¹²³⁴-⁹]")
_NOTE_MARK = re.compile(r"[*∗⋆†‡§¶]|\d{1,3}(?: |(?=[A-Z]))|[a-z]\) ?[A-Z]")
_STRIP = 20
"""Pages are compared in upright strips of this width, whatever their columns."""


def without_footnotes(lines: list[Printed], body: Body, draft: Draft) -> list[Printed]:
    """Set aside small print that has running text above it and none below.

    It must open with a mark, interrupt a sentence, continue an earlier note, or be on the first
    page, where journals print addresses and rights. Otherwise it may be a quotation.
    """
    blocks = blocks_of(lines, body)
    floors: dict[tuple[int, int], float] = defaultdict(lambda: math.inf)
    for line in lines:
        if line.title or not body.is_smaller(line):
            for strip in _strips(line):
                floors[strip] = min(floors[strip], line.baseline)
    gone: set[int] = set()
    before = None
    for index, block in enumerate(blocks):
        line = block.first
        floor = min(floors[strip] for strip in _strips(line))
        is_at_foot = body.is_smaller(line) and not line.title and line.baseline < floor
        last = blocks[index - 1].last
        is_next = last.is_above(line) or (last.page, last.size) == (line.page, line.size)
        follows_note = index - 1 in gone and is_next
        is_raised = any(_RAISED_MARK.match(each.text) for each in block.lines)
        if is_at_foot and (
            is_raised or follows_note or (floor < math.inf and _is_note(line, before, body))
        ):
            gone.add(index)
        else:
            before = block.last
    if gone:
        draft.set_aside("footnotes")
    return lines_except(blocks, gone)


def _is_note(line: Printed, before: Printed | None, body: Body) -> bool:
    if _NOTE_MARK.match(line.text):
        return True
    if not before or before.title or line.style.is_mono:
        return False
    interrupts = before.is_open and not body.is_smaller(before) and not line.gaps
    is_continued = line.text[:1].islower() and not body.is_smaller(before)
    return interrupts or is_continued or line.page == 1


def _strips(line: Printed) -> list[tuple[int, int]]:
    first = int(line.left // _STRIP)
    last = min(int(line.right // _STRIP), first + len(line.text) + 1)
    middle = range(first + 1, last) or [first]
    return [(line.page, strip) for strip in middle]
