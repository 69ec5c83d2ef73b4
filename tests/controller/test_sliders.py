"""Drags, and asking in sentences, sections or minutes."""

from dataclasses import replace

import pytest

import segviz
from segviz import samples
from segviz.controller.protocol import Cut, Join, Redo, SetAlpha, SetLength, SetLevelCount, Undo
from segviz.core.reference import reference_of
from segviz.errors import InputError
from segviz.topics import Settings
from tests.controller.helpers import drag, send

LECTURE = samples.load("lecture")


def lengths(*values, level=0, unit="sentences"):
    return [SetLength(level, unit, value) for value in values]


def counts(result):
    return [len(ends) for ends in result.levels]


def sliders(viewer, unit):
    return tuple(each["value"] for each in viewer.settled().updates["Controls"]["lengths"][unit])


def test_a_drag_is_one_save_and_one_step_of_undo_and_ends_on_the_librarys_result(lecture, disk):
    before, disk.saves = lecture.result(), 0
    result = drag(lecture, *lengths(5, 6, 7, 8))
    expected = segviz.segment(LECTURE, [8, before.durations[1]])
    assert (result.levels, result.settings) == (expected.levels, expected.settings)
    assert result.gamma.tobytes() == expected.gamma.tobytes()
    assert (disk.saves, len(lecture.histories["outline"].past)) == (1, 1)
    send(lecture, Undo())
    assert lecture.result().levels == before.levels != expected.levels
    send(lecture, Redo())
    assert lecture.result().levels == expected.levels


def test_a_drag_over_edits_ends_on_the_librarys_refit(lecture):
    before = lecture.result()
    gap = before.levels[0][0]
    send(lecture, Cut(50, 1), Join(gap))
    result = drag(lecture, *lengths(20, 4, 6))
    expected = segviz.refit(before.cut(50, 1).join(gap), durations=[6, before.durations[1]])
    assert result.segmentation == expected.segmentation
    send(lecture, Undo())
    assert lecture.result().levels == before.cut(50, 1).join(gap).levels


def test_a_level_that_is_pushed_aside_comes_back_only_within_the_drag(lecture):
    lecture.update(settings=Settings(durations=(10.0, 30.0)))
    assert drag(lecture, *lengths(50, 12)).durations == (12, 30)
    assert drag(lecture, *lengths(50)).durations == (50, 50)
    assert drag(lecture, *lengths(12)).durations == (12, 50)


def test_sections_are_exact_and_stay_in_order(lecture):
    lecture.update(settings=Settings("hierbayes", counts=(12, 5)))
    assert counts(drag(lecture, *lengths(4, unit="sections"))) == [4, 4]
    assert lecture.durations() == (31, 31)
    assert len(drag(lecture, SetLevelCount(3, "sections")).settings.counts) == 3


@pytest.mark.parametrize(("is_join", "expected"), [(True, 4), (False, 6)])
def test_an_exact_count_follows_a_join_or_a_cut_through_a_whole_drag(lecture, is_join, expected):
    lecture.update(settings=Settings(counts=(5,)))
    gap = lecture.result().levels[0][1]
    send(lecture, Join(gap) if is_join else Cut(gap + 2, 0))
    result = drag(lecture, SetAlpha(0.5), SetAlpha("learn"))
    assert (counts(result), result.settings.alpha) == ([expected], "learn")


@pytest.mark.parametrize("asked", [[4], [5], [7], [7, 6], [6, 5]])
def test_after_a_cut_the_sliders_show_the_real_count_and_give_the_next(lecture, connect, asked):
    lecture.update(settings=Settings(counts=(5, 2)))
    gap = lecture.result().levels[0][1] + 2
    send(lecture, Cut(gap, 1))
    assert sliders(connect(lecture), "sections") == (6, 3)
    result = drag(lecture, *lengths(*asked, unit="sections"))
    assert counts(result) == [asked[-1], 3]
    assert gap in result.levels[1]


def test_a_slider_goes_back_to_the_count_from_before_a_cut(lecture):
    lecture.update(settings=Settings(counts=(5,)))
    gap = lecture.result().levels[0][1] + 2
    send(lecture, Cut(gap, 0))
    result = drag(lecture, *lengths(5, unit="sections"))
    assert counts(result) == [5]
    assert gap in result.levels[0]


def test_minutes_go_by_the_pace_and_only_a_timed_text_has_them(lecture, texts, connect):
    wanted = 120 * len(LECTURE.times) / (LECTURE.times[-1][1] - LECTURE.times[0][0])
    result = drag(lecture, *lengths(2, unit="minutes"))
    assert result.durations[0] == pytest.approx(wanted, abs=0.01)
    assert sliders(connect(lecture), "minutes")[0] == 2
    untimed = connect(texts.sample("article")).settled()
    assert list(untimed.updates["Controls"]["lengths"]) == ["sentences", "sections"]


@pytest.mark.parametrize(
    "asked", [{"keep_headings": True}, {"min_length": 20}, {"min_seconds": 150}]
)
def test_the_sliders_show_the_lengths_that_the_fit_chose(lecture, connect, asked):
    usual = lecture.result().durations
    lecture.update(settings=Settings(**asked))
    assert sliders(connect(lecture), "sentences") == lecture.result().durations != usual


def test_kept_headings_have_their_titles_and_stay_with_their_text(lecture, texts):
    usual, headings = lecture.result(), reference_of(LECTURE)
    lecture.update(settings=Settings(keep_headings=True))
    result = drag(lecture, SetLevelCount(len(headings.levels) + 1, "sentences"))
    assert result.levels[1:] == headings.levels
    assert len(result.levels[0]) > len(result.levels[1])
    assert [s.title for s in result.segmentation.rows[1]] == [s.title for s in headings.rows[0]]
    assert texts.unedited_sample("story").work.settings == Settings()
    lecture.update(settings=Settings())
    assert lecture.result().segmentation == usual.segmentation


def test_a_refused_limit_can_be_lifted(lecture):
    refused = Settings("texttiling", min_length=12)
    lecture.update(settings=refused)
    with pytest.raises(InputError, match="min_length"):
        lecture.result()
    lecture.update(settings=replace(refused, min_length=None))
    assert lecture.result().settings.method == "texttiling"
