"""A deck of slides. Each is a paragraph under its title, and small print is text like any other."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_low

from segviz.readers.draft import Draft, Start, Title
from segviz.readers.pdf import flow
from segviz.readers.pdf.bookmarks import Bookmark, by_page
from segviz.readers.pdf.headings import joined
from segviz.readers.pdf.lines import Body, Printed, blocks_of, letters
from segviz.readers.pdf.margins import Page
from segviz.readers.prose.layout import Part

_COUNTER = re.compile(r"(?<!\S)\d{1,3}(?: ?/ ?\d{1,3})?$")
_MOST_CHARACTERS = 1000
_MOST_TITLE_LINES = 3
_MARGIN = 0.06
"""Small print this near the deck's highest or lowest line, in page heights, is in a margin."""


def is_deck(pages: list[Page], size: tuple[float, float], body: Body) -> bool:
    """Slides are wider than high, have little text, and mostly open with a title."""
    filled, (width, height) = [page for page in pages if page], size
    lengths = [sum(len(line.text) for line in page) for page in filled]
    if width <= height or median_low(lengths) > _MOST_CHARACTERS:
        return False
    titles = [(title[0], page) for page in filled if (title := _title(page, height, body))]
    return 2 * sum(title.baseline == _top(page, body) for title, page in titles) > len(filled)


def parts_of(
    pages: list[Page],
    bookmarks: list[Bookmark],
    size: tuple[float, float],
    body: Body,
    draft: Draft,
) -> list[Part]:
    """Bookmarks name the deck's sections. Slides in a row that share a title are one section."""
    width, height = size
    slides = _without_template(_without_overlays(pages, body, draft), height, body, draft)
    parts: list[Part] = []
    sections, depth, last = by_page(bookmarks), 0, ""
    for index, slide in enumerate(slides):
        for bookmark in sections[index]:
            parts.append(bookmark.title)
            depth, last = bookmark.title.depth, bookmark.title.text
        title = _title(slide, height, body)
        if title and letters(text := joined(title, 0).text) != letters(last):
            parts.append(Title(depth + 1, last := text))
        lines = [line for line in slide if line not in title]
        parts += [flow.paged(line, Start.PARAGRAPH) for line in lines[:1]]
        for at, line in enumerate(lines[1:], 1):
            start = Start.NOTHING if _is_wrapped(lines, at, width, body) else Start.SENTENCE
            parts.append(flow.paged(line, start))
    return parts


def _is_text(line: Printed) -> bool:
    return not line.is_embedded and any(map(str.isalpha, line.text))


def _top(slide: Page, body: Body) -> float:
    lines = (line for line in slide if _is_text(line) and not body.is_smaller(line))
    return max((line.baseline for line in lines), default=0)


def _title(slide: Page, height: float, body: Body) -> list[Printed]:
    """Return the largest lines near the top, if they stand out."""
    own, top = list(filter(_is_text, slide)), _top(slide, body)
    near = [block for block in blocks_of(own, body) if block.first.baseline > top - height / 6]
    if not near:
        return []
    block = max(near, key=lambda each: (each.first.size, each.first.baseline))
    line = block.first
    stands_out = body.is_larger(line) or (line.style.is_bold and not body.is_smaller(line))
    is_short = len(block.lines) <= _MOST_TITLE_LINES and not flow.BULLET.match(line.text)
    return block.lines if stands_out and is_short else []


def _unnumbered(line: Printed, body: Body) -> str:
    """Small print may count the slides."""
    return _COUNTER.sub("", line.text) if body.is_smaller(line) else line.text


def _without_overlays(pages: list[Page], body: Body, draft: Draft) -> list[Page]:
    """A slide that is uncovered step by step has a page for each. The last holds it all."""
    texts = [{_unnumbered(line, body) for line in page} for page in pages]
    steps = {i for i, (own, after) in enumerate(pairwise(texts)) if own and own <= after}
    draft.note(len(steps), "page", "repeated by the next skipped")
    return [[] if index in steps else page for index, page in enumerate(pages)]


def _without_template(slides: list[Page], height: float, body: Body, draft: Draft) -> list[Page]:
    """Drop the small print that most slides have in one place, and the labels of drawings."""
    heights = [line.baseline for slide in slides for line in slide]
    low, high = min(heights) + _MARGIN * height, max(heights) - _MARGIN * height

    def place(line: Printed) -> tuple[int, float, str]:
        words = line.text
        if not low < line.baseline < high:
            # In a margin the numbers change, and in fine print the name of the section too.
            words = "" if line.size < 0.7 * body.style.size else re.sub(r"\d", "", words)
        return round(line.baseline), line.size, words

    counts = Counter(each for slide in slides for each in set(map(place, slide)))
    most = max(1, sum(map(bool, slides)) / 2)
    kept: list[Page] = [[] for _ in slides]
    dropped = 0
    for line in (line for slide in slides for line in slide):
        is_number = line.text.isdigit() and not low < line.baseline < high
        is_aside = body.is_smaller(line) or (line.baseline <= low and line.gaps)
        if is_number or (is_aside and counts[place(line)] > most):
            dropped += 1
        elif not letters(line.text) or (line.is_embedded and line.style.font != body.style.font):
            draft.set_aside("labels and marks outside the text")
        else:
            kept[line.page - 1].append(line)
    draft.note(dropped, "running header", "dropped")
    return kept


def _is_wrapped(lines: list[Printed], index: int, width: float, body: Body) -> bool:
    """Bullets are often drawn, and points have no stop. So a line goes on only from a full one."""
    before, line = lines[index - 1], lines[index]
    is_under = before.is_above(line) and before.baseline - line.baseline < 1.6 * line.size
    if not is_under or before.size != line.size or flow.opens_item(line):
        return False
    is_wide = before.right - before.left > 0.7 * width
    is_cut = line.text[0].islower() or before.text.endswith((",", "-"))
    return is_wide or (is_cut and flow.is_full(lines, index, body))
