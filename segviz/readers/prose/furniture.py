"""What a web page holds besides its article, and a book besides its chapters."""

import re
from collections import Counter
from typing import Any

_UNSEEN = re.compile(
    "head|(?:no)?script|style|template|svg|iframe|object|canvas|select|textarea|r[tp]|annotation.*"
)
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_HIDDEN_CLASS = re.compile(
    r"(?:^|\s)(?:mw-editsection|headerlink|skip-link|screen-reader-text|sr-only|visually-?hidden"
    r"|pagenum|pageno|fnanchor|noteref|footnote-ref)(?:\s|$)"
)
_FOOTNOTE_MARK = re.compile(r"\s*\[[^\]]{1,30}\]\s*")
# Words of a tag, role, class or id.
_KINDS = {
    "menus": "nav navbar navigation navbox menu breadcrumbs? toc pagination pager catlinks",
    "sidebars": "aside sidebar complementary infobox hatnote",
    "footers": "footer contentinfo printfooter colophon imprint copyright license licence",
    "notices": "dialog cookies? consent gdpr modal popup banner ads? advert\\w* promo sponsored",
    "share buttons": "share sharing sharedaddy social",
    "related links": "related\\w* recommend\\w* popular trending tags",
    "forms": "form newsletter subscribe subscription signup",
    "comments": "comments? commentlist respond disqus",
    "notes and references": "reflist references refbegin bibliography (?:foot|end|rear)notes?",
}
_KIND_OF = re.compile("|".join(rf"\b({words.replace(' ', '|')})\b" for words in _KINDS.values()))
# Values of `epub:type`, and of `role` after "doc-".
_BOOK_KINDS = {
    "contents": "toc landmarks page-list pagelist loi lot index",
    "sidebars": "sidebar",
    "imprint": "colophon imprint copyright-page",
    "notes and references": "footnote footnotes endnote endnotes rearnote rearnotes bibliography",
}
_BOOK_KIND_OF = {word: kind for kind, words in _BOOK_KINDS.items() for word in words.split()}
_BOOK_MARKS = {"noteref", "pagebreak"}
_SHORTEST_ARTICLE = 400
_LISTS = ("ul", "ol", "table")
_BOXES = re.compile("[ou]l|li|table|div|p|section|article|aside|nav|header|footer|menu|dialog|form")


def clear_book(book: Any) -> tuple[Any, list[str]]:
    """Empty what a book itself marks as apparatus. Return the book, and the kinds that went.

    Ids and classes say nothing here: a chapter may well be called "Social-Life" or "dialog".
    """
    for element in [each for each in book.iter() if _is_unseen(each)]:
        _empty(element)
    sizes, _, link_lists = _measure(book)
    gone = []
    for element in list(book.iter()):
        kinds = [_BOOK_KIND_OF[word] for word in _types(element) if word in _BOOK_KIND_OF]
        # EPUB 2 has no types, and its contents page is a list of links.
        kinds += ["contents"] * (element.tag == "nav" or element in link_lists)
        if kinds and sizes[element]:
            gone.append(kinds[0])
            _empty(element)
    return book, list(dict.fromkeys(gone))


def clear_page(page: Any) -> tuple[Any, list[str]]:
    """Empty the furniture. Return the element that holds the text, and the kinds that went."""
    for element in [each for each in page.iter() if _is_unseen(each) or _has_hidden_class(each)]:
        _empty(element)
    sizes, linked, link_lists = _measure(page)
    kinds, owners, prose = {}, {page: page}, Counter[Any]()
    for element in page.iterdescendants():
        is_links = element in link_lists
        if _BOXES.fullmatch(element.tag) and sizes[element] and (kind := _kind(element, is_links)):
            kinds[element] = kind
        owners[element] = element if element in kinds else owners[element.getparent()]
        prose[owners[element]] += _own_size(element) * (element.tag != "li")
        prose[owners[element]] -= linked[element] * (element.tag == "a")
    # Whatever a box is called, it is the article if no other has more prose. So are its peers,
    # and a box with the page's title and some prose.
    main, most = max(prose.items(), key=lambda pair: pair[1], default=(page, 0))
    peers = [box for box in kinds if kinds[box] == kinds.get(main) and 3 * prose[box] > most]
    titled = [owners[h1] for h1 in page.iter("h1") if prose[owners[h1]] > _SHORTEST_ARTICLE]
    for article in {main, *peers, *titled}:
        for element in (article, *article.iterancestors()):
            kinds.pop(element, None)
    for element in kinds:
        _empty(element)
    gone = list(dict.fromkeys(kinds.values()))
    for path in ("//article", "//main | //*[@role='main']"):
        found = [element for element in page.xpath(path) if _size(element)]
        if len(found) == 1 and 2 * _size(found[0]) >= _size(page):
            return found[0], gone + ["text around the article"] * (_size(found[0]) < _size(page))
    return page, gone


