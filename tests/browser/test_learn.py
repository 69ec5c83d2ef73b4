"""The Learn page, as a lecturer and a student use it."""

import re

import pytest
from playwright.sync_api import expect

from segviz.learn import LESSONS

PROJECTOR = {"width": 1280, "height": 720}

# Visits every frame of every track, and returns how far the board ever reaches.
REACH = """(board, parts) => {
    const slider = board.querySelector("input");
    const choices = [...board.querySelectorAll(".chooser button")];
    const reach = { bottom: 0, sideways: 0 };
    for (const choice of choices.length ? choices : [null]) {
        choice?.click();
        for (let frame = 0; frame <= slider.max; frame++) {
            slider.value = frame;
            slider.dispatchEvent(new Event("input"));
            reach.bottom = Math.max(reach.bottom, board.getBoundingClientRect().bottom);
            for (const part of board.querySelectorAll(parts)) {
                reach.sideways = Math.max(reach.sideways, part.scrollWidth - part.clientWidth);
            }
        }
    }
    return reach;
}"""


def press(app, label):
    with app.rerun():
        app.page.get_by_role("button", name=label, exact=True).click()


def shows(app, name):
    expect(app.page.get_by_role("heading", level=1)).to_contain_text(LESSONS[name].title)
    expect(app.page.locator(".task")).to_have_text(LESSONS[name].task)


def reach(app, parts):
    return app.page.locator(".board").evaluate(REACH, parts)


def edit(app, old, new):
    press(app, "Edit the text")
    box = app.page.get_by_role("textbox", name="The lesson's text")
    expect(box).to_have_value(old)
    box.fill(new)
    app.page.get_by_role("button", name="Use this text").click()
    expect(box).to_be_hidden()


def test_every_frame_of_every_lesson_fits_a_projector_with_its_answer_open(app):
    page = app.page
    page.set_viewport_size(PROJECTOR)
    app.open("learn?lesson=nonsense")
    expect(page.get_by_role("button", name="Previous", exact=True)).to_be_disabled()
    for index, (name, lesson) in enumerate(LESSONS.items()):
        if index:
            press(app, "Next")
        shows(app, name)
        expect(page).to_have_url(re.compile(f"/learn\\?lesson={name}$"))
        expect(page.get_by_text(lesson.answer)).to_be_hidden()
        page.get_by_text("Show the answer").click()
        expect(page.get_by_text(lesson.answer)).to_be_visible()
        found = reach(app, ".formula")
        assert found["bottom"] <= PROJECTOR["height"] and found["sideways"] == 0, name
    expect(page.get_by_role("button", name="Next", exact=True)).to_be_disabled()

    page.set_viewport_size({"width": 390, "height": 844})
    for index, name in enumerate(reversed(LESSONS)):
        if index:
            press(app, "Previous")
        shows(app, name)
        assert reach(app, ".stage")["sideways"] <= 5, name


def test_the_boundary_follows_mouse_and_keyboard_and_alpha_goes_on_to_explore(app):
    page = app.page
    app.open("learn?lesson=score")
    lines, caption = page.locator(".line[data-frame]"), page.locator(".caption")
    lines.nth(2).hover()
    page.mouse.down()
    lines.nth(6).hover()
    page.mouse.up()
    expect(page.locator(".value")).to_have_text("after sentence 7")
    expect(caption).to_contain_text("No place is better")
    app.slider("Boundary").press("ArrowLeft")
    expect(caption).to_contain_text("Best is")
    page.get_by_role("button", name="3", exact=True).press("Enter")
    expect(page.locator(".formula")).to_contain_text("α = 3")
    expect(page.locator(".value")).to_have_text("after sentence 6")

    page.get_by_role("button", name="Open this text in Explore").click()
    app.wait_for_pyramid()
    expect(page).to_have_url(re.compile(r"alpha=3(&|$)"))
    assert app.levels() == [[7, 12]]


def test_a_table_fills_in_place_without_the_server(app):
    page = app.page
    app.open("learn?lesson=search")
    page.get_by_role("button", name="B(1)").click()
    cell = page.locator(".cell").nth(2).element_handle()
    runs = app.runs()
    page.get_by_role("button", name="Play").evaluate("(play) => { play.click(); play.click(); }")
    assert cell.inner_text() == ""
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".cell").nth(2)).not_to_be_empty()
    page.get_by_role("button", name="Pause").click()
    assert cell.evaluate("(cell) => cell.isConnected") and cell.inner_text().startswith("−")
    assert app.runs() == runs


