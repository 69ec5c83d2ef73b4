"""Word documents, which mammoth turns into HTML.

Mammoth would show hidden text, drop equations and the text of fields, and know a heading only by
its style's name. So the document is put into terms that it reads rightly first.
"""

import io
import re
import zipfile
from typing import Any

from segviz.errors import InputError
from segviz.readers.archive import is_zip, unzip
from segviz.readers.draft import Draft
from segviz.readers.prose import html
from segviz.readers.prose.drafting import draft_of
from segviz.readers.prose.elements import parts_of
from segviz.readers.prose.formulas import formula, in_font
from segviz.readers.prose.headings import level_of_style
from segviz.readers.prose.office import attribute, damaged, lineage, parse

_PART = re.compile(r"word/(document|styles|numbering)\d?\.xml", re.IGNORECASE)
# Word stores these names in English whatever its own language. The title is depth 1.
_ROLES = {
    "title": "h1",
    **{f"toc{level}": "toc" for level in (*range(1, 10), "heading")},
    **dict.fromkeys(("sourcecode", "code", "htmlpreformatted", "preformattedtext"), "pre"),
}
_STYLE_MAP = "\n".join(f"p.h{depth} => h{depth}:fresh" for depth in range(1, 11))
_STYLE_MAP += "\np.toc => !\np.pre => pre:separator('\\n')"
_LEFT_OUT = (
    "footnoteReference endnoteReference commentReference txbxContent drawing pict object rt "
    "latentStyles tblStylePr"
)
_CHARACTER_SETTINGS = ("{*}rStyle", "{*}vanish", "{*}b", "{*}vertAlign", "{*}rFonts")
_WORD_PART = re.compile(rb"word/(?:document|styles|settings|fontTable|_rels/)")
_OTHER_OFFICE = re.compile(rb"(xl/workbook)\.|ppt/presentation\.xml")
_WRAPPERS = "hyperlink fldSimple ruby rubyBase dir bdo oMathPara"


def recognises(data: bytes, hinted: bool) -> bool:
    return is_zip(data)


def read(data: bytes) -> Draft:
    from lxml import etree

    # Any zip that no other reader knows comes here, so look for a part that Word would write.
    kind = "docx" if _WORD_PART.search(data) else "zip"
    files = unzip(data, lambda name: bool(_PART.fullmatch(name)), kind=kind)
    roots = {_PART.sub(r"\1", name).lower(): parse(xml, "docx") for name, xml in files}
    if (body := roots.get("document")) is None:
        if kind == "docx":
            raise damaged(kind)
        if other := _OTHER_OFFICE.search(data):
            what = "an Excel workbook" if other[1] else "a PowerPoint presentation"
            raise InputError(f"The file is {what}. Save it as CSV or PDF, or copy its text.")
        raise InputError(
            "The file is a zip archive with no Word document inside. "
            "Unpack it and choose one text, or save the text as .docx."
        )
    footnotes = len(list(body.iter("{*}footnoteReference", "{*}endnoteReference")))
    has_boxes = body.find(".//{*}txbxContent") is not None
    for root in roots.values():
        etree.strip_elements(root, *(f"{{*}}{tag}" for tag in _LEFT_OUT.split()))
        etree.strip_tags(root, *(f"{{*}}{tag}" for tag in _WRAPPERS.split()))
    styles = {
        attribute(style, "styleId"): (style, _setting(style, "basedOn"))
        for style in (roots["styles"].iterfind("{*}style") if "styles" in roots else ())
    }
    has_hidden = _simplify(body, styles)
    draft = draft_of(parts_of(html.parse(f"<body>{_as_html(roots)}".replace("\u2011", "-"))))
    draft.note(footnotes, "footnote", "dropped")
    draft.notes += ["text boxes dropped"] * has_boxes + ["hidden text dropped"] * has_hidden
    return draft


def _as_html(roots: dict[str, Any]) -> str:
    import mammoth
    from lxml import etree

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, root in roots.items():
            archive.writestr(f"word/{name}.xml", etree.tostring(root))
    try:
        return mammoth.convert_to_html(packed, style_map=_STYLE_MAP).value
    except Exception as error:  # It meets damage with whichever exception arises.
        raise damaged("docx") from error


def _simplify(body: Any, styles: dict[str, tuple[Any, str]]) -> bool:
    """Write out what the styles mean, and equations as text. Say whether any text was hidden."""
    w, has_hidden = body.tag.removesuffix("document"), False

    def add(parent: Any, tag: str, value: str = "") -> Any:
        parent.insert(0, child := parent.makeelement(w + tag, {f"{w}val": value} if value else {}))
        return child

    for equation in list(body.iter("{*}oMath")):
        text = formula(equation)
        equation.clear()
        equation.tag = f"{w}r"
        add(equation, "t").text = text
    for line_break in body.iter(f"{w}br", f"{w}cr"):
        line_break.tag = f"{w}br"
        line_break.attrib.clear()
    for paragraph in list(body.iter(f"{w}p")):
        style_id = _setting(paragraph, "pPr/pStyle")
        inherited = list(lineage(style_id, styles))
        shared = _look(inherited[::-1])
        for run in list(paragraph.iter(f"{w}r")):
            own = _look([run])
            look = shared | _look([*lineage(own.get("rStyle", ""), styles)][::-1]) | own
            is_hidden = look.get("vanish", "0") not in ("0", "false", "off")
            for text in run.iterchildren(f"{w}t"):
                text.text = in_font(text.text or "", look.get("rFonts", ""))
                has_hidden |= is_hidden
            run[:] = [child for child in run if child.tag != f"{w}rPr" and not is_hidden]
            if kept := look.keys() & {"b", "vertAlign"}:
                properties = add(run, "rPr")
                for key in kept:
                    add(properties, key, look[key])
        if role := _role(style_id, [paragraph, *inherited]):
            add(add(paragraph, "pPr"), "pStyle", role)
    return has_hidden


def _look(sources: list[Any]) -> dict[str, str]:
    """Return the character settings of runs or styles. A later one overrides an earlier."""
    return {
        setting.tag.rpartition("}")[2]: attribute(setting, "val") or attribute(setting, "ascii")
        for source in sources
        for properties in source.iterchildren("{*}rPr")
        for setting in properties.iterchildren(*_CHARACTER_SETTINGS)
    }


def _role(style_id: str, sources: list[Any]) -> str | None:
    """The nearest name or outline level decides. Outline level 9 says "body text"."""
    for source in sources:
        name, level = _setting(source, "name"), _setting(source, "pPr/outlineLvl")
        role = _role_by_name(name)
        if role and (role != "h1" or source is sources[1]):
            return role
        if re.fullmatch("[0-9]", level):
            return None if level == "9" else f"h{int(level) + 2}"
    return _role_by_name(style_id)


def _role_by_name(name: str) -> str | None:
    level = level_of_style(name)
    return f"h{level + 1}" if level else _ROLES.get(name.lower().replace(" ", ""))


def _setting(element: Any, path: str) -> str:
    return attribute(element.find("{*}" + path.replace("/", "/{*}")), "val")
