"""Headings that a file does not mark as such: "CHAPTER II." and a line in bold."""

import re
from collections import Counter
from itertools import pairwise

from segviz.core.wording import counted
from segviz.readers.draft import Draft, Title
from segviz.readers.prose.layout import Line, Part

_NUMBER = (
    r"(?:\d{1,3}|(?-i:[IVXLC]{1,8})|(?:the\s)?(?:(?:twen|thir|for|fif|six)ty-?)?(?:one|two|three"
    r"|first|second|third|fifth|eighth?|ninth|twelfth|twelve|five|last|premier|(?<=ty)"
    r"|(?:four|six|seven|nine|ten|eleven|(?:thir|four|fif|six|seven|eigh|nine)teen)(?:th)?))"
)
_CHAPTER = re.compile(
    rf"""(?P<label>(?P<part>(?:part|book|volume|teil|buch|partie|livre|parte|часть)\s{_NUMBER}
        |\w{{3,15}}te[sr]\s(?:teil|buch))
      |(?:chapter|kapitel|chapitre|cap[ií]tulo|capitolo|hoofdstuk|глава)\s{_NUMBER}
      |\w{{3,20}}tes\skapitel|第\w{{1,5}}[章回]|(?P<numeral>(?-i:[IVX]{{1,6}})(?=\.?$)))
    (?:\s?[.:]?|\s?[.:—–-]{{1,3}}\s*+(?P<title>(?-i:[^a-z]).*)|\s++(?P<name>(?-i:[^\Wa-z]).*[^.!?,;。]))""",
    re.IGNORECASE | re.VERBOSE,
)
# A sentence, a caption, or a speaker's name with a time.
_NOT_A_TITLE = re.compile(r"[a-z]{3}[.!?] |[,;]$|\d:\d\d|^(?:Table|Fig(?:ure|\.)) \d")
_SECTION_NUMBER = re.compile(r"\d+((?:\.\d+)*)")
_LONGEST = 100
_HEAD = (
    r"h|hd|head|heading|subhead|subheading|title|titre|t[ií]tulo|titolo|ü?berschrift|kop|rubrik"
    r"|overskrift|otsikko|nagłówek|nadpis|заголовок|标题|標題|見出し|제목"
)
_HEADING_STYLE = re.compile(
    rf"\b(?:{_HEAD}) (?:level )?(?P<number>[1-9])\b"
    r"|\b(?:level )?(?P<first>[1-9]) (?:(?:st|nd|rd|th) ?(?:order|level) )?head(?:ing)?$"
    r"|\bhead(?:ing)? (?P<letter>[a-e])$|\b(?P<initial>[a-e]) head(?:ing)?$"
    r"|\b(?P<subs>(?:sub ?)*)section (?:title|head|heading)$|^(?P<bare>(?:sub ?)*)section$"
)
_OTHER_STYLE = re.compile(
    r"\b(?:tab|fig|caption|box|running|toc|body|te?xt|para\b|after|list|note)"
)


