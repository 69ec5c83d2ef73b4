import math
from collections import Counter
from itertools import chain

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from segviz import Document, topics
from segviz.core.segmentation import Segmentation
from segviz.metrics import boundary_scores, check_levels
from segviz.text.tokens import Tokens
from segviz.topics.methods.baselines import lcseg, linear, textseg, tiling
from segviz.topics.methods.baselines.greedy import share_out
from segviz.topics.methods.baselines.valleys import depth_scores
from segviz.topics.search.constraints import Constraints
from segviz.topics.search.grid import Grid
from segviz.topics.settings import Settings
from segviz.topics.task import Task

METHODS = [name for name, method in topics.METHODS.items() if not method.iterative]
READERS = [method for method in METHODS if method != "uniform"]
PLANTED = [[12, 30, 45, 70, 84, 100], [45, 100]]

texts = st.lists(st.lists(st.integers(0, 7), max_size=6), min_size=1, max_size=30)
texts_with_words = texts.filter(lambda sentences: len(sentences) > 1 and any(sentences))


def tokens_of(sentences):
    used, words = np.unique(np.array(list(chain(*sentences)), dtype=np.int64), return_inverse=True)
    offsets = np.arange(len(words))
    starts = np.cumsum([0, *map(len, sentences)])
    return Tokens(offsets, offsets + 1, words, [str(word) for word in used], starts)


def run(method, tokens, durations, settings):
    document = Document("", [])
    free = Constraints.of(document, Segmentation.undivided(tokens.sentence_count, len(durations)))
    return (
        topics.METHODS[method].run(Task(document, settings, durations, tokens), free, None).levels
    )


def planted_tokens():
    random = np.random.default_rng(0)
    sentences = []
    for sentence in range(100):
        fine, coarse = (np.searchsorted(ends, sentence, side="right") for ends in PLANTED)
        own = random.integers(12, size=5) + 100 * fine
        shared = random.integers(12, size=5) + 1000 * (coarse + 1)
        sentences.append([*own, *shared])
    return tokens_of(sentences)


@pytest.mark.parametrize("method", METHODS)
@given(texts, st.lists(st.floats(1, 40), min_size=1, max_size=3), st.booleans())
def test_any_input_gives_nested_levels(method, sentences, durations, own_count):
    levels = run(
        method, tokens_of(sentences), tuple(sorted(durations)), Settings(own_count=own_count)
    )
    check_levels(levels)
    assert len(levels) == len(durations)
    assert levels[0][-1] == len(sentences)
    assert all(type(end) is int for ends in levels for end in ends)


@pytest.mark.parametrize("method", READERS)
def test_planted_topics_are_found(method):
    levels = run(method, planted_tokens(), (100 / 6, 50), Settings())
    assert [boundary_scores(*pair).f1 for pair in zip(PLANTED, levels, strict=True)] == [1, 1]


@pytest.mark.parametrize("method", METHODS)
def test_equal_durations_coincide(method):
    fine, coarse = run(method, planted_tokens(), (25, 25), Settings())
    assert fine == coarse
    assert len(fine) == 4


@pytest.mark.parametrize("method", ["greedy-lcseg", "greedy-textseg", "c99"])
def test_own_count_ignores_the_duration(method):
    tokens = planted_tokens()
    own = Settings(own_count=True)
    assert run(method, tokens, (5,), own) == run(method, tokens, (100,), own) != [[100]]


def test_a_given_alpha_is_used():
    def count(alpha):
        settings = Settings(alpha=alpha, own_count=True)
        return len(run("greedy-bayes", planted_tokens(), (20,), settings)[0])

    assert count(100.0) < count(0.1)


def test_uniform_is_uniform():
    levels = run("uniform", tokens_of([[]] * 12), (2, 6), Settings())
    assert levels == [[2, 4, 6, 8, 10, 12], [6, 12]]


@pytest.mark.parametrize("method", ["greedy-bayes", "greedy-textseg"])
def test_a_thinned_grid_still_finds_the_topics(method, monkeypatch):
    monkeypatch.setattr(linear, "EXACT_SENTENCES", 50)
    assert linear.affordable_grid(100, 50).zeros().size <= 50**2
    (ends,) = run(method, planted_tokens(), (100 / 6,), Settings())
    assert boundary_scores(PLANTED[0], ends).f1 == 1


def test_shares_follow_length_and_reach_the_total():
    assert share_out(10, [1, 30, 60]) == [1, 3, 6]
    assert share_out(1, [4, 4]) == [1, 1]
    assert share_out(99, [2, 3]) == [2, 3]


def test_depth_scores_by_hand():
    curve = np.array([0.1, 0.9, 0.5, 0.2, 0.2, 0.6, 0.4, 0.8, 0.3])
    assert depth_scores(curve) == pytest.approx([0, 0, 0, 0.55, 0, 0, 0.3, 0, 0])


@given(texts_with_words, st.integers(1, 30))
def test_textseg_scores_match_the_formula(sentences, band):
    tokens = tokens_of(sentences)
    grid = Grid.of(range(len(sentences) + 1), band)
    table = textseg.span_scores(tokens, grid)
    for start in range(len(sentences)):
        for k in range(min(grid.band, len(sentences) - start)):
            words = list(chain(*sentences[start : start + k + 1]))
            size = len(words) + len(tokens.vocabulary)
            expected = sum(math.log((words.count(word) + 1) / size) for word in words)
            assert table[start, k] == pytest.approx(expected, abs=1e-9)


def test_a_chain_breaks_at_a_hiatus():
    sentences = [[] for _ in range(40)]
    for sentence in (0, 11, 23, 24, 24, 39):
        sentences[sentence].append(1)
    firsts, lasts, scores = lcseg.chains(tokens_of(sentences))
    assert (firsts.tolist(), lasts.tolist()) == ([0, 23], [11, 24])
    assert scores == pytest.approx([2 * math.log(40 / 12), 3 * math.log(40 / 2)])


def cosine(left, right):
    norms = math.hypot(*left.values()) * math.hypot(*right.values())
    return sum(value * right.get(key, 0) for key, value in left.items()) / norms if norms else 0


@given(texts_with_words)
def test_chain_cohesion_matches_the_definition(sentences):
    tokens = tokens_of(sentences)
    chains = list(enumerate(zip(*lcseg.chains(tokens), strict=True)))

    def window(start):
        end = start + lcseg.WINDOW
        return {i: score for i, (first, last, score) in chains if first < end and last >= start}

    gaps = range(1, len(sentences))
    expected = [cosine(window(gap - lcseg.WINDOW), window(gap)) for gap in gaps]
    assert lcseg.cohesion(tokens) == pytest.approx(expected, abs=1e-3)


def test_block_similarity_matches_the_definition():
    words = np.random.default_rng(1).integers(30, size=163).tolist()
    width = tiling.BLOCK * tiling.SEQUENCE
    expected = [
        cosine(Counter(words[max(0, gap - width) : gap]), Counter(words[gap : gap + width]))
        for gap in range(tiling.SEQUENCE, len(words), tiling.SEQUENCE)
    ]
    assert tiling.block_similarity(tokens_of([words])) == pytest.approx(expected)
