"""One controller for each text, and what becomes of work that cannot simply be saved."""

from dataclasses import replace

from segviz.controller import open_texts
from segviz.controller.open_texts import OpenTexts
from segviz.controller.protocol import Write
from segviz.readers import read_text
from segviz.storage.work import Work
from segviz.storage.workspace import Workspace
from tests.controller.helpers import restarted, send, titles

NOTE = read_text("Ships sail. Bees hum.")


def test_a_full_disk_keeps_the_work_unacknowledged_and_saves_it_later(lecture, disk, connect):
    viewer, disk.is_full = connect(lecture), True
    status = viewer.send(Write(0, 0, "title", "Mine")).settled().updates["Status"]
    assert status["applied"] and not status["saved"]
    assert "not being saved. The disk is full." in viewer.remarks
    assert titles(lecture.result()) and not titles(restarted(lecture, disk).result())
    disk.is_full = False
    viewer.until(lambda updates: updates["Status"]["saved"] == status["applied"])
    assert "not being saved" not in viewer.remarks
    assert titles(restarted(lecture, disk).result()) == [(0, 0, "Mine")]


def test_a_text_never_has_two_controllers_and_unsaved_work_is_never_let_go(texts, disk):
    held, unsaved = texts.add(Work.of(NOTE)), texts.add(Work.of(NOTE)).work.id
    disk.is_full = True
    texts.get(unsaved).update(name="Unsaved")
    disk.is_full = False
    for _ in range(open_texts._MOST_IDLE + 2):
        texts.add(Work.of(NOTE))
    assert texts.get(held.work.id) is held
    assert texts.get(unsaved).work.name == "Unsaved"


def test_two_texts_of_one_name_and_content_stay_apart(texts):
    work = replace(Work.of(NOTE), name="captions.srt")
    first, second = texts.add(work), texts.add(work)
    send(second, Write(0, 0, "title", "Second"))
    assert texts.names() == {first.work.id: "captions.srt", second.work.id: "captions.srt (2)"}
    assert not first.work.is_edited


def test_a_text_that_another_process_deleted_comes_back_only_with_an_edit(lecture, disk):
    OpenTexts(Workspace(disk.path.parent)).delete(lecture.work.id)
    lecture.save()
    assert not disk.names()
    send(lecture, Write(0, 0, "title", "Mine"))
    assert titles(restarted(lecture, disk).result()) == [(0, 0, "Mine")]


def test_an_open_sample_that_was_cleared_away_is_saved_again(texts, disk):
    sample = texts.sample("story")
    disk.delete(sample.work.id)
    sample.save()
    assert restarted(sample, disk)
