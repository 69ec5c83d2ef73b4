import numpy as np
import pytest

from segviz.topics.inference.alpha import learn_alpha, log_posterior
from segviz.topics.inference.gamma import (
    TOLERANCE,
    Layout,
    bound,
    converge,
    random_gamma,
    settle,
    sweep,
)
from tests.topics.twins import random_tokens, span_score, spans

LEVELS = [[2, 3, 7, 10], [3, 10]]
PYRAMID = [*LEVELS, [10]]


@pytest.fixture(params=range(3))
def state(request):
    rng = np.random.default_rng(request.param)
    tokens = random_tokens(rng, 10, vocabulary_size=15, longest=8)
    return tokens, Layout.of(tokens, LEVELS), random_gamma(len(tokens), 3, rng)


def naive_sweep(tokens, gamma, alpha):
    gamma = gamma.copy()
    sentence = np.repeat(np.arange(10), np.diff(tokens.sentence_starts))
    for token, word in enumerate(tokens.words):
        for level, ends in enumerate(PYRAMID):
            segment = np.searchsorted(ends, sentence, side="right")
            counts = np.full(len(tokens.vocabulary), alpha)
            for other in np.flatnonzero(segment == segment[token]):
                counts[tokens.words[other]] += gamma[other, level] * (other != token)
            gamma[token, level] = counts[word] / counts.sum()
        gamma[token] /= gamma[token].sum()
    return gamma


def test_sweeps_equal_the_naive_update(state):
    tokens, layout, gamma = state
    expected = naive_sweep(tokens, naive_sweep(tokens, gamma, 0.2), 0.2)
    np.testing.assert_allclose(sweep(layout, gamma, 0.2, times=2), expected, atol=1e-12)


def test_the_bound_equals_its_definition(state):
    tokens, layout, gamma = state
    words = sum(
        span_score(tokens, gamma[:, level], 0.2, *span)
        for level, ends in enumerate(PYRAMID)
        for span in spans(ends)
    )
    expected = words + (gamma * (np.log(1 / 3) - np.log(gamma))).sum()
    assert bound(layout, gamma, 0.2) == pytest.approx(expected, abs=1e-9)


def test_converge_stops_at_the_first_sweep_within_the_papers_tolerance(state):
    _, layout, gamma = state
    fitted, sweeps = converge(layout, gamma, 0.2)
    bounds = [bound(layout, sweep(layout, gamma, 0.2, times), 0.2) for times in range(sweeps + 1)]
    changes = np.abs(np.diff(bounds))
    assert changes[-1] < TOLERANCE <= changes[:-1].min()
    assert bound(layout, fitted, 0.2) == pytest.approx(bounds[-1])


@pytest.mark.parametrize("alpha", [0.01, 0.5, 8.0])
def test_the_alpha_gradient_equals_finite_differences(state, alpha):
    _, layout, gamma = state
    counts = (*layout.counts(gamma), layout.vocabulary_size)
    step = alpha * 1e-5
    rise = log_posterior(*counts, alpha + step)[0] - log_posterior(*counts, alpha - step)[0]
    assert log_posterior(*counts, alpha)[1] == pytest.approx(rise / (2 * step), rel=1e-5)


def test_the_learned_alpha_beats_every_other(state):
    _, layout, gamma = state
    counts = (*layout.counts(gamma), layout.vocabulary_size)
    best = max(log_posterior(*counts, alpha)[0] for alpha in np.geomspace(1e-4, 100, 200))
    assert log_posterior(*counts, learn_alpha(*counts, 0.1))[0] >= best - 1e-6


def test_settling_stops_at_the_first_sweep_that_moves_little(state):
    _, layout, gamma = state
    settled, sweeps = settle(layout, gamma, 0.2, 50, 0.01)
    states = np.array([sweep(layout, gamma, 0.2, times) for times in range(sweeps + 1)])
    moves = np.abs(np.diff(states, axis=0)).sum(axis=2).mean(axis=1)
    assert moves[-1] < 0.01 <= moves[:-1].min()
    np.testing.assert_allclose(settled, states[-1], atol=1e-12)
    assert settle(layout, gamma, 0.2, 2, 0.01)[1] == 2