def test_the_loop_lights_each_line_in_turn(app):
    page = app.page
    app.open("learn?lesson=loop")
    page.get_by_role("button", name="α learned").click()
    lit = page.locator("[aria-current=step]")
    expect(lit).to_contain_text("return y")
    app.slider("Step").press("Home")
    expect(lit).to_have_count(3)
    for line in ("Estimate-Gamma", "Estimate-Alpha", "Segment", "else", "Estimate-Gamma"):
        page.get_by_role("button", name="Next step").click()
        expect(lit).to_contain_text(line)


def test_an_edit_is_inert_outlasts_a_refusal_and_can_be_undone(app):
    page = app.page
    app.open("learn")
    markup = "The cat saw <img src=x onerror=alert(1)> and $x$ 🐈 ![a](b.png) by the cat. "
    edit(app, LESSONS["cohesion"].text, markup * 4)
    expect(page.locator(".picture")).to_contain_text("<img src=x onerror=alert(1)> and $x$ 🐈")
    expect(page.locator(".board img")).to_have_count(0)
    edit(app, markup * 4, "Too short.")
    expect(page.get_by_test_id("stAlert")).to_contain_text("4 to 16 sentences")
    expect(page.locator(".picture")).to_contain_text("The cat saw")
    press(app, "Edit the text")
    expect(page.get_by_role("textbox", name="The lesson's text")).to_have_value("Too short.")
    press(app, "Restore the original")
    expect(page.locator(".picture")).to_contain_text("The city bus")
    expect(page.get_by_test_id("stAlert")).to_have_count(0)
    press(app, "Edit the text")
    expect(page.get_by_role("textbox")).to_have_value(LESSONS["cohesion"].text)


@pytest.mark.parametrize(
    ("name", "address", "sentences"),
    [
        ("prior", r"/compare\?(?=.*methods=guided(,|%2C)hierbayes)(?=.*durations=6)", 24),
        ("paragraphs", r"/paragraphs\?text=lesson-\w+&length=2.5", 10),
    ],
)
def test_links_carry_the_text_and_settings(app, name, address, sentences):
    app.open(f"learn?lesson={name}")
    app.page.get_by_role("button", name="Open this text in").click()
    expect(app.page.get_by_test_id("stSidebar")).to_contain_text(f"{sentences} sentences")
    expect(app.page).to_have_url(re.compile(address))
    app.switch("Learn")
    shows(app, name)


def test_a_lessons_settings_end_with_its_text_and_the_visitors_own_return(app):
    sidebar = app.page.get_by_test_id("stSidebar")
    app.open("?stop_words=okay")
    app.switch("Learn")
    app.page.get_by_role("button", name="Open this text in").click()
    expect(sidebar).to_contain_text("Now showing lesson text")
    expect(sidebar).to_contain_text("Changed in More settings: boundary cues")
    with app.rerun():
        sidebar.get_by_role("radio", name="Learn").click()
    app.paste("Ships sail. Ships dock. Bees hum. Bees sting. " * 3)
    expect(app.page).to_have_url(re.compile(r"\?text=\w+&(alpha=learn&?|stop_words=okay&?){2}$"))


def test_escape_keeps_what_was_typed_in_the_editor(app):
    page, text = app.page, "The cat sat. The cat ran. The dog sat. The dog ran."
    app.open("learn")
    press(app, "Edit the text")
    box = page.get_by_role("textbox", name="The lesson's text")
    box.fill(text)
    box.press("Escape")
    expect(box).to_be_hidden()
    expect(page.locator(".picture")).to_contain_text("The dog ran.")
    press(app, "Edit the text")
    expect(box).to_have_value(text)


def test_a_lesson_keeps_its_place_across_lessons_and_pages(app):
    page = app.page
    app.open("learn?lesson=score")
    page.get_by_role("button", name="3", exact=True).click()
    app.slider("Boundary").press("Home")
    press(app, "Previous")
    shows(app, "cohesion")
    app.switch("Explore")
    app.switch("Learn")
    press(app, "Next")
    expect(page.locator(".value")).to_have_text("after sentence 1")
    expect(page.locator(".formula")).to_contain_text("α = 3")


def test_the_visitors_paragraph_length_returns_after_lesson_7(app):
    page = app.page
    app.open("paragraphs?sample=story&length=10")
    app.switch("Learn")
    page.get_by_role("combobox", name="Lesson").click()
    page.get_by_role("option", name="7.").click()
    page.get_by_role("button", name="Open this text in Paragraphs").click()
    expect(page).to_have_url(re.compile(r"text=lesson-\w+&length=2.5"))
    page.get_by_role("combobox", name="Sample").click()
    page.get_by_role("option", name="Lecture").click()
    expect(page).to_have_url(re.compile(r"sample=lecture&length=10$"))
