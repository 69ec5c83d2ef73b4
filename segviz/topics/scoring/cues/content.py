"""Cue features from the sentence vectors themselves: what an opening or a closing tends to say.

Unlike likeness between vectors, these hold for one embedding model only.
"""

from collections.abc import Iterator

import numpy as np

from segviz.core.document import Document
from segviz.topics.scoring.embeddings import embed

# A sentence's offset from the gap. Training holds the weights of those further off closer to zero.
PLACES = {
    "what it says": (0, 1.0),
    "what the sentence before says": (-1, 0.7),
    "what the next sentence says": (1, 0.5),
}

_PROBE = "That brings us to the next subject."
_SAME_VECTOR = 0.98


def content_features(vectors: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
    """Yield, for each place, one centred vector per gap."""
    padded = np.pad(vectors - vectors.mean(axis=0), ((1, 1), (0, 0)))
    for name, (offset, scale) in PLACES.items():
        yield name, scale * padded[1 + offset :][: len(vectors)]


def fingerprint(model: str) -> np.ndarray:
    """Return the model's vector for a fixed sentence. It tells one model from another."""
    return embed(Document(_PROBE, [(0, len(_PROBE))], "en"), model)[0]


def is_model_of(known: list[float], model: str) -> bool:
    """Say whether `known` is this model's fingerprint."""
    own = fingerprint(model)
    return len(known) == len(own) and bool(own @ known > _SAME_VECTOR)
