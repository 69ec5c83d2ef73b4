"""Each segment's best phrases. One network scores the words, and another the phrases."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.cache import cached
from segviz.core.document import Document
from segviz.core.levels import Ends
from segviz.core.stopping import checkpoint
from segviz.core.wording import one_line
from segviz.text.words import tokens_of
from segviz.topics.titles import features
from segviz.topics.titles.features import Groups, Material
from segviz.topics.titles.network import Network, stored

_SHORTLIST = 12


class Phrase(NamedTuple):
    """A candidate for a segment's title.

    Attributes:
        score: Its expected word F1 with an author's title, in percent.
        worth: How many of its stems are expected to be in that title.
        uses: How often the segment has it.
        is_everyday: Whether it ends in a word that turns up on any subject, and is no set term.
    """

    text: str
    stems: frozenset[int]
    score: float
    worth: float
    uses: float
    is_everyday: bool


@dataclass(frozen=True, eq=False)
class Ranking:
    """One level's shortlists. Segment i has rows `edges[i]` to `edges[i + 1] - 1`, best first.

    Attributes:
        spans: A phrase's start and end in the text, and then its first and last word.
        values: The numbers of a `Phrase`, and whether its capital only opens a sentence.
        coverage: For each sentence, how many stems of its segment's title it is expected to hold.
    """

    edges: Ints
    spans: Ints
    values: Floats
    stems: Ints
    coverage: Floats

    def phrases(self, document: Document, segment: int) -> list[Phrase]:
        rows, phrases = slice(*self.edges[segment : segment + 2]), []
        for span, values in zip(self.spans[rows].tolist(), self.values[rows].tolist(), strict=True):
            start, end, first, last = span
            score, worth, uses, is_everyday, has_borrowed_capital = values
            text = one_line(document.text[start:end])
            if has_borrowed_capital and text[1:2].islower():
                text = text[0].lower() + text[1:]
            stems = frozenset(self.stems[first : last + 1].tolist()) - {-1}
            phrases.append(Phrase(text, stems, score, worth, uses, bool(is_everyday)))
        return phrases


def material_for(document: Document, stop_words: tuple[str, ...]) -> Material | None:
    """Return `features.material_of` from the cache; None if the text has only stop words."""
    if not len(tokens_of(document, stop_words)):
        return None
    key = ("phrases", document.digest, stop_words)
    return cached(key, lambda: features.material_of(document, stop_words))


def ranking_of(document: Document, stop_words: tuple[str, ...], ends: Ends) -> Ranking:
    material = material_for(document, stop_words)
    if material and len(material.phrases.ids):
        key = ("ranking", document.digest, stop_words, tuple(ends))
        return cached(key, lambda: _ranked(material, ends))
    edges, nothing = np.zeros(len(ends) + 1, np.int64), np.zeros(0, np.int64)
    return Ranking(edges, nothing, np.zeros(0), nothing, np.zeros(len(document.sentences)))


def word_chances(material: Material, stems: Groups) -> Floats:
    """Return each word's chance of being in the title of its segment."""
    odds = Network.of(stored("words"))(stems.rows)[:, 0].clip(-30, 30)
    chances = np.zeros(len(material.words.stems))
    chances[material.places] = np.repeat(1 / (1 + np.exp(-odds)), stems.counts)
    return chances


def _ranked(material: Material, ends: Ends) -> Ranking:
    edges, words = np.array([0, *ends]), material.words
    checkpoint()
    chances = word_chances(material, features.stem_groups(material, edges))
    checkpoint()
    groups = features.phrase_groups(material, edges, chances)
    scores = Network.of(stored("phrases"))(groups.rows)[:, 0]
    order = np.lexsort((-scores, groups.segments))
    segments = groups.segments[order]
    kept = order[np.arange(len(order)) - np.searchsorted(segments, segments) < _SHORTLIST]
    shown = features.best_written(material, groups)[kept]
    first, last = material.phrases.first[shown], material.phrases.last[shown]
    is_everyday = material.is_everyday[last] & ((first == last) | (groups.counts[kept] == 1))
    worth = features.span_sums(chances, first, last)
    values: list[np.ndarray] = [
        scores[kept],
        worth,
        groups.counts[kept],
        is_everyday,
        material.borrows_capital[first],
    ]
    return Ranking(
        np.searchsorted(groups.segments[kept], np.arange(len(edges))),
        np.column_stack([words.starts[first], words.written.ends[last], first, last]),
        np.column_stack(values),
        words.stems,
        _coverage(material, chances),
    )


def _coverage(material: Material, chances: Floats) -> Floats:
    """A stem counts once in a sentence, however often it is said there."""
    places = material.places
    stems, sentences = material.words.stems[places], material.sentence_of[places]
    is_first = (np.diff(stems, prepend=-1) != 0) | (np.diff(sentences, prepend=-1) != 0)
    sums = np.bincount(sentences, chances[places] * is_first, len(material.speakers))
    return sums.astype(float)
