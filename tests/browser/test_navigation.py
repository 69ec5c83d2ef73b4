"""What survives page switches, Back and a detour through a lesson."""

import re

import pytest
from playwright.sync_api import expect

import segviz
from benchmarks.driving import slide_to
from segviz import samples

TEXT = "Ships sail. Ships dock. Bees hum. Bees sting. " * 3
ENTRIES = "navigation.entries().slice(0, navigation.currentEntry.index + 1).map((e) => e.url)"


def test_the_controls_show_the_settings_after_every_page_switch(app):
    app.open("?sample=lecture&durations=10,40&alpha=0.1")
    for title in ("Compare", "Explore", "Paragraphs", "Compare", "Explore"):
        app.switch(title)
        expect(app.page.get_by_role("combobox", name="Sample")).to_have_value(re.compile("Lecture"))
        if title != "Paragraphs":
            for label, value in (("(d₁)", "10"), ("(d₂)", "40"), ("Value of α", "0.1")):
                expect(app.slider(label)).to_have_attribute("aria-valuetext", value)


def test_back_undoes_the_first_change_but_not_the_settings_brought_along(app):
    page = app.page
    app.open()
    app.wait_for_pyramid()
    first = app.levels()
    with app.rerun():
        app.slider("(d₁)").press("ArrowLeft")
    app.wait_for_pyramid(after=1)
    with app.rerun():
        page.go_back()
    app.wait_for_pyramid(after=2)
    assert app.levels() == first

    with app.rerun():
        page.go_forward()
    app.switch("Compare")
    with app.rerun():
        page.get_by_role("radio", name="Errors", exact=True).click()
    with app.rerun():
        page.go_back()
    expect(page.get_by_role("radio", name="Scores", exact=True)).to_be_checked()
    with app.rerun():
        page.go_back()
    expect(page).to_have_url(re.compile(r"\d/\?durations=[^&]+$"))


def test_each_gesture_is_one_press_of_back(app):
    page = app.page
    app.open("learn?lesson=prior")
    addresses = [page.url]

    def made_one_entry(address):
        expect(page).to_have_url(re.compile(address))
        addresses.append(page.url)
        assert page.evaluate(ENTRIES) == addresses

    slide_to(app.slider("Expected length"), 2)  # d = 6
    page.get_by_role("button", name="Open this text in").click()
    made_one_entry(r"/compare\?(?=.*text=lesson)(?=.*methods=)")
    app.wait_for_run(1)
    app.switch("Explore")
    made_one_entry(r"\d/\?text=lesson")
    app.wait_for_pyramid()
    for _ in range(2):  # One key, held down.
        with app.rerun():
            app.slider("(d₁)").focus()
            page.keyboard.down("ArrowLeft")
    page.keyboard.up("ArrowLeft")
    made_one_entry("durations=4(&|$)")
    with app.rerun():
        app.drag("(d₁)", 0.99)
    made_one_entry("durations=2[02](&|$)")
    for address in reversed(addresses[:-1]):
        with app.rerun():
            page.go_back()
        expect(page).to_have_url(address)


@pytest.mark.parametrize("is_script_late", [False, True])
def test_the_first_load_is_one_entry(app, is_script_late):
    page, held = app.page, []
    # Playwright's own calls count as a person's.
    page.add_init_script("Object.defineProperty(navigator, 'userActivation', { value: {} })")
    if is_script_late:
        page.route("**/BidiComponent*.js", lambda route: held.append(route))
    app.open("learn")
    expect(page).to_have_url(re.compile("lesson=story$"))
    assert bool(held) == is_script_late
    for route in held:
        route.continue_()
    expect(page.locator(".board")).to_be_visible()
    page.wait_for_function("navigation.currentEntry.index === 0 && location.search")
    assert page.evaluate(ENTRIES) == [f"{app.url}/learn?lesson=story"]


def test_a_lessons_link_leaves_a_way_back_to_the_visitors_text(app):
    sidebar = app.page.get_by_test_id("stSidebar")
    app.open()
    app.paste(TEXT)
    app.switch("Learn")
    app.page.get_by_role("button", name="Open this text in").click()
    expect(sidebar).to_contain_text("Now showing lesson text")
    sidebar.get_by_role("combobox", name="My texts").click()
    app.page.get_by_role("option", name="Ships sail.").click()
    expect(app.page.locator(".sv-viewer")).to_contain_text("Bees sting.")


def test_explore_draws_the_paragraphs_of_the_paragraphs_page(app):
    app.open("paragraphs?sample=story&length=10")
    app.switch("Explore")
    with app.rerun():
        app.page.get_by_test_id("stMain").get_by_text("Paragraphs", exact=True).click()
    row = "document.querySelector('.sv-chart')?.data?.find((t) => t.meta === 'paragraphs')"
    app.page.wait_for_function(row)
    wanted = segviz.find_paragraphs(samples.load("story"), 10, forced_ends=app.levels()[0])
    assert app.page.evaluate(f"{row}.base") == [0, *wanted.ends[:-1]]


def test_a_change_made_before_the_charts_have_loaded_is_drawn(app):
    held = []
    app.page.route("**/plotly*.js", lambda route: held.append(route))
    app.open()
    with app.rerun():
        app.slider("(d₁)").press("ArrowLeft")
    (route,) = held
    route.continue_()
    app.wait_for_pyramid()
    durations = [float(app.slider(d).get_attribute("aria-valuetext")) for d in ("(d₁)", "(d₂)")]
    assert app.levels() == segviz.segment(samples.load("article"), durations).levels


def test_a_slider_in_minutes_keeps_the_keyboard_and_its_unit(app):
    page = app.page
    app.open("?sample=lecture&durations=10,40")
    with app.rerun():
        page.get_by_role("radio", name="Minutes").click()
    app.slider("d₁ = 10 sentences").focus()
    for minutes in ("1.5 min", "2 min"):
        with app.rerun():
            page.keyboard.press("ArrowRight")
        expect(app.slider("d₁ =")).to_have_attribute("aria-valuetext", minutes)
    app.switch("Learn")
    app.switch("Explore")
    expect(page.get_by_role("radio", name="Minutes")).to_be_checked()
    expect(app.slider("d₁ =")).to_have_attribute("aria-valuetext", "2 min")
    expect(page.get_by_test_id("stSlider").filter(has_text="d₂ = 40")).to_be_in_viewport(ratio=1)
