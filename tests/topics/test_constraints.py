"""The search under constraints, against trying every segmentation."""

import re
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

import segviz
from segviz import Document, InputError, samples
from segviz.core import edits
from segviz.core.segmentation import Segmentation
from segviz.readers import as_document
from segviz.text.word_counts import WordCounts
from segviz.topics import METHODS
from segviz.topics.inference.boundaries import BoundarySearch
from segviz.topics.search.constraints import Constraints
from segviz.topics.search.grid import Grid
from tests.topics.twins import nested_segmentations, spans

LENGTH = 8
HERE = [name for name in METHODS if name != "semantic"]


@dataclass
class RandomScores:
    tables: np.ndarray
    own = ()

    def table(self, level, grid, weights, alpha):
        return self.tables[level].copy()

    def total(self, levels, bonuses=()):
        cells = (self.tables[k][a, b - a - 1] for k, e in enumerate(levels) for a, b in spans(e))
        return sum(cells) + sum(b * len(e) for b, e in zip(bonuses, levels, strict=False))


@cache
def everything(level_count):
    return list(nested_segmentations(range(1, LENGTH), LENGTH, level_count))


def random_constraints(rng, level_count, with_counts):
    start = Segmentation.undivided(LENGTH, level_count)
    for gap in rng.choice(np.arange(1, LENGTH), rng.integers(3), replace=False):
        start = edits.cut(start, gap, level := rng.integers(level_count))
        if rng.random() < 0.5:
            start = edits.join(start, gap, rng.integers(level + 1))
    edges = np.cumsum(rng.integers(1, 9, LENGTH + 1)).tolist()
    document = Document("", [], times=list(pairwise(edges)))
    counts = tuple(sorted(rng.integers(1, 6, level_count).tolist(), reverse=True))

    edges_of_words = np.cumsum(rng.integers(0, [2, 9] * LENGTH))

    def maybe(low, high):
        return int(rng.integers(low, high)) if rng.random() < 0.35 else None

    return replace(
        Constraints.of(document, start),
        counts=counts if with_counts else None,
        min_length=maybe(1, 4),
        max_length=maybe(3, 7),
        min_seconds=maybe(3, 14),
        max_words=maybe(6, 25),
        words=WordCounts(edges_of_words[0::2], edges_of_words[1::2]),
    )


def obeys(levels, limits):
    lengths = [end - start for start, end in spans(levels[0])]
    seconds = [limits.times[end - 1][1] - limits.times[start][0] for start, end in spans(levels[0])]
    before, through = limits.words.before, limits.words.through
    words = [through[end - 1] - before[start] for start, end in spans(levels[0]) if end > start + 1]
    return (
        all(kept <= set(ends) for kept, ends in zip(limits.kept, levels, strict=True))
        and all(gaps.isdisjoint(ends) for gaps, ends in zip(limits.forbidden, levels, strict=True))
        and limits.counts in (None, tuple(map(len, levels)))
        and (limits.min_length or 0) <= min(lengths)
        and max(lengths) <= (limits.max_length or LENGTH)
        and (limits.min_seconds or 0) <= min(seconds)
        and max(words, default=0) <= (limits.max_words or np.inf)
    )


@pytest.mark.parametrize("with_counts", [False, True])
@pytest.mark.parametrize("level_count", [1, 2, 3])
def test_the_search_is_optimal_under_any_constraints(level_count, with_counts):
    rng = np.random.default_rng(level_count)
    solved = refused = 0
    for _ in range(40 if level_count == 3 else 150):
        limits = random_constraints(rng, level_count, with_counts)
        model = RandomScores(rng.normal(0, 5, (level_count, LENGTH, LENGTH)))
        search = BoundarySearch(model, [Grid.full(LENGTH)] * level_count, limits, None)
        allowed = [levels for levels in everything(level_count) if obeys(levels, limits)]
        if not allowed:
            with pytest.raises(InputError):
                limits.check()
                search(np.ones((1, level_count)), 1.0)
            refused += 1
            continue
        limits.check()
        found = search(np.ones((1, level_count)), 1.0)
        assert found in allowed
        assert model.total(found) == pytest.approx(max(map(model.total, allowed)))
        assert search.is_best
        assert obeys(limits.example([3, 2, 1][:level_count]), replace(limits, counts=None))
        assert limits.count_range[0] <= len(found[0]) <= limits.count_range[1]
        solved += 1
    assert solved > 10
    assert refused > 0


def test_durations_under_constraints_give_the_best_of_that_count():
    rng = np.random.default_rng(0)
    for _ in range(100):
        limits = random_constraints(rng, 1, with_counts=False)
        if allowed := [levels for levels in everything(1) if obeys(levels, limits)]:
            model, target = RandomScores(rng.normal(0, 5, (1, LENGTH, LENGTH))), rng.integers(1, 8)
            search = BoundarySearch(model, [Grid.full(LENGTH)], limits, [target])
            found = search(np.ones((1, 1)), 1.0)
            assert found == max(allowed, key=lambda x: (-abs(len(x[0]) - target), model.total(x)))
            assert abs(search.bonuses[0]) < 1000


@pytest.fixture(scope="module")
def lecture():
    return samples.load("lecture")


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("method", ["guided", "hierbayes"])
def test_limits_hold_on_a_real_text(lecture, method, exact):
    limits = {"min_length": 8, "max_length": 20, "min_seconds": 50}
    result = segviz.segment(lecture, method=method, exact=exact, counts=[12, 4], **limits)
    assert [len(ends) for ends in result.levels] == [12, 4]
    for segment in segviz.outline(result):
        if segment.level == 0:
            assert 8 <= segment.end - segment.start <= 20
            assert segment.times[1] - segment.times[0] >= 50


