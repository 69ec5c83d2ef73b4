import numpy as np
import pytest

from segviz.topics.scoring.priors import log_normal_prior, markov_prior
from segviz.topics.scoring.spans import word_scores
from segviz.topics.search.grid import Grid
from tests.topics.twins import cells, random_tokens, span_score, tokens_of

GRIDS = [
    Grid.full(14),
    Grid.of(range(15), band=4),
    Grid.of([0, 3, 4, 9, 14], 2),
    Grid.of([2, 5, 11]),
]


@pytest.mark.parametrize("grid", GRIDS, ids=["full", "banded", "pruned", "part"])
@pytest.mark.parametrize("alpha", [1e-4, 0.3, 100.0])
@pytest.mark.parametrize("whole", [False, True])
def test_span_scores_equal_scipy(grid, alpha, whole):
    rng = np.random.default_rng(1)
    tokens = random_tokens(rng, 14, vocabulary_size=3, longest=40)
    weights = np.ones(len(tokens)) if whole else rng.random(len(tokens))
    table = word_scores(tokens, weights, alpha, grid)
    for row, column, start, end in cells(grid):
        expected = span_score(tokens, weights, alpha, start, end)
        assert table[row, column] == pytest.approx(expected, abs=1e-9)


def test_span_scores_equal_scipy_beyond_the_counts_that_are_looked_up():
    tokens = random_tokens(np.random.default_rng(1), 14, vocabulary_size=3, longest=2000)
    assert len(tokens) > 10_000
    weights, grid = np.ones(len(tokens)), Grid.full(14)
    table = word_scores(tokens, weights, 0.3, grid)
    for row, column, start, end in cells(grid):
        expected = span_score(tokens, weights, 0.3, start, end)
        assert table[row, column] == pytest.approx(expected, rel=1e-10)


def test_span_score_worked_by_hand():
    # With alpha = 1 and two words, "a a b" has probability 1/2 * 2/3 * 1/4.
    table = word_scores(tokens_of([[0, 0], [1]], 2), np.ones(3), 1, Grid.full(2))
    assert np.exp(table[0, 1]) == pytest.approx(1 / 12)


def test_markov_prior_is_the_papers_formula_in_tokens():
    tokens = tokens_of([[0, 1], [1], [0, 0, 1], [1, 1]], 2)
    grid = Grid.full(4)
    for level, (finer, own) in enumerate([(1, 4), (4, 6)]):
        table = grid.zeros()
        markov_prior(tokens, (2.0, 3.0)).add_to(table, level, grid)
        for row, column, start, end in cells(grid):
            length = tokens.sentence_starts[end] - tokens.sentence_starts[start]
            rate = finer / own
            expected = np.log(rate) + (length - 1) / finer * np.log(1 - rate)
            assert table[row, column] == pytest.approx(expected)


def test_markov_prior_is_finite_for_equal_durations():
    prior = markov_prior(tokens_of([[0], [1], [0]], 2), (1.0, 1.0))
    assert np.isfinite(prior.scores).all()


def test_log_normal_prior_has_the_duration_as_its_mean():
    chances = np.exp(log_normal_prior(tokens_of([[0]] * 5000, 1), (20.0,)).scores[0][1:])
    assert chances.sum() == pytest.approx(1, abs=0.01)
    assert chances @ np.arange(1, 5001) == pytest.approx(20, abs=0.1)
