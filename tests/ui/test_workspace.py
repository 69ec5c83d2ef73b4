from pathlib import Path
from types import SimpleNamespace

import pytest
from streamlit.testing.v1 import AppTest

from segviz.storage.workspace import Workspace
from segviz.ui.server import access, visitors
from segviz.ui.workspace import saving

APP = Path(__file__).parents[2] / "app.py"
TEXT = "Ships sail. Ships dock. Bees hum. Bees sting. " * 3
SECRET = access.Secret("open sesame")


def come_with(monkeypatch, cookies):
    monkeypatch.setattr(visitors, "st", SimpleNamespace(context=SimpleNamespace(cookies=cookies)))


@pytest.fixture
def store(tmp_path, monkeypatch):
    come_with(monkeypatch, {SECRET.cookie: SECRET.value})
    monkeypatch.setattr(visitors, "owner", visitors.Owner(SECRET, Workspace(tmp_path)))
    return visitors.owner.workspace


def tab(text=None):
    app = AppTest.from_file(APP, default_timeout=120).run()
    if text:
        app.button_group(key="source.kind").set_value("Paste").run()
        app.text_area(key="source.paste").set_value(text).run()
    assert not app.exception
    return app


def test_a_tab_takes_over_anothers_change_and_a_conflict_makes_a_copy(store, monkeypatch):
    first, second = tab(TEXT), tab()
    first.text_input(key="settings.stop_words").set_value("ships").run()
    assert second.run().text_input(key="settings.stop_words").value == "ships"
    first.text_input(key="settings.stop_words").set_value("bees").run()
    monkeypatch.setattr(saving, "is_stale", lambda key: False)  # As for an edit in a callback.
    second.text_input(key="settings.stop_words").set_value("hum").run().run()
    assert "Another tab" in second.sidebar.info[0].value
    assert {store.load(key)[0].settings.stop_words for key in store.names()} == {
        ("bees",),
        ("hum",),
    }


@pytest.mark.parametrize("cookies", [{}, {SECRET.cookie: "a guess"}, {SECRET.cookie: "é"}])
def test_a_visitor_without_the_secret_neither_reads_nor_writes(store, monkeypatch, cookies):
    assert not tab(TEXT).sidebar.info
    come_with(monkeypatch, cookies)
    guest = tab("Owls hoot. Owls hunt.")
    assert len(guest.selectbox(key="source.own").options) == 1
    assert "the link that segviz printed" in guest.sidebar.info[0].value
    assert len(store.names()) == 1


def test_the_app_runs_on_without_a_damaged_workspace(store):
    store.path.write_bytes(b"damaged" * 99)
    app = tab(TEXT).run()
    assert "not being saved" in app.sidebar.warning[0].value
    assert app.session_state["state"].explore.shown[1].document.text == TEXT


def test_a_text_deleted_in_another_tab_is_said_to_be_gone(store):
    app = tab(TEXT)
    store.delete(*store.names())
    assert "deleted in another tab" in app.run().sidebar.info[0].value
    assert not store.names()


def test_saved_settings_win_over_an_older_address(store):
    first = tab(TEXT)
    first.text_input(key="settings.stop_words").set_value("ships").run()
    first.toggle(key="paragraphs").set_value(True).run()
    second = AppTest.from_file(APP, default_timeout=120)
    second.query_params.update(text=next(iter(store.names())), stop_words="bees")
    assert second.run().text_input(key="settings.stop_words").value == "ships"
    assert second.toggle(key="paragraphs").value


def test_a_guests_work_outlives_their_visit_and_is_theirs_alone(monkeypatch):
    come_with(monkeypatch, {access.VISITOR_COOKIE: "first"})
    tab(TEXT).text_input(key="settings.stop_words").set_value("ships").run()
    assert tab().text_input(key="settings.stop_words").value == "ships"
    come_with(monkeypatch, {access.VISITOR_COOKIE: "second"})
    assert "source.own" not in [box.key for box in tab().selectbox]
