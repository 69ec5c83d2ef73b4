import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest

from segviz.controller.open_texts import OpenTexts
from segviz.core import edits
from segviz.core.segmentation import Segmentation
from segviz.readers import read_text
from segviz.storage import bundle
from segviz.storage.work import Outline, ParagraphSettings, Work
from segviz.storage.workspace import Conflict, Workspace, WorkspaceError
from segviz.topics import Settings

SETTINGS = Settings(durations=(2.0,))
NAMED = edits.rename(Segmentation.of([[2, 4]]), "2", "Ärger")
WORK = replace(
    Work.of(read_text("Ships sail. Ships dock. Bees hum. Zebras sting.")),
    id="ships",
    name="Harbour",
    settings=SETTINGS,
    paragraph_settings=ParagraphSettings(length=3.0),
    outline=Outline(NAMED, SETTINGS, Segmentation.of([[1, 4]])),
    reference=Segmentation.of([[3, 4]]),
    breaks=Segmentation.of([[1, 4]]),
)


def run(store, script):
    with closing(sqlite3.connect(store.path)) as db:
        db.executescript(script)


@pytest.fixture
def store(tmp_path):
    store = Workspace(tmp_path / "new")
    store.save(WORK, {})
    return store


def test_a_text_comes_back_whole_from_a_private_file_and_from_a_zip(store):
    assert vars(store.load("ships")[0]) == vars(WORK)
    assert store.path.stat().st_mode & 0o077 == 0
    (packed,) = bundle.pack([WORK], [], {}, {}, lambda work: {}, 2**20)
    (unpacked,) = bundle.works_in(packed)
    assert vars(unpacked) == vars(WORK)


def test_a_stale_revision_cannot_overwrite(store):
    first = store.load("ships")
    store.save(replace(WORK, name="Newer"), {"tab": 1}, first)
    for before in (first, None):
        with pytest.raises(Conflict):
            store.save(WORK, {"tab": 2}, before)
    assert (store.names(), store.load("ships").applied) == ({"ships": "Newer"}, {"tab": 1})


def test_only_the_latest_unedited_samples_are_kept_and_every_edited_one(store):
    store.save(replace(WORK, id="edited", origin="story"), {})
    for number in range(32):
        store.save(Work("Story", WORK.original, str(number), "story"), {})
    assert set(store.ids_from("story")) == {"edited", *map(str, range(2, 32))}
    assert set(store.names()) == {"edited", "ships"}


def test_search_reads_names_texts_and_titles(store):
    assert OpenTexts(store).search("harbour ZEBRAS ärger") == {"ships": "Harbour"}
    assert OpenTexts(store).search("harbour lions") == {}


def test_a_deleted_text_is_in_no_file(store):
    assert b"Zebras" in store.path.read_bytes()
    store.delete("ships")
    assert list(store.path.parent.iterdir()) == [store.path]
    assert b"Zebras" not in store.path.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda store: run(store, "PRAGMA user_version = 3"), "newer segviz"),
        (lambda store: run(store, "PRAGMA application_id = 7"), "not made by segviz"),
        (lambda store: store.path.write_bytes(store.path.read_bytes()[:9000]), "damaged"),
        (lambda store: store.path.write_bytes(b"not a database" * 99), "damaged"),
    ],
)
def test_an_unusable_file_is_named_and_left_alone(store, spoil, message):
    spoil(store)
    before = store.path.read_bytes()
    with pytest.raises(WorkspaceError, match=message):
        Workspace(store.path.parent).save(replace(WORK, id="other"), {})
    assert store.path.read_bytes() == before


@pytest.mark.parametrize(
    ("hinder", "message"),
    [
        (lambda db: db.execute("PRAGMA query_only = ON"), "is read-only. Check that you may write"),
        (lambda db: db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 400), "this large. Split it"),
    ],
)
def test_a_refused_write_has_its_own_cause_and_cure(store, monkeypatch, hinder, message):
    connect = sqlite3.connect

    def hindered(*arguments, **options):
        hinder(db := connect(*arguments, **options))
        return db

    monkeypatch.setattr(sqlite3, "connect", hindered)
    with pytest.raises(WorkspaceError, match=message):
        store.save_model("Letters", b"x" * 500)


def test_a_locked_file_is_blamed_on_the_other_program(store, monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, timeout=0))
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(WorkspaceError, match=r"locked by another program\. Let that program"):
            store.names()
    assert store.names() == {"ships": "Harbour"}


def test_a_missing_table_is_damage_and_a_blocked_path_is_not(store, tmp_path):
    run(store, "DROP TABLE texts")
    with pytest.raises(WorkspaceError, match=r"is damaged\. Move it away"):
        store.names()
    with pytest.raises(WorkspaceError, match=r"not a directory\. Check that you may write"):
        Workspace(store.path / "below").names()
    (tmp_path / store.path.name / "inside").mkdir(parents=True)
    with pytest.raises(WorkspaceError, match="Check that you may write"):
        Workspace(tmp_path).names()


def test_a_full_disk_leaves_the_file_as_it_was(store, monkeypatch):
    connect, before = sqlite3.connect, store.path.read_bytes()

    def cramped(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA max_page_count = 1")
        return db

    monkeypatch.setattr(sqlite3, "connect", cramped)
    with pytest.raises(WorkspaceError, match=r"disk is full\. Free some disk space"):
        store.save(Work.of(read_text("Bees hum. " * 2000)), {})
    assert store.path.read_bytes() == before
