"""The tags inside Markdown: HTML, a site's or MDX's components, and Liquid's and Hugo's codes.

They are taken out before the Markdown is read, so that what they wrap is read as Markdown too.
"""

import re
from collections.abc import Iterator
from html import unescape

from segviz.readers.prose.formulas import raised
from segviz.text import limits

_BRACES = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_VALUE = rf"""(?:"[^"]*+"|'[^']*+'|{_BRACES}|[^\s<>"'{{]++)"""
_MARKUP = re.compile(
    rf"""(?P<literal>\\[<{{`\\] | `[^`\n]++`
        | ^[ ]{{0,3}}(?P<fence>```++|~~~++)[^`\n]*+\n(?s:.*?)(?:(?P=fence)|\Z))
    | (?P<indent>^[ \t]++)
    | (?P<unseen>[ ]?<!--(?s:(?!<!--).)*?--> | \{{/\*(?s:(?!\{{/\*).)*?\*/\}}
        | <(?P<program>script|style|svg)\b(?s:(?!<(?P=program)).)*?</(?P=program)>
        | \{{%[ -]*+comment(?s:(?!\{{%).)*+\{{%[ -]*+endcomment[ -]*+%\}}
        | ^import[ ][^\n'"]{{1,200}}[ ]from[ ]['"]\S+['"];?$)
    | <pre\b[^<>]*+>(?P<code>(?s:(?!<pre\b).)*?)</pre>
    | <sup>(?P<raised>[^<>]{{1,40}})</sup>
    | ^<h(?P<depth>[1-6])\b[^<>]*+>\s*+
    | \{{(?:%|\{{<)[ -]*+highlight\b.{{0,200}}+\n
      (?P<listing>(?s:(?!\{{(?:%|\{{<)[ /-]*+(?:end)?highlight).)*+)
      \{{(?:%|\{{<)[ -]*+(?:end|/[ ]?)highlight[ %>}}-]++
    | (?P<shortcode>\{{\{{[<%][^{{}}]*[>%]\}}\}} | \{{%-?[ ]*+[a-z](?s:(?!\{{%).)*?%\}}
        | \{{\{{[ ]*+(?:site|page)\.[^{{}}]*+\}}\}} | \{{:[ ]?[.\#][^{{}}\n]*+\}} | ^:::++[\w-]*+)
    | <(?P<closes>/)?(?P<name>[A-Za-z][\w.:-]{{0,60}}+)
      (?P<attributes>(?:\s++(?:[\w:@.\#-]++(?:\s*+=\s*+{_VALUE})?|{_BRACES})){{0,40}}+)\s*+/?>
    """,
    re.VERBOSE | re.MULTILINE,
)
_SIGN = re.compile(r"<[A-Za-z/!]|\{[{%:/]|:::|import ")
_NEVER_TEXT = re.compile("div|p|h[1-6r]|details|summary|center|br|table|t[rdh]|[ou]l|li")
_IN_LINE = re.compile("[abisuq]|em|strong|code|su[bp]|kbd|mark|span|small|abbr|cite|del|ins|font")
_OWN_LINES = re.compile(r"div|p|h[1-6]|summary|tr|d[dt]|blockquote|figcaption|section")
_PLACE_IN_CODE, _PLACE_INDENTED, _PLACE_IN_HTML = 1, 2, 3


def without_tags(text: str) -> str:
    """Return Markdown without its tags. Code keeps them, and `<ann>` or `List<int>` is no tag."""
    if not _SIGN.search(text):
        return text
    limits.check(text.count("<"), limits.MAX_TAGS, "tags")
    found = list(_outside_code(text))
    closed = {match["name"].lower() for match in found if match["closes"]}
    pieces, position = [], 0
    for match in found:
        if match["name"] and not _is_tag(match, closed):
            continue
        before, position = text[position : match.start()], match.end()
        pieces += [before, _replacement(match)]
    return "".join([*pieces, text[position:]])


def _outside_code(text: str) -> Iterator[re.Match[str]]:
    """Yield what may be markup, and the indents that only lay markup out."""
    places, position, components = _places(text), 0, 0
    wrappers = set(re.findall(r"</([A-Z][\w.]*+)>", text))
    while match := _MARKUP.search(text, position):
        place, position = places[match.start()], match.end()
        # Within a component an indent makes no code.
        if place == _PLACE_IN_CODE or (place == _PLACE_INDENTED and not components):
            position = position if match["indent"] else match.start() + 1
        elif not match["literal"] and (place or not match["indent"]):
            if match["name"] in wrappers and not match[0].endswith("/>"):
                components = max(0, components + (-1 if match["closes"] else 1))
            yield match


def _places(text: str) -> bytearray:
    """Mark each character that the parser finds in code, or in a block of HTML."""
    from pyromark import events_with_range

    # The parser counts bytes, so give it one for each character.
    source = text.encode("ascii", "replace").decode()
    places = bytearray(len(text) + 1)
    for event, span in events_with_range(source):
        start, end = span["start"], span["end"]
        match event:
            case {"Code": _} | {"Start": {"CodeBlock": {"Fenced": _}}}:
                places[start:end] = [_PLACE_IN_CODE] * (end - start)
            case {"Start": "HtmlBlock" | {"CodeBlock": _} as block}:
                start = len(source[max(0, start - 8) : start].rstrip(" \t")) + max(0, start - 8)
                place = _PLACE_IN_HTML if block == "HtmlBlock" else _PLACE_INDENTED
                places[start:end] = [place] * (end - start)
    return places


def _is_tag(match: re.Match[str], closed: set[str]) -> bool:
    """Prose has angle brackets too, so ask for a closing tag, a true attribute or a known name."""
    name, attributes = match["name"].lower(), match["attributes"]
    if match[0].endswith("/>") or re.search(r"""=\s*["'{]|(?:src|href)=\S*[./]""", attributes):
        return True
    is_comparison = len(name) == 1 and attributes and "=" not in attributes
    return not is_comparison and (name in closed or bool(_NEVER_TEXT.fullmatch(name)))


def _replacement(match: re.Match[str]) -> str:
    """Return the Markdown that means what the markup does."""
    if match["code"]:
        code = unescape(re.sub(r"</?(?:code|span|b|i)\b[^<>]*+>", "", match["code"]))
        return f"\n```\n{code}\n```\n"
    if match["raised"]:
        return raised(match["raised"])
    if match["depth"]:
        return f"\n{'#' * int(match['depth'])} "
    if match["listing"]:
        return f"```\n{match['listing']}\n```"
    name = (match["name"] or "").lower()
    if not name or _IN_LINE.fullmatch(name):
        return ""
    text, start = match.string, match.start()
    after = text[match.end() : match.end() + 1]
    if name == "li" and not match["closes"] and not text[max(0, start - 2) : start].strip():
        return "- "
    # A table's row must stay on its line.
    is_in_row = "|" in text[max(0, start - 300) : start].rpartition("\n")[2]
    if _OWN_LINES.fullmatch(name) and match["closes"] and not is_in_row:
        return "\n\n"
    is_between_words = text[start - 1 : start].strip() and after not in " \n.,;:!?)"
    return " " * bool(is_between_words)
