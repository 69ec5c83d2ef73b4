import numpy as np
import pytest

import segviz
from segviz import samples
from segviz.topics.explanation.places import best_split, nearby_places


@pytest.fixture(scope="module")
def unfitted():
    """With no gamma, `explain` also weighs every token 1, and so is the slow twin."""
    sentences = samples.load("article").sentence_texts()[:70]
    return segviz.from_levels(sentences, [[12, 30, 44, 52, 70], [30, 70]])


def test_a_split_is_where_a_cut_scores_best(unfitted):
    totals = [segviz.explain(unfitted, gap, 0).total for gap in range(13, 30)]
    assert best_split(unfitted, 0, 12, 30) == 13 + np.argmax(totals)
    coarse = max((44, 52), key=lambda gap: segviz.explain(unfitted, gap, 1).total)
    assert best_split(unfitted, 1, 30, 70) == coarse
    assert best_split(unfitted, 0, 12, 13) is None


def test_a_split_avoids_a_gap_that_was_joined(unfitted):
    best = best_split(unfitted, 0, 12, 30)
    assert best_split(unfitted.cut(best).join(best), 0, 12, 30) != best


def test_nearby_scores_are_what_the_move_gains_at_all_its_levels(unfitted):
    joined = unfitted.join(30)
    gains = {gap: segviz.explain(joined, gap, 1).total for gap in range(13, 44)}
    here = gains.pop(30)
    best = sorted(gains, key=gains.get, reverse=True)[:3]
    assert nearby_places(unfitted, 30) == [(gap, pytest.approx(gains[gap] - here)) for gap in best]
