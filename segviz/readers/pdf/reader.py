"""A PDF's bytes -> `Draft`, in steps that each take lines and return fewer."""

import re
from contextlib import suppress

from segviz.errors import InputError
from segviz.readers.draft import Draft
from segviz.readers.pdf import apparatus, floats, flow, footnotes, formulas, pdfium, slides
from segviz.readers.pdf.bookmarks import Bookmark, mark_bookmarks
from segviz.readers.pdf.headings import mark_headings
from segviz.readers.pdf.lines import Body, Printed, body_of
from segviz.readers.pdf.margins import Page, drop_running_lines
from segviz.readers.prose.drafting import add_parts
from segviz.readers.prose.layout import Line
from segviz.readers.transcripts.embedded import or_transcript
from segviz.text import limits

_REACH = 100
"""How many words of names and times may stand between two words of a transcript."""


def read(data: bytes) -> Draft:
    pages, bookmarks, size = pdfium.contents(data)
    blank = sum(not page for page in pages)
    if blank == len(pages):
        raise InputError(
            "The PDF has no text layer; it is probably scanned. Run it through text "
            "recognition (OCR) first."
        )
    limits.check(sum(map(len, pages)), limits.MAX_FILLED_LINES, "lines of text")
    body = body_of([line for page in pages for line in page])
    draft = Draft()
    parts = []
    if slides.is_deck(pages, size, body):
        parts = slides.parts_of(pages, bookmarks, size, body, draft)
    if any(isinstance(part, Line) for part in parts):
        add_parts(parts, flow.arrange, draft)
    else:
        draft = _document(pages, bookmarks, body)
    draft.note(blank, "page", "without text skipped")
    return draft


def _document(pages: list[Page], bookmarks: list[Bookmark], body: Body) -> Draft:
    dropped = drop_running_lines(pages, body)
    mark_bookmarks(pages, bookmarks, body)
    lines = [line for page in pages for line in page]
    draft = Draft()
    headed = mark_headings(
        floats.without_floats(apparatus.without_contents(lines, draft), body, draft), body
    )
    # The entries of a reference list can look like turns: "In: ...", "URL: ...".
    speech = None if any(map(apparatus.heads_references, headed)) else _transcript(lines)
    draft = speech or _prose(headed, lines, body, draft)
    draft.note(dropped, "running header", "dropped")
    return draft


def _prose(kept: list[Printed], lines: list[Printed], body: Body, draft: Draft) -> Draft:
    for step in (
        footnotes.without_footnotes,
        apparatus.without_references,
        apparatus.with_title,
        formulas.without_formulas,
    ):
        kept = step(kept, body, draft)
    if all(line.title for line in kept):  # A file of tables or references has no other text.
        draft, kept = Draft(), lines
    add_parts(flow.parts_of(kept, body), flow.arrange, draft)
    return draft


def _transcript(lines: list[Printed]) -> Draft | None:
    """Its names and times would pass for headings and labels, so it is read from all the lines."""
    nothing = Draft()
    draft = or_transcript(nothing, [line.title or Line(line.text, "\n") for line in lines])
    if draft is nothing:
        return None
    # Its words are those of the lines, in order, less the names and times.
    printed = [(word, line.page) for line in lines for word in re.findall(r"\w+", line.text)]
    words, at = [word for word, _ in printed], 0
    draft.pages.append((0, lines[0].page))
    for word in re.finditer(r"\w+", "".join(draft.parts)):
        with suppress(ValueError):
            at = words.index(word[0], at, at + _REACH) + 1
            if printed[at - 1][1] != draft.pages[-1][1]:
                draft.pages.append((word.start(), printed[at - 1][1]))
    return draft
