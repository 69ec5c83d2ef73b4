"""A list of chapters is one step in the outline's history."""

import pytest

from segviz.controller.protocol import Redo, SetLength, SetLevelCount, Undo, Write
from segviz.errors import InputError
from segviz.export.formats import exported
from tests.controller.helpers import restarted, send
from tests.topics.test_chapters import LIST


def listed(controller, level=0):
    return exported(controller.result(), "chapters", level)[0]


def test_they_are_saved_shown_in_every_tab_and_undone_at_once(lecture, disk, connect):
    send(lecture, Write(0, 0, "title", "Mine"), Write(0, 1, "note", "Check"))
    before, other_tab = lecture.result(), connect(lecture).settled()
    (note,) = lecture.use_chapters(LIST)
    after = lecture.result()
    other_tab.until(lambda updates: other_tab.levels == after.levels)
    assert listed(lecture) == listed(restarted(lecture, disk)) == LIST
    assert "replace" in note and after.segmentation.rows[0][0].note == "Check"
    send(lecture, Undo())
    undone = lecture.result()
    assert (undone.segmentation, undone.settings) == (before.segmentation, before.settings)
    send(lecture, Redo())
    assert listed(lecture) == LIST


@pytest.mark.parametrize("unit", ["sentences", "sections"])
def test_a_second_level_is_subtopics_inside_them(lecture, unit):
    lecture.use_chapters(LIST)
    send(lecture, SetLevelCount(2, unit))
    assert listed(lecture, 1) == LIST
    send(lecture, SetLength(0, "sentences", 6))
    assert listed(lecture, 1) == LIST and listed(lecture).count("\n") > 10


def test_a_refusal_changes_nothing(lecture):
    before = lecture.work
    with pytest.raises(InputError, match="same recording"):
        lecture.use_chapters("0:00 A\n1:30:00 B")
    assert lecture.work is before
