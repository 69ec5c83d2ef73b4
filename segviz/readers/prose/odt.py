"""OpenDocument text, whose elements are renamed to their like in HTML."""

import re
from itertools import islice, takewhile
from typing import Any

from segviz.errors import InputError
from segviz.readers.archive import is_zip, unzip
from segviz.readers.draft import Draft
from segviz.readers.prose.drafting import draft_of
from segviz.readers.prose.elements import parts_of
from segviz.readers.prose.formulas import formula, in_font
from segviz.readers.prose.headings import level_of_style
from segviz.readers.prose.office import attribute, lineage, parse

_PARTS = ("content.xml", "styles.xml", "manifest.xml")
_TAGS = {"p": "p", "list": "ul", "list-item": "li", "table-row": "tr", "line-break": "br"}
_STYLE_TAGS = {"Title": "h1", "Preformatted_20_Text": "pre", "Source_20_Code": "pre"}
_LEFT_OUT = re.compile(
    "note|text-box|annotation|tracked-changes|table-of-content|.*-index|.*-source|ruby-text"
    "|desc|binary-data|number|script"
)


def recognises(data: bytes, hinted: bool) -> bool:
    return is_zip(data) and b"mimetypeapplication/vnd.oasis.opendocument" in data[:200]


def read(data: bytes) -> Draft:
    files = dict(unzip(data, lambda name: name.endswith(_PARTS), kind="ODT"))
    if b"encryption-data" in files.get("META-INF/manifest.xml", b""):
        raise InputError("The OpenDocument file has a password. Save it again without one.")
    roots = [parse(files.get(name, b"<none/>"), "ODT") for name in ("styles.xml", "content.xml")]
    if (body := roots[1].find("{*}body/{*}text")) is None:
        raise InputError("The OpenDocument file holds no text document. Save its text as .odt.")
    styles = {
        attribute(style, "name"): (style, attribute(style, "parent-style-name"))
        for root in roots
        for style in root.iter("{*}style", "{*}list-style")
    }
    footnotes, has_boxes = len(body.findall(".//{*}note")), bool(body.findall(".//{*}text-box"))
    has_hidden = False
    for field in filter(_is_hidden, list(body.iter("{*}hidden-paragraph"))):
        for paragraph in islice(field.iterancestors("{*}p", "{*}h"), 1):
            paragraph.set("is-hidden", "true")
    for element in reversed(list(body.iter())):
        name = element.tag.rpartition("}")[2]
        own = list(lineage(attribute(element, "style-name"), styles))
        is_hidden = _is_hidden(element) or _look(own, "display") == "none"
        has_hidden |= is_hidden and name in ("p", "h", "span", "section", "hidden-text")
        # A picture's title is not shown. The field that holds the document's title is.
        is_tooltip = name == "title" and "svg" in element.tag
        if is_hidden or is_tooltip or _LEFT_OUT.fullmatch(name):
            element.clear(keep_tail=True)
        elif name == "object":
            path = f"{attribute(element, 'href').removeprefix('./').rstrip('/')}/content.xml"
            inner = parse(files.pop(path, b"<none/>"), "ODT")
            element.text = formula(inner) if inner.tag.endswith("math") else ""
        elif name in ("s", "tab"):
            count = re.sub(r"\D", "", attribute(element, "c"))[:2] or 1
            element.text = "\t" if name == "tab" else " " * int(count)
        elif element.text:
            element.text = in_font(element.text, _look(own, "font-name").rstrip("0123456789"))
        element.set("style", f"font-weight:{_look(own, 'font-weight')}")
        element.tag = _tag(name, element, own)
    for code in list(body.iter("pre")):  # Each line of code is a paragraph.
        for line in list(takewhile(lambda after: after.tag == "pre", code.itersiblings())):
            line.tag, line.text = "span", f"\n{line.text or ''}"
            code.append(line)
    draft = draft_of(parts_of(body))
    draft.note(footnotes, "footnote", "dropped")
    draft.notes += ["text boxes dropped"] * has_boxes + ["hidden text dropped"] * has_hidden
    return draft


def _is_hidden(element: Any) -> bool:
    """A field or a section that hides on a condition records whether it held when last saved."""
    return attribute(element, "display") == "none" or attribute(element, "is-hidden") == "true"


def _look(styles: list[Any], name: str) -> str:
    values = (attribute(style.find("{*}text-properties"), name) for style in styles)
    return next(filter(None, values), "")


def _tag(name: str, element: Any, styles: list[Any]) -> str:
    if name == "h":  # As in Word, the title is depth 1.
        level = attribute(element, "outline-level")
        return f"h{int(level) + 1}" if re.fullmatch("[1-9]", level) else "h2"
    if name == "span" and re.match("super|[1-9]", _look(styles, "text-position")):
        return "sup"
    if name == "list" and any(len(s) and s[0].tag.endswith("number") for s in styles):
        return "ol"
    by_style = [_tag_of_style(attribute(style, "name")) for style in styles if name == "p"]
    return next(filter(None, by_style), _TAGS.get(name, "span"))


def _tag_of_style(name: str) -> str | None:
    level = level_of_style(re.sub("_(?:20|5f)_", " ", name))  # An escaped space or underscore.
    return f"h{level + 1}" if level else _STYLE_TAGS.get(name)
