"""The gamma map, and runs of the ascent."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import segviz
from benchmarks.driving import retype, slide_to
from segviz import samples
from segviz.topics.explanation.replay import restarted
from segviz.topics.inference.gamma import Layout
from tests.browser.test_explore import VIEWER, choose, click_bar, durations_in, press

PICTURE = "document.querySelector('.sv-map canvas').toDataURL()"
COUNT_GLIDES = """addEventListener("transitionrun", ({ target }) => {
  window.glided += target.matches(".sv-bar");
}, window.glided = 0)"""


def start(app):
    app.open()
    app.settle()
    return segviz.segment(samples.load("article"))


def test_the_map_shows_words_by_level_with_the_terms_of_equation_3(app):
    page, result = app.page, start(app)
    canvas = page.locator(".sv-map canvas")
    assert "topic words: magma, bees" in canvas.get_attribute("aria-label")
    retype(app.display().get_by_role("textbox", name="Add a word"), "longitude")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(canvas).to_have_attribute("aria-label", re.compile("longitude"))
    row = page.evaluate(f"{VIEWER}.stage.map.rows.find((row) => row.label === 'longitude')")
    token, box = row["tokens"][0], canvas.bounding_box()
    mark = box["x"] + row["xs"][0], box["y"] + row["top"] + 4
    page.mouse.move(*mark)

    layout, own = Layout.of(result.tokens, result.levels), result.gamma[token]
    counts, totals = layout.counts(result.gamma)
    same, every = counts[layout.slots[token]] - own, totals[layout.segments[token]] - own
    chance = (result.alpha + same) / (layout.vocabulary_size * result.alpha + every)
    cells = np.array(page.locator(".sv-terms td").all_inner_texts(), float).reshape(3, 4)[::-1]
    expected = np.c_[same, every, 1000 * chance, own]
    assert cells == pytest.approx(expected, rel=0.03, abs=0.06)

    page.mouse.click(*mark)
    expect(page.locator(f'[data-token="{token}"]')).to_be_in_viewport()
    click_bar(app, "1.2")
    press(app, "Word")
    expect(page.locator(".sv-distributions b")).to_have_text(
        ["subtopic 1.2", "topic 1", "document"]
    )
    expect(page.locator(".sv-distributions bdi").first).to_have_text("eruption")

    whole = canvas.get_attribute("aria-label")
    for _ in range(2):
        app.display().get_by_role("button", name="Zoom in").click()
    expect(canvas).not_to_have_attribute("aria-label", whole)


def test_runs_from_a_cold_start_from_edits_and_at_random(app):
    page, result = app.page, start(app)
    caption, scrubber = page.locator(".sv-caption"), page.get_by_role("slider", name="Step of the")
    sorted_out = page.evaluate(PICTURE)
    page.emulate_media(reduced_motion="reduce")
    page.evaluate(COUNT_GLIDES)
    press(app, "Watch it learn")
    expect(caption).to_contain_text("Cold start, round 1. Sweep")
    press(app, "Pause")
    cold = restarted(result, "equal")
    assert app.levels() == cold.steps[0].levels
    assert page.evaluate(PICTURE) != sorted_out

    search = page.evaluate(
        f"{VIEWER}.analysis.track.steps.findIndex((step) => step.kind === 'segment')"
    )
    for motion, glides in (("reduce", False), ("no-preference", True)):
        page.emulate_media(reduced_motion=motion)
        slide_to(scrubber, search - 1)
        press(app, "Watch it learn")
        expect(caption).to_contain_text("Boundaries searched again")
        press(app, "Pause")
        assert app.levels() == cold.steps[2].levels
        app.settle()
        assert (page.evaluate("window.glided") > 0) == glides
    press(app, "Back to the result")
    expect(caption).to_contain_text("Press play")
    assert page.evaluate(PICTURE) == sorted_out

    press(app, "Random")
    expect(page.locator(".sv-starts button")).to_have_count(6)
    page.locator('.sv-gap[data-gap="1"]').click()
    press(app, "New topic")
    app.settle()
    press(app, "Run from here")
    expect(caption).to_contain_text("From here")
    scrubber.press("Home")
    app.settle()
    assert app.levels() == result.cut(1, 1).levels
    slide_to(scrubber, int(scrubber.get_attribute("max")) - 1)
    expect(caption).to_contain_text("the fit's")
    assert 1 not in app.levels()[0]


def test_the_pyramid_follows_a_held_slider_and_a_drag_is_one_step(app):
    page, result = app.page, start(app)
    entries, move = page.evaluate("history.length"), app.grab("Subtopic")
    for share in (0.1, 0.2, 0.9, 0.05):  # The third pushes the topics aside.
        move(share)
        app.wait_for_pyramid()
        length = float(app.slider("Subtopic").get_attribute("aria-valuetext").split()[0])
        durations = [length, max(length, result.durations[1])]
        assert app.levels() == segviz.segment(result.document, durations).levels
        assert "durations" not in page.url
    page.mouse.up()
    app.settle()
    assert durations_in(page.url) == durations
    assert page.evaluate("history.length") == entries + 1
    page.keyboard.press("Control+z")
    app.settle()
    assert app.levels() == result.levels
    expect(page.get_by_role("button", name="Undo")).to_have_attribute("aria-disabled", "true")


def test_levels_units_and_alpha_are_set_in_the_viewer(app):
    page, result = app.page, start(app)
    app.slider("Word smoothing").press("End")
    app.settle()
    assert app.levels() == segviz.segment(result.document, alpha=100).levels
    choose(app, "How α is chosen", "α auto")
    choose(app, "Levels", "1 level")
    choose(app, "Unit", "sections")
    app.settle()
    app.slider("Topic count").press("Home")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    app.settle()
    assert app.levels() == segviz.segment(result.document, counts=[4]).levels
    expect(page).to_have_url(re.compile(r"\?sample=article&counts=4$"))


def test_a_runaway_alpha_is_plotted_and_cured(app):
    page = app.page
    app.open("?method=hierbayes")
    expect(page.locator(".sv-plot")).to_contain_text("runs away")
    press(app, "Hold α at 0.1")
    expect(page.locator(".sv-plot")).to_contain_text("fixed")
    assert app.levels() == segviz.segment(samples.load("article"), None, "hierbayes", 0.1).levels
