"""English speech: telling it from writing, and the features of its breaks and paragraphs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.paragraphs.features import network, spans
from segviz.paragraphs.features.cohesion import cohesion
from segviz.paragraphs.features.columns import Columns, moved
from segviz.paragraphs.features.network import NOTHING, RARE, Inputs, Layers, Singles
from segviz.paragraphs.features.overlap import find_overlap
from segviz.paragraphs.features.slides import CONSTANT
from segviz.paragraphs.passage import Passage

FILE = "spoken.npz"
PARTS = (
    "sentence lengths and turns in context",
    "repeated words in context",
    "wording and endings in context",
    "opening words in context",
)
LENGTH = "words in a spoken paragraph"
LENGTH_EDGES = (8, 16, 24, 32, 40, 110, 130, 150, 175, 200, 230, 260, 300, 350, 400, 500)

_USUAL_LOG_ODDS = -1.5
_FAR_WORDS = 300
_SENTENCES_JUDGED = 1000
_DOUBT = 30
"""The log-odds of speech must be above this over the number of sentences."""


@dataclass(frozen=True, eq=False, repr=False)
class Learned:
    """What `benchmarks/speech_training.py` learned.

    Attributes:
        numbers: Each common token's number.
        register: The log-odds of speech against writing are this times `profile`.
    """

    numbers: dict[str, int]
    register: Singles
    networks: Sequence[Layers]


@cache
def learned() -> Learned:
    networks, rest = network.load(FILE)
    return Learned(network.numbered(rest["vocabulary"].tolist()), rest["register"], networks)


def tokens_of(sentence: str) -> list[str]:
    """Return the words and marks, in lower case and plain type."""
    return network.split_tokens(sentence.lower())


def is_speech(document: Document) -> bool:
    """Say whether a text is an English transcript: by its times or speakers, or else its words."""
    if document.language != "en":
        return False
    if document.times or document.speakers:
        return True
    step = -(-len(document.sentences) // _SENTENCES_JUDGED)
    sample = [document.text[start:end] for start, end in document.sentences[::step]]
    log_odds = learned().register @ profile(sample, learned().numbers)
    return bool(log_odds > _DOUBT / len(sample))


def profile(sentences: Sequence[str], numbers: Mapping[str, int]) -> Floats:
    """Return the square root of each token's share, with a constant in the place of padding."""
    found = [numbers.get(token, RARE) for sentence in sentences for token in tokens_of(sentence)]
    shares = np.sqrt(np.bincount(found, minlength=RARE + 1 + len(numbers)) / len(found))
    shares[NOTHING] = 1
    return shares


def add_speech(columns: Columns, passage: Passage) -> None:
    """Add the networks' reading of each gap, and each paragraph's length in words."""
    columns.measure(CONSTANT, np.ones(len(passage)))
    parts = network.read(learned().networks, inputs_of(passage, learned().numbers))
    parts[0] -= _USUAL_LOG_ODDS  # Or explanations would blame the first part for breaks being rare.
    for name, values in zip(PARTS, parts, strict=True):
        columns.measure(name, values)
    spans.add_words(columns, LENGTH, passage, LENGTH_EDGES)


def inputs_of(passage: Passage, numbers: Mapping[str, int]) -> Inputs:
    known = ([numbers.get(token, RARE) for token in tokens_of(s)] for s in passage.sentences)
    tokens = network.token_table(known, len(passage))
    lengths = np.log1p(passage.lengths) - 2.7
    quoted = [speech.open_before for speech in passage.speech]
    shape = [lengths, moved(lengths, 1), np.log1p(passage.capitals), quoted, *turn_inputs(passage)]
    measures = cohesion(passage, find_overlap(passage.stems, passage.stem_starts))
    repeats = [(values / 2).astype(np.float32) for _, values in measures]
    return Inputs(np.array(shape, np.float32).T, np.stack(repeats, axis=1), tokens)


def turn_inputs(passage: Passage) -> Floats:
    """Return whether turns are known, where they start, and the words since and until a change."""
    if not passage.turns:
        return np.zeros((4, len(passage)))
    edges = np.array([0, *passage.turns, len(passage)])
    passed = np.append(0, np.cumsum(passage.lengths))
    turn = np.repeat(np.arange(len(edges) - 1), np.diff(edges))
    distances = [passed[:-1] - passed[edges[turn]], passed[edges[turn + 1]] - passed[:-1]]
    near = np.log1p(np.minimum(distances, _FAR_WORDS)) / 6
    return np.vstack([np.ones(len(passage)), edges[turn] == np.arange(len(passage)), near])
