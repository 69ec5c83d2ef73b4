"""HTML: the page's main text, without menus, scripts and footnote marks."""

import re
from typing import Any

from segviz.errors import InputError
from segviz.readers.draft import Draft
from segviz.readers.prose.drafting import draft_of
from segviz.readers.prose.elements import parts_of
from segviz.readers.prose.furniture import clear_book, clear_page
from segviz.text import limits

_PAGE = re.compile(
    r"(?:\s|<!--.{0,2000}?-->|<\?xml[^>]{0,200}>){0,999}+<(?:!doctype\s+html|html|head|body)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_BLOCK_END = re.compile(r"</(?:p|div|h[1-6]|li|tr|article|section|body)\s*>", re.IGNORECASE)
_CLASS_RULE = re.compile(r"\s*+(?:p|span)?\.([\w-]++)\s*+\{.{0,999}+$", re.DOTALL)
_MARKDOWN_HEADING = re.compile(r"\n#{1,6} ")


def recognises(text: str, hinted: bool) -> bool:
    """Ask for a whole page, or blocks from end to end: a stray tag proves nothing."""
    if _PAGE.match(text):
        return True
    if hinted:
        return bool(_BLOCK_END.search(text) or re.search(r"<(?:p|br)[\s/>]", text, re.IGNORECASE))
    wrapped = text[:999].lstrip().startswith("<") and text[-999:].rstrip().endswith(">")
    has_blocks = wrapped and len(_BLOCK_END.findall(text, 0, 100_000)) > 1
    return has_blocks and not _MARKDOWN_HEADING.search(text)


def read(text: str, is_book: bool = False) -> Draft:
    page = parse(text)
    _apply_styles(page)
    main, kinds = clear_book(page) if is_book else clear_page(page)
    draft = draft_of(parts_of(main))
    if kinds:
        draft.set_aside(", ".join(kinds))
    return draft


def _apply_styles(page: Any) -> None:
    """Word processors and e-book tools set bold and superscript by a class in a style sheet."""
    rules = "".join(page.xpath("//style/text()")).split("}")
    styles = {named[1]: rule for rule in rules if (named := _CLASS_RULE.match(rule))}
    for element in page.xpath("//p[@class] | //span[@class]") if styles else ():
        style = " ".join(styles.get(name, "") for name in element.get("class").split()[:9])
        if re.search(r"font-weight:\s*(?:bold|[6-9]00)", style):
            element.set("style", f"{element.get('style', '')};font-weight:bold")
        if element.tag == "span" and re.search(r"(?:align|position):\s*super", style):
            element.tag = "sup"


def parse(text: str) -> Any:
    from lxml import etree

    limits.check(text.count("<"), limits.MAX_TAGS, "tags")
    limits.check(text.count("</p>") + text.count("</P>"), limits.MAX_FILLED_LINES, "paragraphs")
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    # Browsers show text that follows </body>; this parser would drop it.
    page = etree.fromstring(re.sub(r"(?i)</(?:body|html)\s*>", "", text).encode(), parser)
    if page is None:
        raise InputError("The HTML page has no text. Save the page once it has loaded.")
    if page.xpath("boolean(" + "*/" * limits.MAX_NESTING + "*)"):
        limits.check_nesting(limits.MAX_NESTING + 1)
    return page
