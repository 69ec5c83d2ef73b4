"""An edited outline through undo, restarts and changes of the settings."""

from dataclasses import replace

import pytest

import segviz
from segviz import samples
from segviz.controller.protocol import (
    Cut,
    Join,
    Release,
    SetLength,
    SetLevelCount,
    Undo,
    Write,
)
from segviz.storage.analysis import to_json
from segviz.storage.saved_work import from_analysis
from segviz.storage.work import Work
from tests.controller.helpers import drag, restarted, send, titles

LECTURE = samples.load("lecture")


@pytest.fixture(scope="module")
def named():
    result = segviz.segment(LECTURE, counts=[10, 4])
    return result.rename("2", "Topic").rename("2.1", "First").rename("2.2", "Second")


def opened(texts, result):
    return texts.add(replace(from_analysis(to_json(result).encode()), opened=None))


def test_fewer_levels_and_then_more_bring_back_the_titles_and_the_count(texts, named):
    controller = opened(texts, named)
    for count in (1, 2):
        result = drag(controller, SetLevelCount(count, "sections"))
        assert (len(result.levels), len(result.levels[-1])) == (count, 4)
    assert titles(result) == titles(named)


def test_a_refused_setting_leaves_the_outline_even_after_a_restart(texts, disk, named, connect):
    controller = opened(texts, named)
    send(controller, SetLength(0, "sections", 1))
    for each in (controller, restarted(controller, disk)):
        viewer = connect(each).settled()
        assert "“Topic” at 3:25" in viewer.remarks
        assert viewer.levels == named.levels
        assert titles(each.shown()) == titles(named)


def test_levels_from_elsewhere_stay_when_their_analysis_is_no_longer_at_hand(texts):
    levels = [[3, 50, 124], [50, 124]]
    assert opened(texts, segviz.from_levels(LECTURE, levels)).result().levels == levels


def test_release_hands_the_boundaries_back_and_keeps_the_titles(lecture):
    before = lecture.result()
    send(lecture, Cut(2, 1), Join(before.levels[0][0]), Write(0, 0, "title", "Mine"))
    edited = lecture.result()
    send(lecture, Release())
    assert lecture.result().levels == before.levels != edited.levels
    assert titles(lecture.result()) == [(0, 0, "Mine")]
    send(lecture, Undo())
    assert lecture.result().segmentation == edited.segmentation


def test_an_edit_that_arrives_before_the_first_fit_applies_to_that_fit(lecture, disk):
    controller = restarted(lecture, disk)
    send(controller, Cut(2, 1))
    assert controller.result().levels == lecture.result().cut(2, 1).levels


def test_an_undone_edit_does_not_come_back_from_the_last_fit(lecture):
    before = lecture.result()
    send(lecture, Write(2, 0, "title", "Undone"))
    drag(lecture, SetLength(0, "sentences", 5))
    send(lecture, Undo(), Undo(), Cut(3, 0))
    assert lecture.result().segmentation == before.cut(3).segmentation


def test_edits_made_while_the_first_fit_is_cancelled_are_fitted_around(texts):
    controller = texts.add(Work.of(LECTURE))
    controller.cancel()
    send(controller, Cut(2, 0), Cut(50, 0))
    assert controller.shown().levels[0] == [2, 50, 124]
    controller.resume()
    assert {2, 50, 124} < set(controller.result().levels[0])


def test_an_edit_past_the_end_of_a_text_that_has_shrunk_is_refused_without_a_gap_s_number(lecture):
    for edit in (Cut(124, 0), Join(500), Write(124, 0, "title", "Mine")):
        send(lecture, edit)
        assert lecture.refusal.startswith("That place is past the end of the text")
