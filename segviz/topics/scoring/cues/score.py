"""Features times weights: the cue score of every gap, and the reasons behind one gap's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.cache import digest_of
from segviz.core.document import Document
from segviz.core.stopping import checkpoint
from segviz.text.tokens import Tokens
from segviz.topics.scoring.cues.content import content_features
from segviz.topics.scoring.cues.dense import Features, dense_features, meaning_features, styles
from segviz.topics.scoring.cues.wording import Template, Words, spell, templates, weight_table
from segviz.topics.search.grid import Grid

# Set by judgement, in log-odds: no corpus that we train on has times or speakers.
_PAUSE_WEIGHT = 1.0
_SPEAKER_WEIGHT = 0.5
_LONGEST_PAUSE = 10.0


@dataclass(frozen=True, eq=False)
class CueWeights:
    """Log-odds weights for a topic starting at a sentence.

    Attributes:
        vocabulary: The common English words that can be cues.
        wording: Template name -> word or pair of words -> weight.
        dense: Feature name -> style -> weight.
        content: Place -> one weight per dimension of a sentence vector.
        fingerprint: Identifies the embedding model that `content` is for.
    """

    vocabulary: list[str]
    wording: dict[str, dict[str, float]]
    dense: dict[str, dict[str, float]]
    content: dict[str, list[float]]
    fingerprint: list[float]

    @cached_property
    def digest(self) -> str:
        return digest_of(self.vocabulary, self.wording, self.dense, self.content)

    @cached_property
    def tables(self) -> dict[str, Floats]:
        return {name: weight_table(of, self.vocabulary) for name, of in self.wording.items()}


@dataclass(frozen=True, eq=False)
class CueFeatures:
    """One text's features.

    Attributes:
        directions: Its weighted sentence vectors, for `semantic`.
        vectors: Its plain sentence vectors, if they come from the model that the weights know.
    """

    document: Document
    tokens: Tokens
    directions: np.ndarray | None = None
    vectors: np.ndarray | None = None

    @cached_property
    def words(self) -> Words:
        return Words.of(self.document)

    def styles(self) -> dict[str, float]:
        return styles(self.document, self.words)

    def dense(self) -> Features:
        meaning = () if self.directions is None else meaning_features(self.directions)
        return chain(dense_features(self.document, self.tokens, self.words), meaning)

    def wording(self, vocabulary: list[str]) -> Iterator[Template]:
        return templates(self.words, vocabulary) if self.document.language == "en" else iter(())

    def content_features(self) -> Iterator[tuple[str, np.ndarray]]:
        return iter(()) if self.vectors is None else content_features(self.vectors)

    def scores(self, weights: CueWeights) -> Floats:
        """Return the log-odds for the gap before each sentence, less the text's average."""
        total = np.zeros(len(self.document.sentences))
        for _, values in self._weighted_signals(weights):
            checkpoint()
            total += values
        for template, values in self._weighted_words(weights):
            checkpoint()
            total += np.bincount(template.gaps, values, len(total))
        return total - total.mean()

    def reasons(self, weights: CueWeights, gaps: Iterable[int]) -> dict[int, dict[str, float]]:
        """Split each gap's score into named parts, which add up to it."""
        found: dict[int, dict[str, float]] = {gap: defaultdict(float) for gap in gaps}
        for name, values in self._weighted_signals(weights):
            mean = values.mean()
            for gap, parts in found.items():
                parts[name.partition(":")[0]] += float(values[gap] - mean)
        for template, values in self._weighted_words(weights):
            asked = np.isin(template.gaps, list(found))
            rows = zip(
                template.gaps[asked].tolist(), template.codes[asked], values[asked], strict=True
            )
            for gap, code, value in rows:
                found[gap][f"{template.name} “{spell(code, weights.vocabulary)}”"] += float(value)
            usual = float(values.sum()) / len(self.document.sentences)
            for parts in found.values():
                parts["the text's usual wording"] -= usual
        return found

    def _weighted_signals(self, weights: CueWeights) -> Features:
        mix = self.styles()
        for name, values in self.dense():
            yield name, values * sum(mix[style] * w for style, w in weights.dense[name].items())
        for name, vectors in self.content_features():
            yield name, vectors @ np.array(weights.content[name], vectors.dtype)
        yield from _spoken_signals(self.document)

    def _weighted_words(self, weights: CueWeights) -> Iterator[tuple[Template, Floats]]:
        for template in self.wording(weights.vocabulary):
            yield template, template.value * weights.tables[template.name][template.codes]


def _spoken_signals(document: Document) -> Features:
    if document.times:
        starts, ends = np.array(document.times).T
        pauses = np.maximum(starts - np.append(starts[0], ends[:-1]), 0.0)
        extra = np.clip(pauses - np.median(pauses), 0.0, _LONGEST_PAUSE)
        yield "the pause before it", _PAUSE_WEIGHT * np.log1p(extra)
    if speakers := document.speakers:
        changes = [a != b for a, b in zip(speakers[:1] + speakers, speakers, strict=False)]
        yield "a change of speaker", _SPEAKER_WEIGHT * np.array(changes)


@dataclass(frozen=True, eq=False)
class CueTerm:
    """Adds `strengths[level]` times the cue score of a segment's first sentence."""

    features: CueFeatures
    weights: CueWeights
    scores: Floats
    strengths: tuple[float, ...]

    def add_to(self, table: Floats, level: int, grid: Grid) -> None:
        starts: Ints = grid.points[:-1]
        table += self.strengths[level] * self.scores[starts, None]
