"""A page's words, in the order that the file stores them -> its lines."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

from segviz.readers.pdf.lines import Printed, Style
from segviz.readers.prose.plain import spell_ligatures
from segviz.text.languages import space_between

_CELL_GAP = 1.6
"""A space of this many font sizes parts the cells of a table."""
_LINE_NUMBER = re.compile("[0-9]{1,4}")
# TeX's large brackets and operators hang from their origin, and arrive as arbitrary letters.
_LARGE_SIGNS = re.compile(r"^(?:cm|r?n?[tp]x|mt2?)ex|MathExtension", re.IGNORECASE)
# So do the bullets of Beamer, Word and PowerPoint.
_DINGBATS = re.compile("^msam|dings|dingbats", re.IGNORECASE)
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_MARK = re.compile(r"[\d,–\-−+*∗⋆?†‡§¶]+")  # TeX's star has the code of "?".
# An exponent follows a number, a bracket or a symbol such as "km". A note's mark follows these.
_BEFORE_NOTE_MARK = re.compile(
    r"(?:[^\W\d_]{3}|[.,;:?!”’\"。，가-힣一-鿿]|[^\W\d_]{3}\)|\d{4}\)?)$"
)
# TeX's bitmap fonts name no characters, so theirs arrive as the codes of its T1 or OT1 encoding.
_TEX_CODES = str.maketrans(
    dict(zip("\x10\x11\x15\x16\x1b\x1c\x1d\x1e\x1f\x0b\x0c\x0e\x0f", "“”–—ﬀﬁﬂﬃﬄﬀﬁﬃﬄ", strict=True))
)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ufeff\ufffe\uffff\u2028\u2029]")
# Fonts often name a Chinese character by its radical, and an Arabic letter by its joined shape.
_LOOKALIKE = re.compile(r"[\u2f00-\u2fd5\ufb50-\ufdef\ufe70-\ufefc]+")
_SPACED_OUT = re.compile("(?:[A-Za-z] ){6,}[A-Za-z]")


class Word(NamedTuple):
    """Characters in one style, with no space among them.

    Attributes:
        after: The white space that follows, with a line end wherever PDFium sees one.
        box: Left, bottom, right and top.
        turns: The right angles by which it is turned. None if it is aslant, as a watermark is.
    """

    text: str
    after: str
    box: tuple[float, float, float, float]
    origin: tuple[float, float]
    style: Style
    turns: int | None
    is_embedded: bool


Row = list[Word]


def rows_of(words: list[Word]) -> list[Row]:
    """Words that run across the page's own direction are labels and stamps, and are left out."""
    directions = Counter[int | None]()
    for word in words:
        directions[word.turns] += len(word.text)
    turns = max(directions, key=directions.__getitem__, default=0)
    lettered = [word for word in words if word.text.isalpha()]
    if sum(word.is_embedded for word in lettered) > 0.85 * len(lettered):
        # The whole page was placed on another, as stamping and merging do.
        words = [word._replace(is_embedded=False) for word in words]
    rows: list[Row] = []
    main = None
    for word in (_upright(word) for word in words if word.turns == turns):
        if _LARGE_SIGNS.search(word.style.font):
            continue
        if main and _continues(main, rows[-1][-1], word):
            rows[-1].append(word)
            main = word if word.style.size > main.style.size else main
        else:
            rows.append([main := word])
    return _without_line_numbers(rows)


def lines_from(rows: list[Row], page: int) -> list[Printed]:
    return [line for row in rows if (line := _line(row, page)).text]


