"""Word documents: paragraphs, lists and tables in order, with heading styles as headings.

The XML is walked directly, because python-docx leaves out tracked insertions and the text of
content controls.
"""

import re
from typing import Any

from segviz.errors import InputError
from segviz.readers.archive import is_zip, unzip
from segviz.readers.draft import Draft
from segviz.readers.prose.blocks import Blocks
from segviz.readers.transcripts.embedded import or_transcript
from segviz.text import limits

_PART = re.compile(r"word/(document|styles)\d?\.xml", re.IGNORECASE)
# Word stores these names in English whatever its own language.
_HEADING_STYLE = re.compile(r"heading ?([1-9])", re.IGNORECASE)
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "txbxContent"}
_SIGNS = {"tab": "\t", "cr": " ", "noBreakHyphen": "-", "tc": " | "}
_DAMAGED = "The docx file is damaged. Open it in a word processor and save it again."


def recognises(data: bytes, hinted: bool) -> bool:
    return is_zip(data)


def read(data: bytes) -> Draft:
    files = unzip(data, lambda name: bool(_PART.fullmatch(name)))
    parts = {"styles" if "styles" in name.lower() else "document": xml for name, xml in files}
    if "document" not in parts:
        raise InputError(
            "The file is a zip archive or a damaged docx, with no Word document inside. "
            "Choose one text, or save it as .docx."
        )
    styles = _styles(_parse(parts["styles"])) if "styles" in parts else {}
    blocks = Blocks()
    body = _parse(parts["document"])
    _collect(body, blocks, styles, 1, in_row=False)
    blocks.end_block()
    draft = or_transcript(blocks.draft, blocks.written)
    footnotes = body.iter("{*}footnoteReference", "{*}endnoteReference")
    draft.note(len(list(footnotes)), "footnote", "dropped")
    if body.find(".//{*}txbxContent") is not None:
        draft.notes.append("text boxes dropped")
    return draft


def _parse(xml: bytes) -> Any:
    from lxml import etree

    limits.check(xml.count(b"<"), limits.MAX_TAGS, "tags")
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            limits.check_nesting(limits.MAX_NESTING + 1)
        raise InputError(_DAMAGED) from error
    if root.getroottree().docinfo.doctype:  # Word never writes one; entity bombs need one.
        raise InputError(_DAMAGED)
    return root


def _attribute(element: Any, name: str) -> str:
    items = () if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), "")


def _setting(element: Any, path: str) -> str:
    return _attribute(element.find("/".join(f"{{*}}{step}" for step in path.split("/"))), "val")


def _outline_depth(element: Any) -> int:
    level = _setting(element, "pPr/outlineLvl")
    return int(level) + 1 if re.fullmatch("[0-8]", level) else 0


def _styles(root: Any) -> dict[str, str]:
    """Return the name of each style by its id. One that is based on a heading is a heading."""
    styles = {_attribute(style, "styleId"): style for style in root.iterfind("{*}style")}

    def name(style: Any, steps_left: int = 5) -> str:
        if depth := _outline_depth(style):
            return f"heading {depth}"
        own, parent = _setting(style, "name").lower(), styles.get(_setting(style, "basedOn"))
        # Level 9 says that a style is body text after all, as over a table of contents.
        is_settled = _HEADING_STYLE.fullmatch(own) or _setting(style, "pPr/outlineLvl")
        if is_settled or own.startswith("toc") or parent is None or not steps_left:
            return own
        inherited = name(parent, steps_left - 1)
        return inherited if _HEADING_STYLE.fullmatch(inherited) else own

    return {key: name(style) for key, style in styles.items()}


def _collect(
    element: Any, blocks: Blocks, styles: dict[str, str], depth: int, in_row: bool
) -> None:
    limits.check_nesting(depth)
    tag = element.tag.rpartition("}")[2]
    if tag == "t":
        blocks.write(element.text)
    elif tag == "br":
        blocks.end_line()
    elif tag in _SIGNS:
        blocks.write(_SIGNS[tag])
    if tag in _UNSEEN or (
        tag == "p" and not in_row and not _open_paragraph(element, blocks, styles)
    ):
        return
    # A row of several single paragraphs is a record. Any other table is only page layout.
    is_record = tag == "tr" and element.find("{*}tc/{*}p[2]") is None and _has_cells(element)
    if is_record:
        blocks.heading_depth, blocks.is_item = 0, True
    for child in element:
        _collect(child, blocks, styles, depth + 1, in_row or is_record)
    if is_record or (tag == "p" and not in_row):
        blocks.end_block()


def _has_cells(row: Any) -> bool:
    return len(row.findall(".//{*}tc")) > 1


def _open_paragraph(paragraph: Any, blocks: Blocks, styles: dict[str, str]) -> bool:
    """Record what kind of paragraph begins. Return False for a line of the contents."""
    blocks.heading_depth, blocks.is_item = 0, False
    if paragraph.find("{*}pPr") is None:
        return True
    style_id = _setting(paragraph, "pPr/pStyle")
    style = styles.get(style_id, style_id.lower())
    # The title is depth 1, so Heading 1 is depth 2.
    heading = _HEADING_STYLE.fullmatch(style)
    level = int(heading[1]) if heading else _outline_depth(paragraph)
    blocks.heading_depth = level + 1 if level else int(style == "title")
    blocks.is_item = style.startswith("list") or paragraph.find("{*}pPr/{*}numPr") is not None
    return not style.startswith("toc")
