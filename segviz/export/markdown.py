"""The whole text as Markdown, with a heading for each segment and readable paragraphs."""

import re
from bisect import bisect_right
from itertools import pairwise

from segviz.core.document import Document
from segviz.core.wording import clock, one_line
from segviz.export import labels
from segviz.paragraphs.layout import Run, pieces
from segviz.topics import Result, Segment

# CommonMark's inline marks, then those of common extensions: tables, strike-through, maths,
# attributes, and the bare addresses that renderers turn into links.
_INLINE_MARK = re.compile(r"[\\`*_\[\]<>&|~$^{@]|:(?=//|[\w+-]{1,40}:)|(?<=www)\.", re.IGNORECASE)
_BLOCK_MARK = re.compile(r"\A(?:[-+=#:]|\d+[.)](?!\S))")
_BULLET = re.compile(r" *(?:[-+*]|[0-9]{1,9}[.)]) ")


def render(result: Result) -> str:
    """Return Markdown that renders as the text itself: none of the text is read as markup."""
    document = result.document
    edges = [0, *_paragraph_ends(document, result.levels[0])]
    blocks = []
    entries = labels.entries(result)
    innermost = {segment.start: segment for segment in entries}
    for segment in entries:
        blocks.append(_heading(document, segment, depth=len(result.levels) - segment.level))
        blocks.append("  \n".join(f"> {escape(remark)}" for remark in labels.remarks(segment)))
        if segment is innermost[segment.start]:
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
    time = clock(document.times[segment.start][0]) if document.times else ""
    place = "; ".join(filter(None, (time, labels.pages(segment))))
    return f"{'#' * depth} {title}" + (f" ({place})" if place else "")


def _paragraph(document: Document, start: int, end: int, opens: bool) -> str:
    # A text with its own layout keeps its line breaks, as in verse. Others reflow.
    line_end = "  \n" if document.paragraphs else "\n"
    text = "\n\n".join(
        line_end.join(filter(None, map(escape, piece.splitlines())))
        if isinstance(piece, str)
        else _BLOCKS[piece[0][0].kind](piece)
        for piece in pieces(document, start, end)
    )
    speakers = document.speakers
    if speakers and speakers[start] and (opens or speakers[start] != speakers[start - 1]):
        return f"**{escape(one_line(speakers[start]))}:** {text}"
    return text


def _list(items: Run) -> str:
    """Keep each bullet and indent. A label that Markdown lacks, such as "(a)", stays as text."""
    lines = [block.mark + one_line(text) for block, text in items]
    # Four spaces before the first item would make code of it.
    margin = len(lines[0]) - len(lines[0].lstrip())
    written = ""
    for line in lines:
        bullet = _BULLET.match(line, min(margin * (margin > 3), len(line) - len(line.lstrip())))
        item = bullet[0] + escape(line[bullet.end() :]) if bullet else escape(line)
        written += f"\n{item}" if bullet else f"  \n{item}"
    return written.partition("\n")[2]


def _table(rows: Run) -> str:
    texts = [text.removeprefix("|").removesuffix("|") for _, text in rows]
    table = [[escape(cell) for cell in text.split("|")] for text in texts if text.strip("-:| ")]
    width = max(map(len, table), default=0)
    table.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in table)


def _code(run: Run) -> str:
    """The fence is longer than any run of backticks inside, so nothing in it can end it."""
    ((block, text),) = run
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    language = "".join(re.findall(r"[\w+-]+", block.mark)[:1])
    return f"{fence}{language}\n{text}\n{fence}"


_BLOCKS = {"item": _list, "row": _table, "code": _code}
