"""Writes small PDFs, line by line."""

import zlib
from typing import NamedTuple

FONTS = {"R": "Helvetica", "B": "Helvetica-Bold", "I": "Helvetica-Oblique"}


class At(NamedTuple):
    """A line, `indent` points further in and `space` further down than usual."""

    text: str
    indent: float = 0
    space: float = 0
    size: float = 12
    font: str = "R"


def content(lines):
    if not lines:
        return "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
    shown, y = [], 764
    for line in (At(each) if isinstance(each, str) else At(*each) for each in lines):
        y -= 14 + line.space
        shown.append(
            f"BT /{line.font} {line.size} Tf {50 + line.indent} {y} Td ({line.text}) Tj ET"
        )
    return "\n".join(shown)


def pdf(pages, bookmarks=(), width=600):
    """A page is its lines, or its content. A bookmark is (title, page, is_inner, [top])."""
    fonts = "".join(f"/{k}<</Type/Font/Subtype/Type1/BaseFont/{v}>>" for k, v in FONTS.items())
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    first = 4 + 2 * len(pages)
    objects = [
        "<</Type/Catalog/Pages 2 0 R/Outlines 3 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        f"<</First {first} 0 R>>" if bookmarks else "<<>>",
    ]
    for page in pages:
        stream = zlib.compress((page if isinstance(page, str) else content(page)).encode("latin-1"))
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {width} 800]/Resources<</Font<<{fonts}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Filter/FlateDecode/Length {len(stream)}>>\n"
            f"stream\n{stream.decode('latin-1')}\nendstream",
        ]
    for index, (title, page, is_inner, *top) in enumerate(bookmarks):
        later = [mark[2] for mark in bookmarks[index + 1 :]]
        links = f"/First {first + index + 1} 0 R" if later[:1] == [1] and not is_inner else ""
        if is_inner in (later[:1] if is_inner else later):
            links += f"/Next {first + index + 1 + later.index(is_inner)} 0 R"
        view = f"/XYZ 0 {top[0]} 0" if top else "/Fit"
        objects.append(f"<</Title({title})/Dest[{4 + 2 * page} 0 R{view}]{links}>>")
    written, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(written):010} 00000 n \n"
        written += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(written)}\n%%EOF"
    return f"{written}xref\n0 {size}\n{table}{end}".encode("latin-1")
