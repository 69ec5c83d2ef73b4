"""The sections that are most like a given one, in its own text or in others."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from segviz.core.cache import cached
from segviz.core.stopping import checkpoint
from segviz.errors import InputError
from segviz.topics.explanation.everyday import everyday_stems
from segviz.topics.explanation.keywords import spelling
from segviz.topics.explanation.outline import Segment, outline
from segviz.topics.finding.profiles import profile_of
from segviz.topics.result import Result, check_result

SHARED_WORDS = 5
_EVERYDAY_WEIGHT = 0.2
# Texts of one kind tend to go in one order. Between one text's start and another's end, a score
# shrinks by e to this power.
_PLACE_WEIGHT = 0.4


class Related(NamedTuple):
    """A section of `result` that is like the one asked about.

    Attributes:
        score: From -1 to 1. At 0, the two are no more alike than their texts are in general.
        words: The most telling words that both have, as this one spells them.
    """

    result: Result
    segment: Segment
    score: float
    words: tuple[str, ...]


class _Candidate(NamedTuple):
    score: float
    result: Result
    start: int
    end: int

    def overlaps(self, other: "_Candidate") -> bool:
        return self.result is other.result and self.start < other.end and other.start < self.end


def related(
    result: Result, number: str, among: Iterable[Result] | None = None, count: int = 3
) -> list[Related]:
    """Return the `count` sections that are most like one, best first.

    They may be of any level, but none overlaps another, or the section itself.

    Args:
        number: The section's number in the outline, such as "2.3".
        among: The results to search. None is this one.
    """
    check_result(result)
    others = _checked([result] if among is None else among)
    if isinstance(count, bool) or not isinstance(count, int | np.integer) or count < 0:
        raise InputError(f"count is {count!r}. Give a whole number of sections, such as 3.")
    level, span = _located(result, number)
    candidates = [each for other in others for each in _candidates(result, span, other)]
    taken = [_Candidate(1.0, result, *span)]
    for candidate in sorted(candidates, key=lambda each: -each.score):
        if len(taken) > count:
            break
        if not any(map(candidate.overlaps, taken)):
            taken.append(candidate)
    return [
        Related(each.result, _segment(each, level), each.score, _shared_words(result, span, each))
        for each in taken[1:]
    ]


def telling_stems(result: Result, number: str) -> dict[str, float]:
    """Return a section's stems, with the weight that each has when it is compared."""
    profile = profile_of(result)
    weights = profile.views["stems"].row(profile.spans.index(_located(result, number)[1]))
    return {result.tokens.vocabulary[stem]: weights[stem] for stem in np.flatnonzero(weights)}


def _located(result: Result, number: str) -> tuple[int, tuple[int, int]]:
    """Return the level of the section with this number, and its start and end."""
    level, start = result.segmentation.numbered(number)
    return level, (start, dict(pairwise([0, *result.levels[level]]))[start])


def _checked(among: Iterable[Result]) -> Sequence[Result]:
    if not isinstance(among, Iterable):
        raise InputError("among is not a list. Give a list of results, such as among=[other].")
    others = list(among)
    for other in others:
        check_result(other)
    return list(dict.fromkeys(others))


def _candidates(result: Result, span: tuple[int, int], other: Result) -> list[_Candidate]:
    checkpoint()
    ours, theirs = profile_of(result), profile_of(other)
    index = ours.spans.index(span)
    scores = ours.likeness(index, theirs)
    if other is not result:
        nearness = np.exp(-_PLACE_WEIGHT * np.abs(theirs.places - ours.places[index]))
        scores = np.minimum(scores, scores * nearness)
    pairs = zip(np.clip(scores, -1, 1).tolist(), theirs.spans, strict=True)
    return [_Candidate(score, other, *each) for score, each in pairs]


def _segment(found: _Candidate, level: int) -> Segment:
    """Of a parent and its only child, return the one nearer to the level asked about."""
    checkpoint()
    alike = (s for s in _outline(found.result) if (s.start, s.end) == (found.start, found.end))
    return min(alike, key=lambda segment: abs(segment.level - level))


def _outline(result: Result) -> list[Segment]:
    """A controller makes a new result whenever it is asked, so the key is what one is made of."""
    parts = (result.trace, result.segmentation, *result.suggested.items())
    return cached(("outline", result.document.digest, *parts), lambda: outline(result))


def _shared_words(result: Result, span: tuple[int, int], found: _Candidate) -> tuple[str, ...]:
    ours, theirs, tokens = profile_of(result), profile_of(found.result), found.result.tokens
    own, other = ours.views["stems"], theirs.views["stems"]
    weights = own.translated(own.row(ours.spans.index(span)), other)
    weights *= other.row(theirs.spans.index((found.start, found.end)))
    everyday = everyday_stems(found.result.document.language)

    def appeal(stem: int) -> float:
        return weights[stem] * (_EVERYDAY_WEIGHT if tokens.vocabulary[stem] in everyday else 1)

    best = sorted(np.flatnonzero(weights).tolist(), key=appeal, reverse=True)[:SHARED_WORDS]
    inside = np.arange(*tokens.sentence_starts[[found.start, found.end]])
    return tuple(spelling(found.result, inside[tokens.words[inside] == stem]) for stem in best)