def _without_line_numbers(rows: list[Row]) -> list[Row]:
    """Manuscripts and depositions count their lines, in the left margin or the right."""
    for edge, inward in ((0, slice(1, 2)), (-1, slice(-2, -1))):
        numbered = [row for row in rows if _LINE_NUMBER.fullmatch(row[edge].text)]
        if not _count_up([row[edge] for row in numbered], max(12, len(rows) // 2)):
            # Under a large figure there are few, but they are small and stand apart.
            numbered = [row for row in numbered if _is_in_margin(row[edge], row[inward])]
        if _count_up([row[edge] for row in numbered], 4):
            for row in numbered:
                del row[edge]
            rows = [row for row in rows if row]
    return rows


def _count_up(numbers: list[Word], fewest: int) -> bool:
    steps = [int(after.text) - int(before.text) for before, after in pairwise(numbers)]
    return steps.count(1) >= max(fewest, 0.8 * len(steps))


def _is_in_margin(number: Word, neighbours: list[Word]) -> bool:
    return any(
        number.style.size < 0.9 * word.style.size
        and max(word.box[0] - number.box[2], number.box[0] - word.box[2]) > 0.9 * word.style.size
        for word in neighbours
    )


def _upright(word: Word) -> Word:
    for _ in range(word.turns or 0):
        (left, bottom, right, top), (x, y) = word.box, word.origin
        word = word._replace(box=(bottom, -right, top, -left), origin=(y, -x))
    return word


def _continues(main: Word, last: Word, word: Word) -> bool:
    """PDFium ends a line at some indices and fractions too, and runs on into another column."""
    size, drop = max(main.style.size, word.style.size), abs(main.origin[1] - word.origin[1])
    step = word.box[0] - last.box[2]
    if "\n" not in last.after:
        return drop < 0.9 * size or abs(word.origin[0] - last.origin[0]) < size
    return drop < 0.6 * min(size, 1.5 * word.style.size + 2) and step > -3 * size


def _line(row: Row, page: int) -> Printed:
    styles = Counter[Style]()
    for word in row:
        styles[word.style] += len(word.text)
    style = max(styles, key=styles.__getitem__)
    main = next(word for word in row if word.style == style)
    pieces = _pieces(row, main)
    if len(row) > 1 and len(row[0].text) == 1 and _DINGBATS.search(row[0].style.font):
        pieces[0] = "•"
    text = _tidy("".join(pieces))
    lettered = [
        word.style for word in row if not word.style.is_math and any(map(str.isalpha, word.text))
    ]
    style = style._replace(
        # Small capitals are as large as their initials.
        size=max(each.size for each in lettered) if lettered and text.isupper() else style.size,
        is_bold=style.is_bold and all(each.is_bold or each.is_mono for each in lettered),
        is_italic=style.is_italic and all(each.is_italic or each.is_mono for each in lettered),
    )
    count = len(list(takewhile(lambda word: _is_emphatic(word, style), row)))
    lead = _tidy("".join(pieces[:count])) if count < len(row) else ""
    gaps = sum(b.box[0] - a.box[2] > _CELL_GAP * style.size for a, b in pairwise(row))
    return Printed(
        text,
        page,
        left=min(word.box[0] for word in row),
        right=max(word.box[2] for word in row),
        baseline=main.origin[1],
        style=style,
        lead=lead if any(map(str.isalpha, lead)) else "",
        gaps=gaps,
        has_math=any(each.is_math for each in styles),
        is_embedded=main.is_embedded,
        ends_in_space=row[-1].after.startswith(" "),
    )


def _is_emphatic(word: Word, usual: Style) -> bool:
    is_number = not word.text.strip("0123456789.)")
    is_other = word.style.is_bold or word.style.is_italic or word.style.font != usual.font
    return is_number or (is_other and not (word.style.is_math or word.style.is_mono))


def _pieces(row: Row, main: Word) -> list[str]:
    """Return each word with the space before it. Exponents are raised, and notes' marks go."""
    pieces, tail, size = [], "", main.style.size
    for before, word in pairwise([row[0], *row]):
        is_spaced = word.box[0] - before.box[2] > 0.15 * size
        space = " " if is_spaced or before.after.strip("\r\n") else ""
        if word.box[0] - before.box[2] < size / 2 and space:
            space = space_between(before.text, word.text)
        is_raised = word.style.size < 0.9 * size and word.origin[1] > main.origin[1] + 0.2 * size
        if is_raised and word.style.is_math and set(word.text) == {"0"}:
            pieces.append("′" * len(word.text))  # TeX's prime has the code of a zero.
        elif not (is_raised and _MARK.fullmatch(word.text)):
            pieces.append(space + word.text)
        elif _BEFORE_NOTE_MARK.search(tail):
            pieces.append("")
        else:
            pieces.append(space * is_spaced + word.text.translate(_RAISED))
        tail = (tail + pieces[-1])[-5:]
    return pieces


def _tidy(text: str) -> str:
    text = _UNPRINTABLE.sub("", text.translate(_TEX_CODES))
    if not text.isascii():
        # Where wide characters are 16 bits, PDFium gives a rare one as two halves.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _LOOKALIKE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        text = spell_ligatures(text)[0]
    text = " ".join(text.split())
    return text.replace(" ", "").upper() if _SPACED_OUT.fullmatch(text) else text
