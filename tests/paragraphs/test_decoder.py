from itertools import combinations, pairwise

import numpy as np
import pytest

from segviz.paragraphs.decoder import Overlong, Scores, cost, decode, decode_with_cost, margins


def random_scores(seed):
    random = np.random.default_rng(seed)
    count = int(random.integers(1, 10))
    gaps = np.append(0.0, random.normal(size=count - 1))
    spans = random.normal(size=(count, int(random.integers(1, 6))))
    longest = int(random.integers(2, 10))
    overlong = Overlong(np.append(0, np.cumsum(random.random(count) * 1.5)), 0.7)
    return Scores(gaps, spans, longest, overlong if seed % 2 else None)


def every_segmentation(scores):
    count = len(scores.gaps)
    for size in range(count):
        for breaks in combinations(range(1, count), size):
            if max(np.diff([0, *breaks, count])) <= scores.longest:
                yield [*breaks, count]


def total(scores, ends):
    last = scores.spans.shape[1]
    found = 0.0
    for a, b in pairwise([0, *ends]):
        found += scores.gaps[a] + scores.spans[a, min(b - a, last) - 1]
        if overlong := scores.overlong:
            size = overlong.passed[b] - overlong.passed[a]
            found -= min(overlong.strength * max(size - 1.5, 0) ** 4, 1000)
    return found


@pytest.mark.parametrize("seed", range(40))
def test_decoding_equals_exhaustive_search(seed):
    scores = random_scores(seed)
    best = max(every_segmentation(scores), key=lambda ends: total(scores, ends))
    found = decode(scores)
    assert found.ends == best
    assert found.score == pytest.approx(total(scores, best))


@pytest.mark.parametrize("seed", range(40))
def test_loss_augmented_decoding_equals_exhaustive_search(seed):
    scores = random_scores(seed)
    options = list(every_segmentation(scores))
    truth = options[seed * 7 % len(options)]

    def violation(ends):
        return total(scores, ends) + len(truth) + len(ends) - 2 * len(set(truth) & set(ends))

    found = decode_with_cost(scores, truth)
    assert found.ends == max(options, key=violation)
    assert found.score == pytest.approx(violation(found.ends))


@pytest.mark.parametrize("seed", range(40))
def test_margins_equal_exhaustive_search(seed):
    scores = random_scores(seed)
    options = [(ends, total(scores, ends)) for ends in every_segmentation(scores)]
    expected = [
        max(score for ends, score in options if gap in ends)
        - max(score for ends, score in options if gap not in ends)
        for gap in range(1, len(scores.gaps))
    ]
    assert margins(scores)[1:] == pytest.approx(expected)


def test_tables_of_a_worked_case():
    # A paragraph of one sentence costs 1, and the break before sentence 2 earns 3.
    found = decode(Scores(np.array([0.0, -1, 3, -1]), np.tile([-1.0, 0], (4, 1)), 4))
    assert found.best.tolist() == [0, -1, 0, 2, 3]
    assert found.previous.tolist() == [-1, 0, 0, 2, 2]
    assert found.ends == [2, 4]


def test_cost_counts_missed_and_added_breaks():
    assert cost([2, 5, 9], [2, 4, 7, 9]) == 3
