"""HTML: the page's main text, without menus, scripts and footnote marks."""

import re
from typing import Any

from segviz.errors import InputError
from segviz.readers.draft import Draft
from segviz.readers.prose.blocks import Blocks
from segviz.readers.transcripts.embedded import or_transcript
from segviz.text import limits

_PAGE = re.compile(
    r"(?:\s|<!--.{0,2000}?-->|<\?xml[^>]{0,200}>){0,999}+<(?:!doctype\s+html|html|head|body)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_BLOCK_END = re.compile(r"</(?:p|div|h[1-6]|li|tr|article|section|body)\s*>", re.IGNORECASE)
_BLOCKS = (
    "address article blockquote body caption center dd details div dl dt fieldset figcaption "
    "figure form h1 h2 h3 h4 h5 h6 header hr li main ol p section summary table tr ul"
)
_UNSEEN = (
    "head script style noscript template svg iframe object canvas select textarea button rt rp "
    "annotation annotation-xml"
)
_FURNITURE = "nav footer aside dialog menu"
_FURNITURE_NAME = re.compile(
    r"(?:^|\s)(?:navigation|banner|contentinfo|cookies?(?:-banner|-notice)?|navbar|navbox|sidebar"
    r"|breadcrumbs?|mw-editsection|headerlink|toc)(?:\s|$)",
    re.IGNORECASE,
)
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_FOOTNOTE_MARK = re.compile(r"\s*\[[^\]]{1,30}\]\s*")
_MARKDOWN_HEADING = re.compile(r"\n#{1,6} ")
_HEADING = re.compile("h([1-6])")
_BLOCK_TAGS, _UNSEEN_TAGS, _FURNITURE_TAGS = (
    frozenset(tags.split()) for tags in (_BLOCKS, _UNSEEN, _FURNITURE)
)


def recognises(text: str, hinted: bool) -> bool:
    """Ask for a whole page, or blocks from end to end: a stray tag proves nothing."""
    if _PAGE.match(text):
        return True
    if hinted:
        return bool(_BLOCK_END.search(text) or re.search(r"<(?:p|br)[\s/>]", text, re.IGNORECASE))
    wrapped = text[:999].lstrip().startswith("<") and text[-999:].rstrip().endswith(">")
    has_blocks = wrapped and len(_BLOCK_END.findall(text, 0, 100_000)) > 1
    return has_blocks and not _MARKDOWN_HEADING.search(text)


def read(text: str) -> Draft:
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
    main = _main_part(page)
    blocks = Blocks()
    skipped = _collect(main, blocks, _size(main, ".//p"), 1, in_item=False)
    blocks.end_block()
    draft = or_transcript(blocks.draft, blocks.written)
    if skipped or main is not page:
        draft.notes.append("menus and other text around the page's content dropped")
    return draft


def _main_part(page: Any) -> Any:
    """Return the only <article> or <main>, if it holds a fair share of the paragraphs."""
    for tag in ("article", "main"):
        found = page.findall(f".//{tag}")
        if (
            len(found) == 1
            and 3 * _size(found[0], ".//p") >= _size(page, "//p")
            and _size(found[0], ".")
        ):
            return found[0]
    return page


def _size(element: Any, path: str) -> int:
    return sum(len(text.strip()) for part in element.xpath(path) for text in part.itertext())


def _collect(element: Any, blocks: Blocks, prose: int, depth: int, in_item: bool) -> int:
    """Write an element's text to `blocks`, and return how much furniture was left out.

    Args:
        prose: The size of the page's paragraphs, in all.
    """
    limits.check_nesting(depth)
    tag = element.tag
    # A heading that unfolds its section is a button, and has no text beside it.
    is_fold = tag == "button" and blocks.heading_depth and _is_alone(element)
    if (tag in _UNSEEN_TAGS and not is_fold) or _is_hidden(element):
        return 0
    if depth > 2 and _is_furniture(element, prose):
        return 1
    if tag == "pre":
        blocks.end_block()
        blocks.draft.add_code("".join(element.itertext()))
        return 0
    if tag == "br":
        blocks.end_line()
    outer_depth, outer_item = blocks.heading_depth, blocks.is_item
    is_block = tag in _BLOCK_TAGS and not outer_depth
    if is_block:
        blocks.end_block()
        blocks.heading_depth = int(tag[1]) if _HEADING.fullmatch(tag) else 0
        blocks.is_item = tag in ("li", "tr") or (outer_item and in_item)
    blocks.write(" | " if tag in ("td", "th") else " " if tag in _BLOCK_TAGS else "")
    blocks.write(element.text)
    skipped = 0
    for child in element:
        # An unclosed heading must not swallow the paragraphs after it.
        if blocks.heading_depth and child.tag == "p" and (element.text or "").strip():
            blocks.end_block()
            blocks.heading_depth = 0
        skipped += _collect(child, blocks, prose, depth + 1, tag == "li")
        blocks.write(child.tail)
    if is_block:
        blocks.end_block()
        blocks.heading_depth, blocks.is_item = outer_depth, outer_item
    return skipped


def _is_alone(element: Any) -> bool:
    has_siblings = element.getprevious() is not None or element.getnext() is not None
    return not (
        has_siblings or (element.getparent().text or "").strip() or (element.tail or "").strip()
    )


def _is_hidden(element: Any) -> bool:
    if element.tag == "sup" and _is_footnote_mark(element):
        return True
    is_folded = element.get("hidden") == "until-found"
    is_marked = "hidden" in element.attrib and not is_folded
    return is_marked or bool(_HIDDEN_STYLE.search(element.get("style", "")))


def _is_footnote_mark(raised: Any) -> bool:
    """Tell a mark, which is in brackets or links into the page, from an exponent."""
    text = "".join(raised.itertext())
    links = [*raised.iter("a"), *raised.iterancestors("a")]
    points_here = any("#" in link.get("href", "") for link in links)
    return bool(_FOOTNOTE_MARK.fullmatch(text)) or (points_here and len(text.strip()) <= 4)


def _is_furniture(element: Any, prose: int) -> bool:
    if element.tag in _FURNITURE_TAGS:
        return True
    if element.tag == "ul" and next(element.iterancestors("header"), None) is not None:
        return True
    names = " ".join(element.get(attribute, "") for attribute in ("role", "class", "id"))
    if len(names) <= 2 or not _FURNITURE_NAME.search(names):
        return False
    # A wrapper may be named for the sidebar that it makes room for.
    return len(element.findall(".//p")) < 3 or _size(element, ".//p") < 0.8 * prose
