"""Counts and lengths when the words give little to go on, or nobody gave any settings."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from scipy.special import gammaln

import segviz
from segviz import samples
from segviz.core import cache
from segviz.topics.scoring.learned import shipped
from segviz.topics.scoring.shuffled import length_bias
from tests.topics.twins import tokens_of

ARTICLE = Path(__file__).parents[1] / "inputs" / "third" / "16_one_sentence_topics.txt"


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


def lengths(result):
    return np.diff([0, *result.levels[0]])


@pytest.mark.parametrize("settings", [{}, {"durations": [6]}, {"at_paragraphs": False}])
def test_a_byline_and_a_line_on_the_author_are_no_topics(settings):
    result = segviz.segment(segviz.read(ARTICLE), **settings)
    assert lengths(result).min() > 1
    assert {13, 25, 37, 42, 47} <= set(result.levels[0])


def test_the_count_gives_way_where_only_a_lone_sentence_could_make_it_up():
    sentences = segviz.read(ARTICLE).sentence_texts()[:38]
    document = segviz.segment(sentences).document
    result = segviz.segment(replace(document, paragraphs=[1, 7, 13, 19, 25, 31, 37, 38]), [5.8])
    assert result.levels == [[7, 13, 19, 25, 31, 38]]


def test_a_lone_sentence_is_still_a_segment_for_whoever_asks():
    result = segviz.segment(segviz.read(ARTICLE))
    assert lengths(segviz.refit(result.cut(1, 0)))[0] == 1
    assert np.median(lengths(segviz.segment(result.document, [1]))) == 1
    assert len(segviz.segment(result.document, counts=[40]).levels[0]) == 40


def test_a_pruned_fit_does_not_depend_on_the_fits_before_it():
    text = samples.load("textbook")
    requests = [
        {"durations": [duration, 60], "exact": False, **more}
        for duration in (13, 20)
        for more in ({}, {"cues": False}, {"alpha": 3.0}, {"stop_words": ["cell"]})
    ]
    in_turn = [segviz.segment(text, **request).probabilities for request in requests]
    for request, expected in zip(requests, in_turn, strict=True):
        cache.forget("pruned")
        assert segviz.segment(text, **request).probabilities == expected
