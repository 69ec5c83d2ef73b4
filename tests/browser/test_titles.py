"""Titles in the page: the built-in ones, the alternatives, a language model's, and the chapters."""

from playwright.sync_api import expect

import segviz
from benchmarks import driving
from benchmarks.driving import retype
from benchmarks.editing import settle
from segviz.topics.titles.choosing import alternatives
from tests.browser.test_editing import start
from tests.browser.test_explore import download, press
from tests.topics.titles.chat_mock import chat, serving


def test_titles_from_the_text_and_from_a_model_reach_the_chapters(app, tmp_path):
    page, result = app.page, start(app)
    first = segviz.outline(result)[0]
    expect(page.locator(".sv-entry").first).to_contain_text(f"{first.title} {first.keywords[0]}")

    with serving(lambda number: chat(f"<img src=x> {number}")) as (address, requests):
        page.get_by_text("Titles by your own model").click()
        retype(page.get_by_role("textbox", name="Address"), address)
        page.keyboard.press("Enter")
        expect(page.get_by_test_id("stSidebar")).to_contain_text("segment to 127.0.0.1")
        assert not requests
        press(app, "Write titles")
        expect(page.locator(".sv-entry").nth(1)).to_contain_text("<img src=x> 1")
    expect(page.locator(".sv-titled, .sv-viewer img")).to_have_count(0)
    expect(page.locator(".segviz-headline")).not_to_contain_text("edited")
    assert download(app, "Chapters (list)", tmp_path).read_text().startswith("0:00 - <img src=x> 1")
    with app.rerun():
        press(app, "Back to the built-in titles")

    page.locator(".sv-entry").first.click()
    other = alternatives(result, 1, 0)[0]
    press(app, other)
    settle(app)
    page.get_by_test_id("stPopoverButton").first.click()
    page.get_by_test_id("stPopoverBody").get_by_text("Topics", exact=True).click()
    expect(page.get_by_test_id("stCode")).to_contain_text(f"0:00 - {other}")


def test_a_models_titles_outlive_the_server_and_reach_the_analysis(browser, tmp_path):
    with (
        driving.serve(workspace=tmp_path) as server,
        serving(lambda number: chat(f"Part {number}")) as (address, _),
    ):
        app = driving.visit(browser, server.link)
        start(app)
        app.page.get_by_text("Titles by your own model").click()
        retype(app.page.get_by_role("textbox", name="Address"), address)
        app.page.keyboard.press("Enter")
        press(app, "Write titles")
        expect(app.page.get_by_test_id("stSidebar")).to_contain_text("The model tiny at")
    app.page.context.close()
    with driving.serve(workspace=tmp_path) as server:
        app = driving.visit(browser, server.link)
        start(app)
        expect(app.page.locator(".sv-entry").nth(1)).to_contain_text("Part 1")
        saved = segviz.load(download(app, "Whole analysis (JSON)", tmp_path))
        assert segviz.outline(saved)[1].title == "Part 1"
        app.page.context.close()
