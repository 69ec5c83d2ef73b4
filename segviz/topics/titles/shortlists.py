"""Each segment's candidates in order: its phrases, and the few pairs that say much more."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.topics.titles.features import PROMISE, TITLE_STEMS, Groups
from segviz.topics.titles.material import Material
from segviz.topics.titles.network import Network, stored
from segviz.topics.titles.phrases import COMPOUND

ALONE = -1
"""The second phrase of a title that has only one."""

# How much a phrase's promise counts, as a power, beside its odds of being a good title.
_PROMISE_WEIGHT = 4
# To come first, a pair must promise so many times what the best phrase does, and so much more,
# and again so much more if that phrase is sure to be a good title.
_PAIR_FACTOR, _PAIR_MARGIN, _MARGIN_OVER_A_GOOD_ONE = 1.12, 0.01, 0.03
# The odds were learned in these languages. In others they count less, and a pair needs no margin.
_LABELLED, _TRUST_IN_OTHER_LANGUAGES = ("en", "de"), 0.5
_MOST_STEMS = 5
_MOST_PAIRED = 6
_FIRSTS, _SECONDS = np.triu_indices(_MOST_PAIRED, 1)


@dataclass(frozen=True, eq=False)
class Shortlists:
    """Segment i has entries `edges[i]` to `edges[i + 1] - 1`, best first.

    Attributes:
        uses: The occurrence to show of each one's phrase, as an index into the material's phrases.
        seconds: The same for its second phrase, or `ALONE`.
        scores: Logarithms, which compare only within a segment.
    """

    edges: list[int]
    uses: Ints
    seconds: Ints
    scores: Floats

    def of(self, segment: int) -> Iterator[tuple[int, int]]:
        for row in range(self.edges[segment], self.edges[segment + 1]):
            yield self.uses.item(row), self.seconds.item(row)


@dataclass(frozen=True, eq=False)
class _Ranked:
    """The phrases by segment, best first. `odds` are those of being a good title, as logarithms."""

    segments: Ints
    uses: Ints
    counts: Ints
    odds: Floats
    promises: Floats


def shortlists_of(material: Material, groups: Groups, segment_count: int) -> Shortlists:
    ranked = _ranked(material, groups)
    alone = np.flatnonzero(~material.is_vague[ranked.uses])
    first, second, promises = _pairs(material, ranked, segment_count)
    # A pair is scored as its segment's best phrase would be, with the pair's promise less its cost.
    best = np.zeros(segment_count)
    is_best = np.diff(ranked.segments[alone], prepend=-1) != 0
    best[ranked.segments[alone[is_best]]] = ranked.odds[alone[is_best]]
    odds = best[ranked.segments[first]]
    if material.language in _LABELLED:
        promises -= _PAIR_MARGIN + _MARGIN_OVER_A_GOOD_ONE / (1 + np.exp(-odds.clip(min=-30)))
    scores = _score(
        np.append(ranked.odds[alone], odds),
        np.append(ranked.promises[alone], promises.clip(min=1e-9) / _PAIR_FACTOR),
    )
    rows = np.append(alone, first)
    order = _best_first(ranked.segments[rows], scores)
    return Shortlists(
        np.searchsorted(ranked.segments[rows[order]], np.arange(segment_count + 1)).tolist(),
        ranked.uses[rows[order]],
        np.append(np.full(len(alone), ALONE), ranked.uses[second])[order],
        scores[order],
    )


def _ranked(material: Material, groups: Groups) -> _Ranked:
    odds = Network.of(stored("phrases"))(groups.rows)[:, 0].astype(float)
    odds *= 1 if material.language in _LABELLED else _TRUST_IN_OTHER_LANGUAGES
    ranks, promises = material.spellings.ranks, groups.rows[:, PROMISE].astype(float)
    uses = np.minimum.reduceat(ranks[groups.members], groups.starts) % len(ranks)
    order = _best_first(groups.segments, _score(odds, promises))
    return _Ranked(
        groups.segments[order], uses[order], groups.counts[order], odds[order], promises[order]
    )


def _pairs(material: Material, ranked: _Ranked, segment_count: int) -> tuple[Ints, Ints, Floats]:
    """Return the pairs among each segment's best compounds that go together, and their promises."""
    compounds = np.flatnonzero(material.phrases.kinds[ranked.uses] == COMPOUND)
    edges = np.searchsorted(ranked.segments[compounds], np.arange(segment_count + 1))
    segment, pair = np.nonzero(np.diff(edges)[:, None] > _SECONDS)
    first, second = rows = compounds[edges[segment] + np.array([_FIRSTS[pair], _SECONDS[pair]])]
    uses = ranked.uses[rows]
    stems, bits = material.phrases.stem_counts[uses], material.stem_bits[uses]
    fits = (bits[0] & bits[1] == 0) & (stems.sum(axis=0) <= _MOST_STEMS)
    # An everyday word may end only a term that recurs, such as "knapsack problem".
    is_everyday = material.is_everyday[material.phrases.last[uses]]
    is_everyday &= (stems == 1) | (ranked.counts[rows] == 1)
    fits &= ~is_everyday.any(axis=0) & ~material.is_vague[uses].all(axis=0)
    fits &= (ranked.counts[second] > 1) | (stems[1] > 1)
    expected = ranked.promises[rows] * (stems + TITLE_STEMS)
    promises = expected.sum(axis=0) / (stems.sum(axis=0) + TITLE_STEMS)
    return first[fits], second[fits], promises[fits]


def _score(odds: Floats, promises: Floats) -> Floats:
    return odds + _PROMISE_WEIGHT * np.log(promises)


def _best_first(segments: Ints, scores: Floats) -> Ints:
    # One sort of one key, which is several times faster than `lexsort`.
    return np.argsort(segments * (1 + np.ptp(np.append(scores, 0))) - scores, kind="stable")
