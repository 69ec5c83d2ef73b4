"""A page that PDFium has loaded -> its words. The caller holds `pdfium.LOCK`."""

import ctypes
import math
import re
import sys
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from segviz.readers.pdf.lines import Style
from segviz.readers.pdf.words import Word

# Few fonts state their weight or slant truly, but their names do. The short ones are TeX's.
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|-medi(?!um))|^(?:CM|SF|EC)\w*?(?:B|SX)|T[BZ]I?$|[.-]BI?$|Bd"
)
_ITALIC = re.compile(r"(?i:ital|obli|slant)|^(?:CM|SF|EC)\w*?(?:TI|SL|BI|SI)|T[BZ]?I$|[.-]B?I$|It$")
_MONO = re.compile(
    r"(?i:mono(?!type)|courier|consol|menlo|nimbusmon|typewriter)|^(?:CM|SF|EC|tx|t1x)\w*?(?i:tt)"
)
_MATH = re.compile(r"(?i)math|^(?:cm|r?[tp]x|ntx|mt2?)(?:mi|sy|ex)|^ms[ab]m|^symbol|^standardsym")
_LINE_END_HYPHEN = "\x02"
_WORD = re.compile(r"([^ \r\n\t\xa0\x02]*\x02|[^ \r\n\t\xa0\x02]+)([ \r\n\t\xa0]*)")
_ARABIC_WORD = re.compile(r"[\u0621-\u064a\u0671-\u06d3]{2,}")
_ACCENTS = dict(
    zip("´`¨ˆ˜ˇ˘˚¸˝", "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u030a\u0327\u030b", strict=True)
)
_LONGEST_LINE = 150


class _Setting(NamedTuple):
    """What the characters of one text object share. `turns` counts right angles."""

    style: Style
    turns: int | None
    is_embedded: bool


def words_of(page: Any, text: Any) -> Iterator[Word]:
    """Yield each run of characters that has no space or change of text object in it."""
    count = raw.FPDFPage_CountObjects(page)
    on_page = {bytes(raw.FPDFPage_GetObject(page, index)) for index in range(count)}
    characters, order = _characters(text)
    settings: dict[bytes, _Setting] = {}
    first, last = raw.FS_RECTF(), raw.FS_RECTF()
    for match in _WORD.finditer(characters):
        start, stop = match.span(1)
        owners = (bytes(raw.FPDFText_GetTextObject(text, i)) for i in order[start:stop])
        for owner, run in groupby(owners):
            end = start + len(list(run))
            if owner not in settings:
                settings[owner] = _setting(text, order[start], is_embedded=owner not in on_page)
            raw.FPDFText_GetLooseCharBox(text, order[start], first)
            raw.FPDFText_GetLooseCharBox(text, order[end - 1], last)
            word, after = characters[start:end], match[2] if end == stop else ""
            if word[-1] == _LINE_END_HYPHEN and raw.FPDFText_IsHyphen(text, order[end - 1]):
                word, after = word[:-1] + "-", "\n"
            box = (
                min(first.left, last.left),
                min(first.bottom, last.bottom),
                max(first.right, last.right),
                max(first.top, last.top),
            )
            yield Word(word, after, box, _origin(text, order[start]), *settings[owner])
            start = end


def _characters(text: Any) -> tuple[str, list[int]]:
    """Return a page's characters, and PDFium's index of each."""
    order = list(range(raw.FPDFText_CountChars(text)))
    found = [chr(min(raw.FPDFText_GetUnicode(text, i), sys.maxunicode)) for i in order]
    # PDFium gives some Arabic words backwards.
    for word in _ARABIC_WORD.finditer("".join(found)):
        span = slice(*word.span())
        order[span] = sorted(order[span], key=lambda i: -round(_origin(text, i)[0]))
    for index in [i for i, character in enumerate(found) if character in _ACCENTS]:
        if (under := _letter_under(text, index, found)) is not None:
            accented = found[under].replace("ı", "i") + _ACCENTS[found[index]]
            found[under], found[index] = unicodedata.normalize("NFC", accented)[0], ""
    order = [i for i in order if found[i]]
    return "".join(found[i] for i in order), order


def _letter_under(text: Any, accent: int, found: list[str]) -> int | None:
    """TeX may print an accent apart from its letter, and PDFium may put it later in the line."""
    own, box = raw.FS_RECTF(), raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(text, accent, own)
    x, y = (own.left + own.right) / 2, _origin(text, accent)[1]
    for index in range(min(accent + 2, len(found) - 1), max(-1, accent - _LONGEST_LINE), -1):
        if found[index].isalpha() and found[index] not in _ACCENTS:
            raw.FPDFText_GetLooseCharBox(text, index, box)
            if box.left < x < box.right and abs(_origin(text, index)[1] - y) < 4:
                return index
    return None


def _origin(text: Any, index: int) -> tuple[float, float]:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(text, index, x, y)
    return x.value, y.value


def _setting(text: Any, index: int, is_embedded: bool) -> _Setting:
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(text, index, matrix)
    raw.FPDFText_GetFontInfo(text, index, name, len(name), None)
    # The name of a subset starts with six letters and a plus sign.
    font = name.value.decode("latin-1").rpartition("+")[2]
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    size = round(abs(raw.FPDFText_GetFontSize(text, index)) * scale, 1)
    angle = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    turns = round(angle) % 4 if abs(angle - round(angle)) < 0.1 else None
    return _Setting(Style(max(size, 0.1), font, *_looks(font)), turns, is_embedded)


@lru_cache(maxsize=1024)
def _looks(font: str) -> tuple[bool, ...]:
    return tuple(bool(kind.search(font)) for kind in (_BOLD, _ITALIC, _MONO, _MATH))
