"""Changing the number of levels of an edited outline."""

import random

import pytest

from segviz import samples
from segviz.controller.protocol import Cut, Join, Promote, SetLength, SetLevelCount, Write
from segviz.storage.work import Work
from segviz.topics import Settings
from tests.controller.helpers import drag, send


def counts(result):
    return [len(ends) for ends in result.levels]


def writing(result):
    return str([(s.title, s.note, s.tags) for row in result.segmentation.rows for s in row])


def test_one_level_makes_room_for_more_cuts_than_there_are_topics(lecture):
    lecture.update(settings=Settings(counts=(10, 3)))
    gaps = [gap for gap in range(7, 120, 14) if gap not in lecture.result().levels[0]]
    send(lecture, *(Cut(gap, 0) for gap in gaps))
    before = lecture.result()
    assert drag(lecture, SetLevelCount(1, "sections")).levels == [[*gaps, 124]]
    after = drag(lecture, SetLevelCount(2, "sections"))
    assert (counts(after), after.segmentation.edits) == (counts(before), before.segmentation.edits)


def test_a_count_that_was_chosen_at_one_level_stays_at_two(lecture):
    lecture.update(settings=Settings(counts=(10, 3)))
    send(lecture, Cut(7, 0))
    drag(lecture, SetLevelCount(1, "sections"))
    drag(lecture, SetLength(0, "sections", 6))
    assert counts(drag(lecture, SetLevelCount(2, "sections")))[1] == 6


def test_at_one_level_a_chapter_keeps_its_title_beside_its_first_section_s(texts):
    controller = texts.add(Work.of(samples.load("textbook")))
    controller.update(settings=Settings(keep_headings=True))
    drag(controller, SetLevelCount(2, "sentences"))
    send(controller, Write(144, 0, "title", "Mine"))
    before = controller.result().segmentation
    flat = drag(controller, SetLevelCount(1, "sentences")).segmentation
    assert flat.section_at(0, 74).title == "The bicycle: The gears"
    coffee = flat.section_at(0, 144)
    assert (coffee.title, coffee.note) == ("Coffee: On the farm", "Joined with “Mine”.")
    after = drag(controller, SetLevelCount(2, "sentences")).segmentation
    assert [[(s.title, s.note) for s in row] for row in after.rows] == [
        [(s.title, s.note) for s in row] for row in before.rows
    ]


@pytest.mark.parametrize("unit", ["sections", "sentences"])
@pytest.mark.parametrize("keep_headings", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_any_number_of_levels_works_loses_no_writing_and_can_be_taken_back(
    lecture, unit, keep_headings, seed
):
    rng, home = random.Random(seed), 2 + seed
    lecture.update(settings=Settings(keep_headings=keep_headings))
    result = drag(lecture, SetLevelCount(home, unit))
    for _ in range(4):
        level, gap = rng.randrange(home), rng.choice(result.levels[0][:-1])
        edits = [Cut(rng.randrange(1, 124), level), Join(gap), Promote(gap, level)]
        send(lecture, rng.choice(edits))
        result = lecture.result()
    written = [f"<{field} {level}>" for level in range(home) for field in ("title", "note", "tags")]
    for text in written:
        field, level = text.strip("<>").split()
        start = rng.choice([0, *result.levels[int(level)][:-1]])
        send(lecture, Write(start, int(level), field, text))
    before = lecture.result().segmentation
    chapters = [s.title for s in before.rows[-1] if s.titled_by == "file"]
    for count in [*rng.sample([1, 2, 3, 4], 4), home]:
        result = drag(lecture, SetLevelCount(count, unit))
        assert len(result.levels) == count
        assert [text for text in (*written, *chapters) if text not in writing(result)] == []
    assert result.segmentation.edits == before.edits


def test_a_number_of_levels_comes_back_with_its_lengths(texts):
    controller = texts.add(Work.of(samples.load("article")))
    controller.result()
    before = drag(controller, Write(0, 0, "title", "Mine"))
    assert len(drag(controller, SetLevelCount(1, "sentences")).levels) == 1
    after = drag(controller, SetLevelCount(2, "sentences"))
    assert (after.levels, after.durations) == (before.levels, before.durations)
