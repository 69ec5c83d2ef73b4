"""The words that show each level at work: the rows of the gamma map."""

import numpy as np

from segviz.topics.inference.gamma import Layout
from segviz.topics.result import Result

_PER_SEGMENT = 4
_FOR_THE_DOCUMENT = 12


def typical_words(result: Result) -> list[list[list[int]]]:
    """Return indices into the vocabulary, best first, per level and segment, the document last.

    A word qualifies if it repeats in the segment and that level explains more of it there than any
    other. It ranks by its expected count, and by how much of it the segment holds.
    """
    tokens, gamma = result.tokens, result.gamma
    levels = [*result.levels, [tokens.sentence_count]]
    found: list[list[list[int]]] = [[[] for _ in ends] for ends in levels]
    if gamma is None or len(tokens) == 0:
        return found
    layout, totals, first_segment = Layout.of(tokens, result.levels), np.bincount(tokens.words), 0
    for level, row in enumerate(found):
        slots = layout.slots[:, level] - layout.slots[:, level].min()
        counts = np.bincount(slots)
        expected = np.array([np.bincount(slots, column) for column in gamma.T])
        token = np.empty(len(counts), np.int64)
        token[slots] = np.arange(len(slots))
        words, segments = tokens.words[token], layout.segments[token, level] - first_segment
        scores = expected[level] ** 2 / totals[words]
        chosen = np.flatnonzero((counts > 1) & (expected.argmax(axis=0) == level))
        chosen = chosen[np.lexsort((-scores[chosen], segments[chosen]))]
        rank = np.arange(len(chosen)) - np.searchsorted(segments[chosen], segments[chosen])
        for slot in chosen[rank < (_PER_SEGMENT if level < len(levels) - 1 else _FOR_THE_DOCUMENT)]:
            row[segments[slot]].append(int(words[slot]))
        first_segment += len(row)
    return found
