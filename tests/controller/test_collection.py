import csv
import io
import sqlite3
import zlib
from dataclasses import replace
from functools import partial

import pytest

import segviz
from segviz import samples
from segviz.controller import collection
from segviz.controller.collection import Passage
from segviz.controller.open_texts import OpenTexts
from segviz.controller.protocol import Reword, Write
from segviz.core import stopping
from segviz.readers import as_document
from segviz.storage import index
from segviz.storage.memory import MemoryWorkspace
from segviz.storage.work import Work
from segviz.storage.workspace import Workspace
from segviz.topics import Settings
from segviz.topics.scoring import embeddings
from tests.controller.helpers import send
from tests.storage.test_migrations import NAMES, VILLAGE, stored
from tests.storage.test_workspace import run
from tests.topics.test_finding import BEES, BREAD, HONEY, SHIPS

PAIRS = Settings("uniform", durations=(2.0,))


def add(texts, name, sentences, settings=PAIRS):
    return texts.add(Work(name, as_document(sentences, "en"), settings=settings))


def counts(texts, query):
    return [(each.name, each.count) for each in collection.search(texts, query)]


def similar(texts, controller, number="1"):
    return collection.similar(texts, controller.work.id, controller.result(), number)


@pytest.mark.parametrize("query", ["the", "A", "of the", ". so", "wat", "'s", ",", "zeppelin"])
@pytest.mark.parametrize("is_guest", [False, True])
def test_every_text_is_searched_as_find_does(texts, query, is_guest):
    texts, expected = OpenTexts(MemoryWorkspace()) if is_guest else texts, {}
    for name in ("lecture", "german", "story"):
        document = replace(samples.load(name), headings=())
        matches = segviz.find(segviz.from_levels(document, [[len(document.sentences)]]), query)
        said = [(m.sentence, " ".join(document.text[slice(*m.span)].split())) for m in matches]
        expected[texts.add(Work.of(document)).work.id] = said
    for most in (3, 1000):
        found = collection.search(texts, query, most)
        assert {t.text: (t.count, [(p.sentence, p.match) for p in t.passages]) for t in found} == {
            key: (len(said), said[:most]) for key, said in expected.items() if said
        }
        assert [each.count for each in found] == sorted((e.count for e in found), reverse=True)


def test_a_passage_has_its_time_and_is_cut_at_words(texts):
    long = f"{'Wasps buzz, ' * 9}🐝 Bées\nhum {'and wasps buzz, ' * 9}all day."
    document = replace(as_document(["Hello.", long], "en"), times=[(0, 5), (65, 70)])
    texts.add(Work("Talk", document))
    ((passage,),) = (each.passages for each in collection.search(texts, "bees hum"))
    before, after = f"…buzz, {'Wasps buzz, ' * 4}🐝 ", f" {'and wasps buzz, ' * 3}and wasps…"
    assert passage == Passage(1, before, "Bées hum", after, "1:05", "text")
    assert collection.search(texts, " \n") == []


@pytest.mark.parametrize("is_full", [False, True])
def test_titles_notes_and_tags_are_found_saved_or_not(texts, disk, is_full):
    disk.is_full = is_full
    document = as_document("# Hive one\n\nBees hum. It is warm.\n\n# Ships\n\nNo hive. None.\n")
    controller = texts.add(Work("Notes", document, settings=replace(PAIRS, keep_headings=True)))
    other = add(texts, "Other", BEES)
    send(controller, Write(2, 0, "note", "See the hive."), Write(2, 0, "tags", "hives"))
    send(controller, Write(2, 0, "title", "Hiveless"))
    (found,) = collection.search(texts, "hive", 9, only=controller.work.id)
    assert [(p.kind, p.sentence, p.before + p.match + p.after) for p in found.passages] == [
        ("title", 0, "Hive one"),
        ("note", 2, "See the hive."),
        ("tag", 2, "hives"),
        ("title", 2, "Hiveless"),
        ("text", 2, "No hive."),
    ]
    assert counts(texts, "hive") == [("Notes", 5), (other.work.name, 2)]
    assert collection.tags(texts) == ["hives"]


def test_a_correction_and_a_deletion_leave_no_trace(texts, disk):
    controller = add(texts, "Zoo", ["ZEBRAS graze.", *SHIPS])
    assert b"zebras" in disk.path.read_bytes()
    send(controller, Reword(0, "ZEBRAS graze.", "OKAPIS graze."))
    assert (counts(texts, "zebras"), counts(texts, "okapis")) == ([], [("Zoo", 1)])
    assert b"zebras" not in disk.path.read_bytes() and b"okapis" in disk.path.read_bytes()
    texts.delete(controller.work.id)
    assert b"okapis" not in disk.path.read_bytes().lower()
    assert zlib.compress(controller.work.original.text.encode()) not in disk.path.read_bytes()


