"""TextSeg (Utiyama and Isahara 2001): the likeliest segments under add-one word frequencies."""

import math

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.kernels import kernel
from segviz.core.stopping import pieces
from segviz.text.tokens import Tokens
from segviz.topics.methods.baselines.greedy import Request, with_own_vocabulary
from segviz.topics.methods.baselines.linear import affordable_grid, best_ends, best_ends_near_count
from segviz.topics.search.grid import Grid


def split(tokens: Tokens, request: Request) -> list[int]:
    """Return the best segmentation. Its own count charges log(tokens) for each segment."""
    grid = affordable_grid(tokens.sentence_count, request.duration, request.barred)
    table = span_scores(with_own_vocabulary(tokens), grid)
    if request.own_count:
        return best_ends(table, grid, bonus=-math.log(max(len(tokens), 2)))
    return best_ends_near_count(table, grid, request.count, request.is_strict)


def span_scores(tokens: Tokens, grid: Grid) -> Floats:
    """Return Σ f log((f + 1) / (n + W)) for each span of n tokens with word counts f."""
    counts = np.arange(np.bincount(tokens.words).max() + 1)
    gains = np.diff(counts * np.log1p(counts))
    table = grid.zeros()
    edges = tokens.sentence_starts[grid.points]
    for start, stop in pieces(grid.blocks, grid.band * (1 + len(tokens) / grid.blocks / 4)):
        _fill(table, tokens.words, edges, gains, len(tokens.vocabulary), start, stop)
    return table


@kernel()
def _fill(
    table: Floats,
    words: Ints,
    edges: Ints,
    gains: Floats,
    vocabulary_size: int,
    start: int,
    stop: int,
) -> None:
    """`gains[f]` is what a word's next occurrence adds to Σ f log(f + 1)."""
    block_count, band = table.shape
    counts = np.zeros(vocabulary_size, np.int32)
    for first in range(start, stop):
        reach = min(band, block_count - first)
        total = 0.0
        for k in range(reach):
            for token in range(edges[first + k], edges[first + k + 1]):
                total += gains[counts[words[token]]]
                counts[words[token]] += 1
            size = edges[first + k + 1] - edges[first]
            table[first, k] = total - size * math.log(size + vocabulary_size)
        for token in range(edges[first], edges[first + reach]):
            counts[words[token]] = 0
