"""Compare with a researcher's own files."""

import csv
import json
import sqlite3
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from segviz.controller.open_texts import OpenTexts
from segviz.core.error_notes import NO_NOTE, ErrorKey, Note, text_key
from segviz.evaluation.selection import errors_csv
from segviz.readers import as_document, read_bytes
from segviz.storage import bundle, corpus
from segviz.storage.analysis import reference_json
from segviz.storage.corpus import NoteEdit
from segviz.storage.work import Work
from segviz.storage.workspace import Workspace
from segviz.ui.workspace import saving
from tests.ui.test_compare import address_of, press

ROOT = Path(__file__).parents[2]
TEXT = ("========,1,\n" + "Ships sail.\n" * 5 + "========,1,\n" + "Bees hum.\n" * 5).encode()
NAMES = [f"{number}.txt" for number in range(8)]
KEY = ErrorKey("digest", "mine", 1, 5)


def lines(ends):
    return "\n".join(json.dumps({"name": name, "ends": ends}) for name in NAMES).encode()


FILES = {
    "texts": [(name, TEXT) for name in NAMES],
    "predictions": [("![x](y).jsonl", lines([2, 10])), ("guided.jsonl", lines([5, 10]))],
    "references": [("second.jsonl", lines([6, 10]))],
}


@pytest.fixture
def store(tmp_path, monkeypatch):
    store = Workspace(tmp_path)
    monkeypatch.setattr(saving, "workspace", lambda: store)
    return store


def start(store, files=FILES, **parameters):
    for role, kept in files.items():
        corpus.change_files(store, role, kept, [])
    app = AppTest.from_file(ROOT / "app.py", default_timeout=120).switch_page("pages/compare.py")
    app.query_params.update({"view": "corpus"} | parameters)
    assert not app.run().exception
    return app


def upload(app, role, *files):
    box = next(box for box in app.file_uploader if box.key.startswith(f"compare.{role}-"))
    box.set_value([(name, data, "application/octet-stream") for name, data in files])
    assert not app.run().exception


def remove_buttons(app, role):
    return [button for button in app.button if (button.key or "").startswith(f"remove-{role}-")]


def saved_names(store, role):
    return [name for name, _ in corpus.load_files(store, role)]


def evaluation_of(app):
    return app.session_state["state"].corpus.evaluation[1]


def test_the_workspaces_files_are_scored_in_every_part_and_in_one_text(store):
    app = start(store)
    assert evaluation_of(app).systems == ["![x](y)", "guided.jsonl"]
    for part in ("errors", "slices", "paper", "results"):
        assert not app.segmented_control("compare.part.box").set_value(part).run().exception
        assert not any("![x]" in each.value for each in [*app.markdown, *app.caption])
    next(button for button in app.button if button.label == "Open its errors").click().run()
    assert [each.gap for each in app.session_state["state"].compare.listed.errors] == [2, 5]
    app.segmented_control("compare.view.box").set_value("scores").run()
    table = app.dataframe[0].value
    assert dict(zip(table["Method"], table["F1"], strict=True)) == {
        "![x](y)": 0,
        "guided.jsonl": 1,
        "Annotators": 1,
        "No boundaries": 0,
    }
    assert not any("![x]" in each.value for each in [*app.markdown, *app.caption])


def test_the_verdict_follows_the_corrected_p(store):
    files = FILES | {"references": []}
    verdicts = " ".join(each.value for each in start(store, files).markdown)
    assert "is better** than" in verdicts  # 6 tests of 2 in 256 each.
    verdicts = " ".join(each.value for each in start(store).markdown)
    assert "cannot be told apart on 8 texts" in verdicts  # 9 such tests.


def test_many_texts_are_read_in_the_chosen_language(store):
    app = start(store, language="de")
    assert {text.document.language for text in evaluation_of(app).texts.values()} == {"de"}


def test_the_corpus_keeps_its_language_for_the_next_visit(store):
    start(store).selectbox("corpus.language").set_value("de").run()
    assert evaluation_of(start(store, {})).language == "de"


