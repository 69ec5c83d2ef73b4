import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from segviz.errors import InputError
from segviz.metrics import (
    BoundaryScores,
    boundary_scores,
    boundary_similarity,
    check_levels,
    default_window,
    pk,
    window_diff,
    word_windows,
)
from segviz.metrics.pairing import closest_pairs

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")


@st.composite
def pairs(draw):
    count = draw(st.integers(3, 40))
    gaps = st.sets(st.integers(1, count - 1))
    return [*sorted(draw(gaps)), count], [*sorted(draw(gaps)), count]


def lengths(ends):
    return np.diff([0, *ends]).tolist()


def gap_string(ends):
    return "".join("1" if gap in ends else "0" for gap in range(1, ends[-1]))


def test_worked_example_in_sentences():
    reference, hypothesis = [9, 18, 27], [8, 10, 11, 27]
    assert pk(reference, hypothesis) == pytest.approx(0.3043, abs=5e-5)
    assert window_diff(reference, hypothesis) == pytest.approx(0.4348, abs=5e-5)
    assert boundary_similarity(reference, hypothesis) == 0.125
    assert boundary_scores(reference, hypothesis) == BoundaryScores(1 / 3, 1 / 2, 2 / 5)
    assert boundary_scores(reference, hypothesis, tolerance=0).f1 == 0


def test_worked_example_in_words():
    words = np.diff([0, 3, 7, 12, 15, 19, 24, 27, 31, 36, 39, 43, 48])
    windows = word_windows([4, 8, 12], [3, 5, 6, 12], words)
    assert (windows.k, windows.pk, windows.window_diff) == (8, 0.425, 0.475)


def test_a_window_wider_than_segeval_allows():
    assert default_window([600, 1200]) == 300
    assert window_diff([600, 1200], [500, 1200]) == pytest.approx(0.2222, abs=5e-5)


@settings(max_examples=200)
@given(pairs())
def test_agrees_with_segeval(pair):
    segeval = pytest.importorskip("segeval")
    reference, hypothesis = pair
    masses = lengths(hypothesis), lengths(reference)
    assert default_window(reference) == segeval.compute_window_size(masses[1])
    assert pk(*pair) == pytest.approx(float(segeval.pk(*masses)))
    assert window_diff(*pair) == pytest.approx(float(segeval.window_diff(*masses)))
    if len(reference) + len(hypothesis) > 2:  # segeval fails when neither has a boundary.
        expected = float(segeval.boundary_similarity(*masses))
        assert boundary_similarity(*pair) == pytest.approx(expected)


@given(pairs(), st.data())
def test_agrees_with_nltk_at_any_window(pair, data):
    nltk = pytest.importorskip("nltk.metrics.segmentation")
    k = data.draw(st.integers(1, pair[0][-1] - 1))
    strings = [gap_string(ends) for ends in pair]
    assert pk(*pair, k) == pytest.approx(nltk.pk(*strings, k))
    assert window_diff(*pair, k) == pytest.approx(nltk.windowdiff(*strings, k))


@pytest.mark.parametrize("count", [1, 2, 3, 50])
def test_two_sides_without_boundaries_agree_perfectly(count):
    pair = [count], [count]
    assert (pk(*pair), window_diff(*pair), boundary_similarity(*pair)) == (0, 0, 1)
    assert boundary_scores(*pair) == BoundaryScores(1, 1, 1)


def test_one_side_without_boundaries():
    assert boundary_scores([10], [5, 10]) == BoundaryScores(0, 0, 0)
    assert boundary_scores([5, 10], [10]) == BoundaryScores(0, 0, 0)
    assert pk([10], [5, 10]) == 1
    assert pk([1, 2], [2]) == 1


@pytest.mark.parametrize("metric", [pk, window_diff, boundary_scores, boundary_similarity])
@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ([5, 11], "covers 11 sentences and the hypothesis 10"),
        ([], "whole numbers"),
        ([2.5, 10], "whole numbers"),
        ([[5, 10], [10]], "one level"),
        ("10", "whole numbers"),
        (None, "whole numbers"),
        ([5, 5, 10], "increasing"),
        ([0, 10], "positive"),
        ([5, 10**12], "in parts"),
    ],
)
def test_bad_segmentations_are_refused(metric, reference, cause):
    with pytest.raises(InputError, match=cause):
        metric(reference, [4, 10])


@pytest.mark.parametrize("k", [0, -1, 10, 2.5, True])
def test_bad_windows_are_refused(k):
    with pytest.raises(InputError, match="window"):
        pk([5, 10], [10], k)


def test_an_exact_partner_is_preferred():
    assert closest_pairs([5], [4, 5], 1) == {5: 5}


@given(pairs(), st.integers(0, 4))
def test_the_closest_pairs_are_one_to_one_and_agree_with_recall(pair, tolerance):
    reference, hypothesis = pair
    paired = closest_pairs(reference[:-1], hypothesis[:-1], tolerance)
    assert all(abs(a - b) <= tolerance for a, b in paired.items())
    matched = len(set(paired.values()))
    recall = boundary_scores(reference, hypothesis, tolerance).recall
    assert matched == pytest.approx(recall * (len(reference) - 1))


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ([[5, 10], [4, 10]], "do not nest"),
        ([[10], [5, 10]], "finest first"),
        ([[5, 10], [5]], "cover 10 and 5"),
        ([], "no levels"),
    ],
)
def test_bad_levels_are_refused(reference, cause):
    with pytest.raises(InputError, match=cause):
        check_levels(reference)
