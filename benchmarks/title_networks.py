"""Fitting and saving the titles' networks."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from segviz.topics.titles.network import FOLDER, Network, stored

_PASSES = 6


def fitted(rows: np.ndarray, targets: np.ndarray, units: int, is_classifier: bool) -> Network:
    """Return a network that takes the features as they are: their scaling is folded into it."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier, MLPRegressor

    mean, spread = rows.mean(axis=0), np.maximum(rows.std(axis=0), 0.1)
    learner = (MLPClassifier if is_classifier else MLPRegressor)(
        hidden_layer_sizes=[units],
        alpha=0.01,
        batch_size=512,
        learning_rate_init=0.003,
        max_iter=_PASSES,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        learner.fit((rows - mean) / spread, targets)
    hidden, output = learner.coefs_[0] / spread[:, None], learner.coefs_[1]
    parts = hidden, learner.intercepts_[0] - mean @ hidden, output, learner.intercepts_[1]
    return Network(*(part.astype(np.float32) for part in parts))


def save(name: str, keys: Sequence[str] = (), **arrays: Any) -> None:
    if keys:
        arrays["keys"] = np.frombuffer("\n".join(keys).encode(), np.uint8)
    np.savez_compressed(FOLDER / f"{name}.npz", **arrays)
    stored.cache_clear()
