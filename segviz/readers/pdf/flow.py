"""Printed lines -> paragraphs, joined across columns and pages, each knowing its page."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

from segviz.core.document import Block
from segviz.readers.draft import Draft, Start, Title
from segviz.readers.pdf.korean import Spacing
from segviz.readers.pdf.lines import Body, Printed
from segviz.readers.prose.hyphens import Hyphens
from segviz.readers.prose.layout import Line, Part

_GAPS = {Start.NOTHING: " ", Start.SENTENCE: "\n", Start.PARAGRAPH: "\n\n"}
_STARTS = {gap: start for start, gap in _GAPS.items()}
BULLET = re.compile(r"[•‣◦▪●■\uf0b7\uf0a7]")
_FIRST_WORD = re.compile(r"[\u2e80-\ud7ff]{1,2}|\S+")
_NEIGHBOURS = 6


@dataclass(slots=True)
class PagedLine(Line):
    """A line whose `gap` says what it begins."""

    page: int = 0
    ends_in_space: bool = False


def parts_of(lines: list[Printed], body: Body) -> list[Part]:
    """Return the headings and lines. A bookmark that would cut a sentence waits for its end."""
    parts: list[Part] = []
    top = min((line.title.depth for line in lines if line.title), default=1)
    text = [line for line in lines if not line.title]
    waiting: list[Title] = []
    index, in_item, may_wait = 0, False, True
    for line in lines:
        if line.title:
            waiting.append(Title(line.title.depth - top + 1, line.title.text))
            may_wait &= not line.text
            continue
        start = _start(text, index, body, in_item) if index else Start.PARAGRAPH
        goes_on = start is Start.NOTHING and text[index - 1].is_open and line.text[0].islower()
        if waiting and not (may_wait and goes_on):
            parts += waiting
            waiting, start, may_wait = [], Start.PARAGRAPH, True
        parts.append(paged(line, start))
        in_item = in_item if start is Start.NOTHING else opens_item(line)
        index += 1
    return [*parts, *waiting]


def paged(line: Printed, start: Start) -> PagedLine:
    omission = "… " if line.follows_formula and start is Start.NOTHING else ""
    return PagedLine(
        omission + line.text, _GAPS[start], page=line.page, ends_in_space=line.ends_in_space
    )


def _start(lines: list[Printed], index: int, body: Body, in_item: bool) -> Start:
    """Say what a line begins, by the space above it, its indent and the room left before it."""
    before, line = lines[index - 1], lines[index]
    if line.follows_formula:
        return Start.NOTHING if line.text[0].islower() else Start.PARAGRAPH
    adjoins, full = body.adjoins(before, line), is_full(lines, index, body)
    # A wrapped sentence can reach a number or a dash at the start of a line by chance.
    is_wrapped = full and before.is_open and adjoins and not in_item
    if BULLET.match(line.text) or (opens_item(line) and not is_wrapped):
        return Start.SENTENCE
    if before.is_open:
        if _runs_on(before, line, full, body):
            return Start.NOTHING
        return Start.SENTENCE if adjoins else Start.PARAGRAPH
    if line.text[0].islower() and full:
        return Start.NOTHING
    # A larger space is where a figure stood.
    is_spaced = (
        before.is_above(line) and before.baseline - line.baseline < 4 * body.leading * line.size
    )
    is_indented = _is_indented(lines, index) and not in_item
    return (
        Start.PARAGRAPH if (is_spaced and not adjoins) or is_indented or not full else Start.NOTHING
    )


def _runs_on(before: Printed, line: Printed, full: bool, body: Body) -> bool:
    """Code and the rows of a table end without a stop too."""
    if before.style.is_mono and line.style.is_mono and not body.style.is_mono:
        return False
    are_rows = before.gaps and line.gaps
    if line.text[0].islower():
        return full or not are_rows
    is_alike = abs(before.size - line.size) < 0.1 * line.size
    return full and is_alike and not (before.gaps and (are_rows or not body.adjoins(before, line)))


def opens_item(line: Printed) -> bool:
    return Line(line.text).is_item or bool(BULLET.match(line.text))


def is_full(lines: list[Printed], index: int, body: Body) -> bool:
    """Say whether the line before was too full to take this line's first word."""
    before, line = lines[index - 1], lines[index]
    near = lines[max(0, index - 1 - _NEIGHBOURS) : index + _NEIGHBOURS]
    # Lines of the same column, on this page or the next, start near the same place.
    column = [
        each
        for each in near
        if abs(each.left - before.left) < 3 * before.size and each.size == before.size
    ]
    # An abstract or a quotation has margins of its own.
    above = takewhile(
        lambda i: body.adjoins(lines[i - 1], lines[i]),
        range(index - 1, max(0, index - _NEIGHBOURS), -1),
    )
    below = takewhile(
        lambda i: body.adjoins(lines[i - 1], lines[i]),
        range(index, min(len(lines), index + _NEIGHBOURS)),
    )
    block = [*(lines[i - 1] for i in above), before, *(lines[i] for i in below)]
    column = block if len(block) > 3 else column
    widths = sorted(each.right - each.left for each in column)
    if widths[-1] < 11 * before.size:
        return False
    rights = sorted(each.right for each in column)
    margin = rights[-2] if len(rights) > 4 else rights[-1]  # One line may be overfull.
    word = _FIRST_WORD.match(line.text)
    needed = (len(word[0] if word else "") + 1) * (line.right - line.left) / len(line.text)
    is_justified = sum(abs(right - margin) < 1 for right in rights) > max(2, len(rights) / 2)
    slack = 0 if is_justified and not before.is_open else 0.2 * widths[-1]
    return before.right + needed + slack > margin


def _is_indented(lines: list[Printed], index: int) -> bool:
    line, before, after = lines[index], lines[index - 1], lines[min(index + 1, len(lines) - 1)]
    others = [after] if line.is_above(after) else [before] if before.is_above(line) else []
    return any(0.6 * line.size < line.left - other.left < 6 * line.size for other in others)


def _splits_address(line: str, following: str) -> bool:
    last, first = line.rpartition(" ")[2], following.partition(" ")[0]
    goes_on = not first[0].isupper() and any(mark in first.rstrip(".") for mark in "./")
    return "://" in last and last.endswith(tuple("./-_")) and goes_on


def arrange(lines: list[Line], draft: Draft) -> None:
    """Add lines to a draft as `parts_of` marked them, and record where each page starts."""
    own = [line for line in lines if isinstance(line, PagedLine)]
    texts = [line.text for line in own]
    hyphens, spacing = Hyphens(texts), Spacing(texts, [line.ends_in_space for line in own])
    runs: list[list[PagedLine]] = []
    for line in own:
        if runs and _STARTS[line.gap] is Start.NOTHING:
            runs[-1].append(line)
        else:
            runs.append([line])
    for run in runs:
        first = run[0]
        pieces = [
            line.text
            if spacing.splits_word(line.text, after.text, line.ends_in_space)
            or _splits_address(line.text, after.text)
            else hyphens.mend(line.text, after.text)
            for line, after in pairwise(run)
        ] + [run[-1].text]
        for title in first.titles:
            draft.add_title(title)
        span = draft.add("".join(pieces), first.gap, _STARTS[first.gap], first.is_item)
        if first.is_item:
            draft.blocks.append(Block(*span, "item"))
        offset = span[0]
        for line, piece in zip(run, pieces, strict=True):
            if not draft.pages or draft.pages[-1][1] != line.page:
                draft.pages.append((offset, line.page))
            offset += len(piece)
    draft.note(hyphens.rejoined, "hyphenated word", "rejoined")
