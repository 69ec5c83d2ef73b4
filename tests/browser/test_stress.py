"""Long fits: they end when nobody wants them, and take turns when memory is short."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.driving import App
from benchmarks.stress import SENTENCES

WAITING = "Waiting for other fits"


@pytest.fixture
def start_fit(tmp_path):
    """Give a function that starts, in a tab that is ready, a fit of minutes and most memory."""
    words = np.random.default_rng(0).zipf(1.2, (SENTENCES, 12))
    lines = [f"The {' '.join(f'word{n}' for n in row)}." for row in words]

    def start(app):
        lines.append(lines.pop(0))  # Tabs with the very same text would share its fit.
        (text := tmp_path / "long.txt").write_text("\n".join(lines))
        app.upload(text)
        app.page.locator(".sv-waiting").get_by_role("button", name="Cancel").wait_for()

    return start


def ready(app):
    app.open("?method=hierbayes")
    app.wait_for_pyramid()
    return app


@pytest.fixture
def others(app):
    """Three more tabs, each a session of its own. They load before any fit takes a core."""
    pages = [app.page.context.new_page() for _ in range(3)]
    yield [ready(App(page, app.url)) for page in pages]
    for page in pages:
        page.close()


def test_large_fits_take_turns_and_small_ones_pass(app, others, start_fit):
    first, second, third = (each.page for each in others)
    for each in others:
        start_fit(each)
    for page in (second, third):
        expect(page.get_by_text(WAITING)).to_be_visible()
    app.open("?sample=article")
    app.wait_for_pyramid()

    second.get_by_role("button", name="Cancel", exact=True).click()
    expect(second.get_by_role("button", name="Start again")).to_be_visible()
    expect(third.get_by_text(WAITING)).to_be_visible()
    first.close()
    expect(third.get_by_text(WAITING)).to_be_hidden()
    expect(third.get_by_role("button", name="Cancel", exact=True)).to_be_visible()


def test_a_slow_fit_leaves_the_slider_free_and_says_that_it_is_behind(app, start_fit):
    page = app.page
    start_fit(ready(app))
    page.get_by_role("button", name="Cancel", exact=True).click()
    expect(page.get_by_role("button", name="Start again")).to_be_visible()
    expect(page.locator(".sv-reader")).to_contain_text("The word")
    slider = app.slider("(d₁)")
    slider.press("Home")
    for length in (3, 4, 5):
        page.keyboard.press("ArrowRight")
        expect(page).to_have_url(re.compile(f"durations={length}(,|&|$)"))
    expect(page.locator(".sv-progress")).to_contain_text("Catching up")