def test_a_correction_in_the_table_counts_everywhere_until_it_is_switched_off():
    other = TEXT.replace(b"Ships", b"Boats")
    app = start(None, {}, part="errors")
    visit = app.session_state["state"].corpus
    visit.version = "two texts"
    visit.files |= {
        "texts": [("0.txt", TEXT), ("1.txt", other)],
        "predictions": [("a.jsonl", lines([2, 10])), ("b.jsonl", lines([2, 5, 10]))],
    }
    original = evaluation_of(app.run())
    press(app, "Add to reference")
    corrected = evaluation_of(app)
    assert corrected.corrections == 1
    assert {row["corrections"] for row in csv.DictReader(errors_csv(corrected).splitlines())} == {
        "1"
    }
    assert corrected.by_document("b", "f1") == {"0.txt": 1, "1.txt": pytest.approx(2 / 3)}
    assert [(e.document, e.method, e.gap) for e in visit.listed.errors[:2]] == [
        ("0.txt", "a", 5),
        ("1.txt", "a", 2),
    ]
    press(app, "Open this text")
    assert app.session_state["state"].compare.listed.errors == visit.listed.errors[:1]
    app.toggle("compare.corrections.box").set_value(False).run()
    assert app.session_state["state"].compare.listed.errors == original.errors[:3]
    app.segmented_control("compare.view.box").set_value("corpus").run()
    assert (evaluation_of(app), address_of(app)["corrections"]) == (original, "no")
    app.toggle("compare.corrections.box").set_value(True).run()
    press(app, "Undo")
    assert evaluation_of(app) == original


@pytest.mark.parametrize(
    ("name", "ends", "message"),
    [
        ("0.txt", [2, 10], None),
        ("0.reference.json", [2, 10], None),
        ("0.reference (1).json", [2, 10], None),
        ("other.txt", [2, 10], "no prediction named other"),
        ("0.txt", [2, 11], "covers 11 sentences and the text has 10"),
    ],
)
def test_predictions_for_one_text_are_scored_or_explained(store, name, ends, message):
    app = start(store, {"predictions": [("mine.jsonl", lines(ends))]}, view="scores")
    data = TEXT if name.endswith("txt") else reference_json(read_bytes(TEXT, "0.txt")).encode()
    app.file_uploader("source.upload-0").set_value([(name, data, "text/plain")]).run()
    messages = [each.value for each in (*app.warning, *app.error)]
    assert ("mine" in set(app.dataframe[0].value["Method"])) == (message is None)
    assert [message in each for each in messages] == [True] * bool(message)


def test_notes_follow_a_correction_of_the_wording_where_the_sentence_is_still_there(store):
    sentences = [
        f"The {word} is here today." for word in ["ship", "bee", "oak", "fox", "hill", "lake"]
    ]
    old = as_document(sentences)
    new = as_document(["A preface.", "It goes on.", *sentences[:4], "The lake is hear today."])
    notes = {ErrorKey(text_key(old), "mine", 1, gap): Note((str(gap),)) for gap in (2, 4)}
    corpus.save_notes(store, [NoteEdit(str(k), 1, k, NO_NOTE, n) for k, n in notes.items()])
    OpenTexts(store).add(Work.of(old)).revise(new)
    carried = {ErrorKey(text_key(new), "mine", 1, 4): Note(("2",))}
    assert corpus.load_notes(store).notes == notes | carried


def test_removed_files_leave_the_workspace(store):
    app = start(store)
    remove_buttons(app, "predictions")[0].click().run()
    assert evaluation_of(app).systems == ["guided", "guided.jsonl"]
    others = [name for name in NAMES if name != "3.txt"]
    for chosen, left in ((["3.txt"], others), (others, [])):
        next(box for box in app.multiselect if "remove" in box.label).set_value(chosen).run()
        remove_buttons(app, "texts")[0].click().run()
        assert saved_names(store, "texts") == left
    assert b"Ships sail" not in store.path.read_bytes()