def test_an_older_workspace_is_indexed_once_and_a_damaged_text_is_passed_over(
    tmp_path, monkeypatch
):
    texts = OpenTexts(stored(tmp_path))
    assert counts(texts, "uber alles") == [(NAMES[VILLAGE], 1)]
    with monkeypatch.context() as patch:
        patch.setattr(index, "_folded", None)
        assert counts(OpenTexts(Workspace(tmp_path)), "uber alles") == [(NAMES[VILLAGE], 1)]
    run(texts.workspace, "UPDATE indexed SET folded = X'C1'")
    run(texts.workspace, "UPDATE documents SET document = X'7BFF' WHERE id = 'story'")
    assert [name for name, _ in counts(texts, "todo")] == [NAMES[VILLAGE], [*NAMES.values()][-1]]


def test_a_read_only_workspace_is_searched_without_an_index(tmp_path, monkeypatch):
    store = stored(tmp_path, "workspace_v2.sql")
    read_only = partial(sqlite3.connect, f"{store.path.as_uri()}?mode=ro", uri=True)
    monkeypatch.setattr(sqlite3, "connect", lambda name, **options: read_only(**options))
    assert counts(OpenTexts(store), "zebras") == [("Harbour", 1)]


def test_similar_sections_are_those_that_the_text_shows_when_opened(texts, disk, monkeypatch):
    monkeypatch.setattr(collection, "SHORTLIST", 2)
    unedited, edited = add(texts, "Plain", BREAD + HONEY), add(texts, "Mine", HONEY + SHIPS)
    send(edited, Write(0, 0, "title", "Smoke"))
    for number in range(4):
        add(texts, f"Port {number}", [*SHIPS, *BREAD, "The queen sails."])
    own = add(texts, "Own", BEES + SHIPS)
    restarted, before = OpenTexts(disk), disk.path.read_bytes()
    found = collection.similar(restarted, own.work.id, own.result(), "1")
    assert [(each.name, each.number, each.start, each.title) for each in found] == [
        ("Mine", "1", 0, "Smoke"),
        ("Plain", "2", 2, segviz.outline(unedited.result())[1].title),
    ]
    assert "hives" in found[0].words
    assert disk.path.read_bytes() == before and not restarted._held
    for disk.is_full, title in ((False, "Saved"), (True, "Unsaved")):
        send(edited, Write(0, 0, "title", title))
        assert similar(texts, own)[0].title == title


def test_a_long_text_is_shortlisted_for_one_passage_and_a_wordless_one_never(texts, monkeypatch):
    monkeypatch.setattr(collection, "SHORTLIST", 1)
    monkeypatch.setattr(index, "_TOKENS_IN_A_BLOCK", 16)
    add(texts, "Long", SHIPS * 16 + HONEY + BREAD * 16)
    add(
        texts,
        "Scattered",
        [s for w in ("Bees", "Hives", "Honey", "Queens") for s in (f"{w}.", *SHIPS * 4)],
    )
    wordless, own = add(texts, "Wordless", ["It is.", "So it is."]), add(texts, "Own", BEES + SHIPS)
    assert [(each.name, each.start) for each in similar(texts, own)] == [("Long", 32)]
    assert similar(texts, wordless) == []


def test_similar_downloads_nothing_and_can_be_stopped(texts, monkeypatch):
    monkeypatch.setattr(embeddings, "is_downloaded", lambda name: False)
    monkeypatch.setattr(embeddings, "embed", None)
    texts.agreed.update(embeddings.MODELS)
    add(texts, "Semantic", BREAD + HONEY, Settings("semantic"))
    own = add(texts, "Own", BEES + SHIPS)
    assert similar(texts, own) == []

    def stop():
        raise KeyboardInterrupt

    result = own.result()
    with stopping.watched(stopping.Watcher(stop)), pytest.raises(KeyboardInterrupt):
        collection.similar(texts, own.work.id, result, "1")


def test_tags_come_commonest_first_and_as_one_table(texts, lecture):
    send(lecture, Write(0, 0, "tags", "exam"))
    hive = add(texts, "=Hive", BEES + SHIPS)
    send(hive, Write(2, 0, "tags", "boats, exam"), Write(2, 0, "note", "@ask"))
    add(texts, "Untagged", BREAD)
    assert collection.tags(texts) == ["exam", "boats"]
    boats, exam, timed = csv.DictReader(io.StringIO(collection.tag_table(texts)))
    assert boats == {
        "name": "'=Hive",
        "tag": "boats",
        "number": "2",
        "title": segviz.outline(hive.result())[1].title,
        "first_sentence": "3",
        "last_sentence": "4",
        "start_seconds": "",
        "end_seconds": "",
        "note": "'@ask",
        "text": hive.work.document.passage(2, 4),
    }
    assert exam == boats | {"tag": "exam"}
    first = next(each for each in segviz.outline(lecture.result()) if each.tags)
    assert (timed["name"], float(timed["end_seconds"])) == ("lecture.vtt", round(first.times[1], 3))
