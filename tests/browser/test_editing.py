"""The editor: by mouse, keyboard and finger, through refits, and into the downloads."""

import random
import re

from playwright.sync_api import expect

import segviz
from benchmarks.driving import retype, visit
from segviz import samples
from segviz.topics.explanation.places import best_split, nearby_places
from tests.browser.test_explore import HOSTILE, VIEWER, click_bar, download, press

LECTURE = "?sample=lecture&durations=11,27"
HOLD_BACK_ANSWERS = f"""() => {{
  const {{ link }} = {VIEWER};
  const held = [];
  link.hear = (update) => held.push(update);
  window.release = () => {{
    delete link.hear;
    delete window.release;
    held.forEach((update) => link.hear(update));
  }};
}}"""


def fitted():
    return segviz.segment(samples.load("lecture"), [11, 27])


def start(app):
    app.open(LECTURE)
    app.settle()
    return fitted()


def grip(app, gap):
    """Return the middle of a boundary's handle, and the pixels in a sentence."""
    first, *_, last = app.levels()[0][:-1]
    x = {}
    for each in (first, last, gap):
        box = app.page.locator(f'.sv-handle[data-boundary="{each}"]').last.bounding_box()
        x[each] = box["x"] + box["width"] / 2
    return x[gap], box["y"] + 10, (x[last] - x[first]) / (last - first)


def test_enter_goes_on_from_the_tags_and_undo_in_a_field_is_the_outlines(app):
    page, _ = app.page, start(app)
    app.outline().nth(1).dblclick()
    retype(page.get_by_role("textbox", name="Tags"), "dam")
    page.keyboard.press("Enter")
    expect(page.get_by_role("textbox", name="Tags")).to_have_value("dam, ")
    page.keyboard.press("Enter")
    page.keyboard.type("Second")
    expect(page.locator(".sv-entry").nth(2)).to_contain_text("Second")
    page.keyboard.press("Control+z")
    expect(page.get_by_role("textbox", name="Title")).to_have_value("")
    expect(page.locator(".sv-reader")).to_contain_text("#dam")
    page.keyboard.press("Control+z")
    expect(page.locator(".sv-reader")).not_to_contain_text("#dam")


def test_a_transcript_becomes_named_chapters(app, tmp_path):
    page, result = app.page, start(app)
    gap = result.levels[1][0]
    x, y, scale = grip(app, gap)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 2 * scale, y, steps=2)
    for sentence in result.document.sentence_texts()[gap + 1 : gap + 3]:
        expect(page.locator(".sv-drag-text")).to_contain_text(sentence)
    page.mouse.up()
    result = result.move(gap, gap + 2)
    app.settle()
    assert app.levels() == result.levels
    expect(page.locator(".sv-legend")).to_contain_text("◆ yours")

    app.outline().nth(1).click()
    page.keyboard.type("Welcome")
    page.keyboard.press("Enter")
    page.keyboard.insert_text(HOSTILE)
    retype(page.get_by_role("textbox", name="Note"), "check the date")
    retype(page.get_by_role("textbox", name="Tags"), "budget, dam")
    press(app, "Split at best place")
    split = best_split(result, 0, *result.levels[0][:2])
    expect(page.locator(f'.sv-handle[data-boundary="{split}"]')).to_be_attached()
    expect(page.locator(".sv-reader")).to_contain_text("#budget #dam check the date")
    result = result.cut(split)
    (to, _), *_ = nearby_places(result, split)
    press(app, "Other places")
    page.locator(".sv-nearby button").first.click()
    app.settle()
    result = result.move(split, to)
    assert app.levels() == result.levels

    chapters = download(app, "Chapters (list)", tmp_path).read_text().splitlines()
    assert chapters[:2] == ["00:00 - Welcome", f"00:20 - {HOSTILE}"]
    saved = segviz.load(download(app, "Whole analysis", tmp_path))
    assert (saved.levels, segviz.outline(saved)[2].tags) == (result.levels, ("budget", "dam"))

    page.goto(download(app, "Report", tmp_path).as_uri())
    app.settle()
    assert app.levels() == result.levels
    expect(page.locator(".sv-reader")).to_contain_text(HOSTILE)
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    press(app, "Why this boundary?")
    expect(page.locator(".sv-evidence")).to_contain_text("starts at 0:20.")
    assert page.evaluate("window.hit") is None


