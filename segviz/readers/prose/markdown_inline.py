"""The marks inside Markdown's lines: emphasis, links, footnotes, tags, entities and escapes."""

import re
from html import unescape
from html.entities import html5

DEFINITION = re.compile(r" {0,3}\[([^\]^]{1,99})\]:\s++\S++(?:\s++[\"'(].*)?\s*")
"""A line that gives a link's target, as in `[label]: address "Title"`."""

_FOOTNOTE = re.compile(r"^ {0,3}\[\^([^\]\s]{1,40})\]:[ \t]*", re.MULTILINE)
_INLINE = re.compile(
    r"""(?=[\\`!\[*_~<&])(?:
    \\(?P<escaped>[-\\`*_\[\]()<>\#+.!|~$&=:@^{\n])
    | (?<![`\w])`(?P<code>[^`\n]{1,300}+)`(?!`)
    | \[\^(?P<footnote>[^\]\s]{1,40}+)\]
    | !?\[(?P<label>(?:[^\[\]]|\[[^\[\]]{0,99}\]){0,300}+)\]
      (?:(?P<target>\([^()\s]*+(?:[^()\n]|\([^()\n]{0,99}\)){0,500}+\))
       | \[(?P<key>[^\[\]\n^]{0,99})\](?!\())?
    | (?<![\w*~])(?P<mark>\*{1,3}+|_{1,3}+|~~)(?![\s{])
      (?P<stressed>(?:(?<=\s)\*\*[^*\s][^*\n]{0,99}+\*\*|(?!(?P=mark))(?:[^\n]|\n(?!\n))){1,300}+)
      (?<=\S)(?P=mark)(?![\w*])
    | <(?P<address>https?://[^\s<>]{1,500}+)>
    | &(?P<entity>\w{2,20}+|\#[xX]?[0-9a-fA-F]{2,6}+);
    | (?P<comment><!--(?s:.{0,500}?)-->[ ]?)
    | (?i:<(?P<tag>[abiu]|em|strong|code|su[bp]|kbd|mark)(?:\s[^<>\n]{0,300}+)?>
      (?P<tagged>[^<]{1,300}+)</(?P=tag)>)
    | (?i:</?(?:div|p|span|details|summary|center|br|sub|sup|kbd|table|t[rdh])\b[^<>\n]{0,300}+>)
    )""",
    re.VERBOSE,
)
# Letters and punctuation come before this. Prose quotes a symbol's entity as often as it uses one.
_FIRST_SYMBOL = "\u2200"
_MARKUP_CHARACTERS = "\\`[*_~<&"


class Inline:
    """Takes the marks out of one text's prose.

    Brackets are a link or a footnote only if the text defines it, so `a[i][j]` stays as it is.
    """

    def __init__(self, lines: list[str]) -> None:
        bracketed = [line for line in lines if "]:" in line]
        self._links = {_folded(m[1]) for m in map(DEFINITION.fullmatch, bracketed) if m}
        self._footnotes = {m[1] for m in map(_FOOTNOTE.match, bracketed) if m}

    def plain(self, text: str) -> str:
        """Return the text as a reader would see it."""
        if not any(character in text for character in _MARKUP_CHARACTERS):
            return text
        return _INLINE.sub(self._replacement, _FOOTNOTE.sub("\n", text))

    def _replacement(self, match: re.Match[str]) -> str:
        if name := match["entity"]:
            meant = unescape(match[0]) if name[0] == "#" or f"{name};" in html5 else match[0]
            return meant if meant < _FIRST_SYMBOL else match[0]
        if match["footnote"]:
            return "" if match["footnote"] in self._footnotes else match[0]
        if match["label"] is not None:
            return self._link(match)
        if nested := match["stressed"] or match["tagged"]:
            return self.plain(nested)
        if match["comment"]:
            return ""
        return match["escaped"] or match["code"] or match["address"] or " "

    def _link(self, match: re.Match[str]) -> str:
        if match["target"] or _folded(match["key"] or match["label"]) in self._links:
            return self.plain(match["label"])
        before, after = match.start("label") - match.start(), match.end("label") - match.start()
        return match[0][:before] + self.plain(match["label"]) + match[0][after:]


def _folded(label: str) -> str:
    return " ".join(label.casefold().split())
