"""PDF with a text layer. `pdf_pages` sorts its lines, which are then mended like wrapped text."""

import io
import logging
from collections import defaultdict, deque
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from segviz.core.stopping import checkpoint
from segviz.errors import InputError
from segviz.readers.decoding import tidy
from segviz.readers.draft import Draft, Title
from segviz.readers.prose.drafting import draft_of
from segviz.readers.prose.layout import arrange, lines_of
from segviz.readers.prose.pdf_pages import (
    Page,
    Place,
    Printed,
    drop_running_lines,
    mark_heading,
    running_text,
)
from segviz.readers.prose.plain import spell_ligatures
from segviz.text import limits

# pypdf logs each flaw that it works around; without a handler, Python would print them.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def recognises(data: bytes, hinted: bool) -> bool:
    return data[:1024].lstrip().startswith(b"%PDF-") or (hinted and b"%PDF-" in data[:1024])


def read(data: bytes) -> Draft:
    pages = _pages(data)
    blank = sum(not page for page in pages)
    if blank == len(pages):
        raise InputError(
            "The PDF has no text layer; it is probably scanned. Run it through text "
            "recognition (OCR) first."
        )
    dropped = drop_running_lines(pages)
    draft = draft_of(list(running_text(pages)), partial(arrange, is_printed=True))
    draft.note(dropped, "running header", "dropped")
    draft.note(blank, "page", "without text skipped")
    return draft


def _pages(data: bytes) -> list[Page]:
    import pypdf

    try:
        reader = pypdf.PdfReader(io.BytesIO(data))
        # Many files are encrypted with an empty password, only to forbid editing.
        if reader.is_encrypted and not reader.decrypt(""):
            raise InputError("The PDF is encrypted. Save a copy without a password.")
        _check_size(reader.pages)
        pages = []
        for page in reader.pages:
            checkpoint()  # A book takes a minute, which a page must be able to cancel.
            pages.append(_printed_lines(page))
        for number, title, top in _bookmarks(reader):
            mark_heading(pages[number], title, top)
        return pages
    except InputError:
        raise
    except pypdf.errors.LimitReachedError as error:
        raise InputError(
            "The PDF expands or nests too far to read. Split it into parts."
        ) from error
    except Exception as error:  # pypdf meets damage with nearly every built-in exception.
        raise InputError("The PDF is damaged or cut short. Save or download it again.") from error


def _check_size(pages: Any) -> None:
    limits.check(len(pages), limits.MAX_PDF_PAGES, "pages")
    size = 0
    for page in pages:
        contents = page.get_contents()
        size += 0 if contents is None else len(contents.get_data())
        limits.check(size, limits.MAX_FILE_BYTES, "bytes of page content")


def _printed_lines(page: Any) -> Page:
    places: dict[str, deque[Place]] = defaultdict(deque)
    pieces: list[str] = []
    start: Place | None = None

    def end_line() -> None:
        nonlocal start
        if start:
            places[tidy("".join(pieces)).strip()].append(start)
        pieces.clear()
        start = None

    def visit(text: str, on_page: list[float], in_text: list[float], *_: object) -> None:
        nonlocal start
        for index, piece in enumerate(text.split("\n")):
            if index:
                end_line()
            elif piece.strip() and not start:
                (a, b, c, d, left, bottom), (x, y) = on_page, in_text[4:]
                start = Place(a * x + c * y + left, b * x + d * y + bottom)
            pieces.append(piece)

    # The visitor sees some text twice, so it gives only the places.
    lines = lines_of(tidy(page.extract_text(visitor_text=visit)))
    end_line()
    return [
        Printed(
            spell_ligatures(line.text)[0], own.popleft() if (own := places[line.text]) else None
        )
        for line in lines
    ]


def _bookmarks(reader: Any) -> list[tuple[int, Title, float | None]]:
    """Return each bookmark's page, title and height. Damaged ones cost only the headings."""

    def walk(entries: list[Any], depth: int) -> Iterator[tuple[int, Title, float | None]]:
        for entry in entries:
            if isinstance(entry, list):
                yield from walk(entry, depth + 1)
            elif (number := reader.get_destination_page_number(entry)) is not None:
                top = float(entry.top) if isinstance(entry.top, int | float) else None
                yield number, Title(depth, str(entry.title)), top

    try:
        return list(islice(walk(reader.outline, 1), limits.MAX_PDF_PAGES))
    except Exception:
        return []
