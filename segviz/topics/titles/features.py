"""What the networks see of a segment's words and phrases.

All of it comes from the segment and the text as a whole, and none from the other boundaries, so an
edit leaves the other segments' scores alone. A slider asks for this at every step.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from segviz.arrays import Bools, Floats, Ints
from segviz.topics.titles.material import Material
from segviz.topics.titles.network import Singles, table

PASSAGE_TOKENS = 100
"""The usage tables count the passages of this many tokens that hold a stem, per thousand."""

SALIENCE = 0
"""The column of a stem's features that says how special it is to its segment, from 0 to 1."""

PROMISE = 0
"""The column of a phrase's features with half its expected word F1 against an author's title."""

TITLE_STEMS = 4
"""How many stems that title is taken to have."""

# A phrase is shortlisted if it has this share of the best promise in its segment.
_LEAST_PROMISE = 0.15
_FEW_PHRASES = 25


class WordValues(NamedTuple):
    """An entry for each word of the text.

    Attributes:
        chances: Of being in its segment's title.
        totals: The sum of the chances before it, and last of them all.
    """

    chances: Singles
    totals: Floats
    salience: Singles


@dataclass(frozen=True, eq=False)
class Groups:
    """The distinct stems, or phrases, of each segment.

    Attributes:
        members: The occurrences, group by group, as indices of `places` or of the phrases.
        starts: Where each group begins among them.
        rows: Its features.
    """

    members: Ints
    starts: Ints
    counts: Ints
    segments: Ints
    rows: Singles


def stem_groups(material: Material, edges: Ints) -> Groups:
    """Describe each stem of each segment. `edges` are the segments' first sentences, then N."""
    places, words, sentences = material.places, material.words, material.places.sentences
    segment_of, opens = segment_of_sentences(edges)[sentences], words.firsts[edges]
    starts, counts, segments = _grouped(places.stems, segment_of)
    group_of, sizes = np.repeat(np.arange(len(starts)), counts), np.diff(opens).astype(np.float32)
    tallies = np.diff(places.tallies.take(np.append(starts, len(sentences)), axis=1))
    totals, *stem_traits = places.stem_traits.take(places.stems[starts], axis=1)
    uses, size = counts.astype(np.float32), sizes[segments]
    special = uses * np.log1p(uses / (totals * size / len(words.stems) + 1))
    salience = _against_best(special, segments)

    into = (places.words - opens[segment_of]).astype(np.float32)
    early, first, last = np.exp(into / -60), into[starts], into[starts + counts - 1]
    by_opener = material.speakers == np.repeat(material.speakers[edges[:-1]], np.diff(edges))
    # How much else in the word's sentence is special to the segment.
    company = np.bincount(sentences, (salience**2)[group_of])[sentences]
    is_late = 3 * into > 2 * sizes[segment_of]
    weights = early, by_opener[sentences], company, into < 200, is_late, *(early * places.cues)
    sums = table([np.bincount(group_of, each) for each in weights])
    earliness, openers, companies = sums[:3]
    companies /= uses
    means = tallies[1:].astype(np.float32) / uses
    counted = uses, tallies[0], size, totals, special, first, uses - openers, means[0], *sums
    columns = [
        salience,
        *(_against_best(each, segments) for each in (uses, earliness + 1e-3)),
        *np.log1p(table([*counted, sentences[starts] - edges[segments]])),
        *(uses / totals, first / size, (last - first) / size),
        *(places.steps[starts], places.steps[starts + counts], places.recent[starts]),
        *means[1:],
        *stem_traits,
    ]
    return Groups(np.arange(len(sentences)), starts, counts, segments, table(columns).T)


def phrase_groups(
    material: Material, edges: Ints, values: WordValues, only: int | None = None
) -> Groups:
    """Describe the likelier phrases of each segment, or else all those of `only` one."""
    phrases, words, (chances, totals, salience) = material.phrases, material.words, values
    segment_of, opens = segment_of_sentences(edges)[phrases.sentences], words.firsts[edges]
    rows = slice(None) if only is None else np.flatnonzero(segment_of == only)
    segment_of, stems = segment_of[rows], phrases.stem_counts[rows]
    expected = totals[phrases.last[rows] + 1] - totals[phrases.first[rows]]
    promise = expected / (stems + TITLE_STEMS) + 1e-9
    share = _against_best(promise * material.claims[rows] + 1e-12, segment_of)
    is_whole = has_few_phrases(material, edges)[segment_of] | (only is not None)
    kept = np.flatnonzero((is_whole | (share >= _LEAST_PROMISE)) & (material.claims[rows] > 0))
    members = kept if isinstance(rows, slice) else rows[kept]
    starts, counts, segments = _grouped(phrases.ids[members], segment_of[kept])
    kept, first, last = kept[starts], phrases.first[members[starts]], phrases.last[members[starts]]
    held = np.minimum(first + np.arange((last - first).max(initial=0) + 1)[:, None], last)
    weakest = np.where(words.stems[held] < 0, 1, chances[held]).min(axis=0)
    columns = [
        *(promise[kept], expected[kept] / stems[kept], share[kept], chances[first], chances[last]),
        *(np.log(weakest + 0.01), salience[held].max(axis=0), salience[last], np.log(counts)),
        *(np.log1p(first - opens[segments]), np.log(np.diff(opens)[segments])),
    ]
    traits = _means(material.traits.take(members, axis=0), starts, counts)
    return Groups(members, starts, counts, segments, np.hstack([table(columns).T, traits]))


def has_few_phrases(material: Material, edges: Ints) -> Bools:
    """Mark the segments whose shortlists hold all their phrases."""
    return np.diff(material.phrases_before[edges]) <= _FEW_PHRASES


def segment_of_sentences(edges: Ints) -> Ints:
    return np.repeat(np.arange(len(edges) - 1), np.diff(edges))


def _grouped(ids: Ints, segment_of: Ints) -> tuple[Ints, Ints, Ints]:
    is_new = np.ones(len(ids), bool)
    is_new[1:] = (ids[1:] != ids[:-1]) | (segment_of[1:] != segment_of[:-1])
    starts = np.flatnonzero(is_new)
    return starts, np.diff(starts, append=len(ids)), segment_of[starts]


def _means(rows: np.ndarray, starts: Ints, counts: Ints) -> Singles:
    """Return each group's mean row. A sparse product is several times faster than `reduceat`."""
    shares, size = np.repeat(1 / counts, counts).astype(np.float32), len(rows)
    averaging = csr_array((shares, np.arange(size), np.append(starts, size)), (len(starts), size))
    return averaging @ rows.astype(np.float32)


def _against_best(values: np.ndarray, segments: Ints) -> np.ndarray:
    best = np.zeros(segments.max(initial=0) + 1, values.dtype)
    np.maximum.at(best, segments, values)
    return values / best[segments]
