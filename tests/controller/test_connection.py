"""What viewers are sent, whatever they ask."""

import logging
from itertools import product

import pytest

from segviz.controller import links, outline, protocol
from segviz.controller.protocol import Cut, Explain, Rerun, SetLength, Suggest, Undo, Write
from segviz.readers import read_text
from segviz.storage.work import Work
from segviz.topics import METHODS
from tests.controller import typescript
from tests.controller.helpers import restarted, send

ABSURD = (-(10**18), -1, 0, 1, 10**18)
AMOUNTS = (-1e308, 0, 1e-300, 0.5, 1e18, 1e308)
UNITS = ("sentences", "sections", "minutes")


@pytest.fixture
def faults(caplog):
    return lambda: [each.exc_info for each in caplog.records if each.levelno >= logging.ERROR]


def test_the_browsers_types_are_the_protocols():
    assert typescript.FILE.read_text("utf-8") == typescript.declarations(), "Run `make types`."


def test_two_viewers_share_edits_settings_and_undo(lecture, connect, texts):
    first, second = connect(lecture), connect(texts.get(lecture.work.id))
    first.send(Cut(2, 0))
    assert 2 in second.levels[0]
    second.send(SetLength(0, "sentences", 5))
    for viewer in (first.settled(), second.settled()):
        assert viewer.levels == viewer.updates["Titles"]["ends"] == lecture.result().levels
        assert viewer.updates["Status"]["address"]["durations"].startswith("5,")
    first.send(Undo(), Undo())
    assert 2 not in second.settled().levels[0]
    assert len(texts.names()) == 1


def test_a_viewer_that_leaves_in_a_drag_has_it_saved(lecture, connect, disk):
    viewer = connect(lecture).send(SetLength(0, "sentences", 5), is_held=True)
    assert not viewer.settled().updates["Status"]["saved"]
    viewer.close()
    assert restarted(lecture, disk).work.settings.durations[0] == 5
    assert not lecture.listeners


def test_a_question_stands_and_is_answered_anew_after_an_edit(lecture, connect):
    viewer = connect(lecture).ask(Suggest(0, 0)).until(lambda updates: "Suggestions" in updates)
    assert viewer.updates["Suggestions"]["end"] == viewer.levels[0][0] != 2
    assert viewer.send(Cut(2, 0)).settled().updates["Suggestions"]["end"] == 2


def test_a_rerun_is_played_once_for_each_time_that_it_is_asked(lecture, connect):
    viewer = connect(lecture)
    for gap in (2, 3):
        viewer.ask(Rerun("cold", 0)).until(lambda updates: "Run" in updates).settled()
        del viewer.updates["Run"]
        assert "Run" not in viewer.send(Cut(gap, 0)).settled().updates


def test_a_viewer_hears_that_its_text_is_deleted(lecture, connect, texts, disk):
    viewer = connect(lecture)
    texts.delete(lecture.work.id)
    viewer.send(Cut(2, 0)).close()
    assert "Gone" in viewer.updates
    assert not disk.names()


def test_a_fault_is_reported_and_not_tried_over_and_over(lecture, connect, monkeypatch, faults):
    viewer = connect(lecture).settled()
    monkeypatch.setattr(outline, "fitted", lambda *arguments: 1 / 0)
    send(lecture, SetLength(0, "sentences", 5))
    assert "Something went wrong" in viewer.settled().remarks
    tries = len(faults())
    lecture.save()
    viewer.settled()
    assert len(faults()) == tries > 0


def absurd_commands():
    for one, other in product(ABSURD, repeat=2):
        yield from (Cut(one, other), protocol.Move(one, other), protocol.Promote(one, other))
        yield from (protocol.Join(one), Write(one, other, "tags", ",\0,\n"))
    for unit in UNITS:
        yield from (protocol.SetLevelCount(count, unit) for count in ABSURD)
        yield from (SetLength(level, unit, v) for level in (-1, 0, 1, 9) for v in AMOUNTS)
    yield from map(protocol.SetAlpha, AMOUNTS)


@pytest.mark.parametrize("name", ["outline", "reference", "breaks"])
def test_absurd_commands_are_made_or_refused_and_leave_a_text_that_opens(
    texts, disk, connect, faults, name
):
    controller = texts.add(Work.of(read_text("Ships sail. Ships dock. Bees hum. Bees sting.")))
    viewer = connect(controller, name)
    for command in absurd_commands():
        status = viewer.send(command).settled().updates["Status"]
        assert status["saved"] == status["applied"], command
        assert disk.load(controller.work.id).work.settings == controller.work.settings, command
        assert not faults(), command


def test_absurd_lengths_in_minutes_are_made_or_refused(lecture, connect, faults):
    viewer = connect(lecture)
    for amount in AMOUNTS:
        viewer.send(SetLength(0, "minutes", amount)).settled()
        assert not faults(), amount


@pytest.mark.parametrize("number", ABSURD)
def test_absurd_questions_are_answered_or_refused(lecture, connect, faults, number):
    questions = [Explain(number, 0), Explain(5, number), Suggest(number, number)]
    for question in [*questions, Rerun("random", number)]:
        viewer = connect(lecture).settled()
        with lecture.lock:  # The edit makes it busy, so that it settles only after the answer.
            viewer.ask(question).send(Write(0, 0, "note", repr(question)))
        viewer.settled().close()
        assert not faults(), question


@pytest.mark.parametrize(
    "link",
    [
        {"counts": "1000000,1000000"},
        {"durations": "1000000"},
        {"min_length": "9", "max_length": "2"},
        {"min_length": "9", "max_length": "2", "durations": "3"},
        {"min_seconds": "1000000"},
        {"max_length": "1", "keep_headings": "yes"},
        *({"method": method, "counts": "9"} for method in METHODS if method != "semantic"),
    ],
)
@pytest.mark.parametrize(
    "text", ["Alone.", "# One\n\nShips sail. Ships dock.\n\n# Two\n\nBees hum."]
)
def test_any_links_settings_give_a_picture_that_can_be_edited(
    texts, disk, connect, faults, link, text
):
    controller = texts.add(Work("Mine", read_text(text), settings=links.from_parameters(link)))
    viewer = connect(controller).settled()
    viewer.send(Write(0, 0, "title", "Mine"), protocol.SetLevelCount(2, "sections")).settled()
    assert viewer.levels[0][-1] == len(controller.work.document.sentences)
    assert titles_in(restarted(controller, disk).work) == ["Mine"]
    assert not faults()


def titles_in(work):
    return [s.title for row in work.outline.segmentation.rows for s in row if s.title == "Mine"]