def test_keys_that_outrun_the_server_do_what_slow_ones_do(app):
    page, result = app.page, start(app)
    keys = ["c", "c", "j", *(f"Shift+Arrow{way}" for way in ("Left", "Right", "Up", "Down"))]
    runs = [random.Random(seed).choices(keys, k=8) for seed in range(4)]
    found = []
    for is_quick in (False, True):
        for index, run in enumerate(runs):
            click_bar(app, f"{index + 1}.1")
            for _ in range(3):
                page.locator(".sv-reader").press("ArrowRight")
            if is_quick:
                page.evaluate(HOLD_BACK_ANSWERS)
            for key in run:
                page.keyboard.press(key)
                if not is_quick:
                    app.wait_until_saved()
            page.evaluate("window.release?.()")
            app.settle()
        expect(page.locator(".sv-problem")).to_have_count(0)
        found.append(app.levels())
        while page.get_by_role("button", name="Undo").get_attribute("aria-disabled") == "false":
            page.keyboard.press("Control+z")
            app.wait_until_saved()
        assert app.levels() == result.levels
    assert found[0] == found[1] != result.levels


def test_a_slider_refits_around_edits_until_they_are_released(app):
    page, result = app.page, start(app)
    page.locator('.sv-gap[data-gap="1"]').click()
    press(app, "New topic")
    app.settle()
    result = result.cut(1, 1)
    app.slider("(d₁)").press("ArrowRight")
    app.settle()
    assert app.levels() == segviz.refit(result, durations=[12, 27]).levels
    press(app, "Release")
    app.settle()
    assert app.levels() == segviz.segment(result.document, [12, 27]).levels
    for _ in range(2):
        press(app, "Undo")
    app.settle()
    assert app.levels() == result.levels
    expect(app.slider("(d₁)")).to_have_attribute("aria-valuetext", "11 sentences")
    app.switch("Paragraphs")
    app.switch("Explore")
    app.wait_for_pyramid()
    assert app.levels() == result.levels


def test_an_edit_moves_neither_the_text_nor_the_cursor(app):
    page, result = app.page, start(app)
    gap = result.levels[0][5] + 2
    click_bar(app, "3.1")
    page.locator(f'.sv-gap[data-gap="{gap}"]').click()
    above = page.locator(f'span[data-sentence="{gap - 2}"]')
    before = above.bounding_box()["y"]
    page.keyboard.press("c")
    page.keyboard.press("t")
    page.keyboard.type("Half a ti")
    app.settle()
    page.keyboard.type("tle")
    expect(page.get_by_role("textbox", name="Title")).to_have_value("Half a title")
    assert abs(above.bounding_box()["y"] - before) < 2


def test_a_finger_drags_and_cuts(app, browser):
    phone = visit(
        browser, app.url, viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True
    )
    result = start(phone)
    gap = result.levels[1][0]
    x, y, scale = grip(phone, gap)
    touch = phone.page.context.new_cdp_session(phone.page)
    for kind, points in (("Start", [x]), ("Move", [x - 10 * scale]), ("End", [])):
        points = [{"x": each, "y": y} for each in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    phone.page.locator(f'.sv-gap[data-gap="{gap - 8}"]').tap()
    phone.page.get_by_role("button", name="New subtopic").tap()
    phone.settle()
    assert phone.levels() == result.move(gap, gap - 10).cut(gap - 8).levels
    phone.page.context.close()


def test_words_can_be_clicked_while_a_boundary_is_explained(app):
    start(app)
    press(app, "Why this boundary?")
    app.page.locator(".sv-reader mark").first.click()
    expect(app.page.locator(".sv-pane")).to_contain_text(re.compile("occurs (once|\\d+ times)"))


def test_the_header_keeps_to_one_row_on_a_small_laptop(app):
    app.page.set_viewport_size({"width": 1280, "height": 720})
    app.open("?sample=article&durations=3,9,30,90&exact=no")
    app.settle()
    chooser = app.page.get_by_role("combobox", name="Text", exact=True).bounding_box()
    menu = app.page.get_by_role("button", name="Download", exact=True).bounding_box()
    assert menu["y"] < chooser["y"] + chooser["height"]
    assert menu["x"] + menu["width"] < 1280
    expect(app.page.locator(".sv-footer")).to_be_in_viewport(ratio=1)
