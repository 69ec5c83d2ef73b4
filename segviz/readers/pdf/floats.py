"""Figures and tables, which interrupt the running text and are set aside."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_low

from segviz.readers.draft import Draft
from segviz.readers.pdf.depths import NUMBER, STANDARD
from segviz.readers.pdf.flow import BULLET
from segviz.readers.pdf.headings import looks_like_heading
from segviz.readers.pdf.lines import CAPTION, Block, Body, Printed, blocks_of, lines_except

_COUNTED = re.compile(r"(?:\d\d?[.)]|[-–]) ")


def without_floats(lines: list[Printed], body: Body, draft: Draft) -> list[Printed]:
    """Set aside each caption with the figure or table beside it, and labels and marks anywhere."""
    floats = _Floats(blocks_of(lines, body), body)
    blocks, gone = floats.blocks, floats.find()
    if gone:
        draft.set_aside("figures and tables with their captions")
    labels = {i for i, block in enumerate(blocks) if i not in gone and _is_label(block, body)}
    if labels:
        draft.set_aside("labels and marks outside the text")
    return lines_except(blocks, gone | labels)


class _Floats:
    """A float reaches from its caption to the running text or a heading, above and below."""

    def __init__(self, blocks: list[Block], body: Body) -> None:
        self.body = body
        prose = [block for block in blocks if block.is_prose and not body.is_smaller(block.first)]
        lines = [line for block in prose for line in block.lines]
        lefts = Counter(map(_left, lines))
        self.margins = {left for left, count in lefts.items() if count > 2}
        self.width = median_low([line.right - line.left for line in lines] or [0.0])
        self.blocks = [part for block in blocks for part in self._parts(block)]

    def _parts(self, block: Block) -> list[Block]:
        """A word processor may leave no space between a table or caption and the next paragraph."""
        parts = [Block([block.first])]
        is_float = False
        last_row = next((line for line in reversed(block.lines) if line.gaps), None)
        for before, line in pairwise(block.lines):
            is_float |= bool(before.gaps or not before.is_wordy or CAPTION.match(before.text))
            is_narrow = before.right - before.left < 0.6 * self.width
            is_row = before.gaps and not CAPTION.match(before.text)
            is_ended = is_row or is_narrow or before.right < line.right - 4 * line.size
            if is_float and is_ended and self._opens_paragraph(line, before is last_row):
                parts.append(Block([]))
                is_float = False
            parts[-1].lines.append(line)
        return parts

    def _opens_paragraph(self, line: Printed, is_after_table: bool) -> bool:
        is_plain = line.style == self.body.style and line.is_wordy and not line.gaps
        is_sentence = (
            is_after_table or not line.is_open or line.right - line.left > 0.8 * self.width
        )
        return self._is_item(line) or (is_plain and is_sentence and not line.text[0].islower())

    def _is_item(self, line: Printed) -> bool:
        is_plain = line.size == self.body.style.size and line.is_wordy and line.gaps < 2
        return is_plain and bool(BULLET.match(line.text) or _COUNTED.match(line.text))

    def find(self) -> set[int]:
        captions = [index for index in range(len(self.blocks)) if self._is_caption(index)]
        gone = set(captions)
        for caption in captions:
            for step in (-1, 1):
                index = caption + step
                while 0 <= index < len(self.blocks) and index not in gone:
                    if not self._is_in_float(index, step, self.blocks[caption].first):
                        break
                    gone.add(index)
                    index += step
        return gone

    def _is_caption(self, index: int) -> bool:
        """A line may also open with "Figure 2." because a sentence ends with those words."""
        line, before = self.blocks[index].first, self.blocks[index - 1]
        if line.title or not (caption := CAPTION.match(line.text)):
            return False
        if line.lead or line.style != self.body.style or caption["end"].strip() in (":", "|"):
            return True
        following = self.blocks[index + 1 : index + 2]
        has_float = any(each.first.gaps or each.first.is_embedded for each in following)
        is_mid_sentence = before.is_prose and before.last.is_open and not before.last.gaps
        is_named = bool(caption["end"] or caption[0] == line.text)
        return is_named and (has_float or not is_mid_sentence)

    def _is_in_float(self, index: int, step: int, caption: Printed) -> bool:
        block, body = self.blocks[index], self.body
        line = block.first
        if line.title or line.page != caption.page:
            return False
        if line.is_embedded and not caption.is_embedded:
            return True
        if self._is_item(line):
            return False
        if looks_like_heading(block, body):
            is_sure = NUMBER.match(block.text) or STANDARD.fullmatch(block.text)
            # Unlike a large label or a table's head, a heading has a whole paragraph on one side.
            beyond = self.blocks[max(0, index + step) : index + step + 1]
            text = [each for each in beyond if self._is_running(each)]
            if is_sure or any(step > 0 or not each.last.is_open for each in text):
                return False
        if body.is_smaller(line):
            # The float may stand among references or notes, which are small too.
            is_near = abs(self.blocks[index - step].last.baseline - line.baseline) < 2.2 * line.size
            return not (block.is_prose and len(block.lines) > 3) or is_near
        return not (self._is_running(block) or self._is_stray_text(block))

    def _is_running(self, block: Block) -> bool:
        """A table's cells may hold prose too, but it hangs from a wide or gapped line."""
        if not block.is_prose:
            return False
        line = block.first
        is_wide = line.right - line.left > 1.3 * self.width and line.page > 1
        is_hanging = any(b.left > a.left + 3 * a.size for a, b in pairwise(block.lines[:3]))
        return not (is_hanging and (is_wide or line.gaps))

    def _is_stray_text(self, block: Block) -> bool:
        """The last line of a paragraph, or its first, may stand alone beside a float."""
        line = block.first
        if block.is_prose or not line.is_wordy or any(each.gaps for each in block.lines):
            return False
        is_sentence = not block.last.is_open and len(block.lines) <= 2
        is_long = line.right - line.left > 15 * line.size
        is_usual = line.style.font == self.body.style.font
        return _left(line) in self.margins or (is_usual and (is_sentence or is_long))


def _left(line: Printed) -> tuple[int, int]:
    """Odd and even pages may have different margins."""
    return line.page % 2, round(line.left)


def _is_label(block: Block, body: Body) -> bool:
    line = block.first
    if line.title or line.style.is_mono or block.is_prose:
        return False
    if not any(map(str.isalnum, block.text)):
        return True
    is_tiny = line.size < 0.75 * body.style.size and line.right - line.left < 15 * line.size
    is_drawn = line.is_embedded and line.style.font != body.style.font
    # Ticks along an axis, or the numbers of a manuscript's lines.
    is_scale = body.is_smaller(line) and not any(map(str.isalpha, block.text))
    return is_tiny or is_drawn or is_scale
