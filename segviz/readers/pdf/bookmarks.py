"""Bookmarks -> headings at their destinations."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from segviz.readers.draft import Title
from segviz.readers.pdf.headings import joined, looks_like_heading, split_off
from segviz.readers.pdf.lines import Body, Printed, blocks_of, letters

_MOST_TITLE_LINES = 4
_MOST_ON_A_PAGE = 100
"""Each bookmark searches its page, so this keeps the time linear."""
_NUMBER = re.compile(
    r"(?:(?:Chapter|Part|Section|Appendix) )?(?:[IVX]+|[\dA-Z][\d.]{0,9})[.:)]?\s", re.I
)
_NO_SECTION = re.compile(r"(?:page|slide|fig(?:ure|\.)?|table) ?\d|.*\.(?:pdf|docx?)$|$", re.I)


class Bookmark(NamedTuple):
    title: Title
    page: int
    left: float | None
    top: float | None


def by_page(bookmarks: list[Bookmark]) -> defaultdict[int, list[Bookmark]]:
    """Return those that name a section, by the index of their page."""
    on_page = defaultdict(list)
    for bookmark in bookmarks:
        if not _NO_SECTION.match(bookmark.title.text):
            on_page[bookmark.page - 1].append(bookmark)
    return on_page


def mark_bookmarks(pages: list[list[Printed]], bookmarks: list[Bookmark], body: Body) -> None:
    """Make a heading of each. The page's own wording wins, where it has one."""
    for index, own in by_page(bookmarks).items():
        if index >= len(pages):
            continue
        page, following = pages[index], pages[index + 1] if index + 1 < len(pages) else []
        unspelled = [each for each in own[:_MOST_ON_A_PAGE] if not _mark_spelled(page, each)]
        for bookmark in unspelled:
            at = _destination(page, bookmark)
            # A destination at the foot of a page is that of a heading at the top of the next.
            if at is not None:
                _mark_at(page, at, bookmark.title, body)
            elif following and not _mark_spelled(following, bookmark._replace(top=None)):
                _mark_at(following, 0, bookmark.title, body)


def _mark_spelled(page: list[Printed], bookmark: Bookmark) -> bool:
    """Mark the lines that spell the title. If several do, the nearest to its height win."""
    wanted = {letters(bookmark.title.text), letters(_unnumbered(bookmark.title.text))} - {""}
    found = []
    for start, first in enumerate(page):
        distance = 0.0 if bookmark.top is None else abs(first.baseline - bookmark.top)
        for end in range(start + 1, min(len(page), start + _MOST_TITLE_LINES) + 1):
            if page[end - 1].title:
                break
            text = " ".join(line.text for line in page[start:end])
            spellings = {letters(text), letters(_unnumbered(text + " "))}
            if wanted & spellings:
                found.append((distance, -first.size, start, end, ""))
                break
            if end == start + 1 and letters(_unnumbered(first.lead)) in wanted:
                found.append((distance, -first.size, start, end, first.lead))
            if not any(each.startswith(own) for each in wanted for own in spellings):
                break
    if not found:
        return False
    _, _, start, end, lead = min(found)
    depth = bookmark.title.depth
    if lead:
        page[start:end] = split_off(page[start], lead, depth)
        return True
    if start and _is_label(page[start - 1], page[start]):
        start -= 1
    page[start:end] = [joined(page[start:end], depth)]
    return True


def _unnumbered(text: str) -> str:
    return text[number.end() :] if (number := _NUMBER.match(text)) else text


def _is_label(line: Printed, title: Printed) -> bool:
    """Say whether a line is the "Chapter 2" over a title."""
    is_prominent = line.style.is_bold or line.size >= title.size or " " in line.text
    is_number = not _unnumbered(line.text + " ") and not line.text.islower()
    return is_number and is_prominent and not line.title


def _destination(page: list[Printed], bookmark: Bookmark) -> int | None:
    """Return the first line below the destination, in its column."""
    left, top = bookmark.left or 0, bookmark.top
    below = (
        index
        for index, line in enumerate(page)
        if top is None or (line.baseline < top + 0.3 * line.size and line.right > left)
    )
    return next(below, None)


def _mark_at(page: list[Printed], at: int, title: Title, body: Body) -> None:
    """Take the heading that stands there under other words, or else add the bookmark's."""
    while at < len(page) - 1 and not page[at].text:  # Earlier bookmarks may point here too.
        at += 1
    block = blocks_of(page[at : at + _MOST_TITLE_LINES + 1], body)[0]
    if not block.first.title and looks_like_heading(block, body):
        page[at : at + len(block.lines)] = [joined(block.lines, title.depth)]
    else:
        at += bool(block.first.title and block.first.title.depth < title.depth)
        page.insert(at, replace(block.first, text="", title=title))
