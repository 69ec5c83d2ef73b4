import random

import numpy as np
import pytest

from segviz.errors import InputError
from segviz.metrics.annotators import Agreement, agreement


def test_a_case_worked_by_hand():
    # One exact pair, one a sentence off and one boundary alone, in ten gaps.
    found = agreement([[[3, 6, 11], [3, 7, 9, 11]]])
    assert found.observed == 1.5 / 3
    assert found.pi == pytest.approx((0.5 - 0.25**2) / (1 - 0.25**2))
    assert found.kappa == pytest.approx((0.5 - 0.2 * 0.3) / (1 - 0.2 * 0.3))


@pytest.mark.parametrize("seed", range(25))
def test_agrees_with_segeval(seed):
    segeval = pytest.importorskip("segeval")
    generator = random.Random(seed)
    annotators = range(generator.randint(2, 5))
    texts = [
        [[*sorted(generator.sample(range(1, n), generator.randint(1, 6))), n] for _ in annotators]
        for n in generator.choices(range(8, 40), k=generator.randint(1, 4))
    ]
    masses = segeval.Dataset(
        {
            item: {coder: np.diff([0, *ends]).tolist() for coder, ends in enumerate(text)}
            for item, text in enumerate(texts)
        }
    )
    theirs = segeval.actual_agreement_linear, segeval.fleiss_pi_linear, segeval.fleiss_kappa_linear
    found = agreement(texts)
    assert [found.observed, found.pi, found.kappa] == pytest.approx(
        [float(measure(masses)) for measure in theirs]
    )


def test_texts_may_have_different_numbers_of_annotators():
    found = agreement([[[2, 5], [2, 5], [5]], [[4, 9], [4, 9]], [[1, 7]]])
    assert (found.observed, found.annotators, found.documents) == (2 / 4, 3, 2)
    assert found.kappa == pytest.approx((0.5 - 1 / 108) / (1 - 1 / 108))  # (2/12)² in 1 pair of 3.


@pytest.mark.parametrize("ends", [[1], [5], [1, 2, 3]])
def test_equal_references_agree_fully(ends):
    assert agreement([[ends, ends]]) == Agreement(1, 1, 1, 2, 1)


def test_one_annotator_is_refused():
    with pytest.raises(InputError, match="second reference"):
        agreement([[[2, 5]]])
