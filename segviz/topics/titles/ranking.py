"""Each segment's best phrases. One network scores the words, and another the phrases."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.cache import cached
from segviz.core.document import Document
from segviz.core.levels import Ends
from segviz.core.stopping import checkpoint
from segviz.text.words import tokens_of
from segviz.topics.titles import features
from segviz.topics.titles.features import Groups, WordValues
from segviz.topics.titles.material import Material, material_of
from segviz.topics.titles.network import Network, stored
from segviz.topics.titles.shortlists import Shortlists, shortlists_of


@dataclass(frozen=True, eq=False)
class Ranking:
    """One level's phrases.

    Attributes:
        edges: Its segments' first sentences, and then the sentence count.
        coverage: For each sentence, how many stems of its segment's title it is expected to hold.
    """

    edges: Ints
    values: WordValues
    shortlists: Shortlists
    coverage: Floats

    def candidates(self, material: Material, segment: int) -> Iterator[tuple[int, int]]:
        """Yield the uses and seconds of the segment's shortlist, and then of its long list."""
        yield from self.shortlists.of(segment)
        if not features.has_few_phrases(material, self.edges)[segment]:
            yield from self.longlist(material, segment).of(segment)

    def longlist(self, material: Material, segment: int) -> Shortlists:
        """Return lists in which this segment has all its phrases, and the others have none."""
        groups = features.phrase_groups(material, self.edges, self.values, only=segment)
        return shortlists_of(material, groups, len(self.edges) - 1)


def material_for(document: Document, stop_words: tuple[str, ...]) -> Material | None:
    """Return `material_of` from the cache; None if the text has only stop words."""
    if not len(tokens_of(document, stop_words)):
        return None
    return cached(
        ("phrases", document.digest, stop_words), lambda: material_of(document, stop_words)
    )


def ranking_of(document: Document, stop_words: tuple[str, ...], ends: Ends) -> Ranking | None:
    """Return None if the text has no phrase."""
    material = material_for(document, stop_words)
    if not material or not len(material.phrases.ids):
        return None
    key = ("ranking", document.digest, stop_words, tuple(ends))
    return cached(key, lambda: _ranked(material, np.array([0, *ends])))


def word_values(material: Material, stems: Groups) -> WordValues:
    odds = Network.of(stored("words"))(stems.rows)[:, 0].clip(-30, 30)
    chances, salience = np.zeros((2, len(material.words.stems)), np.float32)
    chances[material.places.words] = np.repeat(1 / (1 + np.exp(-odds)), stems.counts)
    salience[material.places.words] = np.repeat(stems.rows[:, features.SALIENCE], stems.counts)
    totals = np.zeros(len(chances) + 1)
    np.cumsum(chances, out=totals[1:], dtype=float)
    return WordValues(chances, totals, salience)


def _ranked(material: Material, edges: Ints) -> Ranking:
    checkpoint()
    values = word_values(material, features.stem_groups(material, edges))
    checkpoint()
    groups = features.phrase_groups(material, edges, values)
    shortlists = shortlists_of(material, groups, len(edges) - 1)
    return Ranking(edges, values, shortlists, _coverage(material, values))


def _coverage(material: Material, values: WordValues) -> Floats:
    """A stem counts once in a sentence, however often it is said there."""
    places = material.places
    chances = values.chances[places.words] * places.is_new
    return np.bincount(places.sentences, chances, len(material.speakers)).astype(float)
