"""The lecturer's text is not lost: when the workspace cannot take it, or has another."""

from pathlib import Path

from streamlit.testing.v1 import AppTest

from segviz.storage import lesson_texts
from segviz.storage.workspace import Workspace, WorkspaceError

APP = Path(__file__).parents[2] / "app.py"
PETS = "The cat saw a cat. The cat ran. A dog saw a dog. The dog sat."


def test_it_stays_on_the_page_with_a_warning_and_is_saved_later(monkeypatch):
    stores = []

    def refuse(store, texts):
        stores.append(store)
        raise WorkspaceError("The disk is full.")

    app = AppTest.from_file(APP, default_timeout=120).switch_page("pages/learn.py").run()
    with monkeypatch.context() as patch:
        patch.setattr(lesson_texts, "save", refuse)
        app.text_area[0].set_value(PETS).run()
    assert app.text_area[0].value == PETS
    assert "The disk is full" in app.warning[0].value

    app.run()
    assert not app.warning
    assert lesson_texts.load(stores[0]) == {lesson_texts.GIVEN: PETS}


def test_a_zips_text_is_kept_beside_another_that_is_here(tmp_path):
    store = Workspace(tmp_path)
    lesson_texts.merge(store, {lesson_texts.GIVEN: PETS, "loop": "Cows."})
    assert lesson_texts.load(store)[lesson_texts.GIVEN] == PETS
    for _ in range(2):
        lesson_texts.merge(store, {lesson_texts.GIVEN: "Tea.", "loop": "Hens."})
    assert lesson_texts.load(store)[lesson_texts.GIVEN] == PETS
    assert sorted(lesson_texts.load(store).values()) == ["Cows.", "Hens.", "Tea.", PETS]
