from dataclasses import replace
from pathlib import Path

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from segviz import samples, topics
from segviz.topics.scoring import embeddings
from segviz.ui.shell import fitting

ROOT = Path(__file__).parent.parent.parent


def start(script="app.py", **parameters):
    app = AppTest.from_file(ROOT / script, default_timeout=120)
    app.query_params.update(parameters)
    return checked(app.run())


def checked(app):
    assert not app.exception
    return app


def result_of(app):
    return checked(app).session_state["state"].explore.shown[1]


def errors(app):
    return " ".join(error.value.replace("\\", "") for error in checked(app).error)


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()


def paste(app, text):
    app.button_group(key="source.kind").set_value("Paste").run()
    return checked(app.text_area(key="source.paste").set_value(text).run())


def test_a_first_visit_shows_the_sample_as_the_library_fits_it():
    assert result_of(start()).levels == topics.fit(samples.load("article")).levels


def test_a_length_pushes_the_others_to_stay_in_order():
    app = start(durations="5,10,40")
    app.select_slider(key="settings.d1").set_value(20.0).run()
    assert result_of(app).durations == (20, 20, 40)
    app.select_slider(key="settings.d3").set_value(8.0).run()
    assert result_of(app).durations == (8, 8, 8)


@pytest.mark.parametrize("method", [name for name in topics.METHODS if name != "semantic"])
def test_every_method_can_be_shown(method):
    app = start(method=method, sample="lecture")
    assert result_of(app).settings.method == method
    assert not errors(app)


def test_alpha_can_be_learned_or_set_by_hand():
    app = start()
    app.button_group(key="settings.alpha").set_value("learn").run()
    assert "alpha" in {step.kind for step in result_of(app).steps}
    app.button_group(key="settings.alpha").set_value("fixed").run()
    app.select_slider(key="settings.alpha_value").set_value(2.0).run()
    assert result_of(app).alpha == 2.0


def test_language_and_stop_words_reach_the_model():
    app = start()
    app.text_input(key="settings.stop_words").set_value("magma, lava").run()
    assert not {"magma", "lava"} & set(result_of(app).tokens.vocabulary)
    app.selectbox(key="source.language").set_value("de").run()
    assert result_of(app).document.language == "de"


def test_an_empty_paste_is_refused_and_the_work_stays():
    app = start()
    before = result_of(app)
    paste(app, "  \n")
    assert "no text" in errors(app)
    assert result_of(app) is before
    assert app.text_area(key="source.paste").value == "  \n"


@pytest.mark.parametrize("text", ["Bees make honey.", "It is. So it was. And so on."])
def test_too_little_text_gives_a_result_and_a_note(text):
    app = paste(start(), text)
    assert result_of(app).document.text == text
    assert "too few words" in app.info[0].value


def test_lengths_from_a_link_last_for_the_first_text_but_not_for_a_different_one():
    article = samples.load("article")
    app = paste(start(durations="3,9"), article.passage(0, 40))
    assert result_of(app).durations == (3, 9)
    assert result_of(paste(app, article.passage(0, 42))).durations == (3, 9)
    assert result_of(paste(app, article.text)).settings.durations is None


def test_a_changed_setting_that_is_folded_away_is_pointed_out():
    def notes(app):
        return [caption.value for caption in app.caption if "More settings" in caption.value]

    app = start(cues="no", seed="3", alpha="1")
    assert notes(app) == ["Changed in More settings: boundary cues, seed."]
    press(app, "Reset all settings")
    assert notes(app) == []


def test_a_setting_that_was_used_before_is_not_fitted_again(monkeypatch):
    app = start(durations="10,40")
    app.select_slider(key="settings.d1").set_value(5.0).run()
    monkeypatch.setattr(fitting, "fit", None)
    app.select_slider(key="settings.d1").set_value(10.0).run()
    assert result_of(app).durations == (10, 40)


def test_a_cancelled_fit_keeps_the_last_result_until_it_is_started_again(monkeypatch):
    app = start(durations="10,40")
    with monkeypatch.context() as patch:
        patch.setattr(
            fitting, "fit", lambda *_, **__: st.stop()
        )  # Leaves the page as it is mid-fit.
        app.select_slider(key="settings.d1").set_value(5.0).run()
    press(app, "Cancel")
    assert "Cancelled" in app.info[0].value
    assert result_of(app).durations == (10, 40)
    press(app, "Start again")
    assert result_of(app).durations == (5, 40)


@pytest.mark.skipif(not topics.METHODS["semantic"].available, reason="needs the semantic extra")
def test_a_link_can_neither_download_a_model_nor_name_a_folder(monkeypatch, tmp_path):
    asked = []

    def embed(document, model, on_progress):
        asked.append(model)
        raise fitting.InputError("No network.")

    monkeypatch.setattr(embeddings, "is_downloaded", lambda model: False)
    monkeypatch.setattr(embeddings, "embed", embed)
    assert "does not offer" in errors(start(method="semantic", embedding_model=str(tmp_path)))
    app = start(method="semantic")
    assert not asked
    press(app, "Download the model")
    assert asked
    assert "No network." in errors(app)


def test_an_opened_analysis_cannot_make_an_explanation_read_a_folder(tmp_path):
    settings = topics.Settings("semantic", embedding_model=str(tmp_path))
    opened = replace(topics.fit(samples.load("article")), settings=settings)
    with pytest.raises(fitting.InputError, match=r"does not offer|semantic extra"):
        fitting.explained(opened, 5, 0)


def test_a_page_run_without_the_app_brings_the_navigation_itself():
    script = (
        "import streamlit as st\nfrom segviz import ui\n"
        f"ui.begin_page({str(ROOT / 'pages' / 'explore.py')!r})\nst.error('Ran on')"
    )
    app = AppTest.from_string(script, default_timeout=120).run()
    assert result_of(app).document.name == "article.md"
    assert not errors(app)
