"""Markdown, as pyromark parses it. Line ends keep their meaning, as they do in plain text."""

import re
from typing import Any

from segviz.readers.draft import Draft, Title
from segviz.readers.prose.boilerplate import GUTENBERG_START
from segviz.readers.prose.drafting import draft_of
from segviz.readers.prose.layout import Line, Part, arrange, lines_of
from segviz.readers.prose.tags import without_tags
from segviz.text import limits

_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*\n(?=[\w-]{1,40} ?[:=])(?:.*+\n){1,200}?\1[ \t]*$", re.M
)
_SIGNS = re.compile(
    r"\n(?: {0,3}#{1,6}[ \t\xa0]++\S|[ \t]{0,9}(?:```|~~~)[\w+-]{0,20}[ \t]*+\n"
    r"|\n[^\n]{0,79}[^\s.!?][ \t]{0,9}\n(?:={3,}+|-{3,}+)[ \t]*+\n"
    r"|\n\*\*[^*\n]{1,99}\*\*[ \t]*+\n\n|\|?(?: ?:?-{3,}+:? ?\|){2})"
)
# Some keyboards type a no-break space after "#", and CommonMark then sees no heading.
_HARD_SPACE = re.compile(r"^( {0,9}(?:#{1,6}|[-*+>]|\d\d?\.))\xa0", re.MULTILINE)
_ANCHOR = re.compile(r"\s\{#[\w:.-]{1,99}\}$")
_FIRST_WORD: Any = re.compile(rb"([ \t]*+)(\S{0,10})")
_RULING: Any = re.compile(rb"[>\s]*+([-:| \t]*+)")
_LINE_END = re.compile(rb"[*_\\ \t]*+(?:\n|\Z)")
_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link", "Image", "TableCell"}
_LONGEST_TITLE = 300


def recognises(text: str, hinted: bool) -> bool:
    """Ask for a heading, code, a table or front matter: stray inline markup proves nothing."""
    if "\n" not in text.strip() and (not hinted or text.lstrip().startswith("#")):
        return False
    if hinted or _FRONT_MATTER.match(text):
        return True
    has_marks = any(mark in text for mark in ("#", "```", "~~~", "===", "---", "**"))
    is_marked = has_marks and _SIGNS.search(f"\n\n{text}\n")
    return bool(is_marked) and not GUTENBERG_START.search(text, 0, 20_000)


def read(text: str) -> Draft:
    limits.check(len(text), limits.MAX_CHARACTERS, "characters")
    limits.check(text.count("\n"), limits.MAX_LINES, "lines")
    front_matter = _FRONT_MATTER.match(text)
    body = text[front_matter.end() :] if front_matter else text
    draft = draft_of(_Reader(without_tags(_HARD_SPACE.sub(r"\1 ", body))).parts, arrange)
    if front_matter:
        draft.notes.insert(0, "front matter dropped")
    return draft


