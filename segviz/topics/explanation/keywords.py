"""Each segment's keywords, from the words that its own level explains."""

from collections import Counter
from itertools import islice

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.topics.explanation.everyday import everyday_stems
from segviz.topics.inference.gamma import Layout
from segviz.topics.result import Result

KEYWORDS = 5
# A word's spelling is the commonest among this many of its occurrences in the segment.
_SPELLINGS_SAMPLED = 7
# Words such as "thing" and "think" turn up in texts on any subject, and make poor labels.
_EVERYDAY_WEIGHT = 0.4


def keywords(result: Result, step: int | None = None) -> list[list[tuple[str, ...]]]:
    """Rank each segment's words by expected count at its level, times how special they are to it.

    There is a list per level, finest first. A baseline's tokens count equally at every level.
    """
    state = result if step is None else result.steps[step]
    tokens, levels, gamma = result.tokens, state.levels, state.gamma
    found: list[list[str]] = [[] for ends in levels for _ in ends]
    layout = Layout.of(tokens, levels)
    by_slot = tokens.by_word  # Slots are numbered in this order.
    word_counts = np.bincount(tokens.words)
    everyday = everyday_stems(result.document.language)
    appeal = np.where([stem in everyday for stem in tokens.vocabulary], _EVERYDAY_WEIGHT, 1.0)
    for level in range(len(levels) if len(tokens) else 0):
        slots = layout.slots[:, level] - layout.slots[by_slot[0], level]
        sizes = np.bincount(slots)
        edges = np.concatenate([[0], np.cumsum(sizes)])
        firsts = by_slot[edges[:-1]]
        segment, words = layout.segments[firsts, level], tokens.words[firsts]
        share = np.bincount(segment, sizes)[segment] / len(tokens)
        explained = sizes if gamma is None else np.bincount(slots, gamma[:, level])
        # The 1 added to the expected count keeps words that occur once from leading.
        score = appeal[words] * explained * np.log1p(sizes / (word_counts[words] * share + 1.0))
        for slot in best_of_each(score, segment, KEYWORDS).tolist():
            found[segment[slot]].append(spelling(result, by_slot[edges[slot] : edges[slot + 1]]))
    in_order = map(tuple, found)
    return [list(islice(in_order, len(ends))) for ends in levels]


def best_of_each(scores: Floats, groups: Ints, count: int) -> Ints:
    """Return the indices of each group's `count` best scores: by group, and then best first."""
    # Lowering each group's floor `count` times leaves few enough to sort.
    floors = np.full(groups.max(initial=0) + 1, np.inf)
    for _ in range(count):
        lower = np.where(scores < floors[groups], scores, -np.inf)
        floors.fill(-np.inf)
        np.maximum.at(floors, groups, lower)
    chosen = np.flatnonzero(scores >= floors[groups])
    chosen = chosen[np.lexsort((-scores[chosen], groups[chosen]))]
    rank = np.arange(len(chosen)) - np.searchsorted(groups[chosen], groups[chosen])
    return chosen[rank < count]


def spelling(result: Result, occurrences: Ints) -> str:
    """Return a word as it is most often written at these tokens, lower case winning ties."""
    tokens, text = result.tokens, result.document.text
    sample = occurrences[:_SPELLINGS_SAMPLED].tolist()
    forms = [text[tokens.starts.item(token) : tokens.ends.item(token)] for token in sample]
    if len(set(forms)) == 1:
        return forms[0]
    # A capital that only starts a sentence is not part of the word.
    counts = Counter(form.lower() if form.lower() in forms else form for form in forms)
    return max(counts, key=lambda form: (counts[form], form.islower()))
