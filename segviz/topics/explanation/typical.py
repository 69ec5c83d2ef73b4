"""The words that show each level at work: the rows of the gamma map."""

import numpy as np

from segviz.arrays import Floats
from segviz.core.cache import cached
from segviz.topics.explanation.keywords import best_of_each
from segviz.topics.inference.gamma import Layout
from segviz.topics.result import Result
from segviz.topics.titles.features import PASSAGE_TOKENS
from segviz.topics.titles.gaps import HONORIFICS
from segviz.topics.titles.grammar import among, where
from segviz.topics.titles.network import stored
from segviz.topics.titles.ranking import material_for
from segviz.topics.titles.wording import wording_for

_PER_SEGMENT = 4
_FOR_THE_DOCUMENT = 12
# A noun must be this many times as frequent in the segment as in the language.
_LEAST_EXCESS = 4
# What a use counts for if it is no noun, and if the word is an everyday one.
_NO_NOUN, _EVERYDAY = 0.1, 0.4
# The share of the tokens that a stem is taken to have if the language's table lacks it.
_RAREST = 1e-4


def typical_words(result: Result) -> list[list[list[int]]]:
    """Return indices into the vocabulary, best first, per level and segment, the document last.

    A word qualifies if it repeats in the segment, far more than in the language at large, and that
    level explains more of it there than any other. It ranks by that excess, by its expected count
    and by how much of it the segment holds, and nouns come first.
    """
    tokens, gamma = result.tokens, result.gamma
    levels = [*result.levels, [tokens.sentence_count]]
    found: list[list[list[int]]] = [[[] for _ in ends] for ends in levels]
    if gamma is None or len(tokens) == 0:
        return found
    key = ("telling", result.document.digest, tokens.digest)
    appeal, rates = cached(key, lambda: (_appeal(result), _usual_rates(result)))
    layout, totals, first_segment = Layout.of(tokens, result.levels), np.bincount(tokens.words), 0
    for level, row in enumerate(found):
        slots = layout.slots[:, level] - layout.slots[:, level].min()
        counts = np.bincount(slots)
        expected = np.array([np.bincount(slots, column) for column in gamma.T])
        token = np.empty(len(counts), np.int64)
        token[slots] = np.arange(len(slots))
        words, segments = tokens.words[token], layout.segments[token, level] - first_segment
        usual = rates[words] * np.bincount(segments, counts)[segments]
        excess = np.log(np.maximum(appeal[words] * counts / (_LEAST_EXCESS * usual), 1))
        scores = appeal[words] * excess * expected[level] ** 2 / totals[words]
        chosen = np.flatnonzero((counts > 1) & (scores > 0) & (expected.argmax(axis=0) == level))
        most = _PER_SEGMENT if level < len(levels) - 1 else _FOR_THE_DOCUMENT
        for slot in chosen[best_of_each(scores[chosen], segments[chosen], most)]:
            row[segments[slot]].append(int(words[slot]))
        first_segment += len(row)
    return found


def _appeal(result: Result) -> Floats:
    """Return the mean weight of each stem's uses: 1 for a noun, 0 for a vague word or a number."""
    vocabulary = result.tokens.vocabulary
    material = material_for(result.document, result.settings.stop_words)
    if material is None:
        return np.ones(len(vocabulary))
    words, vague = material.words, wording_for(result.document.language).vague
    weights = np.where(among(words.classes, "NPn"), 1, _NO_NOUN)
    weights *= np.where(material.is_everyday, _EVERYDAY, 1)
    is_vague = where(words.written, lambda word: word.lower() in vague or word[0].isdigit())
    is_vague |= where(words.written, HONORIFICS.__contains__)
    is_token = words.stems >= 0
    stems = words.stems[is_token]
    means = np.bincount(stems, weights[is_token]) / np.bincount(stems)
    means[2 * np.bincount(stems, is_vague[is_token]) > np.bincount(stems)] = 0
    # A saved analysis has the stems of the version that saved it.
    by_stem = dict(zip(words.vocabulary, means.tolist(), strict=True))
    return np.array([by_stem.get(stem, 1.0) for stem in vocabulary])


def _usual_rates(result: Result) -> Floats:
    """Return each stem's share of the language's tokens. Only English and German have a table."""
    vocabulary = result.tokens.vocabulary
    rates = np.full(len(vocabulary), _RAREST)
    if known := stored(f"usage-{result.document.language}"):
        rows = np.array([known["keys"].get(stem, -1) for stem in vocabulary])
        per_thousand = np.expm1(known["usage"][rows, 0] / 10)
        rates += np.where(rows >= 0, per_thousand / 1000 / PASSAGE_TOKENS, 0)
    return rates
