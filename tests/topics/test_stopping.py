"""Fits can be stopped between small pieces of work, and say how much memory they need."""

import tracemalloc

import numpy as np
import pytest

import segviz
from segviz import samples
from segviz.core import memory, stopping
from segviz.core.stopping import Watcher, watched
from segviz.evaluation.sweep import sweep
from segviz.readers import as_document
from segviz.topics import METHODS, Settings
from segviz.topics.methods.baselines.tiling import block_similarity
from segviz.topics.scoring import spans
from segviz.topics.search import by_count, nested
from segviz.topics.search.grid import Grid
from segviz.topics.task import Task

LOCAL_METHODS = [name for name in METHODS if name != "semantic"]


class Stop(BaseException):
    """As Streamlit's is, so that no `except Exception` may swallow it."""


def text(length):
    rng = np.random.default_rng(0)
    words = [[f"word{n // 20}x{w}" for w in rng.integers(30, size=6)] for n in range(length)]
    return as_document([f"Harbour quay {' '.join(each)}." for each in words], "en")


def checkpoints(work, stop_at=None):
    seen = 0

    def check():
        nonlocal seen
        seen += 1
        if seen == stop_at:
            raise Stop

    with watched(Watcher(check)):
        work()
    return seen


@pytest.mark.parametrize("method", LOCAL_METHODS)
def test_a_stopped_fit_gives_its_memory_back_and_spoils_no_later_one(method, monkeypatch):
    monkeypatch.setattr(memory, "SMALL", allowance := memory.Allowance(1000))
    document = text(120)

    def fit():
        return segviz.segment(document, [10, 40], method)

    expected = fit().levels
    total = checkpoints(fit)
    for stop_at in (1, total // 2, total):
        with pytest.raises(Stop):
            checkpoints(fit, stop_at)
        with allowance.reserve(1000, Watcher(lambda: pytest.fail("The memory is still held."))):
            pass
    assert fit().levels == expected


@pytest.mark.parametrize(
    "settings",
    [{}, {"method": "hierbayes"}, {"method": "greedy-textseg"}, {"counts": [31, 7]}],
    ids=str,
)
def test_the_size_of_the_pieces_changes_no_bit(settings, monkeypatch):
    document, results = text(150), []

    def fit():
        results.append(segviz.segment(document, **settings))

    few = checkpoints(fit)
    monkeypatch.setattr(stopping, "PIECE", 50)
    assert checkpoints(fit) > few + 100
    whole, pieced = results
    assert pieced.levels == whole.levels
    assert [s.objective for s in pieced.steps] == [s.objective for s in whole.steps]
    assert np.array_equal(pieced.gamma, whole.gamma)


def test_nor_does_it_change_the_similarities_or_the_chances(monkeypatch):
    def figures():
        result = segviz.segment(text(150))
        return result.trace.probabilities, block_similarity(result.tokens).tolist()

    whole = figures()
    monkeypatch.setattr(stopping, "PIECE", 1000)
    assert figures() == whole


def test_the_cubic_fold_is_cut_by_its_work():
    grid = Grid.full(1500)
    table = grid.zeros()
    cells = 1500**3 / 6
    # A cell takes under a nanosecond.
    assert cells / checkpoints(lambda: nested.fold(table, grid, table, grid, 0.0)) < 10**8


def test_the_search_by_count_is_cut_by_its_work():
    table = Grid.full(1000).zeros()
    assert checkpoints(lambda: by_count.best_path_of(table, 500, np.array([0, 1000]))) > 2


def test_words_that_are_in_every_sentence_are_scored_apart(monkeypatch):
    monkeypatch.setattr(stopping, "PIECE", 200**2)
    sentence = " ".join(f"word{n}" for n in range(40))
    tokens = segviz.from_levels([sentence] * 200, [[200]], "en").tokens
    weights, grid = np.ones(len(tokens)), Grid.full(200)
    assert checkpoints(lambda: spans.word_scores(tokens, weights, 0.1, grid)) >= 20


@pytest.mark.parametrize(
    "work",
    [
        lambda: segviz.evaluate([samples.load("article")], "uniform"),
        lambda: sweep(text(60), Settings(), (10.0,)),
        lambda: segviz.find_paragraphs(text(60)),
    ],
    ids=["corpus", "settings map", "paragraphs"],
)
def test_other_long_work_stops_too(work):
    with pytest.raises(Stop):
        checkpoints(work, stop_at=3)


@pytest.mark.parametrize(
    ("length", "settings"),
    [
        (700, {"method": "hierbayes"}),
        (700, {"exact": True}),
        (4000, {}),
        (1000, {"method": "greedy-bayes"}),
        (1000, {"method": "greedy-textseg"}),
    ],
    ids=str,
)
def test_a_method_knows_its_memory(length, settings):
    document = text(length)
    result = segviz.segment(document, [20, 80], **settings)
    tracemalloc.start()
    try:
        segviz.segment(document, [20, 80], **settings)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    task = Task(document, result.settings, result.durations, result.tokens)
    assert peak <= METHODS[result.settings.method].memory(task) <= 10 * peak