def test_uploads_add_to_those_of_any_tab_and_an_unreadable_one_is_refused(store):
    first, second = start(store, {"texts": [("0.txt", TEXT)]}), start(store, {})
    upload(first, "texts", ("1.txt", TEXT))
    upload(second, "texts", ("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(99)), ("2.txt", TEXT))
    assert second.error[0].value.startswith(r"photo\.png")
    assert saved_names(store, "texts") == [*evaluation_of(second).texts] == NAMES[:3]
    remove_buttons(first, "texts")[0].click().run()
    assert saved_names(store, "texts") == NAMES[1:3]


def test_a_different_file_with_a_taken_name_gets_its_own(store):
    app = start(store, {}, methods="uniform")
    for ends in ([2, 10], [5, 10], [5, 10], [2, 10]):
        upload(app, "predictions", ("p.jsonl", lines(ends)))
    files = [("p.jsonl", lines([2, 10])), ("p (2).jsonl", lines([5, 10]))]
    assert app.session_state["state"].corpus.files["predictions"] == files
    assert corpus.load_files(store, "predictions") == files


def test_removal_spares_a_newer_file_of_the_same_name(store):
    old, new = ("p.jsonl", b"old"), ("p.jsonl", b"new")
    corpus.change_files(store, "predictions", [old], [])
    corpus.change_files(store, "predictions", [new], [old])
    assert corpus.change_files(store, "predictions", [], [old]) == [new]


def test_an_upload_that_could_not_be_saved_goes_with_the_next(store):
    app = start(store, {"texts": [("0.txt", TEXT)]})
    sound = store.path.read_bytes()
    store.path.write_bytes(b"damaged" * 99)
    upload(app, "texts", ("1.txt", TEXT))
    assert "not saved" in app.error[0].value
    store.path.write_bytes(sound)
    upload(app, "texts", ("2.txt", TEXT))
    assert saved_names(store, "texts") == NAMES[:3]


def test_a_tag_that_could_not_be_saved_is_reported_and_tried_again(store):
    app = start(store, part="errors")
    sound = store.path.read_bytes()
    store.path.write_bytes(b"damaged" * 99)
    edit = NoteEdit("tab", 1, KEY, NO_NOTE, Note(("list",)))
    app.session_state["state"].corpus.unsaved_edits = [edit]
    assert "not saved yet" in app.run().warning[0].value
    store.path.write_bytes(sound)
    assert not app.run().warning
    assert corpus.load_notes(store).notes == {KEY: edit.after}


def test_notes_join_a_released_workspace_and_come_back_from_its_zip(tmp_path):
    store = Workspace(tmp_path)
    with sqlite3.connect(store.path) as db:
        db.executescript((ROOT / "tests/storage/workspace_v1.sql").read_text("utf-8"))
    db.close()
    assert (corpus.load_notes(store).notes, corpus.load_files(store, "texts")) == ({}, [])
    notes = {KEY: Note(("Ärger", "list"), "Why?"), KEY._replace(gap=2): Note(("list",))}
    corpus.save_notes(store, [NoteEdit(str(key), 1, key, NO_NOTE, notes[key]) for key in notes])
    corpus.save_notes(store, [NoteEdit("again", 1, KEY, NO_NOTE, notes[KEY])])
    assert list(corpus.load_notes(store).notes.items()) == list(notes.items())
    (packed,) = bundle.pack([], [], {}, notes, dict, 2**20)
    assert bundle.is_bundle(packed)
    assert bundle.notes_in(packed) == notes
    corpus.save_notes(store, [NoteEdit("again", 2, KEY, notes[KEY], NO_NOTE)])
    assert list(corpus.load_notes(store).notes) == [KEY._replace(gap=2)]
    assert store.load("ships").work.name == "Harbour"


def test_joined_notes_lose_nothing():
    mine = Note(("a",), "Mine.")
    assert mine.edited(NO_NOTE, Note(("b", "a"), "Old.")) == Note(("a", "b"), "Mine.\nOld.")
    assert mine.edited(NO_NOTE, mine) == mine


def test_two_tabs_changes_to_one_note_are_both_made(store):
    seen = Note(("a", "b"), "Shared.\nWrong.")
    for edit in (
        NoteEdit("one", 1, KEY, NO_NOTE, seen),
        NoteEdit("one", 2, KEY, seen, Note(("b", "c"), "Shared.\nWrong.\nFirst.")),
        NoteEdit("two", 1, KEY, seen, Note(("a", "b", "d"), "Shared.\nSecond.")),
    ):
        corpus.save_notes(store, [edit])
    merged = Note(("b", "c", "d"), "Shared.\nFirst.\nSecond.")
    assert corpus.load_notes(store).notes == {KEY: merged}


def test_an_edit_that_is_sent_again_after_a_restart_is_not_made_again(store, tmp_path):
    tagged = NoteEdit("one", 1, KEY, NO_NOTE, Note(("a",)))
    corpus.save_notes(store, [tagged, NoteEdit("two", 1, KEY, Note(("a",)), NO_NOTE)])
    assert corpus.save_notes(Workspace(tmp_path), [tagged]) == ({}, {"one": 1, "two": 1})
