"""An edited outline through changes of the settings."""

from dataclasses import replace

import pytest

import segviz
from segviz import samples
from segviz.storage import to_json
from segviz.storage.saved_work import from_analysis
from tests.ui.test_explore import checked, errors, result_of, start


def opened(result):
    app, work = start(), from_analysis(to_json(result).encode())
    texts = app.session_state["state"].texts
    texts.works[work.key], texts.chosen = replace(work, opened=None), work.key
    return checked(app.run())


def titles(result):
    return [(s.level, s.start, s.title) for s in segviz.outline(result) if s.titled_by == "person"]


def named():
    result = segviz.segment(samples.load("lecture"), counts=[10, 4])
    return result.rename("2", "Topic").rename("2.1", "First").rename("2.2", "Second")


def test_fewer_levels_and_then_more_bring_back_the_titles_and_the_count():
    app = opened(named())
    for depth in (1, 2):
        app.button_group(key="settings.levels").set_value(depth).run()
        assert len(result_of(app).levels) == depth
        assert len(result_of(app).levels[-1]) == 4
    assert titles(result_of(app)) == titles(named())


def test_an_exact_count_follows_a_join():
    result = segviz.segment(samples.load("lecture"), counts=[5])
    app = opened(result.join(result.levels[0][1]))
    app.button_group(key="settings.alpha").set_value("learn").run()
    assert (len(result_of(app).levels[0]), result_of(app).settings.alpha) == (4, "learn")


def test_a_refused_setting_leaves_the_outline_on_screen_even_in_a_new_visit():
    app = opened(named())
    app.session_state["state"].explore.shown = None
    app.select_slider(key="settings.count2").set_value(1).run()
    assert "titled sections" in errors(app)
    assert titles(result_of(app)) == titles(named())


def test_levels_from_elsewhere_stay_when_their_analysis_is_no_longer_at_hand():
    levels = [[3, 50, 124], [50, 124]]
    assert result_of(opened(segviz.from_levels(samples.load("lecture"), levels))).levels == levels


@pytest.mark.parametrize(("is_from_viewer", "expected"), [(True, 10), (False, 20)])
def test_a_slider_that_has_not_yet_followed_an_undo_does_not_redo_it(is_from_viewer, expected):
    app = start(durations="20")
    visit = app.session_state["state"]
    visit.choices = replace(visit.choices, topics=replace(visit.choices.topics, durations=(10.0,)))
    app.run()
    visit.echoes.is_from_viewer = is_from_viewer
    assert result_of(app.select_slider(key="settings.d1").set_value(20.0).run()).durations == (
        expected,
    )
