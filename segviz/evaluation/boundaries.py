"""Every boundary of a scored text: what became of it, and what the text is like there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal, NamedTuple, get_args

from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.evaluation.clock import Cut
from segviz.evaluation.comparison import Comparison
from segviz.metrics.pairing import closest_indexes
from segviz.text.tokens import Tokens
from segviz.text.words import tokenize
from segviz.topics.explanation.evidence import neighbours, word_shares
from segviz.topics.explanation.support import contrast
from segviz.topics.inference.alpha import scaled_alpha
from segviz.topics.methods.method import LARGEST_VOCABULARY

Kind = Literal["miss", "false cut", "near miss", "hit"]
KINDS: tuple[Kind, ...] = get_args(Kind)
ERROR_KINDS = KINDS[:3]


@dataclass(frozen=True)
class Boundary:
    """A boundary of the reference, a method's cut, or a pair of the two, at one level.

    Attributes:
        depth: 1 is the coarsest level.
        gap: Where to look: `found`, or for a miss `expected`.
        expected: The reference's gap; None for a false cut.
        found: The method's gap; None for a miss.
        distance: Sentences to the other side's nearest boundary, or to its partner. None if that
            side has none.
        at_finer_level: The side that lacks it at this level has it at a finer one.
        before: The sentence before `gap`; `after` is the one that follows.
        score: The system's own score for `gap`, if it gave any.

    The rest describe the text at `place`, between the reference's boundaries on either side.

    Attributes:
        position: From 0 at the text's start to 1 at its end.
        length: Of the shorter reference segment beside it, or of the one that a false cut splits.
        speaker_change: None if the text has no speakers.
        evidence: The word model's log score for a cut: Equation 1 on the two sides, less on both.
            It leaves out the cost of one more segment, so it is mostly above zero.
        shift: By how many standard deviations the sides' words differ more than by chance.

    On the clock, `expected_seconds` and `found_seconds` are the times that were scored. The gaps
    are those nearest to them, so several boundaries may share one.
    """

    document: str
    method: str
    depth: int
    kind: Kind
    gap: int
    expected: int | None
    found: int | None
    distance: int | None
    at_finer_level: bool
    before: str
    after: str
    score: float | None
    position: float
    length: int
    speaker_change: bool | None
    evidence: float
    shift: float
    expected_seconds: float | None = None
    found_seconds: float | None = None

    @property
    def place(self) -> int:
        """The reference's gap if it has one, which all methods' records then share."""
        return self.expected or self.gap


def describe(comparisons: Sequence[Comparison]) -> Iterator[Boundary]:
    """Yield the boundaries of several methods on one text, each from its coarsest level down."""
    if not comparisons:
        return
    document, reference = comparisons[0].document, comparisons[0].reference
    facts = cache(partial(_facts, document, tokenize(document), reference))
    for each in comparisons:
        for depth in range(1, len(each.pairs) + 1):
            for kind, true, own, at_finer_level in sorted(_paired(each, depth), key=_position):
                expected_seconds, expected = true or (None, None)
                found_seconds, found = own or (None, None)
                gap = found or expected or 0
                yield Boundary(
                    document.name,
                    each.method,
                    depth,
                    kind,
                    gap,
                    expected,
                    found,
                    _distance(expected, found, reference[-depth], each.hypothesis[-depth]),
                    at_finer_level,
                    document.passage(gap - 1, gap),
                    document.passage(gap, gap + 1),
                    each.gap_scores[gap - 1] if each.gap_scores else None,
                    *facts(depth, expected or gap),
                    expected_seconds,
                    found_seconds,
                )


class _Pair(NamedTuple):
    kind: Kind
    true: Cut | None
    own: Cut | None
    at_finer_level: bool = False


def _paired(comparison: Comparison, depth: int) -> Iterator[_Pair]:
    """Pair one level's boundaries as its F1 does: by their gaps, or by their times."""

    def partners(left: list[Cut], right: list[Cut]) -> dict[int, int]:
        places, others = ([cut.place for cut in side] for side in (left, right))
        return closest_indexes(places, others, comparison.reach)

    expected, found = comparison.cuts[-depth]
    finest_expected, finest_found = comparison.cuts[0]
    pairs = partners(expected, found)
    for true, own in ((expected[i], found[j]) for i, j in pairs.items()):
        is_hit = true.gap == own.gap or true.place == own.place
        yield _Pair("hit" if is_hit else "near miss", true, own)

    missed = [cut for index, cut in enumerate(expected) if index not in pairs]
    demoted = partners(missed, sorted(set(finest_found) - set(found)))
    for index, cut in enumerate(missed):
        yield _Pair("miss", cut, None, index in demoted)

    paired = set(pairs.values())
    extra = [cut for index, cut in enumerate(found) if index not in paired]
    promoted = partners(extra, sorted(set(finest_expected) - set(expected)))
    for index, cut in enumerate(extra):
        yield _Pair("false cut", None, cut, index in promoted)


def _position(pair: _Pair) -> tuple[int, Kind]:
    cut = pair.own or pair.true
    return cut.place if cut else 0, pair.kind


def _facts(
    document: Document, tokens: Tokens, reference: Levels, depth: int, gap: int
) -> tuple[float, int, bool | None, float, float]:
    """Return `Boundary`'s `position` to `shift`, with the alpha that `guided` would take."""
    ends, speakers = reference[-depth], document.speakers
    start, end = neighbours(ends, gap)
    size = min(len(tokens.vocabulary), LARGEST_VOCABULARY)
    alpha = scaled_alpha(tokens, ends[-1] / len(ends), size)
    return (
        gap / ends[-1],
        min(gap - start, end - gap) if gap in ends else end - start,
        speakers[gap - 1] != speakers[gap] if speakers else None,
        float(word_shares(tokens, None, alpha, size, start, gap, end).sum()),
        contrast(tokens, gap, start, end),
    )


def _distance(
    expected: int | None, found: int | None, reference: list[int], hypothesis: list[int]
) -> int | None:
    if expected and found:
        return abs(expected - found)
    gap, others = (expected, hypothesis) if expected else (found or 0, reference)
    if gap in others:  # On the clock, times too far apart to pair may fall at one gap.
        return 0
    inner = [other for other in neighbours(others, gap) if 0 < other < others[-1]]
    return min((abs(other - gap) for other in inner), default=None)
