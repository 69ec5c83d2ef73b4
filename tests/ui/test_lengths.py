"""Asking in sentences, sections or minutes; kept headings; limits; and Back."""

from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from segviz import samples
from segviz.core.reference import reference_of

APP = Path(__file__).parents[2] / "app.py"


def start(page="explore", **parameters):
    app = AppTest.from_file(APP, default_timeout=120)
    if page != "explore":
        app.switch_page(f"pages/{page}.py")
    app.query_params.update({"sample": "lecture"} | parameters)
    assert not app.run().exception
    return app


def result_of(app):
    assert not app.exception and not app.error
    return app.session_state["state"].explore.shown[1]


def settings_of(app):
    return app.session_state["state"].choices.topics


def unit(app):
    return app.button_group(key="settings.unit")


def keys(widgets):
    return {widget.key for widget in widgets}


@pytest.mark.parametrize("parameters", [{}, {"durations": "7,30"}, {"counts": "12,5"}])
def test_the_unit_alone_changes_nothing(parameters):
    app = start(**parameters)
    before = result_of(app).settings
    for name in ("Minutes", "Sections", "Sentences"):
        assert result_of(unit(app).set_value(name).run()).settings == before
        assert unit(app).value == name


def test_sections_are_exact_stay_in_order_and_show_their_length():
    app = start(counts="12,5", method="hierbayes")
    assert unit(app).value == "Sections"
    app.select_slider(key="settings.count1").set_value(4).run()
    assert [len(ends) for ends in result_of(app).levels] == [4, 4]
    assert "d₁ = 31 sentences" in app.select_slider(key="settings.count1").label
    app.button_group(key="settings.levels").set_value(3).run()
    assert len(result_of(app).settings.counts) == 3


def test_minutes_go_by_the_pace_and_only_a_timed_text_has_them():
    app = start()
    unit(app).set_value("Minutes").run()
    app.select_slider(key="settings.minutes1").set_value(2.0).run()
    times = samples.load("lecture").times
    wanted = 120 * len(times) / (times[-1][1] - times[0][0])
    assert result_of(app).durations[0] == pytest.approx(wanted, abs=0.01)
    assert app.select_slider(key="settings.minutes1").value == 2.0
    app.selectbox(key="source.sample").set_value("article").run()
    assert (unit(app).value, unit(app).options) == ("Sentences", ["Sentences", "Sections"])


@pytest.mark.parametrize("sample", ["lecture", "story"])
def test_kept_headings_have_their_titles_and_are_divided_further(sample):
    app, headings = start(sample=sample, durations="50"), reference_of(samples.load(sample))
    result = result_of(app.toggle(key="settings.keep_headings").set_value(True).run())
    assert result.levels[1:] == headings.levels
    assert len(result.levels[0]) > len(result.levels[1])
    assert [s.title for s in result.segmentation.rows[1]] == [s.title for s in headings.rows[0]]
    assert tuple(slider.value for slider in app.select_slider) == result.durations
    app.toggle(key="settings.keep_headings").set_value(False).run()
    assert result_of(app).levels == result_of(start(sample=sample)).levels


@pytest.mark.parametrize(
    "parameters", [{"keep_headings": "yes"}, {"min_length": "20"}, {"min_seconds": "150"}]
)
def test_the_sliders_show_the_lengths_that_the_fit_chose(parameters):
    app = start(**parameters)
    assert tuple(slider.value for slider in app.select_slider) == result_of(app).durations
    assert result_of(app).durations != result_of(start()).durations


def test_a_text_without_headings_is_not_offered_to_keep_them():
    app = start()
    app.button_group(key="source.kind").set_value("Paste").run()
    app.text_area(key="source.paste").set_value("Alone.").run()
    assert "settings.keep_headings" not in keys(app.toggle)
    assert not unit(app).set_value("Sections").run().exception


def test_a_refused_limit_can_be_lifted():
    app = start()
    app.number_input(key="settings.min_length").set_value(12).run()
    ends = result_of(app).levels[0]
    assert min(end - start for start, end in zip([0, *ends], ends, strict=False)) >= 12
    app.selectbox(key="settings.method").set_value("texttiling").run()
    assert app.error
    assert keys(app.number_input) == {"settings.min_length"}
    app.number_input(key="settings.min_length").set_value(None).run()
    assert result_of(app).settings.method == "texttiling"
    assert not app.number_input


@pytest.mark.parametrize("view", ["scores", "map", "corpus"])
def test_compare_never_hands_a_method_the_headings(view, monkeypatch):
    from segviz.topics import fitting

    asked, check = [], fitting.checked
    monkeypatch.setattr(
        fitting, "checked", lambda settings: asked.append(settings) or check(settings)
    )
    app = start("compare", view=view, methods="guided", keep_headings="yes", counts="7,3")
    assert asked and not any(settings.keep_headings for settings in asked)
    assert not app.error and settings_of(app).keep_headings
    assert "settings.keep_headings" not in keys(app.toggle)


def test_compare_takes_counts_as_lengths_given_by_hand():
    app = start("compare", counts="7,3")
    assert app.button_group(key="compare.lengths.box").value == "given"
    assert [slider.value for slider in app.select_slider] == [7, 3]
    app.button_group(key="compare.lengths.box").set_value("reference").run()
    assert settings_of(app).counts is None and not app.select_slider


def test_an_outdated_address_is_not_taken_for_back():
    app = start(durations="10,40")
    app.select_slider(key="settings.d1").set_value(20.0).run()
    app.query_params["durations"] = "10,40"
    assert settings_of(app.run()).durations == (20, 40)
    app.query_params.update(durations="10,40", returned="1")
    assert settings_of(app.run()).durations == (10, 40)
    assert "returned" not in app.query_params
    app.select_slider(key="settings.d1").set_value(20.0).run()
    app.query_params.update(durations="10,40", returned="1")
    assert settings_of(app.run()).durations == (20, 40)
