"""Paragraphs, Compare and Learn: by keyboard alone, and under axe-core in every view."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from segviz.learn import LESSONS
from tests.browser.axe import faults

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
MOST_TABS = 120


@pytest.fixture
def check(app):
    """Check the page in both themes and at both widths. The pairing changes from call to call."""
    page, themes = app.page, cycle([("light", "dark"), ("dark", "light")])

    def check():
        for theme, size in zip(next(themes), (LAPTOP, PHONE), strict=True):
            page.emulate_media(color_scheme=theme)
            page.set_viewport_size(size)
            expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", theme)
            assert faults(page) == [], (page.url, theme, size)
        page.set_viewport_size(LAPTOP)

    return check


def tab_to(target):
    """Press Tab until the focus is on `target`."""
    element = target.element_handle()
    for _ in range(MOST_TABS):
        if element.evaluate("each => each.matches(':focus')"):
            return
        target.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}.")


def press(app, target, key="Enter"):
    tab_to(target)
    with app.rerun():
        app.page.keyboard.press(key)


def next_view(app, name):
    """Go from the view that has the focus to the one on its right."""
    with app.rerun():
        app.page.keyboard.press("ArrowRight")
        app.page.keyboard.press("Space")
    expect(radio(app, name)).to_be_checked()


def radio(app, name):
    return app.page.get_by_role("radio", name=name, exact=True)


def test_paragraphs(app, check):
    page = app.page
    app.open("paragraphs?sample=story&gap=5")
    tab_to(page.locator(".sv-reader"))
    page.keyboard.press("ArrowRight")
    press(app, page.locator(".sv-reader"))
    expect(page).to_have_url(re.compile("gap=6"))
    check()

    tab_to(radio(app, "Text"))
    next_view(app, "Best path")
    press(app, page.get_by_role("application"), "ArrowRight")
    expect(page).to_have_url(re.compile("gap=7"))
    check()

    tab_to(radio(app, "Best path"))
    for name, part in (
        ("Edit breaks", ".sv-viewer .sv-bar"),
        ("Compare models", ".st-key-paragraph-lengths .bars"),
        ("Train your own", "[data-testid=stBaseButton-primary]"),
    ):
        next_view(app, name)
        page.locator(part).first.wait_for(state="attached")
        check()


def test_compare(app, check):
    app.open("compare?sample=lecture&methods=guided,uniform")
    check()
    tab_to(radio(app, "Scores"))
    for name in ("Errors", "Edit reference", "Settings map", "Many texts"):
        next_view(app, name)
        check()
    tab_to(radio(app, "Results"))
    for name in ("All errors", "Slices", "For the paper"):
        next_view(app, name)
        check()


def test_the_table_of_errors_is_sorted_stepped_through_and_tagged_by_keyboard(app):
    page = app.page
    app.open("compare?view=corpus&part=errors&methods=uniform")
    table = page.locator(".sv-errors")
    for arrow in ("", " ▴"):
        heading = table.get_by_role("button", name=f"At{arrow}", exact=True)
        if arrow:
            expect(heading).to_be_focused()
        press(app, heading)
    expect(table.locator("th[aria-sort=descending]")).to_have_text("At ▾")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("1")
    expect(table.locator("tbody tr").nth(1)).to_contain_text("doubtful reference")


def test_learn(app, check):
    page = app.page
    app.open("learn")
    numbers = page.get_by_role("button", name="Numbers")
    tab_to(numbers)
    page.keyboard.press("Enter")
    expect(numbers).to_have_attribute("aria-pressed", "true")
    for number, lesson in enumerate(LESSONS.values()):
        if number:
            press(app, page.get_by_role("button", name="Next", exact=True))
        expect(page.get_by_role("heading", level=1)).to_contain_text(lesson.title)
        slider = page.locator(".board").get_by_role("slider")
        expect(slider).to_have_value("0")
        tab_to(slider)
        page.keyboard.press("End")
        expect(slider).to_have_value(slider.get_attribute("max"))
        check()


def test_a_menu_in_the_dark(app):
    app.page.emulate_media(color_scheme="dark")
    app.open("compare")
    press(app, app.page.get_by_role("button", name="Paste or upload"))
    expect(app.page.get_by_role("button", name="Use this text")).to_be_visible()
    assert faults(app.page) == []
