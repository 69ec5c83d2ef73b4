import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

import segviz
from segviz.controller.open_texts import OpenTexts
from segviz.samples import SAMPLES
from segviz.storage.workspace import Workspace
from segviz.ui.server import access, visitors
from tests.ui.test_explore import controller_of, paste, press, start

TEXT = "Ships sail. Ships dock. Bees hum. Bees sting. " * 3
SECRET = access.Secret("open sesame")
OWNER = {SECRET.cookie: SECRET.value}


def come_with(monkeypatch, cookies):
    monkeypatch.setattr(visitors, "st", SimpleNamespace(context=SimpleNamespace(cookies=cookies)))


@pytest.fixture
def store(tmp_path, monkeypatch):
    come_with(monkeypatch, OWNER)
    monkeypatch.setattr(visitors, "owner", visitors.Owner(SECRET, OpenTexts(Workspace(tmp_path))))
    return visitors.owner.texts.workspace


def tab(text=None):
    return paste(start(), text) if text else start()


def own_texts(app):
    return app.selectbox(key="source.text").options[: -len(SAMPLES)]


def stop_words(app):
    return app.text_input(key="settings.stop_words")


def test_two_tabs_share_a_texts_settings(store):
    first, second = tab(TEXT), tab()
    stop_words(first).set_value("ships").run()
    assert stop_words(second.run()).value == "ships"
    stop_words(first).set_value("bees").run()
    second.toggle(key="settings.cues").set_value(False).run()
    (settings,) = (store.load(key).work.settings for key in store.names())
    assert (settings.stop_words, settings.cues) == (("bees",), False)


@pytest.mark.parametrize("cookies", [{}, {SECRET.cookie: "a guess"}, {SECRET.cookie: "é"}])
def test_a_visitor_without_the_secret_neither_reads_nor_writes(store, monkeypatch, cookies):
    assert not tab(TEXT).info
    come_with(monkeypatch, cookies)
    guest = tab("Owls hoot. Owls hunt.")
    assert own_texts(guest) == ["Owls hoot. Owls hunt.…"]
    assert "the link that segviz printed" in guest.info[0].value
    assert len(store.names()) == 1


def test_the_app_runs_on_without_a_damaged_workspace(store):
    store.path.write_bytes(b"damaged" * 99)
    app = tab(TEXT).run()
    controller = controller_of(app, OWNER)
    assert "is damaged" in controller.saver.problem
    assert controller.result().document.text == TEXT


def test_a_text_deleted_in_another_tab_is_said_to_be_gone(store):
    app = tab(TEXT)
    visitors.owner.texts.delete(*store.names())
    assert "has been deleted" in app.run().info[0].value
    assert not store.names()


def test_saved_settings_win_over_an_older_address_until_the_links_are_asked_for(store):
    first = tab(TEXT)
    stop_words(first).set_value("ships").run()
    controller = controller_of(first, OWNER)
    controller.update(shows_paragraphs=True)
    second = start(text=controller.work.id, stop_words="bees")
    assert stop_words(second).value == "ships"
    assert controller.work.shows_paragraphs
    press(second, "Use the link's")
    assert stop_words(second).value == "bees"


def test_a_link_to_a_text_of_a_version_1_workspace_opens_it(store):
    with closing(sqlite3.connect(store.path)) as db:
        db.executescript((Path(__file__).parents[1] / "storage" / "workspace_v1.sql").read_text())
    app = start(text="ships", durations="2")
    assert not app.info
    result = controller_of(app, OWNER).result()
    assert "Zebras sting." in result.document.text
    assert "Ärger" in [segment.title for segment in segviz.outline(result)]


def test_a_guests_work_outlives_their_visit_and_is_theirs_alone(monkeypatch):
    come_with(monkeypatch, {access.VISITOR_COOKIE: "first"})
    tab(TEXT).text_input(key="settings.stop_words").set_value("ships").run()
    assert tab().text_input(key="settings.stop_words").value == "ships"
    come_with(monkeypatch, {access.VISITOR_COOKIE: "second"})
    assert own_texts(tab()) == []


def test_the_most_words_are_a_setting_of_the_text(store):
    app = tab(TEXT)
    app.number_input(key="settings.max_words").set_value(4).run()
    (key,) = store.names()
    assert store.load(key).work.settings.max_words == 4
    sections = segviz.outline(visitors.owner.texts.get(key).result())
    assert max(len(section.text.split()) for section in sections) == 4
