import numpy as np
import pytest
from scipy.special import softmax

from segviz.topics.scoring.model import Model
from segviz.topics.scoring.priors import markov_prior
from segviz.topics.search.by_count import DRIFT, best_path_of
from segviz.topics.search.counts import levels_with_counts
from segviz.topics.search.grid import Grid
from segviz.topics.search.marginals import cut_probabilities
from segviz.topics.search.nested import best_levels, best_path, best_scores
from tests.topics.twins import cells, nested_segmentations, random_tokens, segmentations, spans


def scorer(tables, grids, bonuses):
    """Return a function from levels to their score; minus infinity if the grids forbid them."""
    scores = [
        {(start, end): table[row, column] + bonus for row, column, start, end in cells(grid)}
        for table, grid, bonus in zip(tables, grids, bonuses, strict=True)
    ]
    return lambda levels: sum(
        score.get(span, -np.inf)
        for score, ends in zip(scores, levels, strict=True)
        for span in spans(ends)
    )


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("level_count", [1, 2, 3])
def test_search_equals_exhaustive_search_on_random_texts(level_count, seed):
    rng = np.random.default_rng(seed)
    tokens = random_tokens(rng, 7, vocabulary_size=12, longest=8)
    model = Model(tokens, markov_prior(tokens, (1.5, 2.5, 4.0)))
    gamma = rng.dirichlet(np.ones(level_count + 1), len(tokens))
    grids = [Grid.full(7)] * level_count
    tables = [model.table(i, grid, gamma[:, i], 0.05) for i, grid in enumerate(grids)]
    bonuses = rng.uniform(0, 4, level_count).tolist()
    score = scorer(tables, grids, bonuses)
    best = max(map(score, nested_segmentations(range(1, 7), 7, level_count)))
    assert score(best_levels(tables, grids, bonuses)) == pytest.approx(best, abs=1e-9)


@pytest.mark.parametrize("seed", range(8))
def test_search_equals_exhaustive_search_on_banded_and_pruned_grids(seed):
    rng = np.random.default_rng(seed)
    grids = [Grid.of(range(8), 3), Grid.of([0, 1, 3, 4, 6, 7], 2), Grid.of([0, 3, 4, 7], 2)]
    tables = [rng.normal(size=(grid.blocks, grid.band)) for grid in grids]
    score = scorer(tables, grids, [0, 0, 0])
    assert best_levels(tables, grids) == max(nested_segmentations(range(1, 7), 7, 3), key=score)


def test_a_row_of_best_scores_worked_by_hand():
    table = np.array([[-1.0, -5.0, -2.5], [-2.0, -1.0, 0.0], [-3.0, 0.0, 0.0]])
    assert best_scores(table).tolist() == [0, -1, -3, -2]
    assert best_scores(table, start=1).tolist() == [-np.inf, 0, -2, -1]


@pytest.mark.parametrize("band", [3, 7])
def test_cut_probabilities_equal_a_sum_over_all_segmentations(band):
    grid = Grid.of(range(8), band)
    table = np.random.default_rng(band).normal(scale=4, size=(7, band))
    score = scorer([table], [grid], [1.5])
    options = list(segmentations(range(1, 7), 7))
    chances = softmax([score([ends]) / 3 for ends in options])
    expected = [chances[[point in ends for ends in options]].sum() for point in range(1, 8)]
    assert cut_probabilities(table, 1.5, 3) == pytest.approx([1, *expected], abs=1e-9)


def test_the_counted_search_is_the_best_one_under_its_own_bonuses():
    rng = np.random.default_rng(0)
    grids = [Grid.full(60)] * 2
    tables = [rng.normal(size=(60, 60)) - 0.02 * np.arange(60) ** 2 for _ in grids]
    levels, bonuses = levels_with_counts(tables, grids, [12, 4], [0.0, 0.0])
    assert [len(ends) for ends in levels] == [12, 4]
    assert levels == best_levels(tables, grids, bonuses)


@pytest.mark.parametrize("count", range(1, 9))
def test_the_best_path_of_a_count_equals_exhaustive_search(count):
    grid = Grid.of(range(8), 3)
    table = np.random.default_rng(count).normal(size=(7, 3))
    score = scorer([table], [grid], [0])
    options = [e for e in segmentations(range(1, 7), 7) if len(e) == count and 2 in e]
    best = max((e for e in options if score([e]) > -np.inf), key=lambda e: score([e]), default=None)
    path = best_path_of(table, count, np.array([0, 2, 7]))
    assert (None if path is None else path[1:].tolist()) == best


def test_a_count_that_no_bonus_gives_is_still_reached():
    # Scores that grow with the square of the length allow one segment or twelve, none between.
    table = np.tile(np.arange(1.0, 13) ** 2, (12, 1))
    (ends,), _ = levels_with_counts([table], [Grid.full(12)], [4], [0.0])
    assert len(ends) == 4


@pytest.mark.parametrize("missing", [-20, -1, 3, 25])
def test_staying_near_a_path_finds_the_best_path_of_a_count(missing):
    table = np.random.default_rng(abs(missing)).normal(size=(900, 12)) - 0.05 * np.arange(12) ** 2
    through = np.array([0, 301, 302, 900])
    near = best_path(table, -2.0, through)
    count = len(near) - 1 + missing
    assert count > 4 * DRIFT
    path = best_path_of(table, count, through, near)
    assert path.tolist() == best_path_of(table, count, through).tolist()
    assert len(path) == count + 1
