"""How deep each heading is, by its number, its look, or the bookmarks of those like it."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from segviz.readers.pdf.lines import Block, Printed

NUMBER = re.compile(
    r"(?P<part>(?i:part|book) (?:\d+|[IVX]+)\b)|(?i:chapter|appendix) (?:\d+|[A-Z]|[IVXL]+)\b"
    r"|(?:(?P<roman>[IVX]{1,5})\.|(?P<dotted>(?:\d\d?|[A-Z](?=\.\d))(?:\.\d\d?)*)\.?"
    r"|(?P<letter>[A-H])\.?) (?=[^\Wa-z\d]|\d\w|(?<=\.\d )\w|[\"“(])"
)
STANDARD = re.compile(
    r"(?:abstract|references|bibliography|acknowledge?ments?|appendi(?:x|ces)|introduction"
    r"|conclusions?|literature cited|"
    r"zusammenfassung|résumé|resumen|摘 ?要|参考文献|참고 ?문헌)[.:]?",
    re.IGNORECASE,
)
"""Names that mark a section of a paper, however they are set."""


class Look(NamedTuple):
    """What the headings of one level share. They sort from the finest to the coarsest."""

    size: float
    is_bold: bool
    is_capitals: bool
    is_upright: bool


class _Found(NamedTuple):
    look: Look
    rank: int | None
    is_standard: bool
    is_abstract: bool


def depths_of(found: dict[int, Block], bookmarked: list[Printed]) -> dict[int, int]:
    """Return the depth of each block that is a heading. Only their order means anything."""
    texts = [line.text for line in bookmarked] + [block.text for block in found.values()]
    has_roman = any(text.startswith("II. ") for text in texts)
    headings = {
        index: _Found(
            look_of(block.first, block.text),
            rank_of(block.text, has_roman),
            bool(STANDARD.fullmatch(block.text)),
            block.text.lower() == "abstract",
        )
        for index, block in found.items()
    }
    if len(bookmarked) > 1:
        return _like_bookmarked(headings, bookmarked, has_roman)
    return _by_number_and_look(headings)


def _by_number_and_look(headings: dict[int, _Found]) -> dict[int, int]:
    """Numbers say how deep a look is. Other looks rank by their size, above or below those."""
    depths = _by_number(headings)
    known = {
        headings[index].look: depths[index] for index in sorted(depths, key=lambda i: -depths[i])
    }
    top = min(known.values(), default=1)
    largest = max((look.size for look in known), default=0)
    others = {each.look for each in headings.values() if not each.is_standard} - known.keys()
    above = sorted((look for look in others if look.size > largest), reverse=True)
    depth_of = known | {look: top - len(above) + at for at, look in enumerate(above)}
    for look in others.difference(above):
        depth_of[look] = 1 + max(depth for each, depth in known.items() if each.size >= look.size)
    counts = Counter(each.look for each in headings.values())
    repeated = next((depth_of[look] for look in above if counts[look] > 1), 0)
    for index, each in headings.items():
        if known and each.is_standard:
            depths.setdefault(index, max(top, 1))
        else:
            depths.setdefault(index, depth_of.get(each.look, repeated))
    # The abstract may be set like a subsection, but is no deeper than the section after it.
    for index, following in pairwise(headings):
        if headings[index].is_abstract:
            depths[index] = min(depths[index], depths[following])
    return depths


def _by_number(headings: dict[int, _Found]) -> dict[int, int]:
    """A numbered list may be bold too, but is smaller than the sections with such numbers."""
    sizes = defaultdict(list)
    for each in headings.values():
        sizes[each.rank].append(each.look.size)
    size_of = {rank: sorted(own)[-2 if len(own) > 2 else -1] for rank, own in sizes.items()}
    depths = {
        index: each.rank
        for index, each in headings.items()
        if each.rank is not None and each.look.size >= size_of[each.rank] - 1
    }
    return depths if len(depths) > 1 else {}


def _like_bookmarked(
    headings: dict[int, _Found], bookmarked: list[Printed], has_roman: bool
) -> dict[int, int]:
    """Bookmarks often leave out the unnumbered sections, and the finest numbered ones."""
    by_look, offsets = defaultdict(list), []
    for line in bookmarked:
        assert line.title
        by_look[look_of(line, line.text)].append(line.title.depth)
        if (rank := rank_of(line.text, has_roman)) is not None:
            offsets.append(line.title.depth - rank)
    depth_of = {look: min(own) for look, own in by_look.items()}
    repeated = min((min(own) for own in by_look.values() if len(own) > 1), default=1)
    sections = mode(offsets) + 1 if offsets else repeated
    depths = {}
    for index, each in headings.items():
        if offsets and each.rank and each.rank > 1:
            depths[index] = sections - 1 + each.rank
        elif each.is_standard or depth_of.get(each.look, sections + 1) <= sections:
            depths[index] = depth_of.get(each.look, sections)
    return depths


def look_of(line: Printed, text: str) -> Look:
    is_capitals = text.isupper() and len(text) > 4
    return Look(round(2 * line.size) / 2, line.style.is_bold, is_capitals, not line.style.is_italic)


def rank_of(text: str, has_roman: bool) -> int | None:
    """Return 1 for "2", "II." and "Chapter 2", and 2 for "2.1" or the "A." under "II."."""
    number = NUMBER.match(text)
    if not number:
        return None
    if number["dotted"]:
        dots = number["dotted"].count(".")
        return 3 if has_roman and not dots else 1 + dots
    if number["letter"]:
        return 2 if has_roman else 1 if number[0].endswith(". ") else None
    return 0 if number["part"] else 1
