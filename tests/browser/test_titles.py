"""Titles in the page: the built-in ones, the alternatives, a language model's, and the chapters."""

from playwright.sync_api import expect

import segviz
from benchmarks.driving import retype
from segviz.topics.titles.choosing import alternatives
from tests.browser.test_editing import start
from tests.browser.test_explore import download, press
from tests.topics.titles.chat_mock import chat, serving


def open_titling(app):
    app.popover("Settings").get_by_text("Titles by your own model").click()


def give_address(app, address):
    open_titling(app)
    retype(app.page.get_by_role("textbox", name="Address"), address)
    with app.rerun():
        app.page.keyboard.press("Enter")


def test_titles_from_the_text_and_from_a_model_reach_the_chapters(app, tmp_path):
    page, result = app.page, start(app)
    first = segviz.outline(result)[0]
    expect(app.outline().first).to_contain_text(first.title)

    with serving(lambda number: chat(f"<img src=x> {number}")) as (address, requests):
        give_address(app, address)
        expect(page.get_by_test_id("stPopoverBody")).to_contain_text("segment to 127.0.0.1")
        assert not requests
        with app.rerun():
            press(app, "Write titles")
        expect(page.locator(".sv-entry").nth(1)).to_contain_text("<img src=x> 1")
    expect(page.locator(".sv-titled, .sv-viewer img")).to_have_count(0)
    expect(page.locator(".sv-headline")).not_to_contain_text("edited")
    assert (
        download(app, "Chapters (list)", tmp_path).read_text().startswith("00:00 - <img src=x> 1")
    )
    open_titling(app)
    with app.rerun():
        press(app, "Back to the built-in titles")
    with app.rerun():
        page.keyboard.press("Escape")

    page.locator(".sv-entry").first.dblclick()
    other = alternatives(result, 1, 0)[0]
    press(app, other)
    app.settle()
    app.popover("Download").get_by_text("Topics", exact=True).click()
    expect(page.get_by_test_id("stCode")).to_contain_text(f"0:00 - {other}")


def test_a_models_titles_outlive_the_server_and_reach_the_analysis(owner, disk, tmp_path):
    start(owner)
    with serving(lambda number: chat(f"Part {number}")) as (address, _):
        give_address(owner, address)
        with owner.rerun():
            press(owner, "Write titles")
        expect(owner.page.locator("body")).to_contain_text("The model tiny at")
    owner.page.goto("about:blank")
    disk.start()
    start(owner)
    expect(owner.outline().nth(1)).to_contain_text("Part 1")
    saved = segviz.load(download(owner, "Whole analysis (JSON)", tmp_path))
    assert segviz.outline(saved)[1].title == "Part 1"