def _size(element: Any) -> int:
    return sum(len(text.strip()) for text in element.itertext())


def _empty(element: Any) -> None:
    element.clear(keep_tail=True)
    element.tag = "div" if _BOXES.fullmatch(element.tag) else "span"


def _own_size(element: Any) -> int:
    return sum(len(text.strip()) for text in (element.text, *(e.tail for e in element)) if text)


def _measure(page: Any) -> tuple[Counter[Any], Counter[Any], set[Any]]:
    """Return each element's characters, those that are in links, and the lists of links."""
    sizes, linked, links = Counter[Any](), Counter[Any](), Counter[Any]()
    for element in reversed(list(page.iter())):
        sizes[element] += _own_size(element)
        if element.tag == "a" and element.get("href"):
            linked[element], links[element] = sizes[element], 1
        for count in (sizes, linked, links):
            count[element.getparent()] += count[element]
    full = (each for each in page.iter(*_LISTS) if linked[each] > 0.8 * sizes[each])
    return sizes, linked, {each for each in full if links[each] > 2 and not _is_content(each)}


def _is_content(links: Any) -> bool:
    """A table with headers, or a list that a colon announces, belongs to the text."""
    before = links.getprevious()
    has_lead_in = before is not None and "".join(before.itertext()).rstrip().endswith(":")
    return has_lead_in or links.find(".//th") is not None


def _types(element: Any) -> list[str]:
    return f"{element.get('epub:type', '')} {element.get('role', '')}".replace("doc-", "").split()


def _has_hidden_class(element: Any) -> bool:
    return bool(_HIDDEN_CLASS.search(element.get("class", "")))


def _is_unseen(element: Any) -> bool:
    tag, parent = element.tag, element.getparent()
    if tag == "button":  # A heading that unfolds its section is a button, with no text beside it.
        is_alone = element.getprevious() is None and element.getnext() is None
        return not (is_alone and re.fullmatch(r"h\d", parent.tag) and not _own_size(parent))
    if tag == "sup":  # A footnote's mark is in brackets or links into the page. An exponent is not.
        text = "".join(element.itertext())
        points_here = any("#" in link.get("href", "") for link in (parent, *element.iter("a")))
        if _FOOTNOTE_MARK.fullmatch(text) or (points_here and len(text.strip()) <= 4):
            return True
    is_mark = not _BOOK_MARKS.isdisjoint(_types(element))
    is_hidden = is_mark or element.get("hidden") not in (None, "until-found")
    return _UNSEEN.fullmatch(tag) is not None or bool(
        is_hidden or _HIDDEN_STYLE.search(element.get("style", ""))
    )


def _kind(element: Any, is_links: bool) -> str | None:
    names = [element.get(key, "") for key in ("role", "class", "epub:type")]
    # Manuals name each section after its title, which may well be "Comments".
    is_section = element.tag == "section" or re.match("sect|level", names[1])
    is_title = is_section or len(re.findall(r"[-_.]", element.get("id", ""))) > 1
    names += [element.tag, "" if is_title else element.get("id", "")]
    words = re.sub("_|(?<=[a-z])(?=[A-Z])", " ", " ".join(names)).lower()
    if "pg-" in words:  # Project Gutenberg's own marks tell where its book begins and ends.
        return None
    if named := _KIND_OF.search(re.sub(r"\b(?:has|with|no|tag|category)-\S+", "", words)):
        return list(_KINDS)[(named.lastindex or 1) - 1]
    if element.tag == "ul" and next(element.iterancestors("header"), None) is not None:
        return "menus"
    return "lists of links" if is_links else None
