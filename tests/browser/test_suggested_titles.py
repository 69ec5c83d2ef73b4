"""A suggested title costs one key, and typing goes on as before."""

from playwright.sync_api import expect

from segviz.topics.titles.choosing import alternatives
from tests.browser.test_editing import start


def test_one_key_takes_a_suggestion(app):
    page, keys, others = app.page, app.page.keyboard, alternatives(start(app), 1, 0)
    title = page.get_by_role("textbox", name="Title", exact=True)
    app.outline().first.dblclick()
    keys.press("ArrowDown")  # Perhaps before the suggestions have arrived.
    expect(title).to_have_value(others[0])
    keys.press("ArrowUp")
    keys.type("Part 2")
    keys.press("ArrowDown")
    keys.press("ArrowDown")
    expect(title).to_have_value(others[1])
    keys.press("ArrowUp")
    keys.press("ArrowUp")
    expect(title).to_have_value("Part 2")
    keys.press("Escape")
    keys.press("3")
    app.settle()
    expect(app.outline().first).to_contain_text(others[2])
    keys.type("tMine")
    keys.press("Escape")
    keys.press("1")
    expect(app.outline().first).not_to_contain_text("Mine")
    keys.press("Control+z")
    expect(app.outline().first).to_contain_text("Mine")