def test_a_pruned_search_meets_limits_that_leave_one_way():
    sentences = samples.load("article").sentence_texts()[:180] * 5
    result = segviz.segment(sentences, min_length=90, max_length=90)
    assert result.levels[0] == list(range(90, 901, 90))
    assert not result.exact


def test_paragraph_breaks_give_way_to_limits_unless_they_were_asked_for():
    article = samples.load("article")
    ends = segviz.segment(article, [10], max_length=2).levels[0]
    assert max(np.diff([0, *ends])) <= 2
    with pytest.raises(InputError, match=r"\(max_length\) and cuts only at paragraph breaks"):
        segviz.segment(article, max_length=2, at_paragraphs=True)


@pytest.mark.parametrize("method", HERE)
def test_every_method_keeps_headings_with_their_titles(lecture, method):
    result = segviz.segment(lecture, method=method, keep_headings=True)
    for kept, ends in zip(lecture.reference[::-1], result.levels[::-1], strict=False):
        assert set(kept) <= set(ends)
    titles = [s.title for s in segviz.outline(result) if s.titled_by == "file"]
    assert titles == [heading.title for heading in lecture.headings]
    assert not result.segmentation.is_edited
    again = segviz.refit(result, keep_headings=False)
    assert again.levels == segviz.segment(lecture, method=method).levels
    assert {segment.titled_by for segment in segviz.outline(again)} == {"method"}


def test_a_text_without_headings_says_so(lecture):
    result = segviz.segment(lecture.sentence_texts(), keep_headings=True)
    assert result.notes == ("The text has no headings to keep.",)


@pytest.mark.parametrize("method", HERE)
def test_every_method_meets_counts(lecture, method):
    levels = segviz.segment(lecture, method=method, counts=[7, 3]).levels
    assert [len(ends) for ends in levels] == [7, 3]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"counts": [4], "durations": [9]}, r"\(counts\) and their lengths \(durations\)"),
        ({"counts": [4, 12]}, "counts increase"),
        ({"counts": [0]}, "count is 0"),
        ({"counts": 4}, "list of segment counts"),
        ({"counts": [9999]}, r"\d+ sentences cannot have exactly 9,999 topics \(counts\)"),
        ({"counts": [9999, 1]}, "exactly 9,999 subtopics in 1 topic "),
        ({"min_length": 9, "max_length": 4}, r"\(min_length\) is 9, .* above .*\(max_length\), 4"),
        ({"min_length": 9999}, r"at least 9,999 sentences in each subtopic \(min_length\)"),
        ({"min_length": 2.5}, "fewest sentences in a section .* whole number"),
        ({"min_seconds": -1}, "fewest seconds in a section .* 0 or more"),
        ({"counts": [40], "min_length": 9, "max_length": 90}, r"both .*40 .*\(min_length\)\."),
        ({"counts": [2], "max_length": 9}, "2 topics .* and at most 9 sentences in each topic"),
        ({"counts": [30], "min_seconds": 200}, r"lasts \d+:\d\d .* 30 topics .* least 200 seconds"),
        ({"counts": [2], "keep_headings": True}, r"2 topics .* file's headings \(keep_headings\)"),
        ({"min_length": 40, "keep_headings": True}, r"\(min_length\) and the file's headings"),
        ({"method": "texttiling", "min_length": 3}, r"cannot honour the fewest .* \(min_length\)"),
        ({"method": "texttiling", "counts": [100]}, r"finds \d+ topics .* exactly 100 topics"),
    ],
)
def test_a_contradiction_names_both_sides(lecture, settings, cause):
    with pytest.raises(InputError, match=cause):
        segviz.segment(lecture, **settings)


@pytest.mark.parametrize("is_timed", [True, False])
def test_edits_that_contradict_a_limit_are_named_by_title_and_place(is_timed):
    times = [(60.0 * minute, 60.0 * minute + 50) for minute in range(30)]
    document = replace(as_document(["Roses bloom."] * 30, "en"), times=times if is_timed else None)
    first, second = ("10:00", "12:00") if is_timed else ("sentence 11", "sentence 13")
    edited = segviz.from_levels(document, [[30]]).cut(10).cut(12).rename("2", "Thorns")
    with pytest.raises(InputError) as refusal:
        segviz.refit(edited, min_length=5)
    assert str(refusal.value) == (
        "A text of 30 sentences cannot have both at least 5 sentences in each topic (min_length) "
        f"and the sections that you cut or wrote on (“Thorns” at {first} and at {second}). "
        "Change or drop one of them."
    )
    with pytest.raises(InputError, match=rf"30 topics \(counts\) and your join \(at {second}\)"):
        segviz.refit(edited.join(12), counts=[30])


def test_a_length_that_cannot_have_its_way_is_given_in_minutes_too(lecture):
    (note,) = segviz.segment(lecture, [3], min_length=20).notes
    assert re.match(r"A topic length of 3 sentences \([\d.]+ min\) asks for \d+ topics, but", note)
    (note,) = segviz.segment(samples.load("story"), [5, 900]).notes
    assert note.startswith(
        "There is only one topic, because a topic length of 900 sentences leaves"
    )


def test_seconds_need_times():
    with pytest.raises(InputError, match=r"seconds in a section \(min_seconds\) needs times"):
        segviz.segment(samples.load("article"), min_seconds=60)


def test_a_limit_that_shortens_the_sections_moves_no_topic_into_a_paragraph():
    article = samples.load("article")
    limited = segviz.segment(article, max_words=120)
    assert limited.levels[1] == segviz.segment(article).levels[1]