def level_of_style(name: str) -> int | None:
    """Return the level in a style's name, as in "Head1", "ACM_H2", "B-Head" or "Titre 2"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name[:_LONGEST])
    words = " ".join(re.findall(r"[^\W\d_]+|\d+", spaced)).lower()
    found = list(_HEADING_STYLE.finditer(words))
    if not found or _OTHER_STYLE.search(words):
        return None
    mark = found[-1][found[-1].lastgroup or 0]
    if len(mark) != 1:
        return mark.count("sub") + 1
    return int(mark) if mark.isdigit() else "abcde".index(mark) + 1


def with_headings(parts: list[Part], draft: Draft) -> list[Part]:
    """Return the parts with such lines as titles, unless that would leave no text."""
    found = parts
    depths = [part.depth for part in parts if isinstance(part, Title)]
    if len(depths) < 2:
        found = _with_chapters(parts, sum(depths), draft)
    found = _with_bold_titles(found)
    return found if any(isinstance(part, Line) for part in found) else parts


def _with_chapters(parts: list[Part], outer_depth: int, draft: Draft) -> list[Part]:
    chapters: dict[int, re.Match[str]] = {}
    for index, part in enumerate(parts):
        is_short = isinstance(part, Line) and len(part.text) <= _LONGEST and not part.kind
        match = is_short and _CHAPTER.fullmatch(" ".join(part.text.split()))
        if match and (index - 1 in chapters or _stands_alone(parts, index)):
            chapters[index] = match
    if sum(bool(match["numeral"]) for match in chapters.values()) == 1:
        chapters = {index: match for index, match in chapters.items() if not match["numeral"]}
    ranks = {i: 0 if m["part"] else 2 if m["numeral"] else 1 for i, m in chapters.items()}
    depths = {rank: at for at, rank in enumerate(sorted({*ranks.values()}), outer_depth + 1)}
    last = {match["label"].lower(): index for index, match in chapters.items()}
    found: list[Part | None] = [*parts]
    listed = 0
    for index, match in chapters.items():
        text = match[0]
        is_bare = not (match["title"] or match["name"] or index + 1 in chapters)
        if is_bare and _is_subtitle(*parts[index + 1 : index + 3]):
            text, found[index + 1] = f"{text} {' '.join(parts[index + 1].text.split())}", None
        found[index] = Title(depths[ranks[index]], text)
        in_a_row = ranks[index] in (ranks.get(index - 1), ranks.get(index + 1))
        if in_a_row and last[match["label"].lower()] > index:
            found[index], listed = None, listed + 1
            if parts[index - 1].text.lower().rstrip(".:") in ("contents", "table of contents"):
                found[index - 1] = None
    if listed:
        draft.set_aside(f"{counted(listed, 'line')} of contents")
    return list(filter(None, found))


def _stands_alone(parts: list[Part], index: int) -> bool:
    """Say whether a line is no piece of a wrapped sentence."""
    line, before, after = parts[index], parts[max(0, index - 1)], parts[index + 1 : index + 2]
    goes_on = any(isinstance(a, Line) and not a.after_blank and a.text[0].islower() for a in after)
    if goes_on or line.text[0].islower() or _NOT_A_TITLE.search(line.text.partition(". ")[2]):
        return False
    if isinstance(line, Title) or isinstance(before, Title) or before is line:
        return True
    return line.after_blank or line.is_bold or not before.is_open or len(before.text) < 20


def _is_subtitle(line: Part | None = None, after: Part | None = None) -> bool:
    if not isinstance(line, Line) or not after or line.kind or len(line.text) > _LONGEST:
        return False
    is_set_off = isinstance(after, Title) or after.after_blank
    is_set_off |= len(line.text) < _LONGEST / 2 and after.text[:1].isupper()
    looks_so = line.is_open or line.text.istitle() or line.is_bold
    is_title = line.text.isupper() or (is_set_off and looks_so)
    return is_title and line.text[0].isalnum() and not _NOT_A_TITLE.search(line.text)


def _with_bold_titles(parts: list[Part]) -> list[Part]:
    """A bold line is one level finer than the heading above it. One that recurs is a label."""
    bold = Counter(part.text for part in parts if isinstance(part, Line) and part.is_bold)
    size = sum(len(text) * count for text, count in bold.items())
    labels = sum(count for count in bold.values() if count > 2)
    if 2 * labels >= bold.total() or 2 * size > sum(len(part.text) for part in parts):
        return parts
    found, depth = [*parts], 0
    for index, (line, after) in enumerate(pairwise(parts)):
        if isinstance(line, Title):
            depth = line.depth
        elif depth and line.text.endswith(":"):
            continue
        elif line.is_bold and bold[line.text] <= 2 and _heads(line, found[index - 1], after):
            number = _SECTION_NUMBER.match(line.text)
            finer = number[1].count(".") if number else 0
            found[index] = Title(depth + 1 + finer, " ".join(line.text.split()))
    return found


def _heads(line: Line, before: Part, after: Part) -> bool:
    is_sentence = line.text.endswith((".", "!")) and not line.text.isupper()
    is_short = len(line.text) <= _LONGEST
    if is_sentence or line.text[0].islower() or not is_short or _NOT_A_TITLE.search(line.text):
        return False
    if isinstance(after, Line) and after.kind:
        return not (line.kind or line.text.endswith(":"))
    in_list = line.kind and isinstance(before, Line) and before.kind
    return not (in_list or after.text[:1].islower())
