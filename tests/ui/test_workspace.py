from pathlib import Path
from types import SimpleNamespace

import pytest
from streamlit.testing.v1 import AppTest

from segviz.storage.workspace import Workspace
from segviz.ui import access, saving

APP = Path(__file__).parents[2] / "app.py"
TEXT = "Ships sail. Ships dock. Bees hum. Bees sting. " * 3


def come_from(monkeypatch, ip_address=None, **headers):
    context = SimpleNamespace(ip_address=ip_address, headers={"Host": "localhost:1", **headers})
    monkeypatch.setattr(access, "st", SimpleNamespace(context=context))


@pytest.fixture
def store(tmp_path, monkeypatch):
    come_from(monkeypatch)
    monkeypatch.setattr(saving, "_workspace", Workspace(tmp_path))
    return saving._workspace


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


@pytest.mark.parametrize(
    "way", [{"ip_address": "192.0.2.1"}, {"X-Forwarded-For": "x"}, {"Host": "other.invalid"}]
)
def test_a_visitor_from_elsewhere_neither_reads_nor_writes(store, monkeypatch, way):
    tab(TEXT)
    come_from(monkeypatch, **way)
    assert len(tab("Owls hoot. Owls hunt.").selectbox(key="source.own").options) == 1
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


def test_an_app_that_the_command_did_not_start_keeps_nothing(monkeypatch):
    come_from(monkeypatch)
    tab(TEXT)
    assert "source.own" not in [box.key for box in tab().selectbox]
