"""Who may give the address of a language model, and what becomes of its titles."""

import pytest

from segviz.ui.server import visitors
from tests.topics.titles.chat_mock import chat, listing, serving
from tests.ui.test_explore import checked, press, start
from tests.ui.test_workspace import store  # noqa: F401


def write_titles(app, address):
    checked(app.text_input(key="titling-address").set_value(address).run())
    press(app, "Write titles")
    return " ".join(info.value.replace("\\", "") for info in checked(app).info)


@pytest.mark.parametrize("is_owner", [True, False])
def test_only_the_owner_may(store, monkeypatch, is_owner):  # noqa: F811
    monkeypatch.setattr(visitors, "is_owner", lambda: is_owner)
    labels = [field.label for field in start(method="uniform").text_input]
    assert ("Address" in labels) == is_owner


def test_titles_are_saved_even_for_a_sample_until_they_are_taken_back(store):  # noqa: F811
    with serving(lambda number: chat(f"Part {number}")) as (address, requests):
        assert "The model tiny at" in write_titles(start(method="uniform"), address)
    (text_id,) = store.names()
    assert len(store.load(text_id).work.suggested) == len(requests) > 1
    press(start(), "Back to the built-in titles")
    assert not store.names()


def test_the_page_lists_the_models_that_it_will_not_choose_from(store):  # noqa: F811
    with serving(chat, listing("tiny", "small")) as (address, requests):
        assert "to use: tiny, small." in write_titles(start(method="uniform"), address)
    assert not requests
