"""The gamma map, and runs of the ascent."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import segviz
from benchmarks.driving import retype, slide_to
from benchmarks.editing import settle
from segviz import samples
from segviz.topics.explanation.replay import restarted
from segviz.topics.inference.gamma import Layout
from tests.browser.test_explore import click_bar, press

VIEWER = "document.querySelector('.sv-viewer').parentElement.segviz.viewer"
PICTURE = "document.querySelector('.sv-map canvas').toDataURL()"
COUNT_GLIDES = f"""() => {{
  const {{ sketch }} = {VIEWER}.pyramid;
  const draw = sketch.drawCuts.bind(sketch);
  window.glided = 0;
  sketch.drawCuts = (cuts) => (window.glided++, draw(cuts));
}}"""


def start(app):
    app.open()
    app.wait_for_pyramid()
    return segviz.segment(samples.load("article"))


def test_the_map_shows_words_by_level_with_the_terms_of_equation_3(app):
    page, result = app.page, start(app)
    canvas = page.locator(".sv-map canvas")
    assert "topic words: magma, bees" in canvas.get_attribute("aria-label")
    retype(page.get_by_role("searchbox", name="Add a word"), "longitude")
    page.keyboard.press("Enter")
    row = page.evaluate(f"{VIEWER}.map.rows.find((row) => row.label === 'longitude')")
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
    expect(page.locator(".sv-distributions b")).to_have_text(
        ["subtopic 1.2", "topic 1", "document"]
    )
    expect(page.locator(".sv-distributions bdi").first).to_have_text("eruption")

    whole = canvas.get_attribute("aria-label")
    for _ in range(2):
        page.get_by_role("button", name="Zoom in").click()
    expect(canvas).not_to_have_attribute("aria-label", whole)
    press(app, "γ map")
    expect(canvas).to_be_hidden()
    expect(page.locator(".sv-chart")).to_contain_text("γ subtopic")


def test_runs_from_a_cold_start_from_edits_and_at_random(app):
    page, result = app.page, start(app)
    caption, scrubber = page.locator(".sv-caption"), page.get_by_role("slider", name="Step of the")
    sorted_out = page.evaluate(PICTURE)
    page.evaluate(COUNT_GLIDES)
    press(app, "Play")
    expect(caption).to_contain_text("Cold start, round 1. Sweep")
    press(app, "Pause")
    cold = restarted(result, "equal")
    assert app.levels() == cold.steps[0].levels
    assert page.evaluate(PICTURE) != sorted_out

    search = page.evaluate(f"{VIEWER}.analysis.steps.findIndex((step) => step.kind === 'segment')")
    for motion, glides in (("reduce", False), ("no-preference", True)):
        page.emulate_media(reduced_motion=motion)
        slide_to(scrubber, search - 1)
        press(app, "Play")
        expect(caption).to_contain_text("Boundaries searched again")
        page.wait_for_function(f"!{VIEWER}.pyramid.sketch.gliding")
        press(app, "Pause")
        assert app.levels() == cold.steps[2].levels
        assert (page.evaluate("window.glided") > 0) == glides
    press(app, "Back to the result")
    assert page.evaluate(PICTURE) == sorted_out

    press(app, "Random")
    expect(page.locator(".sv-starts button")).to_have_count(6)
    page.locator('.sv-gap[data-gap="1"]').click()
    press(app, "New topic")
    settle(app)
    press(app, "Run from here")
    expect(caption).to_contain_text("From here")
    scrubber.press("Home")
    assert app.levels() == result.cut(1, 1).levels
    slide_to(scrubber, int(scrubber.get_attribute("max")) - 1)
    expect(caption).to_contain_text("the fit's")
    assert 1 not in app.levels()[0]


def test_a_dragged_slider_shows_real_fits_along_its_range_and_the_prior(app):
    page, result = app.page, start(app)
    effect, thumb = page.locator(".sv-effect"), app.slider("(d₁)").locator("../..").bounding_box()
    x, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 25, y, steps=4)
    at = app.slider("(d₁)").get_attribute("aria-valuetext")
    expect(effect).to_have_attribute("aria-label", re.compile(f"20 of 20 fits.* at d = {at}.$"))
    assert (app.levels(), float(at) < result.durations[0]) == (result.levels, True)
    found = page.evaluate(f"{VIEWER}.effect.part.found")
    assert found["2"] == segviz.refit(result, durations=[2, result.durations[1]]).levels
    page.mouse.up()
    page.mouse.move(0, 0)
    expect(effect).to_be_hidden()
    expect(page).to_have_url(re.compile(f"durations={at}%2C"))
    app.slider("(d₂)").press("Enter")
    expect(effect).to_have_attribute("aria-label", re.compile("^Where the topic boundaries"))
    page.keyboard.press("Escape")
    expect(effect).to_be_hidden()


def test_a_runaway_alpha_is_plotted_and_cured_and_a_long_fit_is_drawn_as_it_goes(app, tmp_path):
    page = app.page
    app.open("?method=hierbayes")
    expect(page.locator(".sv-plot")).to_contain_text("runs away")
    with app.rerun():
        page.get_by_role("button", name="Hold α at 0.1").click()
    expect(page.locator(".sv-plot")).to_contain_text("fixed")
    assert app.levels() == segviz.segment(samples.load("article"), None, "hierbayes", 0.1).levels

    (book := tmp_path / "book.txt").write_text(f"{samples.load('textbook').text}\n\n" * 12)
    with app.rerun():
        page.get_by_role("radio", name="Upload", exact=True).click()
    page.locator("input[type=file]").first.set_input_files(book)
    expect(page.get_by_role("img", name=re.compile(r"Step \d+ of the ascent"))).to_be_visible()
