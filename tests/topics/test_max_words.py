"""The limit on a section's words. test_constraints.py has it against brute force."""

import pytest

import segviz
from segviz import InputError, samples
from segviz.storage.analysis import from_json, to_json
from segviz.text.word_counts import count_words
from segviz.topics.units import durations_used
from tests.topics.twins import spans

SHORT = [f"The {word} is number {i}." for word in ("ferry", "honey") for i in range(10)]
WITH_A_LONG_ONE = [*SHORT[:7], "Bees " + "buzz and " * 30 + "sleep.", *SHORT[7:]]


def words_in_each(result):
    return [len(result.document.passage(*span).split()) for span in spans(result.levels[0])]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It's a well-known fact — 3.14, e.g.", 7),
        ("Größe\u00a0zählt\nnicht", 3),
        ("「我爱北京。」", 4),
        ("これはGPU です。", 6),
        ("สวัสดีครับ", 3),
        ("안녕 하세요", 2),
        (" ", 0),
    ],
)
def test_words_are_counted_between_spaces_or_by_characters(text, count):
    assert count_words(text) == count


@pytest.mark.parametrize(
    "settings",
    [{}, {"exact": False}, {"method": "hierbayes"}, {"durations": [40]}, {"keep_headings": True}],
)
@pytest.mark.parametrize("name", ["lecture", "article"])
def test_no_section_is_over(name, settings):
    result = segviz.segment(samples.load(name), max_words=90, **settings)
    assert max(words_in_each(result)) <= 90


def test_a_limit_that_is_never_reached_changes_nothing():
    article = samples.load("article")
    assert segviz.segment(article, max_words=10**30).levels == segviz.segment(article).levels


def test_lengths_adapt_and_leave_the_words_a_say():
    lecture = samples.load("lecture")
    result = segviz.segment(lecture, max_words=90)
    words = words_in_each(result)
    assert 50 < sum(words) / len(words) < 70
    assert durations_used(lecture, result.settings) == result.durations


def test_only_a_paragraph_that_is_over_is_cut_inside():
    paragraphs = [SHORT[:3], SHORT[3:6], SHORT[6:14], SHORT[14:17], SHORT[17:]]
    result = segviz.segment("\n\n".join(map(" ".join, paragraphs)), [5], max_words=30)
    inside = set(result.levels[0]) - set(result.document.paragraphs)
    assert inside
    assert inside <= set(range(7, 14))


def test_a_longer_sentence_stands_alone_with_a_note():
    result = segviz.segment(WITH_A_LONG_ONE, max_words=30)
    assert (7, 8) in spans(result.levels[0])
    assert sorted(words_in_each(result))[-2] <= 30
    note = "1 sentence has more than 30 words (max_words), so it is a topic of its own"
    assert f"{note}: at sentence 8." in result.notes
    assert note in segviz.segment(WITH_A_LONG_ONE[7:8], max_words=30).notes[-1]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"counts": [3]}, r"exactly 3 topics \(counts\) and at most 30 words in each topic"),
        ({"min_length": 2}, r"\(min_length\) and at most 30 words"),
        ({"method": "c99"}, r"c99 cannot honour the most words in a section \(max_words\)"),
        *(({"max_words": bad}, r"\(max_words\) is") for bad in (0, -1, 2.5, "30", True)),
    ],
)
def test_a_contradiction_is_named(settings, cause):
    with pytest.raises(InputError, match=cause):
        segviz.segment(WITH_A_LONG_ONE, **{"max_words": 30} | settings)


def test_edits_stay_or_are_named():
    result = segviz.segment(WITH_A_LONG_ONE, max_words=30)
    assert 2 in segviz.refit(result.cut(2)).levels[0]
    with pytest.raises(InputError, match=r"\(max_words\) and your join \(at sentence 8\)"):
        segviz.refit(result.join(7))


def test_it_is_saved_and_a_correction_that_breaks_it_gets_a_note():
    result = segviz.segment(SHORT, max_words=30)
    assert from_json(to_json(result).encode()).settings.max_words == 30
    revised = segviz.revise(result, [line.replace(".", " of a great many more.") for line in SHORT])
    assert (revised.levels, revised.settings.max_words) == (result.levels, 30)
    over = sum(words > 30 for words in words_in_each(revised))
    assert f"The correction left {over} topics over the limits" in revised.notes[-1]
    assert max(words_in_each(segviz.refit(revised))) <= 30
