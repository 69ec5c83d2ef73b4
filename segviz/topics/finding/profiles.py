"""What sets each section of a text apart from its others, as vectors that can be compared.

A profile depends on its own text alone, so it is made once, whatever it is compared with.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import pairwise, repeat

import numpy as np
from scipy import sparse

from segviz.arrays import Floats, Ints
from segviz.core.cache import cached
from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.text.tokens import Tokens
from segviz.text.words import written_words_of
from segviz.topics.result import Result
from segviz.topics.scoring.word_vectors import stem_vectors

# Each view's share of a score. These and the powers below were chosen on `sections/open/`.
_SHARES = {"stems": 0.5, "words": 0.4, "meaning": 0.1}
_STEM_POWER, _WORD_POWER = 0.5, 1.0


@dataclass(frozen=True, eq=False)
class View:
    """A text's sections as vectors of one kind.

    Attributes:
        columns: The column of each stem, word or dimension.
        rows: A unit vector for each section, or zeros.
        mean: What the sections have in common, such as the speaker's habits. It is taken off
            each row as it is compared, which keeps `rows` sparse.
        lengths: Of the rows, less the mean.
    """

    columns: dict[Hashable, int]
    rows: sparse.csr_array
    mean: Floats
    lengths: Floats

    @classmethod
    def of(cls, names: Iterable[Hashable], weights: sparse.csr_array) -> "View":
        norms = np.sqrt(weights.power(2).sum(axis=1))
        rows = sparse.csr_array(weights.multiply(1 / np.maximum(norms, 1e-9)[:, None]))
        # The 1 added leaves something of a text's only section.
        mean = rows.sum(axis=0) / (len(norms) + 1)
        lengths = np.sqrt(np.maximum(1 - 2 * (rows @ mean) + mean @ mean, 1e-9))
        columns = {name: column for column, name in enumerate(names)}
        return cls(columns, rows, mean, np.where(norms > 0, lengths, np.inf))

    def row(self, index: int) -> Floats:
        return self.rows[[index]].toarray()[0]

    def translated(self, vector: Floats, other: "View") -> Floats:
        """Return a vector over this view's columns as one over the other's."""
        columns = np.fromiter(map(self.columns.get, other.columns, repeat(-1)), np.int64)
        return np.append(vector, 0.0)[columns]

    def cosines(self, index: int, other: "View") -> Floats:
        """Compare one row with each of the other's, both less their own text's mean."""
        vector = self.translated((self.row(index) - self.mean) / self.lengths[index], other)
        return (other.rows @ vector - other.mean @ vector) / other.lengths


@dataclass(frozen=True, eq=False)
class Profile:
    """The sections of all levels. One that is its parent's only child shares the parent's row.

    Attributes:
        spans: Each row's start and end, in sentences.
        places: Each row's middle, as a share of the text.
    """

    spans: list[tuple[int, int]]
    places: Floats
    views: dict[str, View]

    def likeness(self, index: int, other: "Profile") -> Floats:
        """Return how like one section each of the other's is, from -1 to 1."""
        both = [name for name in self.views if name in other.views]
        cosines = [self.views[name].cosines(index, other.views[name]) for name in both]
        return np.average(cosines, axis=0, weights=[_SHARES[name] for name in both])


def profile_of(result: Result) -> Profile:
    document, tokens, levels = result.document, result.tokens, result.levels
    key = ("profile", document.digest, tokens.digest, *map(tuple, levels))
    return cached(key, lambda: _profile(document, tokens, levels))


def _profile(document: Document, tokens: Tokens, levels: Levels) -> Profile:
    spans = sorted({span for ends in levels for span in pairwise([0, *ends])})
    edges = np.array(spans)
    counts = _log_counts(tokens.words, tokens.sentence_starts[edges], len(tokens.vocabulary))
    weights = _special(counts) ** _STEM_POWER
    views = {"words": _words_view(document, edges)}
    if document.language == "en":
        vectors = stem_vectors(tokens)
        views["meaning"] = View.of(range(vectors.shape[1]), sparse.csr_array(counts @ vectors))
        # A rarer stem has a longer vector, and the rarest have none.
        rarity = np.linalg.norm(vectors, axis=1)
        weights *= np.where(rarity > 0, rarity, rarity.max(initial=1.0))
    views["stems"] = View.of(tokens.vocabulary, counts.multiply(weights))
    return Profile(spans, edges.mean(axis=1) / len(document.sentences), views)


def _words_view(document: Document, edges: Ints) -> View:
    """Whole words, stop words included, tell whether a section asks, narrates or concludes."""
    written = written_words_of(document)
    names: dict[str, int] = {}
    columns = np.array([names.setdefault(w.lower(), len(names)) for w in written.spellings], int)
    offsets = np.array([*(start for start, _ in document.sentences), len(document.text)])
    ranges = np.searchsorted(written.starts, offsets[edges])
    counts = _log_counts(columns[written.ids], ranges, len(names))
    return View.of(names, counts.multiply(_special(counts) ** _WORD_POWER))


def _log_counts(columns: Ints, ranges: Ints, width: int) -> sparse.csr_array:
    """Return 1 + log(count) of each column in each range of `columns`."""
    inside = np.concatenate([columns[start:end] for start, end in ranges])
    firsts = np.append(0, np.cumsum(ranges[:, 1] - ranges[:, 0]))
    counts = sparse.csr_array((np.ones(len(inside)), inside, firsts), (len(ranges), width))
    counts.sum_duplicates()
    counts.data = 1 + np.log(counts.data)
    return counts


def _special(counts: sparse.csr_array) -> Floats:
    """Return the inverse document frequency of each column, among the text's own sections."""
    sections, width = counts.shape
    return np.log((1 + sections) / np.maximum(np.bincount(counts.indices, minlength=width), 1))
