"""What the line ends of plain text mean: a wrap, the end of a sentence or of a paragraph."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from segviz.core.document import Block
from segviz.readers.draft import Draft, Start, Title
from segviz.readers.prose.hyphens import Hyphens
from segviz.text import limits
from segviz.text.languages import sample

_ITEM = re.compile(r"(?:[-*+•‣◦▪●·]|\d{1,2}[.)]|\(?[a-z]\))\s|\|")
_CLOSERS = "\"'”’“«»)]*_」』） \u00a0"
_STOPS = tuple(".!?…:。！？：؟۔।")
# The mark comes first, so that the search can skip to it.
_INNER_STOP = re.compile(r"[.!?。！？](?:(?<=[^\W\d_]{3}[.!?])[\"”’«“»]?\s+\S|(?<=[。！？])\w)")
_NUMBER = re.compile(r"\d{1,9}")
_NARROWEST, _WIDEST = 20, 200
_FULL = 0.8
"""A line that would pass this share of the width with one more word was ended by wrapping."""


@dataclass(slots=True)
class Line:
    """A line that is not blank.

    Attributes:
        text: The line without the white space around it.
        gap: The white space between the line before and this one.
        titles: The headings that stood above it.
        kind: As in `Block`, if the format says what the line is. Code is one "line".
        mark: As in `Block`.
    """

    text: str
    gap: str = "\n\n"
    titles: tuple[Title, ...] = ()
    kind: str = ""
    mark: str = ""
    is_bold: bool = False

    @property
    def is_code(self) -> bool:
        return self.kind == "code"

    @property
    def is_open(self) -> bool:
        """Whether it ends in the middle of a sentence."""
        return not self.text.rstrip(_CLOSERS).endswith(_STOPS)

    @property
    def after_blank(self) -> bool:
        return self.gap.count("\n") > 1

    @property
    def indent(self) -> int:
        return len(self.gap) - self.gap.rfind("\n") - 1

    @property
    def is_item(self) -> bool:
        return bool(self.kind or _ITEM.match(self.text))


Part = Line | Title


def lines_of(text: str) -> list[Line]:
    """Return the lines of a text that are not blank."""
    raw_lines = limits.split_lines(text)
    limits.check(len(raw_lines) - raw_lines.count(""), limits.MAX_FILLED_LINES, "lines of text")
    lines = []
    gap: list[str] = []
    for raw in raw_lines:
        content = raw.strip()
        if content:
            indent, _, trailing = raw.partition(content)
            gap.append(indent)
            lines.append(Line(content, "\n".join(gap)))
            gap = [trailing]
        else:
            gap.append(raw)
    return lines


def hold_several_sentences(lines: list[str]) -> bool:
    """Say whether these lines tend to hold more than one sentence each."""
    return sum(bool(_INNER_STOP.search(line, 0, 1000)) for line in lines) > 0.3 * len(lines)


def arrange(lines: list[Line], draft: Draft) -> None:
    """Add lines to a draft, joining those that wrapping broke and keeping all other spacing."""
    layout = _Layout(lines)
    if layout.width:
        draft.notes.append("wrapped lines joined")
        kept = _without_page_headers(lines, layout)
        draft.note(len(lines) - len(kept), "page header", "dropped")
        lines = kept
    hyphens = Hyphens([line.text for line in lines])
    pieces, gap, start, first = [lines[0].text], "", Start.PARAGRAPH, lines[0]
    for before, line in pairwise(lines):
        next_start = layout.start(before, line, first)
        if next_start is Start.NOTHING:
            pieces[-1] = hyphens.mend(pieces[-1], line.text)
            pieces.append(line.text)
            continue
        _add(draft, first, "".join(pieces), gap, start)
        pieces, gap, start, first = [line.text], line.gap, next_start, line
        if line.titles or line.is_code or before.is_code:
            gap = "\n\n" if start is Start.PARAGRAPH else "\n"
    _add(draft, first, "".join(pieces), gap, start)
    draft.note(hyphens.rejoined, "hyphenated word", "rejoined")


def stack(lines: list[Line], draft: Draft) -> None:
    """Add lines that are each a whole paragraph, item or row already."""
    for before, line in pairwise([Line(""), *lines]):
        text = line.text if line.is_code else " ".join(line.text.split())
        if line.kind and line.kind == before.kind and not line.titles:
            _add(draft, line, text, "\n", Start.SENTENCE)
        else:
            _add(
                draft, line, text, line.gap, Start.PARAGRAPH if line.after_blank else Start.SENTENCE
            )


def _add(draft: Draft, first: Line, text: str, gap: str, start: Start) -> None:
    for title in first.titles:
        draft.add_title(title)
    if first.is_code:
        draft.add_code("\n".join(map(str.rstrip, text.split("\n"))), first.mark)
        return
    is_item = first.is_item
    span = draft.add(text, gap, start, is_item)
    if is_item or text.startswith(("– ", "— ")):
        kind = first.kind or ("row" if text[0] == "|" else "item")
        indent = " " * first.indent if kind == "item" else ""
        draft.blocks.append(Block(*span, kind, first.mark or indent))


class _Layout:
    """The habits of one text, measured on a sample of its lines.

    Attributes:
        width: The column at which it is hard-wrapped, or 0 if it is not.
        has_blanks: Blank lines part its paragraphs.
        lines_are_paragraphs: Its lines tend to hold several sentences.
    """

    def __init__(self, lines: list[Line]) -> None:
        stride = len(lines) // 500 + 1
        pairs = [(lines[i - 1], lines[i]) for i in range(1, len(lines), stride)]
        pairs = [(a, b) for a, b in pairs if not (a.is_code or b.is_code or b.titles)]
        prose = [line for line in lines[::stride] if not line.is_code]
        passage = sample(" ".join(line.text[:1000] for line in prose))
        self.has_capitals = passage != passage.lower()
        self.punctuated = 10 * sum(map(passage.count, ".!?。")) * 80 > len(passage)
        self.has_dashes = any(" - " in line.text for line in prose)
        self.has_blanks = any(line.after_blank and not line.titles for line in lines[1:])
        self.lines_are_paragraphs = hold_several_sentences([line.text for line in prose])
        self.width = self._width([(a, b) for a, b in pairs if not b.is_item])

    def _width(self, pairs: list[tuple[Line, Line]]) -> int:
        # Text copied from a PDF may have a blank line after every line.
        adjacent = [(a, b) for a, b in pairs if not b.after_blank]
        pairs = adjacent or [(a, b) for a, b in pairs if b.text[0].islower() == self.has_capitals]
        lengths = sorted(len(before.text) for before, _ in pairs)
        width = lengths[len(lengths) * 9 // 10] if lengths else 0
        if not _NARROWEST <= width <= _WIDEST:
            return 0
        if not self.punctuated:
            # Short lines of like length are common here, so ask for the exact fit of a program.
            fits = sum(_reach(a, b) > lengths[-1] for a, b in pairs)
            return width if fits >= max(4, 0.95 * len(pairs)) else 0
        wraps = sum(a.is_open and _reach(a, b) > _FULL * width for a, b in pairs)
        return width if wraps >= 0.5 * len(pairs) else 0

    def is_full(self, before: Line, line: Line) -> bool:
        return _reach(before, line) > _FULL * self.width

    def start(self, before: Line, line: Line, first: Line) -> Start:
        """Say what `line` begins. `first` opens the paragraph or item that `before` is in."""
        if before.is_code or line.is_code:
            return Start.PARAGRAPH
        if line.titles:
            # Among single sentences, a paragraph break here would give the heading away.
            has_paragraphs = self.has_blanks or self.lines_are_paragraphs or self.width
            return Start.PARAGRAPH if has_paragraphs else Start.SENTENCE
        if self.width and not (before.kind or line.kind):
            return self._start_when_wrapped(before, line, first.is_item)
        if line.after_blank:
            return Start.PARAGRAPH
        if line.is_item:
            return Start.SENTENCE
        if line.text[0].islower() and before.is_open and self._runs_on(before, line):
            return Start.NOTHING
        indented = line.gap != "\n" and line.indent > before.indent and not before.is_item
        return Start.PARAGRAPH if self.lines_are_paragraphs or indented else Start.SENTENCE

    def _runs_on(self, before: Line, line: Line) -> bool:
        if before.is_item:
            return line.indent > before.indent
        return self.punctuated and (self.has_capitals or before.text[-1] in ",-")

    def _start_when_wrapped(self, before: Line, line: Line, in_item: bool) -> Start:
        full, is_open = self.is_full(before, line), before.is_open
        if line.after_blank:
            goes_on = line.text[0].islower() and not line.is_item
            return Start.NOTHING if full and is_open and goes_on else Start.PARAGRAPH
        # A wrapped sentence can reach a number or a dash at the start of a line by chance.
        is_bullet = line.text[0] in "•‣◦▪●" or (line.text[0] == "-" and not self.has_dashes)
        if line.is_item and (in_item or is_bullet or not (full and is_open)):
            return Start.SENTENCE
        if is_open:
            is_title = len(before.text) < self.width / 2 and not line.text[0].islower()
            return Start.SENTENCE if is_title else Start.NOTHING
        if line.indent > before.indent and not before.is_item:
            return Start.PARAGRAPH
        if full:
            return Start.NOTHING
        return Start.SENTENCE if self.has_blanks else Start.PARAGRAPH


def _reach(before: Line, line: Line) -> int:
    """Return how long `before` would be with the first word of `line`."""
    return len(before.text) + 1 + len(line.text[:20].split()[0])


def _without_page_headers(lines: list[Line], layout: _Layout) -> list[Line]:
    """Drop lines that differ only in a page number, if some of them interrupt a sentence."""
    alike = defaultdict(list)
    for index, line in enumerate(lines):
        bare = line.text.strip("-– ")
        has_number = bare[:1].isdigit() or bare[-1:].isdigit()
        if has_number and line.is_open and not (line.titles or line.is_code or bare[-1] == ")"):
            alike[" ".join(_NUMBER.sub("", bare).lower().split())].append(index)
    dropped = set()
    for indices in alike.values():
        set_apart = all("    " in lines[i].text and lines[i].after_blank for i in indices)
        spread = all(after - before > 3 for before, after in pairwise(indices))
        interrupting = sum(
            lines[i - 1].is_open and layout.is_full(lines[i - 1], lines[i]) for i in indices if i
        )
        is_paged = set_apart or _counts_pages([lines[i].text for i in indices])
        if is_paged and spread and 4 * interrupting >= len(indices):
            dropped.update(indices)
    for index in dropped - {0, len(lines) - 1}:
        if lines[index - 1].is_open:
            lines[index + 1].gap = "\n"
    return [line for index, line in enumerate(lines) if index not in dropped]


def _counts_pages(texts: list[str]) -> bool:
    """Say whether the numbers in these lines mostly go up by one page, or by two."""
    totals = [sum(map(int, _NUMBER.findall(text))) for text in texts]
    steps = [after - before for before, after in pairwise(totals)]
    return 2 * (steps.count(1) + steps.count(2)) > len(steps)
