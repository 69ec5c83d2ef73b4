"""The cue score of every gap, and the reasons behind one gap's."""

from collections import defaultdict
from dataclasses import dataclass, fields
from functools import cache, cached_property
from itertools import chain
from pathlib import Path

import numpy as np
from scipy import sparse

from segviz.arrays import Floats, Ints
from segviz.core.document import Document
from segviz.core.stopping import checkpoint
from segviz.text.tokens import Tokens
from segviz.topics.scoring.cues import signals, speech
from segviz.topics.scoring.cues.network import REACH, Network
from segviz.topics.scoring.cues.readings import READINGS, reading
from segviz.topics.scoring.cues.signals import Signals
from segviz.topics.scoring.cues.words import PLACES, Wording, Words, describe, wording
from segviz.topics.scoring.meaning import directions, sentence_weights
from segviz.topics.scoring.word_vectors import sentence_vectors
from segviz.topics.search.grid import Grid

SHIPPED_FILE = Path(__file__).with_name("weights.npz")
USUAL = "a usual gap of this text"

_NEIGHBOURS = {
    -1: "the sentence before ",
    0: "the sentence after ",
    1: "the second sentence after ",
}


@dataclass(frozen=True, eq=False)
class CueWeights:
    """What turns a text's features into the log-odds of a segment starting at each sentence.

    Attributes:
        vocabulary: The common English words that can be cues.
        networks: They differ in their seeds, and their outputs are averaged.
        pause: The log-odds per unit of `speech.pauses`, added to the networks'.
    """

    vocabulary: list[str]
    networks: list[Network]
    pause: float


@cache
def shipped_weights(file: Path = SHIPPED_FILE) -> CueWeights:
    """`python -m benchmarks.train_cues` writes the default file, which is `guided`'s."""
    with np.load(file) as stored:
        arrays = (stored[field.name].astype(np.float32) for field in fields(Network))
        networks = [Network(*own) for own in zip(*arrays, strict=True)]
        return CueWeights(stored["vocabulary"].tolist(), networks, float(stored["pause"]))


@dataclass(frozen=True, eq=False)
class CueFeatures:
    """One text's features. `embedded` directions take the place of the fixed word vectors'."""

    document: Document
    tokens: Tokens
    embedded: np.ndarray | None = None

    @cached_property
    def words(self) -> Words:
        return Words.of(self.document)

    @cached_property
    def signals(self) -> tuple[list[str], np.ndarray]:
        """Each signal's name, and their values, of shape (sentences, signals)."""
        names, columns = [], []
        for name, values in chain(
            signals.word_signals(self.tokens),
            self._meaning_signals(),
            signals.shape_signals(self.document, self.words),
            speech.speaker_signals(self.document, self.words),
        ):
            checkpoint()
            names.append(name)
            columns.append(values.astype(np.float32))
        return names, np.column_stack(columns)

    def wording(self, vocabulary: list[str]) -> Wording:
        return wording(self.words, vocabulary, self.document.language)

    def _meaning_signals(self) -> Signals:
        count, vectors = self.tokens.sentence_count, self.embedded
        if vectors is None and self.document.language == "en":
            vectors = directions(sentence_vectors(self.tokens), sentence_weights(self.tokens))
        yield signals.MEANING, np.full(count, float(vectors is not None))
        yield from signals.meaning_signals(np.zeros((count, 1)) if vectors is None else vectors)


@dataclass(frozen=True, eq=False)
class Cues:
    """Features under weights."""

    features: CueFeatures
    weights: CueWeights

    def log_odds(self) -> np.ndarray:
        """Return each head's log-odds at each gap, less the text's average."""
        inputs = self._wording, self.features.signals[1]
        found = np.mean([each.log_odds(*inputs) for each in self.weights.networks], axis=0)
        found = found + self._pauses[:, None]
        return found - found.mean(axis=0)

    def reasons(self, gap: int, mix: np.ndarray, score: float) -> dict[str, float]:
        """Split a gap's `score`, under this mix of heads, into named parts that add up to it."""
        weights, (names, values) = self.weights, self.features.signals
        near = slice(max(0, gap - REACH), gap + REACH + 1)
        said = self._wording[near]
        found = [
            each.shares(said, values[near], gap - near.start, mix) for each in weights.networks
        ]
        shares, of_signals = (np.mean(kind, axis=0) for kind in zip(*found, strict=True))
        parts: dict[str, float] = defaultdict(float)
        for name in dict.fromkeys(names):
            if name != signals.STYLE:
                columns = np.equal(names, name)
                own = of_signals[:, columns].sum(axis=1)
                label = READINGS[name].plain
                if READINGS[name].high:  # Only these need the whole text's columns, a slow copy.
                    label = reading(name, values[:, columns], gap, own, near.start)
                parts[label] = float(own.sum())
        said = said.tocoo()
        offsets = said.row + near.start - gap
        is_named = np.abs(offsets) <= 1
        parts["the wording further off"] = float(shares[~is_named].sum())
        for at in np.flatnonzero(is_named):
            does = describe(said.col[at], weights.vocabulary, self.features.document.language)
            parts[_NEIGHBOURS[offsets[at]] + does] += float(shares[at])
        parts[speech.PAUSE] = float(self._pauses[gap] * mix.sum())
        # What is left is the kind of text and the output for blank inputs, less the text's average.
        parts[USUAL] += score - sum(parts.values())
        return {name: share for name, share in parts.items() if share}

    @cached_property
    def _wording(self) -> sparse.csr_array:
        said = self.features.wording(self.weights.vocabulary)
        shape = (self.features.tokens.sentence_count, PLACES * len(self.weights.vocabulary))
        return sparse.csr_array((said.values, (said.sentences, said.features)), shape)

    @cached_property
    def _pauses(self) -> Floats:
        return self.weights.pause * speech.pauses(self.features.document, self.features.words)


@dataclass(frozen=True, eq=False)
class CueTerm:
    """Adds the cue score of a segment's first sentence.

    Attributes:
        log_odds: `cues.log_odds()`, which outlasts the features in the cache.
        mixes: Per level, each head's weight, the level's strength included.
    """

    cues: Cues
    log_odds: np.ndarray
    mixes: tuple[np.ndarray, ...]

    def add_to(self, table: Floats, level: int, grid: Grid) -> None:
        starts: Ints = grid.points[:-1]
        table += (self.log_odds[starts] @ self.mixes[level])[:, None]

    def reasons(self, gap: int, levels: range) -> dict[str, float]:
        """Return the named parts of what cutting at these levels adds."""
        mix = np.sum([self.mixes[level] for level in levels], axis=0)
        return self.cues.reasons(gap, mix, float(self.log_odds[gap] @ mix))
