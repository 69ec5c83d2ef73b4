"""Fitting and saving the titles' networks."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from segviz.topics.titles.network import FOLDER, Network, stored


def fitted(
    rows: np.ndarray,
    targets: np.ndarray,
    units: int,
    passes: int = 6,
    batch: int = 512,
    decay: float = 0.01,
    averaged: int = 1,
) -> Network:
    """Return a classifier that takes the features as they are: their scaling is folded into it.

    Its weights are the mean of those after the last `averaged` passes, which steadies them.
    """
    from sklearn.neural_network import MLPClassifier

    mean, spread = rows.mean(axis=0), np.maximum(rows.std(axis=0), 0.1)
    learner = MLPClassifier(
        hidden_layer_sizes=[units],
        alpha=decay,
        batch_size=batch,
        learning_rate_init=0.003,
        random_state=np.random.RandomState(0),
    )
    scaled, classes, history = (rows - mean) / spread, np.unique(targets), []
    for _ in range(passes):
        learner.partial_fit(scaled, targets, classes=classes)
        history.append([each.copy() for each in (*learner.coefs_, *learner.intercepts_)])
    means = (np.mean(each, axis=0) for each in zip(*history[-averaged:], strict=True))
    hidden, output, hidden_bias, output_bias = means
    hidden /= spread[:, None]
    parts = hidden, hidden_bias - mean @ hidden, output, output_bias
    return Network(*(part.astype(np.float32) for part in parts))


def save(name: str, keys: Sequence[str] = (), **arrays: Any) -> None:
    if keys:
        arrays["keys"] = np.frombuffer("\n".join(keys).encode(), np.uint8)
    np.savez_compressed(FOLDER / f"{name}.npz", **arrays)
    stored.cache_clear()
