"""What stands around a document's own text: licences, reference lists and lists of links."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from segviz.core.notes import SetAsideNote
from segviz.readers.draft import Draft, Title
from segviz.readers.prose.layout import Line, Part

GUTENBERG_START = re.compile(
    r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*"
    r"(?:\s*+(?:Produced|E-?text prepared) by(?:.++\n?){1,9})?",
    re.IGNORECASE,
)
_GUTENBERG_END = re.compile(
    r"\n *+(?:\*\*\* ?END OF TH(?:E|IS) |End of (?:the |this )?)Project Gutenberg", re.IGNORECASE
)
_LICENCE = re.compile(
    r"(?:Copyright )?(?:©|\(c\) \d{4})|Copyright \d{4}(?! (?!by )[a-z])"
    r"|(?:.{0,99}\. )?All [Rr]ights [Rr]eserved"
    r"|(?:Th(?:is|e) \w+|Text|Content).{0,60} (?:licen[cs]ed|available) under .{0,9}"
    r"(?:Creative Commons|CC[ -]BY)",
)
_APPARATUS = re.compile(
    r"""[\d.\s]{0,6}(?:(?P<contents>(?:table\sof\s)?contents)
    |(?P<links>see\salso|external\slinks|related(?:\s(?:posts|articles|links|stories))?
      |weblinks|siehe\sauch|voir\saussi|liens\sexternes|véase\stambién|enlaces\sexternos)
    |(?:(?:selected|notes\s(?:and|et)|list\sof)\s)?(?:r[eé]f[eé]renc[ei]a?s|bibliogra\w{1,5})
    |reference\slist|(?:works|literature|references)\scited|(?:foot|end)notes
    |further\sreading|literaturverzeichnis|einzelnachweise|参考文献
    |(?P<subject>notes|citations|sources|literatur|quellen)):?""",
    re.IGNORECASE | re.VERBOSE,
)
_CITATION = re.compile(
    r"\((?:1[5-9]|20)\d\d[a-z]?(?:,|\)(?! [a-z]))|[.,] (?:1[5-9]|20)\d\d[a-z]?(?:[.;]|$)"
    r"|\b(?:(?:S|pp?)\. ?\d+|ISBN|doi|DOI|arXiv|Retrieved|Ibid)\b|https?://"
    r"|^[\^↑]|^\[\d+\] |\w, [A-Z]\.|↩"
)
_CHARACTERS_PER_SIGN = 200
_CLAUSE = re.compile(r"\b(?:[Ww]e|[Oo]ur|is|are|was|were|[Ww]ir|ist|sind|wurden?)\b")


def without_gutenberg(parts: list[Part], draft: Draft) -> list[Part]:
    """Keep what lies between Project Gutenberg's two marks."""
    if not any("GUTENBERG" in part.text[:20_000].upper() for part in parts[:400]):
        return parts
    gaps = [part.gap if isinstance(part, Line) else "\n\n" for part in parts]
    pieces = [gap + part.text for gap, part in zip(gaps, parts, strict=True)]
    text, ends = "".join(pieces), list(accumulate(map(len, pieces)))
    if not (start := GUTENBERG_START.search(text, 0, 20_000)):
        return parts
    end = _GUTENBERG_END.search(text, start.end() - 1)
    draft.notes.append("Project Gutenberg header and licence dropped")
    first = bisect_left(ends, len(text[: start.end()].rstrip())) + 1
    return parts[first : bisect_right(ends, end.end() - 1) if end else None] or parts


def without_boilerplate(parts: list[Part], draft: Draft) -> list[Part]:
    """Set aside reference lists, and notices of copyright at either end of the text."""
    kept: list[Part] = []
    index, titles = 0, {_letters(part.text) for part in parts if isinstance(part, Title)}
    while index < len(parts):
        part = parts[index]
        name = _APPARATUS.fullmatch(part.text)
        end = _list_end(parts, index, name, titles) if name else index
        is_notice = not 3 < index < len(parts) - 4 and _is_notice(parts, index)
        if end > index:
            draft.set_aside(f'"{part.text}"')
        elif is_notice:
            draft.set_aside("copyright notice")
        else:
            kept.append(part)
        index = max(end, index + 1)
    if any(isinstance(part, Line) for part in kept):
        return kept
    draft.notes[:] = [note for note in draft.notes if not isinstance(note, SetAsideNote)]
    return parts


def _is_notice(parts: list[Part], index: int) -> bool:
    part, after = parts[index], parts[index + 1 : index + 2]
    stands_alone = all(isinstance(each, Title) or each.after_blank for each in after)
    return stands_alone and len(part.text) < 300 and bool(_LICENCE.match(part.text))


def _list_end(parts: list[Part], start: int, name: re.Match[str], titles: set[str]) -> int:
    """Return where the list under a heading such as "References" ends, or `start` if none does.

    The name proves nothing: prose under it stays, as does an appendix after the last citation.
    """
    heading, end, entries, unsigned = parts[start], start + 1, 0, 0
    index = start + 1
    is_section = name["subject"] or (heading.text[0].isdigit() and not name["links"])
    if is_section and any(opens_as_prose(part.text) for part in parts[index : index + 1]):
        return start
    while index < len(parts) and not _APPARATUS.fullmatch((part := parts[index]).text):
        if isinstance(part, Title):
            if not entries and (isinstance(heading, Line) or part.depth > heading.depth):
                return start
            break
        signs = len(_CITATION.findall(" ".join(part.text.split())))
        signs += bool(name["links"] and part.is_item and part.is_open)
        signs += bool(name["contents"] and _letters(part.text) in titles)
        unsigned, index = unsigned + len(part.text), index + 1
        if signs * _CHARACTERS_PER_SIGN >= len(part.text):
            end, entries, unsigned = index, entries + 1, 0
        elif unsigned > _CHARACTERS_PER_SIGN * (2 if entries else 1):
            return end if entries > 1 else start
    if entries > 1:  # The last entry may run on, or show no sign.
        return index if unsigned < 0.6 * _CHARACTERS_PER_SIGN else end
    return start if unsigned or not (entries or isinstance(heading, Title)) else index


def opens_as_prose(text: str) -> bool:
    """An entry of a reference list opens with a mark or a name, and prose with a clause."""
    sentence = re.split(r'[.:"“„]', text[:_CHARACTERS_PER_SIGN])[0]
    small = sum(word.islower() for word in sentence.partition(",")[0].split())
    is_clause = small > 3 or bool(_CLAUSE.search(sentence))
    return is_clause and text[0].isalpha() and "://" not in text[:99]


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))
