"""Counts and lengths when the words give little to go on, or nobody gave any settings."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from scipy.special import gammaln

import segviz
from segviz import samples
from segviz.topics.scoring.learned import shipped
from segviz.topics.scoring.shuffled import length_bias
from tests.topics.twins import tokens_of


def mean_word_score(draws, alpha, size):
    counts = np.array([np.bincount(draw, minlength=size) for draw in draws])
    words = (gammaln(counts + alpha) - gammaln(alpha)).sum(axis=1)
    return np.mean(words + gammaln(size * alpha) - gammaln(size * alpha + len(draws[0])))


def test_the_length_bias_is_the_mean_word_score_of_shuffles():
    rng = np.random.default_rng(0)
    words = np.unique(rng.zipf(1.3, 4000) % 700, return_inverse=True)[1]
    size = words.max() + 1
    bias = length_bias(tokens_of(words.reshape(400, 10), size), 0.05, size)
    whole = mean_word_score([words], 0.05, size)
    for length in (5, 40, 200):
        draws = [rng.permutation(words)[: 10 * length] for _ in range(400)]
        expected = mean_word_score(draws, 0.05, size) - whole * length / 400
        assert bias[length] == pytest.approx(expected, rel=0.1)


def test_a_book_with_no_topics_is_not_cut_into_one_giant_and_slivers():
    rng = np.random.default_rng(0)
    chances = 1 / np.arange(3, 3003)
    words = rng.choice(3000, (4000, 8), p=chances / chances.sum())
    sentences = [" ".join(f"w{word}x" for word in row) + "." for row in words]
    for ends in segviz.segment(sentences, language="en").levels:
        ratios = np.diff([0, *ends]) * len(ends) / 4000
        assert ratios.min() > 0.1 and ratios.max() < 4


@pytest.mark.parametrize("minutes", [25, 100])
def test_a_recordings_chapters_go_by_its_minutes(minutes):
    text = samples.load("textbook")
    edges = np.linspace(0, 60 * minutes, len(text.sentences) + 1).tolist()
    result = segviz.segment(replace(text, times=list(pairwise(edges))))
    chapters = shipped().chapters_per_root_minute * minutes**0.5
    assert [len(ends) for ends in result.levels] == pytest.approx([chapters, chapters / 2.5], abs=1)


def test_times_at_which_nobody_could_speak_do_not_set_the_count():
    text = samples.load("textbook")
    hurried = replace(text, times=[(i / 10, i / 10) for i in range(len(text.sentences))])
    assert segviz.segment(hurried).durations == segviz.segment(text).durations
