"""`semantic`'s own cue networks. The tests with the real model download it when they can."""

import shutil

import numpy as np
import pytest

import segviz
from segviz import samples
from segviz.readers import as_document
from segviz.topics import METHODS
from segviz.topics.explanation.evidence import model_of
from segviz.topics.scoring.cues import embedded, signals
from segviz.topics.scoring.cues.readings import READINGS
from segviz.topics.scoring.cues.score import USUAL, shipped_weights
from segviz.topics.scoring.embeddings import ENGLISH
from tests.topics.test_semantic import SENTENCES, files_of

needs_the_extra = pytest.mark.skipif(
    not METHODS["semantic"].available, reason="the semantic extra is not installed"
)


@pytest.mark.parametrize("count", [1, 2, 5, 30])
def test_likeness_signals_equal_a_loop_over_sentences(count):
    vectors, directions = np.random.default_rng(0).normal(size=(2, count, 6))
    units = [each / np.linalg.norm(each) for each in directions]

    def best(offsets):
        return [
            max(units[at] @ units[at + k] if 0 <= at + k < count else 0.0 for k in offsets)
            for at in range(count)
        ]

    reaches = ([-2], [-3], range(-4, 0), range(-12, 0), range(1, 5), range(1, 13))
    whole = [each @ vectors.mean(axis=0) for each in vectors]
    opening = [each @ sum(units[:3]) for each in units]
    scored = [signals.z_scores(np.array(each)) for each in (*map(best, reaches), whole, opening)]
    found = [values for _, values in embedded.likeness_signals(vectors, directions)]
    np.testing.assert_allclose(found, [5 * np.array(best([-1])), *scored], atol=1e-4)


@needs_the_extra
def test_the_reasons_name_the_vectors_and_leave_little_unnamed():
    files_of(ENGLISH)
    result = segviz.segment(samples.load("article"), method="semantic")
    term = model_of(result).extras["cues"]
    assert set(term.cues.features.signals[0]) - {signals.STYLE} == READINGS.keys()
    for gap in result.levels[0][:-1]:
        evidence = segviz.explain(result, gap, 0)
        assert sum(dict(evidence.cues).values()) == pytest.approx(evidence.parts["cues"], abs=1e-3)
    # The rest makes any parts add up. It is one number far from the ends, unless a share is lost.
    middle = len(result.document.sentences) // 2
    found = [term.reasons(gap, range(1)) for gap in range(middle - 2, middle + 3)]
    subjects = [each["what the sentences around here are about"] for each in found]
    assert np.ptp([each[USUAL] for each in found]) < np.ptp(subjects) / 2


@needs_the_extra
def test_only_english_under_the_english_model_gets_the_networks_that_read_vectors(tmp_path):
    def weights(language, model):
        document = as_document(SENTENCES, language)
        result = segviz.segment(document, [5.5], "semantic", embedding_model=model)
        return model_of(result).extras["cues"].cues.weights

    for file in files_of(ENGLISH):
        shutil.copy(file, tmp_path)
    assert weights("en", None) is weights("en", ENGLISH) is shipped_weights(embedded.SHIPPED_FILE)
    assert weights("en", tmp_path) is weights("de", ENGLISH) is shipped_weights()


@needs_the_extra
@pytest.mark.parametrize("sentences", [["Rain fell."], ["Rain fell."] * 9, ["…", "Rain fell."]])
def test_a_text_with_nothing_to_compare_has_finite_cues(sentences):
    files_of(ENGLISH)
    result = segviz.segment(sentences, method="semantic", language="en")
    assert np.isfinite(model_of(result).extras["cues"].log_odds).all()


def test_the_weights_stay_under_three_megabytes():
    assert embedded.SHIPPED_FILE.stat().st_size < 3e6
