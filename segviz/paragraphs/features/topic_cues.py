"""What the topic cue networks make of each gap. Nothing else here reaches into `segviz.topics`."""

from dataclasses import replace
from functools import cache
from itertools import accumulate

import numpy as np

from segviz.core.cache import forget
from segviz.core.document import Document
from segviz.paragraphs.passage import Passage
from segviz.text.words import tokenize, written_words_of
from segviz.topics.scoring.cues.score import CueFeatures, Cues, CueWeights, shipped_weights

_BLOCK, _CONTEXT = 10_000, 100
"""In sentences. A longer passage is read in blocks, to save memory."""


def topic_cues(passage: Passage) -> np.ndarray:
    """Return the cue networks' signals, then the first one's last state less the passage's mean.

    The result has a row for the gap before each sentence. `written.npz` was trained on these
    columns, so it must be rebuilt if they change.
    """
    blocks = []
    for start in range(0, len(passage), _BLOCK):
        first = max(start - _CONTEXT, 0)
        found = _cues(passage.sentences[first : start + _BLOCK + _CONTEXT], passage.language)
        blocks.append(found[start - first :][:_BLOCK])
    return np.concatenate(blocks)


def _cues(sentences: list[str], language: str) -> np.ndarray:
    starts = accumulate((len(sentence) + 1 for sentence in sentences), initial=0)
    spans = [(at, at + len(each)) for at, each in zip(starts, sentences, strict=False)]
    document = Document(" ".join(sentences), spans, language=language)
    features = CueFeatures(document, tokenize(document, (), written_words_of(document)))
    state = Cues(features, _showing_state()).log_odds()
    # A book's many sections would push everything else out of the cache.
    forget("written words", document.digest)
    return np.hstack([features.signals[1], state], dtype="f4")


@cache
def _showing_state() -> CueWeights:
    """With a head for each channel, a network's outputs are its last state."""
    weights = shipped_weights()
    first = weights.networks[0]
    return replace(weights, networks=[replace(first, heads=np.eye(len(first.heads), dtype="f4"))])
