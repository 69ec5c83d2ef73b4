"""English and German writing: how networks trained on much prose read each gap.

Their log-odds are boundary features like any other, which the max-margin learner weighs.
"""

from collections.abc import Iterable, Mapping
from functools import cache

import numpy as np

from segviz.arrays import Floats
from segviz.paragraphs.features import network
from segviz.paragraphs.features.columns import Columns
from segviz.paragraphs.features.dialogue import CONTEXTS
from segviz.paragraphs.features.network import RARE, Inputs, Layers
from segviz.paragraphs.features.topic_cues import topic_cues
from segviz.paragraphs.passage import Passage

FILE = "written.npz"
LANGUAGES = ("en", "de")
PARTS = (
    "sentence lengths and place, as in other prose",
    "repeated words and topic cues, as in other prose",
    "wording and endings, as in other prose",
    "opening words, as in other prose",
)

_USUAL_LOG_ODDS = -1.3
_SCALE = 0.5


@cache
def learned() -> tuple[list[Layers], dict[str, int]]:
    """Return the networks and token numbers that `benchmarks/paragraph_training.py` learned."""
    networks, rest = network.load(FILE)
    return networks, network.numbered(rest["vocabulary"].tolist())


def add_reading(
    columns: Columns, passage: Passage, context: list[str], cohesion: Iterable[Floats]
) -> None:
    """Add the networks' log-odds between narrated sentences. They were shown no dialogue."""
    networks, numbers = learned()
    parts = network.read(networks, inputs_of(passage, context, cohesion, numbers))
    parts[0] -= _USUAL_LOG_ODDS
    narrated = np.array([kind == "narration" for kind in context])
    for name, values in zip(PARTS, parts, strict=True):
        columns.measure(name, _SCALE * values * narrated)


def inputs_of(
    passage: Passage, context: list[str], cohesion: Iterable[Floats], numbers: Mapping[str, int]
) -> Inputs:
    count = len(passage)
    edges = np.arange(count), np.arange(count)[::-1]
    shape = [
        np.log1p(passage.lengths) - 2.7,
        np.log1p(passage.capitals),
        np.full(count, passage.language == "de"),
        *np.eye(len(CONTEXTS))[[*map(CONTEXTS.index, context)]].T,
        *(np.exp(-distance / reach) for reach in (1, 4) for distance in edges),
        np.full(count, np.log(min(count, 64)) / 2 - 1.5),
    ]
    repeats = np.concatenate(
        [*(each[:, None] for each in cohesion), topic_cues(passage)], axis=1, dtype=np.float32
    )
    repeats /= 2
    known = (
        [numbers.get(token.lower()) or numbers.get(kind_of(token), RARE) for token in tokens]
        for tokens in map(network.split_tokens, passage.sentences)
    )
    return Inputs(np.array(shape, np.float32).T, repeats, network.token_table(known, count))


def kind_of(token: str) -> str:
    """Return what stands for a rare token. A word's ending hints at its tense or class."""
    if token[0].isdigit():
        return "(year)" if len(token) == 4 else "(number)"
    return "(capital)" if token[0].isupper() else f"(-{token[-2:]})"
