"""From each segment's best phrases to titles that differ from one another."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from segviz.core.document import Document
from segviz.core.segmentation import Segmentation
from segviz.core.wording import one_line
from segviz.topics.result import Result
from segviz.topics.titles.ranking import Phrase, ranking_of
from segviz.topics.titles.wording import Wording, wording_for

_ALTERNATIVES = 4
_LONGEST_PAIR, _MOST_STEMS = 52, 5
_LONGEST_EXCERPT = 40
_QUESTION_LENGTHS = range(20, 56)
# A second phrase must be worth this much per stem, against the first. One word needs it more.
_SECOND_SHARE, _SECOND_SHARE_AFTER_A_WORD = 0.5, 0.35
# What is left of a phrase's score once it leads another title nearby.
_REPEAT_SHARE = 0.7
_NEARBY = 8
# The same for one common noun on its own, which says less than its score promises.
_BARE_SHARE = 0.85
# Against the level's mean length: a longer opening or closing has a subject too.
_BRIEF_SHARE = 0.75
_FEWEST_FOR_AN_OPENING = 3


def automatic_titles(result: Result, segmentation: Segmentation | None = None) -> list[list[str]]:
    """Return a title for every section, laid out like the rows of the result's segmentation.

    No two are alike, unless a parent and its only child have them. What a person wrote changes
    none of them, unless it is the very same title.
    """
    document, segmentation = result.document, segmentation or result.segmentation
    suggested, titles = result.suggested, []
    chosen: dict[tuple[int, int], str] = {}
    taken = {_key(title) for title in suggested.values()}
    for ends, sections in zip(segmentation.levels, segmentation.rows, strict=True):
        ranking = ranking_of(document, result.settings.stop_words, ends)
        spans, written = list(pairwise([0, *ends])), {_key(each.title) for each in sections}
        leads: list[frozenset[int]] = []
        for index, (span, section) in enumerate(zip(spans, sections, strict=True)):
            phrases = _in_order(
                ranking.phrases(document, index), leads[-_NEARBY:], document.language
            )
            leads += [phrase.stems for phrase in phrases[:1]]
            if span not in chosen:
                offers = _offers(document, span, len(ends), phrases)
                chosen[span] = _first_free(offers, taken, set() if section.title else written, span)
                taken.add(_key(chosen[span]))
        titles.append([suggested.get(span, chosen[span]) for span in spans])
    return titles


def alternatives(result: Result, level: int, index: int) -> list[str]:
    """Return a few titles for one section that no section of its level has."""
    document, ends = result.document, result.levels[level]
    span = ([0, *ends][index], ends[index])
    asked = map(one_line, (document.passage(i, i + 1) for i in range(*span)[:5]))
    questions = [q for q in asked if q.endswith(("?", "？")) and len(q) in _QUESTION_LENGTHS]
    offers, seen = [_role(document, span, len(ends)), *questions[:1]], set[int]()
    for phrase in ranking_of(document, result.settings.stop_words, ends).phrases(document, index):
        if not phrase.stems <= seen:
            offers.append(_capitalised(phrase.text))
            seen |= phrase.stems
    shown = zip(result.segmentation.rows[level], automatic_titles(result)[level], strict=True)
    taken = {"", *(section.title or title for section, title in shown)}
    return [title for title in offers if title not in taken][:_ALTERNATIVES]


def _in_order(phrases: list[Phrase], leads: list[frozenset[int]], language: str) -> list[Phrase]:
    """Rank by how a phrase reads as well, and keep one form of each: "Bees", and not "Bee"."""

    def appeal(phrase: Phrase) -> float:
        is_bare = len(phrase.stems) == 1 and phrase.text.islower()
        share = _BARE_SHARE ** (is_bare + 2 * phrase.is_everyday) * (
            _REPEAT_SHARE if phrase.stems in leads else 1
        )
        return phrase.score * share

    forms: dict[frozenset[int], Phrase] = {}
    for phrase in sorted(phrases, key=appeal, reverse=True):
        best = forms.setdefault(phrase.stems, phrase)
        is_plural = phrase.text.lower() in (f"{best.text.lower()}{end}" for end in ("s", "es"))
        if is_plural and language != "de" and best.text.islower() and phrase.uses > 1:
            forms[phrase.stems] = best._replace(text=phrase.text)
    return list(forms.values())


def _offers(
    document: Document, span: tuple[int, int], siblings: int, phrases: list[Phrase]
) -> Iterator[str]:
    """Yield a segment's titles, best first."""
    wording, (start, end) = wording_for(document.language), span
    if role := _role(document, span, siblings):
        if not phrases or end - start <= _BRIEF_SHARE * len(document.sentences) / siblings:
            yield role
        elif start == 0:
            yield f"{role}{wording.colon}{_capitalised(phrases[0].text)}"
    for index, lead in enumerate(phrases):
        seconds = (each for each in phrases[index + 1 :] if _go_together(lead, each, wording))
        for second in islice(seconds, 1):
            yield _capitalised(wording.paired(lead.text, second.text))
        yield _capitalised(lead.text)
    yield _excerpt(document.passage(start, min(end, start + 3)))


def _first_free(
    offers: Iterator[str], taken: set[str], written: set[str], span: tuple[int, int]
) -> str:
    """Where a text says the same again and again, only its place tells a segment apart."""
    best = next(offers)
    free = (t for t in chain([best], offers) if _key(t) not in taken and _key(t) not in written)
    return next(free, f"{best} ({span[0] + 1}–{span[1]})")


def _key(title: str) -> str:
    """Equal for titles that differ only in their capitals or their order."""
    return " ".join(sorted(title.casefold().split()))


def _go_together(lead: Phrase, second: Phrase, wording: Wording) -> bool:
    share = _SECOND_SHARE if len(lead.stems) > 1 else _SECOND_SHARE_AFTER_A_WORD
    return (
        not lead.stems & second.stems
        and len(lead.stems) + len(second.stems) <= _MOST_STEMS
        and len(lead.text) + len(second.text) <= _LONGEST_PAIR
        and (second.uses > 1 or len(second.stems) > 1)
        and not second.is_everyday
        and second.worth / len(second.stems) >= share * lead.worth / len(lead.stems)
        and not any(wording.conjunction in each.text for each in (lead, second))
    )


def _role(document: Document, span: tuple[int, int], siblings: int) -> str:
    """Return the word for a recording's opening or closing, if the segment is one."""
    wording, (start, end) = wording_for(document.language), span
    if siblings < _FEWEST_FOR_AN_OPENING or (start > 0 and end < len(document.sentences)):
        return ""
    greets = re.match(wording.greetings, document.text[:80].lower())
    if not (document.times or document.speakers or greets):
        return ""
    if start == 0 and re.search(wording.greetings, document.passage(0, min(end, 10)).lower()):
        return wording.opening
    if end < len(document.sentences):
        return ""
    last_words = document.passage(max(start, end - 10), end).lower()
    return wording.closing if re.search(wording.farewells, last_words) else ""


def _capitalised(text: str) -> str:
    """A name such as "iPhone" or "read_csv" keeps its spelling."""
    word = re.split("[ '’-]", text)[0]
    return text[0].title() + text[1:] if word.islower() and word.isalpha() else text


def _excerpt(text: str) -> str:
    line = one_line(text[: 4 * _LONGEST_EXCERPT])
    if len(line) <= _LONGEST_EXCERPT:
        return line
    return (line[:_LONGEST_EXCERPT].rpartition(" ")[0] or line[:_LONGEST_EXCERPT]) + "…"
