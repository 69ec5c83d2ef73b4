"""The whole text as Markdown, with a heading for each segment and readable paragraphs."""

import re
from bisect import bisect_right
from itertools import pairwise

from segviz.core.document import Document
from segviz.core.wording import clock, one_line
from segviz.export import labels
from segviz.topics import Result, Segment, outline

# CommonMark's inline marks, then those of common extensions: tables, strike-through, maths,
# attributes, and the bare addresses that renderers turn into links.
_INLINE_MARK = re.compile(r"[\\`*_\[\]<>&|~$^{@]|:(?=//|[\w+-]{1,40}:)|(?<=www)\.", re.IGNORECASE)
_BLOCK_MARK = re.compile(r"\A(?:[-+=#:]|\d+[.)](?!\S))")


def render(result: Result) -> str:
    """Return Markdown that renders as the text itself: none of the text is read as markup."""
    document = result.document
    edges = [0, *_paragraph_ends(document, result.levels[0])]
    blocks = []
    for segment in outline(result):
        blocks.append(_heading(document, segment, depth=len(result.levels) - segment.level))
        blocks.append("  \n".join(f"> {escape(remark)}" for remark in labels.remarks(segment)))
        if segment.level == 0:
            first, last = (bisect_right(edges, edge) for edge in (segment.start, segment.end))
            for start, end in pairwise(edges[first - 1 : last]):
                blocks.append(_paragraph(document, start, end, opens=start == segment.start))
    return "\n\n".join(filter(None, blocks)) + "\n"


def escape(line: str) -> str:
    """Put a backslash before whatever a renderer could take for markup."""
    line = _INLINE_MARK.sub(r"\\\g<0>", line.strip())
    return _BLOCK_MARK.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", line)


def _paragraph_ends(document: Document, segment_ends: list[int]) -> list[int]:
    """A paragraph also ends with its segment, and with its speaker's turn."""
    speakers = document.speakers or []
    turns = [i for i in range(1, len(speakers)) if speakers[i] != speakers[i - 1]]
    forced = sorted({*segment_ends, *turns})
    if document.paragraphs:
        return sorted({*forced, *document.paragraphs})
    from segviz.paragraphs import find_paragraphs

    return list(find_paragraphs(document, forced_ends=forced).ends)


def _heading(document: Document, segment: Segment, depth: int) -> str:
    # A run of # at the end of a heading would be dropped as its closing mark.
    title = escape(labels.title(segment)).replace("#", r"\#")
    time = f" ({clock(document.times[segment.start][0])})" if document.times else ""
    return f"{'#' * depth} {title}{time}"


def _paragraph(document: Document, start: int, end: int, opens: bool) -> str:
    lines = document.passage(start, end).splitlines()
    # A text with its own layout keeps its line breaks, as in lists and verse. Others reflow.
    text = ("  \n" if document.paragraphs else "\n").join(filter(None, map(escape, lines)))
    speakers = document.speakers
    if speakers and speakers[start] and (opens or speakers[start] != speakers[start - 1]):
        return f"**{escape(one_line(speakers[start]))}:** {text}"
    return text
