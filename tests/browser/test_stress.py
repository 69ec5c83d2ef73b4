"""Long fits: they end when nobody wants them, and take turns when memory is short."""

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
    text = tmp_path / "long.txt"
    text.write_text("\n".join(f"The {' '.join(f'word{n}' for n in row)}." for row in words))

    def start(page):
        page.get_by_test_id("stSidebar").locator("input[type=file]").first.set_input_files(text)
        page.get_by_role("button", name="Cancel", exact=True).wait_for()

    return start


def ready(app):
    app.open("?method=hierbayes")
    with app.rerun():
        app.page.get_by_role("radio", name="Upload", exact=True).click()
    return app.page


@pytest.fixture
def others(app):
    """Three more tabs, each a session of its own. They load before any fit takes a core."""
    pages = [app.page.context.new_page() for _ in range(3)]
    yield [ready(App(page, app.url)) for page in pages]
    for page in pages:
        page.close()


def test_large_fits_take_turns_and_small_ones_pass(app, others, start_fit):
    first, second, third = others
    for page in others:
        start_fit(page)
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


def test_the_only_way_to_stop_a_fit_leaves_a_page(app, start_fit):
    start_fit(page := ready(app))
    status = page.get_by_test_id("stStatusWidget")
    expect(status).to_be_visible()
    expect(status.locator("button", has_text="Stop")).to_be_attached()
    expect(page.get_by_role("button", name="Stop", exact=True)).to_have_count(0)
    page.get_by_role("button", name="Cancel", exact=True).click()
    expect(page.get_by_role("button", name="Start again")).to_be_visible()
