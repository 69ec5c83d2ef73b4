import numpy as np
import pytest

import segviz
from segviz import samples
from segviz.topics import explain, outline, supported
from segviz.topics.explanation.evidence import model_of
from segviz.topics.explanation.support import contrast
from segviz.topics.inference.gamma import Layout, bound
from segviz.topics.methods import method as base
from tests.topics.twins import random_tokens, sampled_text, tokens_of


def whole_score(result, levels):
    """Score a whole segmentation by the route that the ascent's objective takes."""
    model = model_of(result)
    layout = Layout.of(result.tokens, levels, model.vocabulary_size)
    words = bound(layout, result.gamma, result.alpha)
    bonuses = sum(b * len(ends) for b, ends in zip(result.bonuses, levels, strict=False))
    return words + model.terms_total(levels) + bonuses


@pytest.mark.parametrize(("method", "alpha"), [("guided", None), ("hierbayes", 0.01)])
def test_the_parts_add_up_to_the_real_difference_in_score(method, alpha, monkeypatch):
    monkeypatch.setattr(base, "LARGEST_VOCABULARY", 300)
    result = segviz.segment(samples.load("lecture"), [8, 20, 45], method, alpha)
    assert len(result.levels[-1]) > 1
    for gap in {1, 50, 123, *result.levels[0][:4], *result.levels[-1][:-1]}:
        for level in range(3):
            cut = [sorted({*e, gap}) if i <= level else e for i, e in enumerate(result.levels)]
            uncut = [sorted({*e} - {gap}) if i >= level else e for i, e in enumerate(result.levels)]
            evidence = explain(result, gap, level)
            difference = whole_score(result, cut) - whole_score(result, uncut)
            assert evidence.total == pytest.approx(difference, abs=1e-6)
            assert evidence.is_cut == (gap in result.levels[level])
            assert sum(w.score for w in evidence.words) == pytest.approx(evidence.parts["words"])
            assert ("cues" in evidence.parts) == bool(evidence.cues) == (method == "guided")


def test_words_kept_to_one_side_argue_for_a_cut_and_shared_ones_against():
    sentences = ["Garden roses bloom."] * 4 + ["Garden spades dig."] * 4
    words = explain(segviz.segment(sentences, [4], "uniform"), 4, 0).words
    scores = {word.word: word.score for word in words}
    assert scores["Garden"] < 0 < min(scores["roses"], scores["spades"])


@pytest.mark.parametrize(("gap", "level"), [(0, 0), (8, 0), (2.5, 0), (3, 1)])
def test_a_gap_or_level_that_does_not_exist_is_refused(gap, level):
    with pytest.raises(segviz.InputError, match="There is no"):
        explain(segviz.segment(["Roses bloom."] * 8, [4]), gap, level)


def test_contrast_is_a_z_score_over_shuffles():
    rng = np.random.default_rng(0)
    tokens = random_tokens(rng, 12, vocabulary_size=10)
    sentences = np.split(tokens.words, tokens.sentence_starts[1:-1])
    shuffles = (tokens_of([sentences[i] for i in rng.permutation(12)], 10) for _ in range(2000))
    scores = [contrast(shuffled, 5, 0, 12) for shuffled in shuffles]
    assert np.mean(scores) == pytest.approx(0, abs=0.07)
    assert np.std(scores) == pytest.approx(1, abs=0.07)


def test_shuffled_sentences_are_cut_by_the_length_setting_alone():
    rng = np.random.default_rng(0)
    sentences = samples.load("article").sentence_texts()[:40]
    assert supported(segviz.segment(rng.permutation(sentences).tolist(), [10])) == [[False] * 3]
    clear = sampled_text(rng, [[10, 20, 30, 40]])
    assert supported(segviz.segment(clear, [10], language="en")) == [[True] * 3]


def test_clear_boundaries_get_higher_chances_than_arbitrary_ones():
    rng = np.random.default_rng(0)
    clear, flat = (
        segviz.segment(sampled_text(rng, [ends]), [10], language="en").probabilities[0]
        for ends in ([10, 20, 30, 40], [40])
    )
    assert 0 < np.mean(flat) < min(clear) < 1


def test_the_outline_numbers_segments_and_spells_keywords_as_written():
    sentences = [
        *["The kitchens need ovens and more ovens."] * 4,
        *["The kitchens need knives, sharp knives."] * 4,
        *["In Paris they hang paintings, old paintings."] * 4,
        *["In Paris they carve statues, tall statues."] * 4,
    ]
    segments = outline(segviz.segment(sentences, [4, 8]))
    assert [s.number for s in segments] == ["1", "1.1", "1.2", "2", "2.1", "2.2"]
    assert [(s.start, s.end) for s in segments[:3]] == [(0, 8), (0, 4), (4, 8)]
    finest = [s.keywords[0] for s in segments if s.level == 0]
    assert finest == ["ovens", "knives", "paintings", "statues"]
    assert "kitchens" in segments[0].keywords[:2]
    assert segments[3].keywords[0] == "Paris"
