"""The features of `semantic`'s own cue networks, which read one model's sentence vectors.

A direction means something only in the space that the networks were trained on. So the vectors of
any other model go to `guided`'s networks, which read nothing but the cosines between them.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from segviz.core.stopping import checkpoint
from segviz.topics.scoring.cues import signals
from segviz.topics.scoring.cues.score import CueFeatures
from segviz.topics.scoring.cues.signals import Signals, z_scores

SHIPPED_FILE = Path(__file__).with_name("embedded_weights.npz")
"""`python -m benchmarks.train_semantic_cues` writes it."""

_NEAR, _FAR = 4, 12
_OPENING_SENTENCES = 3


@dataclass(frozen=True, eq=False, kw_only=True)
class EmbeddedFeatures(CueFeatures):
    """`guided`'s signals, then `likeness_signals`, then the unit `vectors` less the text's mean."""

    vectors: np.ndarray

    @cached_property
    def signals(self) -> tuple[list[str], np.ndarray]:
        assert self.embedded is not None
        names, values = super().signals
        more, columns = zip(*likeness_signals(self.vectors, self.embedded), strict=True)
        size = self.vectors.shape[1]
        # The factor gives each number a variance near 1, like the other signals.
        subjects = size**0.5 * (self.vectors - self.vectors.mean(axis=0))
        values = np.hstack([values, np.column_stack(columns), subjects], dtype=np.float32)
        return [*names, *more, *[signals.SUBJECT] * size], values


def likeness_signals(vectors: np.ndarray, directions: np.ndarray) -> Signals:
    """Yield how like each sentence is to single sentences nearby, the whole text and its opening.

    The windows of `meaning_signals` blur a sentence that answers just one other.
    """
    units = directions / np.maximum(np.linalg.norm(directions, axis=1, keepdims=True), 1e-6)
    # Row k has each sentence's cosine with the one k + 1 places away, or 0 past the text's ends.
    back, ahead = np.zeros((2, _FAR, len(units)), np.float32)
    for row, lag in enumerate(range(1, _FAR + 1)):
        checkpoint()
        back[row, lag:] = ahead[row, :-lag] = np.einsum("ij,ij->i", units[lag:], units[:-lag])
    yield signals.MEANING, 5 * back[0]
    for cosines in (back[1:2], back[2:3], back[:_NEAR], back, ahead[:_NEAR], ahead):
        yield signals.LEANING, z_scores(cosines.max(axis=0))
    yield signals.TYPICAL, z_scores(vectors @ vectors.mean(axis=0))
    yield signals.TYPICAL, z_scores(units @ units[:_OPENING_SENTENCES].sum(axis=0))
