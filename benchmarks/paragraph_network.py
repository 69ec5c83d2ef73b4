"""The paragraph networks in PyTorch, for `speech_training.py` and `paragraph_training.py`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from segviz.paragraphs.features.network import BAG, ENDING, NOTHING, OPENING, RARE

WORD_SIZE, STATE_SIZE = 24, 64
GROUPS_HIDDEN = 0.1


@dataclass(frozen=True)
class Gaps:
    """All the training sentences in a row. `shape` has the turns, where a text has any."""

    shape: Tensor
    repeats: Tensor
    tokens: Tensor
    breaks: Tensor


class Network(nn.Module):
    """The twin of `segviz.paragraphs.features.network`, which has its description."""

    def __init__(self, measures: int, vocabulary: int, dropout: float, word_dropout: float) -> None:
        super().__init__()
        self.dropout, self.word_dropout = dropout, word_dropout
        self.words = nn.Embedding(RARE + 1 + vocabulary, WORD_SIZE)
        self.bag = nn.EmbeddingBag(
            RARE + 1 + vocabulary, WORD_SIZE, mode="sum", padding_idx=NOTHING
        )
        self.words.weight.data *= 0.3
        self.bag.weight.data *= 0.1
        self.sentence = nn.Linear(measures + (1 + ENDING + OPENING) * WORD_SIZE, STATE_SIZE)
        self.around = nn.Linear(3 * STATE_SIZE, STATE_SIZE)
        self.lstm = nn.LSTM(STATE_SIZE, STATE_SIZE // 2, batch_first=True, bidirectional=True)
        self.out = nn.Linear(STATE_SIZE, 1)

    def forward(self, shape: Tensor, repeats: Tensor, tokens: Tensor) -> Tensor:
        bag = tokens[..., :BAG]
        bagged = self.bag(bag.flatten(0, 1)).unflatten(0, bag.shape[:2])
        bagged = bagged / (bag != NOTHING).sum(-1, keepdim=True).sqrt()
        wording = torch.cat([bagged, self._embedded(tokens[..., BAG:])], -1)
        groups = [shape, repeats, wording, self._embedded(bag[..., :OPENING])]
        if self.training:
            # Explanations read with only the first groups, so that must be a familiar sight.
            kept = torch.rand(len(shape), 1, 1) * (len(groups) - 1) / GROUPS_HIDDEN
            groups = [group * (number <= kept) for number, group in enumerate(groups)]
        state = self.sentence(self._dropped(torch.cat(groups, -1))).relu()
        padded = nn.functional.pad(self._dropped(state), (0, 0, 1, 1))
        around = torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], -1)
        state = state + self.around(around).relu()
        state = state + self.lstm(self._dropped(state))[0]
        return self.out(self._dropped(state))[..., 0]

    def _embedded(self, tokens: Tensor) -> Tensor:
        if self.training:
            tokens = torch.where(torch.rand(tokens.shape) < self.word_dropout, RARE, tokens)
        return self.words(tokens).flatten(2)

    def _dropped(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        return (
            values
            * (torch.rand(len(values), 1, values.shape[2]) > self.dropout)
            / (1 - self.dropout)
        )


def stacked(networks: Sequence[Network]) -> dict[str, Any]:
    """Return the arrays that `segviz.paragraphs.features.network.load` reads."""
    states = [network.state_dict() for network in networks]
    return {
        name: np.array([state[name].numpy() for state in states], np.float16) for name in states[0]
    }
