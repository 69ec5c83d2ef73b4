"""Workspaces as each version wrote them. The dumps are never written again."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from segviz import samples
from segviz.controller.open_texts import OpenTexts
from segviz.core.error_notes import ErrorKey, Note
from segviz.storage import corpus, migrations
from segviz.storage.work import LESSON, ParagraphSettings, Work, key_of
from segviz.storage.workspace import Workspace, WorkspaceError
from segviz.topics import Settings
from tests.storage.test_workspace import WORK, run

VILLAGE, WALK, CATS = "cca89a836a700e78", "8f56a74d1decdd08", "lesson-69289760b8ae4f69"
NAMES = {
    VILLAGE: "village.txt",
    WALK: "walk.vtt",
    "story": "Story: the piano tuner",
    CATS: "Cats purr. Cats nap. Rain falls.…",
}
MODEL = b'{"format": "segviz-paragraph-model", "name": "Minutes"}'
WORK_V2 = replace(
    WORK,
    origin="story",
    language="en",
    shows_paragraphs=True,
    paragraph_settings=ParagraphSettings("own", 3.0, 0.5, key_of(MODEL)),
    suggested={(0, 2): "Ships"},
)


def stored(folder, name="workspace_v1_full.sql"):
    store = Workspace(folder)
    run(store, Path(__file__).with_name(name).read_text("utf-8"))
    return store


@pytest.fixture
def old(tmp_path):
    return stored(tmp_path)


def writing_of(segmentation):
    return [(s.start, s.title, s.note, s.tags) for s in segmentation.rows[0] if s.title]


def test_the_smallest_of_version_1_opens(tmp_path):
    assert vars(stored(tmp_path, "workspace_v1.sql").load("ships").work) == vars(WORK)


def test_version_2_opens(tmp_path):
    store = stored(tmp_path, "workspace_v2.sql")
    work, _, applied = store.load("ships")
    assert (vars(work), applied) == (vars(WORK_V2), {"tab": 7})
    assert store.load_model(work.paragraph_settings.model_key) == MODEL
    assert store.ids_like(WORK) == store.ids_from("story") == ["ships"]


def test_old_keys_are_ids_in_the_same_order(old):
    texts = OpenTexts(old)
    assert list(texts.names().items()) == list(NAMES.items())
    assert [texts.get(key).work.origin for key in NAMES] == ["", "", "story", LESSON]
    assert texts.edited_sample("story") is texts.get("story")
    assert list(texts.search("bienen todo")) == [VILLAGE]


@pytest.mark.parametrize(
    ("key", "levels", "start", "title"),
    [
        (VILLAGE, [[3, 6, 8]], 3, "Bienen über alles"),
        ("story", [[5, 15, 30, 38, 61, 90, 108], [38, 108]], 5, "Early on"),
        (CATS, [[2, 4]], 2, "Weather"),
    ],
)
def test_an_outline_shows_as_it_was_left(old, key, levels, start, title):
    result = OpenTexts(old).get(key).result()
    assert result.levels == levels
    assert writing_of(result.segmentation) == [(start, title, "Check this.", ("todo",))]


def test_references_breaks_settings_times_and_speakers_are_kept(old):
    village, walk, story = (old.load(key).work for key in (VILLAGE, WALK, "story"))
    assert writing_of(village.reference) == [(6, "Baking", "", ())]
    assert village.reference.levels == village.breaks.levels == [[3, 6, 8]]
    assert (village.settings, village.shows_paragraphs) == (Settings(durations=(3,)), True)
    assert (walk.original.times, walk.original.speakers) == ([(0, 4), (4, 9.5)], ["Ana", "Ben"])
    assert (walk.settings, walk.is_edited) == (Settings(), False)
    assert story.original.text == samples.load("story").text


def test_a_text_keeps_the_model_that_it_used_when_another_is_trained(old):
    old.save_model("Later", b"{}")
    assert list(old.model_names().values()) == ["Later", "Minutes", "Letters"]
    assert old.load(VILLAGE).work.paragraph_settings == WORK_V2.paragraph_settings
    assert old.load(WALK).work.paragraph_settings == ParagraphSettings()


def test_compares_notes_and_uploads_are_kept(old):
    key = ErrorKey(old.load(VILLAGE).work.original.digest, "guided", 1, 3)
    assert corpus.load_notes(old).notes == {key: Note(("list",), "Why here?")}
    assert corpus.load_files(old, "texts") == [("a.md", b"# One\n\nShips sail.\n")]
    assert corpus.load_files(old, "predictions") == [("mine.json", b'{"a.md": [1]}')]


@pytest.mark.parametrize("key", NAMES)
def test_a_text_that_is_added_again_is_recognised(old, key):
    assert old.ids_like(Work.of(old.load(key).work.original)) == [key]


def test_a_migrated_file_has_the_columns_of_a_new_one_and_takes_edits(old, tmp_path):
    def columns(store):
        with store.transaction() as db:
            tables = ("texts", "documents", "models")
            return [row[1:4] for name in tables for row in db.execute(f"PRAGMA table_info({name})")]

    assert columns(old) == columns(Workspace(tmp_path / "new"))
    OpenTexts(old).get(WALK).update(name="Renamed")
    assert Workspace(tmp_path).names() == NAMES | {WALK: "Renamed"}


def test_one_damaged_text_does_not_stop_the_migration(old):
    run(old, f"UPDATE texts SET edits = X'7BFF' WHERE key = '{WALK}'")
    assert old.names() == NAMES
    assert old.load(VILLAGE).work.paragraph_settings.model_key == key_of(MODEL)


def test_a_failed_migration_leaves_the_file_untouched_and_is_tried_again(old, monkeypatch):
    before, migrate = old.path.read_bytes(), migrations.to_version_2

    def failing_at_the_end(db):
        migrate(db)
        raise sqlite3.OperationalError

    with monkeypatch.context() as patch, pytest.raises(WorkspaceError):
        patch.setattr(migrations, "to_version_2", failing_at_the_end)
        old.names()
    assert (old.path.read_bytes(), list(old.path.parent.iterdir())) == (before, [old.path])
    assert old.names() == NAMES
    with closing(sqlite3.connect(old.path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)
