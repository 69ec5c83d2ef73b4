"""A small dilated convolutional network over the sentences, and the reasons for one output."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from segviz.core.stopping import checkpoint

DILATIONS = (1, 2, 4, 8, 16, 1)
REACH = sum(DILATIONS)
"""How many sentences on each side an output depends on."""

HEAD_DURATIONS = (6.0, 16.0, 45.0, 130.0)
SENTENCES_AT_ONCE = 2048
_ROWS_AT_ONCE = 48


def head_mix(duration: float) -> np.ndarray:
    """Return each head's share in the output for segments of this mean length."""
    knots = np.log(HEAD_DURATIONS)
    return np.array([np.interp(np.log(duration), knots, row) for row in np.eye(len(knots))], "f4")


@dataclass(frozen=True, eq=False)
class Network:
    """Each layer adds to the state the ReLU of a convolution over three sentences.

    Attributes:
        words: Each wording feature's part in the first state, shape (features, channels).
        signals: The same for each signal.
        filters: Shape (layers, 3, channels, channels), from input to output channel.
        biases: Shape (layers, channels).
        heads: Shape (channels, heads). Short and long segments start in different ways.
    """

    words: np.ndarray
    signals: np.ndarray
    filters: np.ndarray
    biases: np.ndarray
    heads: np.ndarray

    def log_odds(self, wording: sparse.csr_array, signals: np.ndarray) -> np.ndarray:
        """Return shape (sentences, heads), from a row of each kind of feature per sentence."""
        found = []
        for first in range(0, len(signals), SENTENCES_AT_ONCE):
            checkpoint()
            near = slice(max(0, first - REACH), first + SENTENCES_AT_ONCE + REACH)
            # Slicing a sparse table is slow, and most texts fit at once.
            said = wording if len(signals) <= SENTENCES_AT_ONCE else wording[near]
            state = said @ self.words + _product(signals[near], self.signals)
            for layer in range(len(DILATIONS)):
                added = self._convolved(layer, state)
                state += np.maximum(added, 0, out=added)
            found.append(_product(state[first - near.start :][:SENTENCES_AT_ONCE], self.heads))
        return np.concatenate(found)

    def shares(
        self, wording: sparse.csr_array, signals: np.ndarray, gap: int, mix: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return what each entry of `wording.data`, and of `signals`, adds to one output.

        This is DeepLIFT's rescale rule (Shrikumar et al. 2017): the shares add up exactly to the
        output less the output for features of zero.
        """
        state = wording @ self.words + signals @ self.signals
        blank, slopes = np.zeros_like(state), []
        for layer in range(len(DILATIONS)):
            own, other = self._convolved(layer, state), self._convolved(layer, blank)
            rise, run = np.maximum(own, 0) - np.maximum(other, 0), own - other
            slopes.append(rise / np.where(run == 0, 1, run))
            state, blank = state + np.maximum(own, 0), blank + np.maximum(other, 0)
        found = np.zeros_like(state)
        found[gap] = self.heads @ mix
        for layer in reversed(range(len(DILATIONS))):
            backwards = self.filters[layer, ::-1].transpose(0, 2, 1)
            found = found + _convolve(found * slopes[layer], backwards, DILATIONS[layer])
        said = wording.tocoo()
        return (
            said.data * (found[said.row] * self.words[said.col]).sum(axis=1),
            signals * (found @ self.signals.T),
        )

    def _convolved(self, layer: int, state: np.ndarray) -> np.ndarray:
        total = _convolve(state, self.filters[layer], DILATIONS[layer])
        total += self.biases[layer]
        return total


def _convolve(state: np.ndarray, filters: np.ndarray, dilation: int) -> np.ndarray:
    total = _product(state, filters[1])
    total[dilation:] += _product(state[:-dilation], filters[0])
    total[:-dilation] += _product(state[dilation:], filters[2])
    return total


def _product(rows: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """Return `rows @ matrix`, in pieces too small for BLAS to start threads, which only wait."""
    whole, (inputs, outputs) = len(rows) - len(rows) % _ROWS_AT_ONCE, matrix.shape
    found = np.empty((len(rows), outputs), np.result_type(rows, matrix))
    pieces = found[:whole].reshape(-1, _ROWS_AT_ONCE, outputs)
    np.matmul(rows[:whole].reshape(-1, _ROWS_AT_ONCE, inputs), matrix, out=pieces)
    found[whole:] = rows[whole:] @ matrix
    return found
