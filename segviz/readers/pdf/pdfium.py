"""PDFium opens the file: its bytes -> the lines of each page, and its bookmarks.

PDFium is not thread-safe, even across documents. So every call is made under one lock. Only its
plain handles are used: they have no finalizers for the garbage collector to run on another thread.
"""

import ctypes
import io
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from statistics import mode
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from segviz.core.stopping import checkpoint
from segviz.errors import InputError
from segviz.readers.draft import Title
from segviz.readers.pdf.bookmarks import Bookmark
from segviz.readers.pdf.characters import words_of
from segviz.readers.pdf.columns import in_reading_order
from segviz.readers.pdf.expansion import check_expansion
from segviz.readers.pdf.lines import Printed
from segviz.readers.pdf.words import Word, lines_from, rows_of
from segviz.text import limits

LOCK = threading.Lock()
DAMAGED = "The PDF is damaged or cut short. Save or download it again."
_FAR = 1000
_REFUSALS = {
    raw.FPDF_ERR_PASSWORD: "The PDF is encrypted. Save a copy without a password.",
    raw.FPDF_ERR_SECURITY: "The PDF is encrypted for certain readers only. Save an open copy.",
}


class Contents(NamedTuple):
    """`size` is the width and height of most pages."""

    pages: list[list[Printed]]
    bookmarks: list[Bookmark]
    size: tuple[float, float]


def contents(data: bytes) -> Contents:
    with _opened(data) as document:
        with LOCK:
            count = raw.FPDF_GetPageCount(document)
            limits.check(count, limits.MAX_PDF_PAGES, "pages")
            plain = _decrypted(document, data)
        check_expansion(plain)
        pages, characters, objects = [], 0, 0
        sizes = []
        for index in range(count):
            checkpoint()
            # The lock is given up between pages, so that a book keeps nobody waiting.
            with LOCK, ExitStack() as closing:
                page = _held(raw.FPDF_LoadPage(document, index), raw.FPDF_ClosePage, closing)
                objects += raw.FPDFPage_CountObjects(page)
                limits.check(objects, limits.MAX_PDF_OBJECTS, "pieces of text and drawing")
                text = _held(raw.FPDFText_LoadPage(page), raw.FPDFText_ClosePage, closing)
                characters += raw.FPDFText_CountChars(text)
                limits.check(characters, limits.MAX_CHARACTERS, "characters")
                words = _on_paper(page, words_of(page, text))
                sizes.append((raw.FPDF_GetPageWidthF(page), raw.FPDF_GetPageHeightF(page)))
            pages.append(lines_from(in_reading_order(rows_of(words)), index + 1))
        with LOCK:
            return Contents(pages, list(_bookmarks(document)), mode(sizes or [(0, 0)]))


def _on_paper(page: Any, words: Iterator[Word]) -> list[Word]:
    """Beamer hides what a slide has yet to uncover by printing it far above the page."""
    paper = raw.FS_RECTF()
    raw.FPDF_GetPageBoundingBox(page, paper)
    return [word for word in words if word.origin[1] < paper.top + _FAR]


@contextmanager
def _opened(data: bytes) -> Iterator[Any]:
    with LOCK:
        # Many files are encrypted with an empty password, only to forbid editing. They open.
        document = raw.FPDF_LoadMemDocument64(data, len(data), None)
        if not document:
            raise InputError(_REFUSALS.get(raw.FPDF_GetLastError(), DAMAGED))
    try:
        yield document
    finally:
        with LOCK:
            raw.FPDF_CloseDocument(document)


def _held(handle: Any, close: Callable[[Any], None], closing: ExitStack) -> Any:
    if not handle:
        raise InputError(DAMAGED)
    closing.callback(close, handle)
    return handle


def _decrypted(document: Any, data: bytes) -> bytes:
    if raw.FPDF_GetSecurityHandlerRevision(document) < 0:
        return data
    copy = io.BytesIO()

    def write(_: Any, block: Any, size: int) -> int:
        copy.write(ctypes.string_at(block, size))
        return 1

    writer = raw.FPDF_FILEWRITE(version=1)
    writer.WriteBlock = type(writer.WriteBlock)(write)
    raw.FPDF_SaveAsCopy(document, writer, raw.FPDF_REMOVE_SECURITY)
    return copy.getvalue()


def _bookmarks(document: Any) -> Iterator[Bookmark]:
    """Yield those that point at a page, parents first. A damaged outline may run in a circle."""
    waiting, seen = [(raw.FPDFBookmark_GetFirstChild(document, None), 1)], set[bytes]()
    while waiting and len(seen) < limits.MAX_PDF_PAGES:
        entry, depth = waiting.pop()
        if not entry or bytes(entry) in seen:
            continue
        seen.add(bytes(entry))
        waiting.append((raw.FPDFBookmark_GetNextSibling(document, entry), depth))
        waiting.append((raw.FPDFBookmark_GetFirstChild(document, entry), depth + 1))
        place = raw.FPDFBookmark_GetDest(document, entry)
        if place and (index := raw.FPDFDest_GetDestPageIndex(document, place)) >= 0:
            title = ctypes.create_string_buffer(raw.FPDFBookmark_GetTitle(entry, None, 0))
            raw.FPDFBookmark_GetTitle(entry, title, len(title))
            words = title.raw.decode("utf-16-le", "replace").replace("\0", "").split()
            yield Bookmark(Title(depth, " ".join(words)), index + 1, *_corner(place))


def _corner(place: Any) -> tuple[float | None, float | None]:
    """Return the left and top that a destination shows, where it names them."""
    known = [ctypes.c_int() for _ in range(3)]
    left, top, zoom = (ctypes.c_float() for _ in range(3))
    if raw.FPDFDest_GetLocationInPage(place, *known, left, top, zoom):
        return left.value if known[0].value else None, top.value if known[1].value else None
    view = (ctypes.c_float * 4)()
    mode = raw.FPDFDest_GetView(place, ctypes.c_ulong(), view)
    if mode in (raw.PDFDEST_VIEW_FITH, raw.PDFDEST_VIEW_FITBH):
        return None, view[0] or None
    return (view[0], view[3]) if mode == raw.PDFDEST_VIEW_FITR else (None, None)
