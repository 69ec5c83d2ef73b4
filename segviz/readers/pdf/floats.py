"""Figures and tables, which interrupt the running text and are set aside."""

from collections import Counter

from segviz.readers.draft import Draft
from segviz.readers.pdf.lines import CAPTION, Block, Body, Printed, blocks_of, lines_except


def without_floats(lines: list[Printed], body: Body, draft: Draft) -> list[Printed]:
    """Set aside each caption with the figure or table beside it, and labels and marks anywhere."""
    blocks = blocks_of(lines, body)
    captions = [i for i in range(len(blocks)) if _is_caption(blocks, i, body)]
    prose = [block for block in blocks if block.is_prose and not body.is_smaller(block.first)]
    lefts = Counter((line.page % 2, round(line.left)) for block in prose for line in block.lines)
    margins = {left for left, count in lefts.items() if count > 2}
    gone = set(captions)
    for caption in captions:
        for step in (-1, 1):
            index = caption + step
            while 0 <= index < len(blocks) and index not in gone:
                if not _is_in_float(
                    blocks[index], blocks[index - step], blocks[caption], margins, body
                ):
                    break
                gone.add(index)
                index += step
    if captions:
        draft.set_aside("figures and tables with their captions")
    labels = {i for i, block in enumerate(blocks) if i not in gone and _is_label(block, body)}
    if labels:
        draft.set_aside("labels and marks outside the text")
    return lines_except(blocks, gone | labels)


def _is_caption(blocks: list[Block], index: int, body: Body) -> bool:
    """ "Figure 2. The" can also end one sentence and start the next, at the top of a column."""
    line, before = blocks[index].first, blocks[index - 1]
    if line.title or not (caption := CAPTION.match(line.text)):
        return False
    if line.lead or line.style != body.style or caption["end"].strip() in (":", "|"):
        return True
    has_float = any(
        each.first.gaps or each.first.is_embedded for each in blocks[index + 1 : index + 2]
    )
    is_mid_sentence = before.is_prose and before.last.is_open and not before.last.gaps
    return bool(caption["end"] or caption[0] == line.text) and (has_float or not is_mid_sentence)


def _is_in_float(
    block: Block, neighbour: Block, caption: Block, margins: set[tuple[int, int]], body: Body
) -> bool:
    line = block.first
    if line.title or line.page != caption.first.page:
        return False
    if line.is_embedded and not caption.first.is_embedded:
        return True
    if body.is_smaller(line):
        # The float may stand among references or notes, which are small too.
        is_near = abs(neighbour.last.baseline - line.baseline) < 2.2 * line.size
        return not (block.is_prose and len(block.lines) > 3) or is_near
    return not (block.is_prose or _is_stray_text(block, margins, body))


def _is_stray_text(block: Block, margins: set[tuple[int, int]], body: Body) -> bool:
    """The last line of a paragraph, or its first, may stand alone beside a float."""
    line = block.first
    if (
        line.style.font != body.style.font
        or not line.is_wordy
        or any(each.gaps for each in block.lines)
    ):
        return False
    is_at_margin = (line.page % 2, round(line.left)) in margins
    is_sentence = not block.last.is_open and len(block.lines) <= 2
    return is_at_margin or is_sentence or line.right - line.left > 15 * line.size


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
