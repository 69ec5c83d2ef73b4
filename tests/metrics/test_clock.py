import random
from itertools import permutations

import pytest

from segviz.errors import InputError
from segviz.metrics.clock import time_scores

# Reference, hypothesis and collar, with the precision, recall and F1 that chunkseg 0.4.0 gave
# for them (Fabian Retkowski, MIT licence).
CHUNKSEG = [
    ([0, 120.5, 300], [0, 125, 310], 3, (0, 0, 0)),
    ([0, 120.5, 300], [0, 125, 310], 5, (0.5, 0.5, 0.5)),
    ([0, 120.5, 300], [0, 125, 310], 15, (1, 1, 1)),
    ([100, 200, 300], [95, 105, 215, 400], 15, (0.5, 0.6667, 0.5714)),
    ([60, 600], [45, 615.5], 15, (0.5, 0.5, 0.5)),
    ([100], [100, 100, 900], 0, (0.3333, 1, 0.5)),
    ([100], [], 15, (0, 0, 0)),
    ([0], [], 15, (1, 1, 1)),
]


@pytest.mark.parametrize(("reference", "hypothesis", "collar", "expected"), CHUNKSEG)
def test_agrees_with_chunkseg(reference, hypothesis, collar, expected):
    scores = time_scores(reference, hypothesis, collar)
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx(expected, abs=1e-4)


def test_where_it_departs_from_chunkseg():
    assert time_scores([100, 120], [112, 133], 15).f1 == 1  # It pairs 120 with 112, and has 0.5.
    assert time_scores([5.1], [20.1], 15).f1 == 1  # In floats they are over 15 apart.


@pytest.mark.parametrize("seed", range(30))
def test_no_pairing_has_more_pairs(seed):
    generator = random.Random(seed)
    true, own = ([generator.randint(1, 120) for _ in range(5)] for _ in range(2))
    most = max(
        sum(abs(a - b) <= 15 for a, b in zip(true, order, strict=True))
        for order in permutations(own)
    )
    assert time_scores(true, own, 15).recall == most / 5


@pytest.mark.parametrize("bad", [-1, float("nan"), float("inf"), "15", True, None])
def test_what_is_no_number_of_seconds_is_refused(bad):
    with pytest.raises(InputError, match=r"The tolerance is .* seconds"):
        time_scores([1], [1], bad)
    with pytest.raises(InputError, match=r"The time is .* seconds"):
        time_scores([bad], [1], 15)
