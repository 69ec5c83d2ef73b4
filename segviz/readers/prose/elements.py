"""A tree of HTML elements -> headings and lines. Word, ODT and EPUB files come this way too."""

import re
from itertools import groupby
from typing import Any, NamedTuple

from segviz.readers.draft import Title
from segviz.readers.prose.formulas import formula, raised
from segviz.readers.prose.layout import Line, Part
from segviz.text import limits

_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption"
    "|figure|footer|form|header|hr|main|nav|[ou]l|p|section|summary|table|td|th"
)
_HEADING = re.compile(r"h(\d\d?)")
_WEIGHT = re.compile(r"font-weight:\s*(?:(bold|[6-9]00)|\w)")
_LONGEST_CELL = 1000


class _Run(NamedTuple):
    text: str
    is_bold: bool = False


_BREAK = _Run("\n", True)
_Found = list[_Run | Part | None]
"""None ends a paragraph."""


def parts_of(element: Any, nesting: int = 0) -> list[Part]:
    """Return what is inside an element. Lines keep their spacing and their line breaks."""
    found: _Found = []
    _gather(element, found, nesting + 1, is_bold=False)
    parts: list[Part] = []
    for is_text, group in groupby(found, lambda each: isinstance(each, _Run)):
        members: list[Any] = list(filter(None, group))
        parts += _paragraph(members) if is_text else members
    return parts


def _gather(element: Any, found: _Found, nesting: int, is_bold: bool) -> None:
    limits.check_nesting(nesting)
    weight = _WEIGHT.search(element.get("style", ""))
    is_bold = bool(weight[1]) if weight else is_bold or element.tag in ("b", "strong")
    found += [_Run(element.text, is_bold)] if element.text else []
    start = element.get("start", "")
    number = int(start) if re.fullmatch("[0-9]{1,9}", start) else 1
    for child in element:
        tag = child.tag
        if tag == "br":
            is_second = _BREAK in found[-2:] and not (found[-1] and found[-1].text.strip())
            found.append(None if is_second and found[-1] else _BREAK)
        elif tag == "sup":
            found.append(_Run(raised("".join(child.itertext())), is_bold))
        elif tag == "math":
            found.append(_Run(formula(child), is_bold))
        elif tag == "pre":
            for line_break in child.iter("br"):
                line_break.text = "\n"
            code = "".join(child.itertext()).rstrip().lstrip("\n")
            found.append(Line(code, kind="code", mark="```") if code else None)
        elif tag == "li":
            found += _item(parts_of(child, nesting), f"{number}. " if element.tag == "ol" else "- ")
            number += 1
        elif tag == "tr":
            found += _row([parts_of(cell, nesting + 1) for cell in child])
        elif heading := _HEADING.fullmatch(tag):
            inner = parts_of(child, nesting)
            # An unclosed heading must not swallow the paragraphs after it.
            own = 1 if (child.text or "").strip() and child.find("p") is not None else len(inner)
            found += [Title(int(heading[1]), _words(inner[:own])) if inner else None, *inner[own:]]
        else:
            edge = [None] if _BLOCK.fullmatch(tag) else []
            found += edge
            _gather(child, found, nesting + 1, is_bold)
            found += edge
        found += [_Run(child.tail, is_bold)] if child.tail else []


def _paragraph(runs: list[_Run]) -> list[Part]:
    """A first line in bold stands apart, since it may be a heading."""
    plain = next((i for i, run in enumerate(runs) if run.text.strip() and not run.is_bold), None)
    cut = len(runs) if plain is None else max([0, *(i for i in range(plain) if runs[i] == _BREAK)])
    bold, rest = (
        "".join(run.text for run in each).replace("\u00ad", "").strip()
        for each in (runs[:cut], runs[cut:])
    )
    lines = [Line(bold, is_bold=True), Line(rest, "\n" if bold else "\n\n")]
    return [line for line in lines if line.text]


def _item(parts: list[Part], bullet: str) -> _Found:
    for index, part in enumerate(parts):
        if isinstance(part, Line) and part.kind == "item":
            part.mark = " " * len(bullet) + part.mark
        elif isinstance(part, Line) and not part.kind and (index == 0 or not part.after_blank):
            part.kind, part.mark = "item", " " * len(bullet) if index else bullet
    return [None, *parts]


def _row(cells: list[list[Part]]) -> _Found:
    """A row of several short cells is a record. Any other table is only page layout."""
    parts = [part for cell in cells for part in cell]
    is_short = all(
        isinstance(p, Line) and not p.kind and len(p.text) < _LONGEST_CELL for p in parts
    )
    has_paragraphs = any(isinstance(p, Line) and p.after_blank for cell in cells for p in cell[1:])
    if has_paragraphs or not (parts and is_short and len(cells) > 1):
        return [None, *parts]
    text = " | ".join(map(_words, cells))
    return [Line(text if cells[0] and cells[-1] else f"| {text} |", kind="row")]


def _words(parts: list[Part]) -> str:
    return " ".join(word for part in parts for word in part.text.split())
