"""Each segment's key sentence: one that holds the words of a likely title, and reads well alone."""

import numpy as np

from segviz.arrays import Bools, Floats, Ints
from segviz.core.cache import cached
from segviz.core.segmentation import Segmentation
from segviz.topics.explanation.standing_alone import questions, standing_alone
from segviz.topics.result import Result
from segviz.topics.titles.ranking import material_for, ranking_of

# Added to the coverage, so that a good sentence on little beats a fragment that names the subject.
_LEAST_COVERAGE = 0.1
# The first sentence gains this share, and the gain fades over so many sentences.
_EARLY_GAIN, _EARLY_SENTENCES = 0.4, 4
# The same for a question that another speaker takes up.
_QUESTION_GAIN, _QUESTION_SENTENCES = 1.0, 8
_ANSWERED_WITHIN = 3
_NOT_PROSE = {"item": 0.7, "row": 0.05, "code": 0.05}


def key_sentences(result: Result, segmentation: Segmentation | None = None) -> list[list[int]]:
    """Return an index into the document's sentences for every segment, per level, finest first."""
    document, stop_words = result.document, result.settings.stop_words
    key = ("quotable", document.digest, document.blocks, stop_words)
    quality, is_asked = cached(key, lambda: (_quality(result), _asked(result)))
    found = []
    for ends in (segmentation or result.segmentation).levels:
        starts, lengths = np.array([0, *ends[:-1]]), np.diff([0, *ends])
        into = np.arange(ends[-1]) - np.repeat(starts, lengths)
        place = 1 + _EARLY_GAIN * np.exp(-into / _EARLY_SENTENCES)
        place += _QUESTION_GAIN * np.exp(-into / _QUESTION_SENTENCES) * is_asked
        ranking = ranking_of(document, stop_words, ends)
        coverage = (ranking.coverage if ranking else 0) + _LEAST_COVERAGE
        found.append(_first_best(coverage * quality * place, starts, lengths).tolist())
    return found


def _quality(result: Result) -> Floats:
    document = result.document
    material = material_for(document, result.settings.stop_words)
    if material is None:
        return np.ones(len(document.sentences))
    quality = standing_alone(document, material.words)
    starts, ends = np.array(document.sentences).T
    for block in document.blocks:
        inside = slice(ends.searchsorted(block.start, "right"), starts.searchsorted(block.end))
        quality[inside] *= _NOT_PROSE[block.kind]
    return quality


def _asked(result: Result) -> Bools:
    """Mark the questions after which another person soon speaks."""
    document = result.document
    speakers = np.array(document.speakers or [""] * len(document.sentences))
    later = np.arange(len(speakers))[:, None] + np.arange(1, _ANSWERED_WITHIN + 1)
    is_answered = (speakers.take(later, mode="clip") != speakers[:, None]).any(axis=1)
    return questions(document) & is_answered


def _first_best(scores: Floats, starts: Ints, lengths: Ints) -> Ints:
    best = np.flatnonzero(scores == np.repeat(np.maximum.reduceat(scores, starts), lengths))
    return best[np.searchsorted(best, starts)]
