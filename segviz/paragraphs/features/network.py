"""Small networks that read a text, and give each gap the log-odds of a break.

A network turns a sentence's words and measures into 64 numbers, mixes them with those of its two
neighbours, and passes an LSTM over the text in each direction. `benchmarks/paragraph_network.py`
has the same network in PyTorch, for training. This is a departure from Shi et al., whose features
are all fixed by hand: the networks' mean is a learned feature of a break. `spoken.py` and
`written.py` each have networks of their own.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import resources
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segviz.arrays import Floats
from segviz.core.kernels import kernel
from segviz.core.stopping import checkpoint

Singles = NDArray[np.float32]
Layers = Mapping[str, Singles]
"""One network's weights, under PyTorch's names."""

GROUPS = 4
"""The inputs come in groups: shape, repeats, wording and endings, and opening words."""

OPENING, ENDING, BAG = 6, 3, 32
"""How many of a sentence's tokens are read: in order from each end, and as a bag."""
NOTHING, RARE = 0, 1
"""The numbers of padding, and of a token that is not in the vocabulary."""

_BLOCK, _CONTEXT = 4096, 64
_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)?|\.\.\.|--|[^\w\s]")
_PLAIN = str.maketrans({"’": "'", "“": '"', "”": '"', "…": "...", "—": "--"})


@dataclass(frozen=True, eq=False, repr=False)
class Inputs:
    """What the networks see of N sentences.

    Attributes:
        shape: Lengths, capitals, and turns or quotations; shape (N, any).
        repeats: How words carry over the gap before each sentence; shape (N, any).
        tokens: The numbers of the first `BAG` tokens, then of the last `ENDING`.
    """

    shape: Singles
    repeats: Singles
    tokens: NDArray[np.int16]

    def __getitem__(self, rows: slice) -> "Inputs":
        return Inputs(self.shape[rows], self.repeats[rows], self.tokens[rows])


def split_tokens(sentence: str) -> list[str]:
    """Return the words and marks, in plain type."""
    return _TOKEN.findall(sentence.translate(_PLAIN)) or ["."]


def numbered(vocabulary: Sequence[str]) -> dict[str, int]:
    return {token: number for number, token in enumerate(vocabulary, RARE + 1)}


def token_table(sentences: Iterable[list[int]], count: int) -> NDArray[np.int16]:
    """Return `Inputs.tokens`, given the numbers of all the tokens of `count` sentences."""
    tokens = np.full((count, BAG + ENDING), NOTHING, np.int16)
    for row, own in zip(tokens, sentences, strict=True):
        checkpoint()
        row[: min(len(own), BAG)] = own[:BAG]
        row[-min(len(own), ENDING) :] = own[-ENDING:]
    return tokens


def load(name: str) -> tuple[list[Layers], dict[str, Any]]:
    """Return a bundled file's networks, whose layers have a dot in their names, and the rest."""
    with (
        (resources.files("segviz.paragraphs.features") / name).open("rb") as file,
        np.load(file) as stored,
    ):
        arrays = dict(stored)
    stacks = {name: arrays.pop(name).astype(np.float32) for name in list(arrays) if "." in name}
    members = zip(*stacks.values(), strict=True)
    return [dict(zip(stacks, layers, strict=True)) for layers in members], arrays


def read(networks: Sequence[Layers], inputs: Inputs) -> Floats:
    """Return the mean log-odds in parts that add up to it; shape (GROUPS, N).

    Each group of inputs is credited with what it adds to those before it.
    """
    count = len(inputs.tokens)
    totals = np.zeros((GROUPS, count))
    for start in range(0, count, _BLOCK):
        first = max(start - _CONTEXT, 0)
        block = inputs[first : start + _BLOCK + _CONTEXT]
        for layers in networks:
            checkpoint()
            found = np.array([_log_odds(layers, seen) for seen in _sentences(layers, block)])
            totals[:, start : start + _BLOCK] += found[:, start - first :][:, :_BLOCK]
    return np.diff(totals / len(networks), axis=0, prepend=0)


def _sentences(layers: Layers, inputs: Inputs) -> Singles:
    """Return the first layer's sums, with one more group of inputs each time."""
    bag, count = inputs.tokens[:, :BAG], len(inputs.tokens)
    sizes = np.sqrt((bag != NOTHING).sum(axis=1, keepdims=True), dtype=np.float32)
    words = layers["words.weight"]
    bagged = layers["bag.weight"][bag].sum(axis=1) / sizes
    groups = (
        inputs.shape,
        inputs.repeats,
        np.hstack([bagged, words[inputs.tokens[:, BAG:]].reshape(count, -1)]),
        words[bag[:, :OPENING]].reshape(count, -1),
    )
    edges = np.cumsum([group.shape[1] for group in groups])[:-1]
    weights = np.split(layers["sentence.weight"], edges, axis=1)
    sums = [group @ weight.T for group, weight in zip(groups, weights, strict=True)]
    return np.cumsum(sums, axis=0) + layers["sentence.bias"]


def _log_odds(layers: Layers, sums: Singles) -> Singles:
    state = np.maximum(sums, 0)
    padded = np.pad(state, ((1, 1), (0, 0)))
    around = np.hstack([padded[:-2], state, padded[2:]])
    state = state + np.maximum(around @ layers["around.weight"].T + layers["around.bias"], 0)
    passes = []
    for name, step in (("l0", 1), ("l0_reverse", -1)):
        bias = layers[f"lstm.bias_ih_{name}"] + layers[f"lstm.bias_hh_{name}"]
        gates = state[::step] @ layers[f"lstm.weight_ih_{name}"].T + bias
        passes.append(_lstm(gates, layers[f"lstm.weight_hh_{name}"].T.copy())[::step])
    return (state + np.hstack(passes)) @ layers["out.weight"][0] + layers["out.bias"]


@kernel()
def _lstm(gates: Singles, recurrent: Singles) -> Singles:
    """Return the hidden states. `gates` has the inputs' share: input, forget, cell and output."""
    size, one, two = len(recurrent), np.float32(1), np.float32(2)
    hidden, cell = np.zeros((len(gates) + 1, size), np.float32), np.zeros(size, np.float32)
    for step in range(len(gates)):
        own = gates[step].copy()
        for unit in range(size):
            before = hidden[step, unit]
            for gate in range(4 * size):
                own[gate] += before * recurrent[unit, gate]
        for unit in range(size):
            # tanh(x) = 2 / (1 + exp(-2x)) - 1, which is several times quicker.
            new = two / (one + np.exp(-two * own[2 * size + unit])) - one
            kept = cell[unit] / (one + np.exp(-own[size + unit]))
            cell[unit] = kept + new / (one + np.exp(-own[unit]))
            shown = two / (one + np.exp(-two * cell[unit])) - one
            hidden[step + 1, unit] = shown / (one + np.exp(-own[3 * size + unit]))
    return hidden[1:]
