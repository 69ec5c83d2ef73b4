"""Duration priors: what a segment's length alone adds to its score."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.kernels import kernel
from segviz.text.tokens import Tokens
from segviz.topics.search.grid import Grid

SPREAD = 0.6
"""The log-normal prior's sigma."""

_TOKENS_AT_UNIT_WEIGHT = 300
# In expected durations. Beyond these, `steep_tailed_prior` charges the squared log excess.
_SHORTEST, _LONGEST = 0.2, 2.8
_LONG_STEEPNESS = 3.0
# A lone sentence is a byline or a stray line and no topic, in a text of over this many sentences.
_LONE_SENTENCE_TEXT = 30
LONE_SENTENCE_DURATION = 3
"""Under this duration, segments of one sentence are what the person asks for."""
_LONE_SENTENCE_COST = 15
"""In units of `noise_scale`: far more than the words and the cues gain by a cut."""
# Equal durations would give r = 1, and log(1 - r) must stay finite.
_MAX_RATE = 1.0 - 1e-6


@dataclass(frozen=True, eq=False)
class LengthPrior:
    """A score for each possible length, per level.

    Attributes:
        positions: Each sentence boundary's position in the prior's unit, shape (N + 1,).
        scores: `scores[level][length]`.
    """

    positions: Ints
    scores: list[Floats]

    def add_to(self, table: Floats, level: int, grid: Grid) -> None:
        _add_by_length(table, self.positions[grid.points], self.scores[level])

    def plus(self, scores: Floats) -> "LengthPrior":
        """Return the prior with these scores by length added at every level."""
        return LengthPrior(self.positions, [own + scores for own in self.scores])

    def curve(self, level: int, lengths: Floats) -> Floats:
        """Return the mass per unit of log length, at `lengths` in sentences, with a peak of 1."""
        units = lengths * self.positions[-1] / (len(self.positions) - 1)
        scores = self.scores[level]
        log_mass = np.interp(units, np.arange(len(scores)), scores) + np.log(lengths)
        return np.exp(log_mass - log_mass.max())


def tokens_per_segment(tokens: Tokens, duration: float) -> float:
    return len(tokens) * min(1.0, duration / tokens.sentence_count)


def noise_scale(tokens: Tokens, duration: float) -> float:
    """Return the square root of a segment's expected tokens.

    Word scores swing by chance about that much, so whatever is weighed against them scales by it.
    """
    return max(1.0, tokens_per_segment(tokens, duration)) ** 0.5


def shuns_lone_sentences(tokens: Tokens, duration: float) -> bool:
    """Say whether `steep_tailed_prior` all but rules out a segment of one sentence."""
    return tokens.sentence_count > _LONE_SENTENCE_TEXT and duration >= LONE_SENTENCE_DURATION


def markov_prior(tokens: Tokens, durations: tuple[float, ...]) -> LengthPrior:
    """Return the paper's prior (section 3.2), with durations converted to tokens.

    A segment of n tokens scores log r + (n - 1) / d(l-1) * log(1 - r), where r = d(l-1) / d(l)
    and d(0) = 1.
    """
    tokens_per_sentence = len(tokens) / tokens.sentence_count
    in_tokens = [1.0] + [max(1.0, duration * tokens_per_sentence) for duration in durations]
    lengths = np.arange(len(tokens) + 1)
    scores = []
    for finer, own in pairwise(in_tokens):
        rate = min(finer / own, _MAX_RATE)
        scores.append(np.log(rate) + (lengths - 1) / finer * np.log1p(-rate))
    return LengthPrior(tokens.sentence_starts, scores)


def log_normal_prior(tokens: Tokens, durations: tuple[float, ...]) -> LengthPrior:
    """Return the log-normal density of lengths in sentences, with each duration as its mean.

    Word scores grow with a segment's tokens, and would drown the prior of a chapter: its count
    would then be met with slivers. So from `_TOKENS_AT_UNIT_WEIGHT` up, the prior grows in step.
    """
    positions = np.arange(tokens.sentence_count + 1)
    log_lengths = np.log(np.maximum(positions, 1))
    scores = []
    for duration in durations:
        centre = np.log(min(duration, tokens.sentence_count)) - SPREAD**2 / 2
        weight = max(1.0, tokens_per_segment(tokens, duration) / _TOKENS_AT_UNIT_WEIGHT)
        spread = (log_lengths - centre) ** 2 / (2 * SPREAD**2)
        scores.append(-weight * (spread + log_lengths + np.log(SPREAD * np.sqrt(2 * np.pi))))
    return LengthPrior(positions, scores)


def steep_tailed_prior(tokens: Tokens, durations: tuple[float, ...]) -> LengthPrior:
    """Return the log-normal prior, falling steeply for slivers and for huge segments.

    A strong cue is worth as much beside another boundary as far from one, and a uniform stretch of
    a varied book is cheapest whole. The tails grow with the tokens, as those gains do.
    """
    prior, scores = log_normal_prior(tokens, durations), []
    for duration, own in zip(durations, prior.scores, strict=True):
        ratios = np.maximum(prior.positions, 1) / min(duration, tokens.sentence_count)
        excess = np.maximum(np.log(_SHORTEST / ratios), _LONG_STEEPNESS * np.log(ratios / _LONGEST))
        scores.append(own - tokens_per_segment(tokens, duration) * np.maximum(excess, 0) ** 2)
        if shuns_lone_sentences(tokens, duration):
            scores[-1][1] -= _LONE_SENTENCE_COST * noise_scale(tokens, duration)
    return LengthPrior(prior.positions, scores)


@kernel()
def _add_by_length(table: Floats, positions: Ints, scores: Floats) -> None:
    block_count, band = table.shape
    for first in range(block_count):
        row, start, ends = table[first], positions[first], positions[first + 1 :]
        for k in range(min(band, block_count - first)):
            row[k] += scores[ends[k] - start]
