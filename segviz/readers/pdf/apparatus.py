"""What stands before and after a paper's body: its title and authors, contents, and references."""

import re
from itertools import groupby, pairwise

from segviz.readers.draft import Draft
from segviz.readers.pdf.depths import NUMBER
from segviz.readers.pdf.headings import joined
from segviz.readers.pdf.lines import Block, Body, Printed, blocks_of
from segviz.readers.prose.boilerplate import opens_as_prose

_OPENING = re.compile(
    r"(?:[1I]\.? )?(?:abstract|introduction|summary|摘 ?要|요 ?약|초 ?록)\b|[1I]\.? ", re.I
)
_REFERENCES = re.compile(
    r"(?:[\dIVX]+\.? )?(?:r[eé]f[eé]renc[ei]a?s(?: and notes)?|bibliogra\w{1,5}|\w+ cited"
    r"|literatur(?:verzeichnis)?|参考文献|참고 ?문헌)[.:]?",
    re.IGNORECASE,
)
_CODE = re.compile(r"[A-Z-]*\d[!-~]*|.")
"""A paper's number, or an initial, may be larger than its title."""
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b")
_CHARACTERS_PER_YEAR = 450
_CONTENTS = re.compile("(?:table of )?contents|list of (?:figures|tables)", re.IGNORECASE)
_LEADER = re.compile(r"(?:\. ?){4} ?(?:\d{1,4}|[ivx]{1,6})$")


def with_title(lines: list[Printed], body: Body, draft: Draft) -> list[Printed]:
    """Make a paper's title its outermost heading, and set aside the authors under it.

    A paper is told by an abstract or a first section on its first page.
    """
    # The bookmark of an abstract that has no heading may point above the title.
    early = [line for line in lines[:1] if line.title and not line.text]
    titles = ((i, line.title) for i, line in enumerate(lines) if i >= len(early))
    opening = next((i for i, title in titles if title and _OPENING.match(title.text)), 0)
    if opening <= len(early) or lines[opening].page > lines[0].page:
        return lines
    blocks = blocks_of(lines[len(early) : opening], body)
    title = max(blocks, key=lambda block: 0 if _CODE.fullmatch(block.text) else block.first.size)
    if not (body.is_larger(title.first) or title.first.style.is_bold):
        return lines
    depth = min(line.title.depth for line in lines[opening:] if line.title) - 1
    # An abstract may have no heading. Unlike a list of addresses, it ends as a sentence does.
    prose = [b for b in blocks if b is not title and b.is_prose and _is_sentences(b)]
    if len(prose) + 1 < len(blocks):
        draft.set_aside("authors and addresses")
    return [
        joined(title.lines, depth),
        *(line for line in early if prose and line.title and _OPENING.match(line.title.text)),
        *(line for b in prose for line in b.lines),
        *lines[opening:],
    ]


def _is_sentences(block: Block) -> bool:
    words = block.text.split()
    is_ended = not block.last.is_open or len(words) > 30
    return is_ended and 2 * sum(not word[0].isupper() and "@" not in word for word in words) > len(
        words
    )


def without_contents(lines: list[Printed], draft: Draft) -> list[Printed]:
    """Set aside, on each page, the lines from the first dotted entry to the last."""
    kept: list[Printed] = []
    for _, group in groupby(lines, lambda line: line.page):
        page = list(group)
        entries = [i for i, line in enumerate(page) if _LEADER.search(line.text[-20:])]
        if len(entries) > 2 and 3 * len(entries) > entries[-1] - entries[0]:
            start, end = entries[0], entries[-1] + 1
            # The entries of chapters have no dots.
            while start and _is_entry(page[start - 1]):
                start -= 1
            start -= bool(start and _CONTENTS.fullmatch(page[start - 1].text))
            while end < len(page) and _is_entry(page[end]):
                end += 1
            del page[start:end]
            draft.set_aside("contents")
        kept += page
    return kept


def _is_entry(line: Printed) -> bool:
    return bool(line.gaps) and line.text[-1:].isdigit()


def without_references(lines: list[Printed], body: Body, draft: Draft) -> list[Printed]:
    """Set aside lines dense with years, from "References" or a "[1]" to the next heading."""
    kept: list[Printed] = []
    starts = [i for i, line in enumerate(lines) if line.title or _opens_list(lines, i, body)]
    for start, end in pairwise([0, *starts, len(lines)]):
        section = lines[start:end]
        title = section[0].title if section else None
        is_named = title and heads_references(section[0]) and not _is_discussion(section)
        if not section or not (is_named or (not title and _opens_list(lines, start, body))):
            kept += section
            continue
        dated = [i for i, line in enumerate(section) if _YEAR.search(line.text)]
        stop = _list_end(section, dated, body)
        if is_named and len(section) == 1:
            continue
        if dated and sum(len(line.text) for line in section[:stop]) < _CHARACTERS_PER_YEAR * sum(
            i < stop for i in dated
        ):
            draft.set_aside(f'"{title.text}"' if title else "references")
            section = section[stop:]
        kept += section
    return kept


def heads_references(line: Printed) -> bool:
    return bool(line.title and _REFERENCES.fullmatch(line.title.text))


def _is_discussion(section: list[Printed]) -> bool:
    """A numbered section may be about references or the literature, and cite many years."""
    is_numbered = NUMBER.match(section[0].text)
    return bool(is_numbered) and any(opens_as_prose(line.text) for line in section[1:2])


def _opens_list(lines: list[Printed], index: int, body: Body) -> bool:
    """Some journals print no heading over their references."""
    if not lines[index].text.startswith("[1] ") or not index:
        return False
    before = lines[index - 1]
    is_apart = not (before.title or body.adjoins(before, lines[index]))
    return is_apart and any(line.text.startswith("[2] ") for line in lines[index : index + 12])


def _list_end(section: list[Printed], dated: list[int], body: Body) -> int:
    """The list ends with its last dated entry. An appendix may follow with no heading."""
    last = next((a for a, b in pairwise(dated) if b - a > 25), dated[-1] if dated else 0)
    if len(section) - last <= 12:
        return len(section)
    return next((i + 1 for i in range(last, len(section)) if not section[i].is_open), len(section))
