"""Lexical cohesion: the Dirichlet compound multinomial score of every span (Equation 1)."""

import math

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core import stopping
from segviz.core.kernels import kernel
from segviz.core.stopping import checkpoint, pieces
from segviz.text.tokens import Tokens
from segviz.topics.search.grid import Grid

_WHOLE_SIZES_KEPT = 8192


def word_scores(
    tokens: Tokens, weights: Floats, alpha: float, grid: Grid, vocabulary_size: int | None = None
) -> Floats:
    """Return log p_dcm of each span's fractional counts, as a table on `grid`.

    With x the span's counts, each token counting as its entry of `weights` (shape (T,), one
    column of gamma), and W the `vocabulary_size` (by default, the text's):

        log Γ(Wα) - log Γ(Wα + Σᵢ xᵢ) + Σᵢ [log Γ(xᵢ + α) - log Γ(α)]

    The paper sums over the vocabulary in every cell. Here a word's term, which changes only at
    its own occurrences, is written as second differences at pairs of them, and one prefix sum
    recovers the table.
    """
    table = grid.zeros()
    if len(tokens) == 0:
        return table
    weights = np.ascontiguousarray(weights, dtype=np.float64)
    edges = tokens.sentence_starts[grid.points]
    block_of_token = np.full(len(tokens), -1)
    block_of_token[edges[0] : edges[-1]] = np.repeat(np.arange(grid.blocks), np.diff(edges))
    # Memory is handed over when first written, and scattered writes would ask for all at once.
    for start, stop in pieces(grid.blocks, grid.band):
        table[start:stop, : grid.blocks - start] = 0.0
    order, alpha, position = tokens.by_word, float(alpha), 0
    while position < len(order):
        checkpoint()
        position = _add_differences(
            table, order, tokens.words, block_of_token, weights, alpha, position, stopping.PIECE
        )
    mass = np.concatenate([[0.0], np.cumsum(weights)])[edges]
    total_alpha = alpha * (vocabulary_size or len(tokens.vocabulary))
    sums = np.zeros(grid.blocks)
    for start, stop in pieces(grid.blocks, grid.band):
        _sum_and_normalise(table, mass, total_alpha, sums, grid.blocks - stop, grid.blocks - start)
    return table


@kernel()
def _log_gamma(x: float) -> float:
    """log Γ(x). From 12 up, Stirling's series is exact to 1e-12 and three times as fast."""
    if x < 12.0:
        return math.lgamma(x)
    inverse = 1.0 / x
    square = inverse * inverse
    series = inverse * (1 / 12 - square * (1 / 360 - square * (1 / 1260 - square / 1680)))
    return (x - 0.5) * math.log(x) - x + 0.9189385332046728 + series


@kernel()
def _add_differences(
    table: Floats,
    order: Ints,
    words: Ints,
    block_of_token: Ints,
    weights: Floats,
    alpha: float,
    position: int,
    work: int,
) -> int:
    """Add whole words from `position` on, until about `work` is done. Return where to go on."""
    block_count, band = table.shape
    blocks = np.empty(block_count, np.int64)
    counts = np.empty(block_count)
    # gain[j]: what the word's j-th block adds to the span that starts at the block last visited.
    gain = np.empty(block_count)
    # At weight 1, as in the first step, counts are whole numbers and can be looked up.
    known = np.empty(256)
    for whole in range(len(known)):
        known[whole] = _log_gamma(alpha + whole)
    while position < len(order) and work > 0:
        word = words[order[position]]
        used = 0
        while position < len(order) and words[order[position]] == word:
            token = order[position]
            position += 1
            block = block_of_token[token]
            if block < 0:
                continue
            if used == 0 or blocks[used - 1] != block:
                blocks[used] = block
                counts[used] = 0.0
                gain[used] = 0.0
                used += 1
            counts[used - 1] += weights[token]
        for first in range(used - 1, -1, -1):
            origin, count, before = blocks[first], 0.0, known[0]
            row, last = table[origin], first
            while last < used and blocks[last] - origin < band:
                count += counts[last]
                whole = int(count)
                is_known = whole == count and whole < len(known)
                after = known[whole] if is_known else _log_gamma(alpha + count)
                row[blocks[last] - origin] += after - before - gain[last]
                gain[last] = after - before
                before = after
                last += 1
            work -= last - first
    return position


@kernel()
def _sum_and_normalise(
    table: Floats, mass: Floats, total_alpha: float, sums: Floats, start: int, stop: int
) -> None:
    """Finish some rows, last first. `sums[j]` has the word terms from the row last done to j."""
    block_count, band = table.shape
    empty = _log_gamma(total_alpha)
    # At weight 1 the sizes are whole numbers, and each comes up many times.
    known = np.zeros(_WHOLE_SIZES_KEPT)
    for first in range(stop - 1, start - 1, -1):
        row, row_sums, ends, running = table[first], sums[first:], mass[first + 1 :], 0.0
        for k in range(min(band, block_count - first)):
            running += row[k]
            row_sums[k] += running
            size = ends[k] - mass[first]
            whole = int(size)
            if whole == size and whole < len(known):
                if known[whole] == 0.0:
                    known[whole] = _log_gamma(total_alpha + size)
                normaliser = known[whole]
            else:
                normaliser = _log_gamma(total_alpha + size)
            row[k] = row_sums[k] + empty - normaliser
