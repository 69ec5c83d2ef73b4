"""The titles that a level's segments could have, each segment's best first."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from segviz.core.document import Document
from segviz.core.levels import Ends
from segviz.core.wording import one_line
from segviz.topics.result import Result
from segviz.topics.titles.phrases import CLAUSE
from segviz.topics.titles.ranking import material_for, ranking_of
from segviz.topics.titles.shortlists import ALONE
from segviz.topics.titles.spelling import capitalised
from segviz.topics.titles.wording import wording_for

_LONGEST_PAIR, _LONGEST_EXCERPT = 52, 40
# Against the level's mean length: a longer opening or closing has a subject too.
_BRIEF_SHARE = 0.75
_LONGEST_BRIEF_PARENT = 20
_FEWEST_FOR_AN_OPENING = 3
# What is taken from an alternative's score for the share of its stems that an earlier one has.
_OVERLAP_COST = 7
# What is added for the first question or clause, which may say what no noun phrase does.
_CLAUSE_GAIN = 2.5
_CONSIDERED = 60


class Offers:
    def __init__(self, result: Result, ends: Ends) -> None:
        self._document, stop_words = result.document, result.settings.stop_words
        self._edges, self._wording = [0, *ends], wording_for(result.document.language)
        self._material = material_for(result.document, stop_words)
        self._ranking = ranking_of(result.document, stop_words, ends)

    def titles(self, segment: int, is_parent: bool, is_new: Callable[[str], bool]) -> Iterator[str]:
        """Yield at least one. Each phrase of a pair must pass `is_new`."""
        start, end = self._edges[segment : segment + 2]
        siblings, colon = len(self._edges) - 1, self._wording.colon
        if role := _role(self._document, start, end, siblings):
            is_brief = end - start <= _BRIEF_SHARE * self._edges[-1] / siblings
            is_brief &= not is_parent or end - start <= _LONGEST_BRIEF_PARENT
            phrases = self._from_phrases(segment, lambda _: False)
            subject = "" if is_brief else next((each for each in phrases if role not in each), "")
            if not subject:
                yield role
            elif start == 0 and not is_parent:
                yield f"{role}{colon}{subject}"
        yield from self._from_phrases(segment, is_new)
        yield _excerpt(self._document.passage(start, min(end, start + 3)))

    def with_one_phrase(self) -> list[int]:
        """Return the segments whose shortlists have a single entry."""
        sizes = np.diff(self._ranking.shortlists.edges) if self._ranking else np.zeros(0)
        return np.flatnonzero(sizes == 1).tolist()

    def others(self, segment: int, present: str, is_free: Callable[[str], bool]) -> Iterator[str]:
        """Yield titles that name other things than the present one, and than one another."""
        start, end = self._edges[segment : segment + 2]
        role = _role(self._document, start, end, len(self._edges) - 1)
        if role and is_free(role):
            yield role
        if not self._material or not self._ranking:
            return
        material, lists = self._material, self._ranking.longlist(self._material, segment)
        rows = np.flatnonzero(lists.seconds == ALONE)[:_CONSIDERED]
        scores = dict(zip(lists.uses[rows].tolist(), lists.scores[rows].tolist(), strict=True))
        held = (
            use for use in scores if material.spellings.of(use, False).lower() in present.lower()
        )
        seen, wants_clause = set[int]().union(*map(material.stems_of, held)), True

        def is_wanted_clause(use: int) -> bool:
            return wants_clause and material.phrases.kinds[use] >= CLAUSE

        def appeal(use: int) -> float:
            overlap = len(material.stems_of(use) & seen) / len(material.stems_of(use))
            return scores[use] - _OVERLAP_COST * overlap + _CLAUSE_GAIN * is_wanted_clause(use)

        while scores:
            del scores[use := max(scores, key=appeal)]
            title = capitalised(material.spellings.of(use))
            if is_free(title) and (is_wanted_clause(use) or not material.stems_of(use) <= seen):
                yield title
                seen |= material.stems_of(use)
                wants_clause &= not is_wanted_clause(use)

    def _from_phrases(self, segment: int, is_new: Callable[[str], bool]) -> Iterator[str]:
        material, ranking = self._material, self._ranking
        if not material or not ranking:
            return
        for use, second in ranking.candidates(material, segment):
            if second == ALONE:
                yield capitalised(material.spellings.of(use))
                continue
            if material.is_name[second] and not material.is_name[use]:
                use, second = second, use
            both = (
                material.spellings.of(use, is_alone=False),
                material.spellings.of(second, is_alone=False),
            )
            if sum(map(len, both)) <= _LONGEST_PAIR and all(map(is_new, both)):
                # A name and something about it read best as "Name: something".
                is_about = material.is_name[use] and not material.is_name[second]
                wording = self._wording
                yield capitalised(wording.colon.join(both) if is_about else wording.paired(*both))


def _role(document: Document, start: int, end: int, siblings: int) -> str:
    """Return the word for a recording's opening or closing, if the segment is one."""
    if siblings < _FEWEST_FOR_AN_OPENING or (start > 0 and end < len(document.sentences)):
        return ""
    wording = wording_for(document.language)
    greets = re.match(wording.greetings, document.text[:80].lower())
    if not (document.times or document.speakers or greets):
        return ""
    if start == 0 and re.search(wording.greetings, document.passage(0, min(end, 10)).lower()):
        return wording.opening
    if end < len(document.sentences):
        return ""
    last_words = document.passage(max(start, end - 10), end).lower()
    return wording.closing if re.search(wording.farewells, last_words) else ""


def _excerpt(text: str) -> str:
    line = one_line(text[: 4 * _LONGEST_EXCERPT])
    if len(line) <= _LONGEST_EXCERPT:
        return line
    return (line[:_LONGEST_EXCERPT].rpartition(" ")[0] or line[:_LONGEST_EXCERPT]) + "…"
