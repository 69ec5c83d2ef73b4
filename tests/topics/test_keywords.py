import numpy as np
import pytest

from segviz.topics.explanation.keywords import best_of_each


@pytest.mark.parametrize("size", [0, 7, 200])
def test_the_best_of_each_group_equal_those_of_a_plain_sort(size):
    rng = np.random.default_rng(size)
    scores, groups = rng.integers(-3, 9, size).astype(float), rng.integers(0, 12, size)
    ranked = sorted(range(size), key=lambda index: -scores[index])
    expected = [i for group in range(12) for i in [i for i in ranked if groups[i] == group][:3]]
    assert best_of_each(scores, groups, 3).tolist() == expected
