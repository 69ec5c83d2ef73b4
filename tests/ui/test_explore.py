from dataclasses import replace
from pathlib import Path

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from segviz import InputError, samples, topics
from segviz.controller import outline, protocol
from segviz.topics.methods.method import NeedsDownload
from segviz.topics.scoring import embeddings
from segviz.ui.server import visitors
from segviz.ui.shell import fitting
from segviz.ui.workspace import adding

ROOT = Path(__file__).parent.parent.parent


def start(script="app.py", **parameters):
    app = AppTest.from_file(ROOT / script, default_timeout=120)
    app.query_params.update(parameters)
    app.session_state["explore.settings"] = True
    return checked(app.run())


def checked(app):
    assert not app.exception
    return app


def controller_of(app, cookies=None):
    """Return the controller that the page's viewer would connect to."""
    visit = checked(app).session_state["state"]
    return visitors.texts_for(cookies or {}, visit.id).get(visit.address.text)


def result_of(app):
    return controller_of(app).result()


def command(app, command):
    """Do as the viewer does, and then have the page run."""
    controller = controller_of(app)
    number = controller.applied.get("test", 0) + 1
    controller.receive("outline", [protocol.Numbered("test", number, command)])
    return checked(app.run())


def set_length(app, level, sentences):
    return command(app, protocol.SetLength(level, "sentences", sentences))


def about(app):
    """Return the line beside the choice of text."""
    return next(each.proto.body for each in app.get("html") if "segviz-about" in each.proto.body)


def errors(app):
    return " ".join(error.value.replace("\\", "") for error in checked(app).error)


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()


def paste(app, text):
    return checked(app.text_area(key="source.paste").set_value(text).run())


def test_a_first_visit_shows_the_sample_as_the_library_fits_it():
    assert result_of(start()).levels == topics.fit(samples.load("article")).levels


def test_a_length_pushes_the_others_to_stay_in_order():
    app = start(durations="5,10,40")
    set_length(app, 0, 20)
    assert result_of(app).durations == (20, 20, 40)
    set_length(app, 2, 8)
    assert result_of(app).durations == (8, 8, 8)


@pytest.mark.parametrize("method", [name for name in topics.METHODS if name != "semantic"])
def test_every_method_can_be_shown(method):
    app = start(method=method, sample="lecture")
    assert result_of(app).settings.method == method
    assert not errors(app)


def test_alpha_can_be_learned_or_set_by_hand():
    app = start()
    command(app, protocol.SetAlpha("learn"))
    assert "alpha" in {step.kind for step in result_of(app).steps}
    command(app, protocol.SetAlpha(2.0))
    assert result_of(app).alpha == 2.0


def test_language_and_stop_words_reach_the_model():
    app = start()
    app.text_input(key="settings.stop_words").set_value("magma, lava").run()
    assert not {"magma", "lava"} & set(result_of(app).tokens.vocabulary)
    app.selectbox(key="source.language").set_value("de").run()
    assert result_of(app).document.language == "de"


def test_an_empty_paste_is_refused_and_the_work_stays():
    app = start()
    before = controller_of(app)
    paste(app, "  \n")
    assert "no text" in errors(app)
    assert controller_of(app) is before
    assert app.text_area(key="source.paste").value == "  \n"


@pytest.mark.parametrize("text", ["Bees make honey.", "It is. So it was. And so on."])
def test_too_little_text_gives_a_result_and_a_note(text):
    app = paste(start(), text)
    assert result_of(app).document.text == text
    assert "too few words" in str(result_of(app).notes[0])


def test_lengths_from_a_link_last_for_the_first_text_but_not_for_a_different_one():
    article = samples.load("article")
    app = paste(start(durations="3,9"), article.passage(0, 40))
    assert result_of(app).durations == (3, 9)
    assert result_of(paste(app, article.text)).settings.durations is None


def test_a_links_lengths_wait_for_no_text_once_another_was_chosen():
    app = start(durations="3,9")
    app.selectbox(key="source.text").set_value("sample:story").run()
    assert result_of(paste(app, "Bees make honey. Ships dock.")).settings.durations is None


def test_a_changed_setting_that_is_folded_away_is_pointed_out():
    app = start(cues="no", seed="3", alpha="1")
    assert "Set: boundary cues, seed ·" in about(app)
    press(app, "Reset all settings")
    assert "Set:" not in about(app)


def test_a_setting_that_was_used_before_is_not_fitted_again(monkeypatch):
    app = start(durations="10,40")
    assert result_of(app).durations == (10, 40)
    assert result_of(set_length(app, 0, 5)).durations == (5, 40)
    monkeypatch.setattr(outline, "fit", None)
    assert result_of(set_length(app, 0, 10)).durations == (10, 40)


def test_a_cancelled_fit_keeps_the_last_result_until_it_is_started_again():
    app = start(durations="10,40")
    controller = controller_of(app)
    controller.result()
    set_length(app, 0, 5)
    controller.cancel()
    app.session_state["explore.download"] = True  # This menu waits for a fit that is under way.
    assert controller_of(app.run()).shown().durations == (10, 40)
    controller.resume()
    assert result_of(app).durations == (5, 40)


def test_reading_that_was_cancelled_does_not_start_again(monkeypatch):
    app = start()
    before = controller_of(app)
    with monkeypatch.context() as patch:
        # Leaves the page as it is in the middle of the reading.
        patch.setattr(adding, "read_text", lambda *_: st.stop())
        paste(app, "Bees make honey.")
    press(app, "Cancel")
    assert controller_of(app) is controller_of(app.run()) is before
    press(app, "Use this text")
    assert result_of(app).document.text == "Bees make honey."


@pytest.mark.skipif(not topics.METHODS["semantic"].available, reason="needs the semantic extra")
def test_a_link_can_neither_download_a_model_nor_name_a_folder(monkeypatch, tmp_path):
    asked = []

    def embed(document, model, on_progress):
        asked.append(model)
        raise InputError("No network.")

    monkeypatch.setattr(embeddings, "is_downloaded", lambda model: False)
    monkeypatch.setattr(embeddings, "embed", embed)
    with pytest.raises(InputError, match="does not offer"):
        result_of(start(method="semantic", embedding_model=str(tmp_path)))
    app = start(method="semantic")
    with pytest.raises(NeedsDownload):
        result_of(app)
    assert not asked
    controller_of(app).resume()
    with pytest.raises(InputError, match="No network"):
        result_of(app)


def test_an_opened_analysis_cannot_make_an_explanation_read_a_folder(tmp_path):
    settings = topics.Settings("semantic", embedding_model=str(tmp_path))
    opened = replace(topics.fit(samples.load("article")), settings=settings)
    with pytest.raises(InputError, match=r"does not offer|semantic extra"):
        fitting.explained(opened, 5, 0)


def test_a_page_run_without_the_app_brings_the_navigation_itself():
    script = (
        "import streamlit as st\nfrom segviz import ui\n"
        f"ui.begin_page({str(ROOT / 'pages' / 'explore.py')!r})\nst.error('Ran on')"
    )
    app = AppTest.from_string(script, default_timeout=120).run()
    assert result_of(app).document.name == "article.md"
    assert not errors(app)
