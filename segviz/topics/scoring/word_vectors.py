"""Sentence vectors with no model to run: sums of fixed vectors for English stems."""

from functools import cache
from itertools import repeat
from pathlib import Path

import numpy as np
from scipy import sparse

from segviz.text.tokens import Tokens

SHIPPED_FILE = Path(__file__).with_name("word_vectors.npz")


def sentence_vectors(tokens: Tokens) -> np.ndarray:
    """Return a unit vector per sentence, or zeros for one with no known stem."""
    own = stem_vectors(tokens)
    shape = (tokens.sentence_count, len(own))
    ones = np.ones(len(tokens), np.float32)
    sums = sparse.csr_array((ones, tokens.words, tokens.sentence_starts), shape) @ own
    return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1.0)


def stem_vectors(tokens: Tokens) -> np.ndarray:
    """Return a vector per stem of the vocabulary, or zeros for an unknown one."""
    rows, table = _shipped()
    known = np.fromiter(map(rows.get, tokens.vocabulary, repeat(-1)), np.int64)
    return table[known].astype(np.float32)


@cache
def _shipped() -> tuple[dict[str, int], np.ndarray]:
    """The table's last row is zero. A rarer stem's vector is longer."""
    with np.load(SHIPPED_FILE) as stored:
        stems = stored["stems"].tobytes().decode().split()
        return {stem: row for row, stem in enumerate(stems)}, stored["vectors"]
