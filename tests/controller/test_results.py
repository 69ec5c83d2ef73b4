"""`segviz.workspace`."""

import sqlite3
from contextlib import closing

import pytest

import segviz
from segviz.controller import results
from segviz.controller.protocol import Cut, SetLength, Write
from segviz.core.segmentation import Segmentation
from segviz.readers import read_text
from segviz.storage.work import Work
from segviz.topics import Settings
from tests.controller.helpers import send, titles
from tests.storage.test_migrations import NAMES, stored


def test_it_gives_what_the_running_app_shows(lecture, texts, connect, tmp_path):
    texts.sample("story")  # Looked at, but not edited.
    viewer = connect(lecture)
    viewer.send(Cut(2, 0), Write(2, 0, "title", "Mine"), SetLength(0, "sentences", 5)).settled()
    lecture.update(reference=Segmentation.of([[9, 124]]), breaks=Segmentation.of([[7, 124]]))
    ((name, result),) = segviz.workspace(str(tmp_path))
    assert (name, result.segmentation) == ("lecture.vtt", lecture.result().segmentation)
    assert (titles(result), result.durations[0]) == ([(0, 2, "Mine")], 5)
    assert (result.document.reference, result.document.paragraphs) == ([[9, 124]], [7, 124])


def test_it_does_not_wait_for_a_writer_or_see_what_is_uncommitted(lecture, disk, tmp_path):
    with disk.transaction(writes=True) as db:
        db.execute("UPDATE texts SET name = 'Half done'")
        assert [name for name, _ in segviz.workspace(tmp_path)] == ["lecture.vtt"]


def test_a_read_only_file_of_version_1_is_read_and_left_as_it_is(tmp_path, monkeypatch):
    path, connect = stored(tmp_path).path, sqlite3.connect
    before = path.read_bytes()

    def read_only(name, **options):  # A file's mode would not bind an administrator.
        is_file = name != ":memory:"
        return (
            connect(f"{path.as_uri()}?mode=ro", uri=True) if is_file else connect(name, **options)
        )

    monkeypatch.setattr(results, "usual_folder", lambda: tmp_path)
    assert [name for name, _ in segviz.workspace()] == list(NAMES.values())
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])
    monkeypatch.setattr(sqlite3, "connect", read_only)
    assert titles(dict(segviz.workspace())["village.txt"]) == [(0, 3, "Bienen über alles")]


def test_settings_that_cannot_be_met_still_give_the_text_and_its_edits(lecture, texts, tmp_path):
    refused = Settings("semantic", embedding_model="nobody/knows")
    send(lecture, Write(2, 0, "title", "Mine"))
    lecture.update(settings=refused)
    texts.add(Work("Plain", read_text("Bees hum."), settings=refused))
    found = dict(segviz.workspace(tmp_path))
    assert found["lecture.vtt"].segmentation == lecture.work.outline.segmentation
    assert found["Plain"].settings == Settings()


def test_a_wrong_folder_or_file_is_refused_at_the_call_and_nothing_is_made(tmp_path):
    with pytest.raises(segviz.InputError, match="no workspace"):
        segviz.workspace(tmp_path / "absent")
    assert not list(tmp_path.iterdir())
    with pytest.raises(segviz.InputError, match="not int"):
        segviz.workspace(3)
    path = stored(tmp_path).path
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 3")
    with pytest.raises(segviz.InputError, match="newer segviz"):
        segviz.workspace(tmp_path)
    path.write_bytes(b"not a database" * 99)
    with pytest.raises(segviz.InputError, match="is damaged"):
        segviz.workspace(tmp_path)
