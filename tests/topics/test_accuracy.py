"""Accuracy on texts drawn from the paper's generative model, whose boundaries are known.

Each floor lies about 0.04 under the F1 of commit cb1fd2a. The texts are noisy enough that no
method is perfect, so a worse search, prior or gamma update shows. They say nothing of real texts.
"""

import numpy as np
import pytest

import segviz
from segviz.metrics import boundary_scores
from tests.topics.twins import sampled_text

FLOORS = {
    "guided": 0.83,
    "hierbayes": 0.74,
    "greedy-bayes": 0.85,
    "greedy-textseg": 0.88,
    "greedy-lcseg": 0.85,
    "texttiling": 0.61,
}
PRUNED_FLOOR = 0.78


def drawn(seed, topics):
    rng = np.random.default_rng(seed)
    finest = np.cumsum(rng.integers(6, 19, 3 * topics)).tolist()
    levels = [finest, finest[2::3]]
    return sampled_text(rng, levels, words_per_sentence=8, alpha=0.03), levels


def mean_f1(seeds, topics, **settings):
    scores = []
    for seed in seeds:
        sentences, levels = drawn(seed, topics)
        durations = [len(sentences) / len(ends) for ends in levels]
        found = segviz.segment(sentences, durations, language="en", **settings).levels
        scores += [boundary_scores(*pair).f1 for pair in zip(levels, found, strict=True)]
    return np.mean(scores)


@pytest.mark.parametrize("method", FLOORS)
def test_a_method_finds_as_many_boundaries_as_it_did(method):
    assert mean_f1(range(10), 4, method=method) >= FLOORS[method]


def test_the_pruned_search_does_too():
    assert mean_f1(range(2), 30, exact=False) >= PRUNED_FLOOR


def test_not_reading_the_words_fails_every_floor():
    assert mean_f1(range(10), 4, method="uniform") < min(FLOORS.values())