class _Reader:
    """Gathers the parser's events into headings and lines. Its offsets count bytes."""

    def __init__(self, text: str) -> None:
        from pyromark import Options, events_with_range

        self.parts: list[Part] = []
        self._source = text.encode()
        self._pieces: list[str] = []
        self._open: list[str] = []
        self._gap, self._is_bold = "", False
        options = Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES | Options.ENABLE_STRIKETHROUGH
        for count, (event, span) in enumerate(events_with_range(text, options=options)):
            limits.check(count, 2 * limits.MAX_TAGS, "marks")
            name, value = _named(event)
            if name not in ("Start", "End"):
                self._pieces.append(self._text(name, value, span["start"], span["end"]))
            elif (tag := _named(value))[0] in _INLINE:
                self._inline(tag[0], name == "Start", span["start"], span["end"])
            elif name == "Start":
                self._start(tag[0], span["start"])
            else:
                self._end(self._open.pop(), tag[1], span["start"], span["end"])

    def _text(self, name: str, value: Any, start: int, end: int) -> str:
        if name in ("SoftBreak", "HardBreak"):
            indent = _FIRST_WORD.match(self._source, end)[1].decode()
            return " " if indent and "Item" in self._open else f"\n{indent}"
        if name == "Code" and "''" in value:  # A typist's ``quotation marks''.
            return self._source[start:end].decode()
        if name == "Text" and self._source[start - 1 : start + 1] in (b"\\,", b"\\;"):
            return f"\\{value}"  # A thin space in a formula.
        return value if name in ("Text", "Code", "Html", "InlineHtml") else ""

    def _inline(self, tag: str, opens: bool, start: int, end: int) -> None:
        source = self._source
        in_word = source[start - 1 : start].isalnum() and source[end : end + 1].isalnum()
        if tag == "TableCell":
            self._pieces.append("| " if opens else " ")
        elif tag == "Emphasis" and (in_word or source[start + 1 : start + 2] == b"{"):
            self._pieces.append(chr(source[start]))  # As in 2*3*4 and a_{i}.
        elif tag == "Strong" and opens and not self._pieces:
            self._is_bold = bool(_LINE_END.match(source, end))

    def _start(self, tag: str, start: int) -> None:
        is_first_in_item = tag == "Paragraph" and self._open[-1:] == ["Item"]
        if not (is_first_in_item and len(self._pieces) == 1):
            self._add_lines()
            *lines, lead = self._source[max(0, start - 200) : start].split(b"\n")
            above = lines[-1].strip(b"> \t*_=-") if lines else b""
            indent, word = _FIRST_WORD.match(self._source, start).groups()
            self._gap = "\n" if above and not above.startswith(b"#") else "\n\n"
            self._gap += (indent if lead.strip() else lead + indent).decode()
            self._pieces = [f"{word.decode()} "] if tag == "Item" else []
        self._open.append(tag)
        limits.check_nesting(len(self._open))

    def _end(self, tag: str, detail: Any, start: int, end: int) -> None:
        text = "".join(self._pieces)
        opening = self._source[start : min(end, start + 80)].decode(errors="ignore").split("\n")[0]
        if tag == "Heading" and not self._open and (title := _title(text, opening)) is not None:
            self._pieces = [text.rpartition("\n")[0]]
            self._add_lines()
            self.parts.append(Title(int(detail[1]), title))
        elif tag == "CodeBlock" and self._is_code(text, opening, end):
            fence = opening.strip() if opening.startswith(("```", "~~~")) else "```"
            mark = self._gap.lstrip("\n") * bool(self._open) + fence
            self.parts.append(Line(text.rstrip().lstrip("\n"), kind="code", mark=mark))
        elif tag in ("TableHead", "TableRow"):
            ruling = _RULING.match(self._source, end)[1] if tag == "TableHead" else b""
            self.parts.append(Line(f"{text}|", self._gap, (), "row", ruling.decode().strip()))
        else:
            self._add_lines(is_item=tag == "Item")
        self._pieces, self._is_bold = [], False

    def _is_code(self, text: str, opening: str, end: int) -> bool:
        """People indent prose too: it ends as a sentence does, or runs on without the indent."""
        runs_on = self._source[end : end + 1].isalpha()
        is_prose = runs_on or not (Line(text.strip()).is_open or re.search("[={}]", text))
        return bool(text.strip()) and (opening.startswith(("```", "~~~")) or not is_prose)

    def _add_lines(self, is_item: bool = False) -> None:
        if lines := lines_of("".join(self._pieces)):
            lines[0].gap, lines[0].is_bold = self._gap, self._is_bold
            if len(lines) == 1 and (is_item or "Item" in self._open):
                lines[0].kind = "item"
            self.parts += lines
            limits.check(len(self.parts), limits.MAX_FILLED_LINES, "lines of text")
        self._pieces, self._is_bold = [], False


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _title(text: str, opening: str) -> str | None:
    """Return a heading's words. Only one line is underlined, and under a sentence it is a rule."""
    title = _ANCHOR.sub("", text.rpartition("\n")[2]).strip()
    is_title = opening.startswith("#") or (len(title) <= 120 and not title.endswith("."))
    return title if is_title and len(title) <= _LONGEST_TITLE else None
