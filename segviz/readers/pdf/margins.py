"""What stands in a page's margins: running headers and footers, and page numbers."""

import re
from collections import Counter, defaultdict

from segviz.readers.pdf.lines import Body, Printed

_MARGIN_DROP = 1.6
"""A line this many usual line heights from the rest of the page is in its margin."""
_FOOT = 90
"""No heading stands this low on a page."""
_PAGE_NUMBER = re.compile(r"^[0-9]{1,4}(?!\S)|(?<!\S)[0-9]{1,4}$")
# The time beside a speaker's name is no page number.
_COUNTER = re.compile(r"(?<![\d:])\d++(?!:\d\d)|(?<=:)\d(?!\d)|\s")
_ONLY_A_NUMBER = re.compile(
    r"[-–—\s]*(?:page )?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?[-–—\s]*", re.I
)

Page = list[Printed]


def drop_running_lines(pages: list[Page], body: Body) -> int:
    """Remove top and bottom lines that recur or count the pages, and return how many."""
    count = sum(map(len, pages))
    for _ in range(3):  # A header may have several lines.
        edges = [edge for page in pages for edge in _edges(page, body)]
        running = {id(line) for line in _running(edges, len(pages), body)}
        for page in pages:
            page[:] = [line for line in page if id(line) not in running]
    return count - sum(map(len, pages))


def _edges(page: Page, body: Body) -> list[tuple[Printed, bool]]:
    """Return the highest and lowest lines, and whether each is set off from the others."""
    found = []
    for sign in (1, -1):
        edge = max((sign * line.baseline for line in page), default=0)
        depths = [edge - sign * line.baseline for line in page]
        inner = [depth for depth in depths if depth > 3]
        is_set_off = min(inner, default=0) > _MARGIN_DROP * min(body.leading, 1.3) * body.style.size
        if is_set_off or (inner and len(page) > 2) or (len(page) == 1 and sign == 1):
            found += [(line, is_set_off) for line, at in zip(page, depths, strict=True) if at <= 3]
    return found


def _running(edges: list[tuple[Printed, bool]], page_count: int, body: Body) -> list[Printed]:
    on_pages = defaultdict(set)
    for line, _ in edges:
        for sign in (*_signs(line, body), (line.text, round(line.size))):
            on_pages[sign].add(line.page)

    def recurs(line: Printed, is_set_off: bool) -> bool:
        if line.text[0].islower() and line.style == body.style and not is_set_off:
            return False
        if any(len(on_pages[sign]) >= max(2, 0.4 * page_count) for sign in _signs(line, body)):
            return True
        # A header that names the chapter is on a few pages only, or on every other one.
        same = on_pages[line.text, round(line.size)]
        twins = sum(line.page + step in same for step in (-2, -1, 1, 2))
        is_number = _ONLY_A_NUMBER.fullmatch(line.text) and not body.is_larger(line)
        return twins >= (1 if is_set_off else 2) or bool(is_set_off and is_number)

    found = [line for line, is_set_off in edges if recurs(line, is_set_off)]
    # One that is worded like no other still stands where most of the lines at its height recur.
    heights = Counter(round(line.baseline) for line, _ in edges)
    taken = Counter(round(line.baseline) for line in found)
    return found + [
        line
        for line, is_set_off in edges
        if is_set_off and not body.is_larger(line)
        if 2 * taken[height := round(line.baseline)] >= max(3, heights[height])
    ]


def _signs(line: Printed, body: Body) -> list[object]:
    """Return what a running line shares with its fellows: its words, or its lead on the page."""
    is_sentence = line.text.endswith((".", "?", "!")) and not body.is_smaller(line)
    may_be_heading = body.is_larger(line) and line.baseline > _FOOT and not line.text.isdigit()
    if is_sentence or may_be_heading:
        return []
    leads = {int(number) - line.page for number in _PAGE_NUMBER.findall(line.text)}
    return [(_COUNTER.sub("", line.text), round(line.size)), *leads]
