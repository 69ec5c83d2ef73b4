"""What a PDF's compressed streams expand to. PDFium takes no limit, so this is measured first."""

import re
import zlib
from collections.abc import Iterator

from segviz.core.stopping import checkpoint
from segviz.text import limits

_STREAM = re.compile(rb">>\s{0,99}stream\r?\n?")
_UNREAD = re.compile(rb"/Subtype\s*/Image|/Type\s*/EmbeddedFile")
# Fonts, forms, colour profiles and tables of objects name their kind. A page's content does not.
_NOT_CONTENT = re.compile(rb"/(?:Type|Subtype|Length1|N)\b")
_STEP = 4096


def check_expansion(data: bytes) -> None:
    """Refuse a file whose page content, or all that is read with it, is too large."""
    content = total = position = 0
    while stream := _STREAM.search(data, position):
        checkpoint()
        head = data[position : stream.start()].rpartition(b" obj")[2]
        end = data.find(b"endstream", stream.end())
        position = len(data) if end < 0 else end
        if _UNREAD.search(head):
            continue
        is_content = not _NOT_CONTENT.search(head)
        for size in _inflated(memoryview(data)[stream.end() : position]):
            content, total = content + size * is_content, total + size
            limits.check(content, limits.MAX_FILE_BYTES, "bytes of page content")
            limits.check(total, limits.MAX_EXPANDED_BYTES, "bytes of pages, fonts and figures")


def _inflated(stream: memoryview) -> Iterator[int]:
    """Yield the sizes of its pieces, none of which is kept."""
    inflater = zlib.decompressobj()
    try:
        for start in range(0, len(stream), _STEP):
            yield len(inflater.decompress(stream[start : start + _STEP]))
            if inflater.eof:
                return
    except zlib.error:
        yield len(stream)
