"""Long fits: they end when nobody wants them, and take turns when memory is short."""

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.stress import SENTENCES, start_fit

WAITING = "Waiting for other fits"


@pytest.fixture
def long_fit(browser, server, tmp_path):
    """Give a function that brings one more visitor, whose fit takes minutes and most memory."""
    words = np.random.default_rng(0).zipf(1.2, (SENTENCES, 12))
    text = tmp_path / "long.txt"
    text.write_text("\n".join(f"The {' '.join(f'word{n}' for n in row)}." for row in words))
    visitors = []

    def start():
        visitors.append(start_fit(browser, server.url, text))
        return visitors[-1].page

    yield start
    for visitor in visitors:
        visitor.page.context.close()


def test_large_fits_take_turns_and_small_ones_pass(app, long_fit):
    first, second, third = long_fit(), long_fit(), long_fit()
    for page in (second, third):
        expect(page.get_by_text(WAITING)).to_be_visible()
    app.open()
    app.wait_for_pyramid()

    second.get_by_role("button", name="Cancel", exact=True).click()
    expect(second.get_by_role("button", name="Start again")).to_be_visible()
    expect(third.get_by_text(WAITING)).to_be_visible()
    first.close()
    expect(third.get_by_text(WAITING)).to_be_hidden()
    expect(third.get_by_role("button", name="Cancel", exact=True)).to_be_visible()


def test_the_only_way_to_stop_a_fit_leaves_a_page(app, long_fit):
    page = long_fit()
    status = page.get_by_test_id("stStatusWidget")
    expect(status).to_be_visible()
    expect(status.locator("button", has_text="Stop")).to_be_attached()
    expect(page.get_by_role("button", name="Stop", exact=True)).to_have_count(0)
    page.get_by_role("button", name="Cancel", exact=True).click()
    expect(page.get_by_role("button", name="Start again")).to_be_visible()
