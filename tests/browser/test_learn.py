"""The Learn page, as a lecturer and a student use it."""

import re
from itertools import groupby

from playwright.sync_api import expect

from benchmarks.driving import retype, slide_to
from segviz.learn import LESSONS

PROJECTOR = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 844}

# Visits every frame of every track, and returns how far the board ever reaches.
REACH = """(board, parts) => {
    const slider = board.querySelector("input");
    const picture = board.querySelector(".picture");
    const choices = [...board.querySelectorAll(".chooser button")];
    const reach = { bottom: 0, sideways: 0, hidden: 0 };
    for (const choice of choices.length ? choices : [null]) {
        choice?.click();
        for (let frame = 0; frame <= slider.max; frame++) {
            slider.value = frame;
            slider.dispatchEvent(new Event("input"));
            reach.bottom = Math.max(reach.bottom, board.getBoundingClientRect().bottom);
            reach.hidden = Math.max(reach.hidden, picture.scrollHeight - picture.clientHeight);
            for (const part of board.querySelectorAll(parts)) {
                reach.sideways = Math.max(reach.sideways, part.scrollWidth - part.clientWidth);
            }
        }
    }
    return reach;
}"""

# Presses Play and Pause, and returns how long the frame between was to be shown.
FIRST_WAIT = """(play) => {
    const real = setTimeout;
    let wait;
    window.setTimeout = (action, delay) => real(action, (wait = delay));
    play.click();
    window.setTimeout = real;
    play.click();
    return wait;
}"""


def press(app, label):
    with app.rerun():
        app.page.get_by_role("button", name=label, exact=True).click()


def shows(app, name):
    expect(app.page.get_by_role("heading", level=1)).to_contain_text(LESSONS[name].title)
    expect(app.page.locator(".task")).to_have_text(LESSONS[name].task)


def choose(app, name):
    box = app.page.get_by_role("combobox", name="Lesson")
    box.click()
    retype(box, LESSONS[name].name)
    app.page.get_by_role("option", name=LESSONS[name].name).click()
    shows(app, name)


def reach(app, parts):
    return app.page.locator(".board").evaluate(REACH, parts)


def edit(app, old, new):
    press(app, "Edit the text")
    box = app.page.get_by_role("textbox", name="The lesson's text")
    expect(box).to_have_value(old)
    retype(box, new)
    app.page.get_by_role("button", name="Use this text").click()
    expect(box).to_be_hidden()


def test_every_lesson_opens_on_its_first_frame_and_all_its_frames_fit(app):
    page = app.page
    page.set_viewport_size(PROJECTOR)
    app.open("learn?lesson=nonsense")
    expect(page.get_by_role("button", name="Previous", exact=True)).to_be_disabled()
    expect(page.locator(".n").first).to_be_hidden()
    page.get_by_role("button", name="Numbers").click()
    for index, (name, lesson) in enumerate(LESSONS.items()):
        if index:
            press(app, "Next")
        shows(app, name)
        expect(page).to_have_url(re.compile(f"/learn\\?lesson={name}$"))
        expect(page.locator(".mover input")).to_have_value("0")
        expect(page.locator(".n").first).to_be_visible()
        expect(page.get_by_text(lesson.answer)).to_be_hidden()
        page.get_by_text("Show the answer").click()
        expect(page.get_by_text(lesson.answer)).to_be_visible()
        found = reach(app, ".formula, .picture")
        assert found["bottom"] <= PROJECTOR["height"], name
        assert found["sideways"] == found["hidden"] == 0, name
        page.set_viewport_size(PHONE)
        assert reach(app, ".stage")["sideways"] <= 5, name
        page.set_viewport_size(PROJECTOR)
    expect(page.get_by_role("button", name="Next", exact=True)).to_be_disabled()


def test_the_boundary_follows_mouse_and_keyboard_goes_on_to_explore_and_keeps_its_place(app):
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
    expect(page.locator(".value")).to_have_text("after sentence 6")

    page.get_by_role("button", name="Open this text in Explore").click()
    app.wait_for_pyramid()
    expect(page).to_have_url(re.compile(r"alpha=3(&|$)"))
    assert app.levels() == [[7, 12]]

    app.switch("Learn")
    press(app, "Previous")
    shows(app, "cohesion")
    press(app, "Next")
    expect(page.locator(".value")).to_have_text("after sentence 6")
    expect(page.locator(".chooser [aria-pressed=true]")).to_have_text("3")


def test_play_fills_a_table_in_place_without_the_server_and_lights_the_loop(app):
    page = app.page
    app.open("learn?lesson=search")
    runs, value = app.runs(), page.locator(".value")
    cell = page.locator(".cell").nth(2).element_handle()
    assert cell.text_content() == ""
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".cell").nth(2)).not_to_be_empty()
    page.get_by_role("button", name="Pause").click()
    assert cell.evaluate("(cell) => cell.isConnected") and cell.text_content().startswith("−")

    app.slider("Step").press("End")
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".chooser [aria-pressed=true]")).to_have_text("Subtopics")
    expect(value).to_have_text("1 of 21")
    assert app.runs() == runs

    assert page.get_by_role("button", name="Play").evaluate(FIRST_WAIT) < 1000
    page.emulate_media(reduced_motion="reduce")
    assert page.get_by_role("button", name="Play").evaluate(FIRST_WAIT) >= 1500

    choose(app, "loop")
    lit, lines = page.locator("[aria-current=step]"), []
    for _ in range(int(app.slider("Step").get_attribute("max")) + 1):
        lines.append(lit.text_content())
        app.slider("Step").press("ArrowRight")
    one_round = ["Estimate γ", "Estimate α", "Segment"]
    assert [line for line, _ in groupby(lines)] == ["Start", *one_round * 2, "Same cuts? Stop"]
    box = page.locator(".box").first
    expect(box).to_have_css("transition-duration", "0s")
    page.emulate_media(reduced_motion="no-preference")
    expect(box).not_to_have_css("transition-duration", "0s")


def test_an_edit_is_inert_outlasts_a_refusal_and_can_be_undone(app):
    page = app.page
    app.open("learn?lesson=cohesion")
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

    box, text = page.get_by_role("textbox"), ("The dog ran " + "and so on " * 13 + "again. ") * 16
    retype(box, text)
    box.press("Escape")  # Keeps what was typed.
    expect(box).to_be_hidden()
    expect(page.locator(".picture")).to_contain_text("The dog ran")

    # The text is too long for the picture, which follows the lit line.
    press(app, "Next")
    shows(app, "score")
    expect(page.locator(".line").last).not_to_be_in_viewport()
    app.slider("Boundary").press("End")
    expect(page.locator(".boundary")).to_be_in_viewport(ratio=0.95)
    press(app, "Edit the text")
    expect(box).to_have_value(text)


def test_links_carry_the_text_and_settings_and_the_visitors_paragraph_length_returns(app):
    page, sidebar = app.page, app.page.get_by_test_id("stSidebar")
    link = page.get_by_role("button", name="Open this text in")
    app.open("paragraphs?sample=story&length=10")
    app.switch("Learn")
    choose(app, "paragraphs")
    link.click()
    expect(sidebar).to_contain_text("10 sentences")
    expect(page).to_have_url(re.compile(r"/paragraphs\?text=lesson-\w+&length=2.5"))
    page.get_by_role("combobox", name="Sample").click()
    page.get_by_role("option", name="Lecture").click()
    expect(page).to_have_url(re.compile(r"sample=lecture&length=10$"))

    app.switch("Learn")
    shows(app, "paragraphs")
    choose(app, "prior")
    slide_to(app.slider("Expected length"), 2)
    link.click()
    expect(sidebar).to_contain_text("24 sentences")
    methods = r"(?=.*methods=guided(,|%2C)hierbayes)"
    expect(page).to_have_url(re.compile(rf"/compare\?{methods}(?=.*durations=6)"))
    app.switch("Learn")
    shows(app, "prior")


def test_a_lessons_settings_end_with_its_text_and_the_visitors_own_return(app):
    sidebar = app.page.get_by_test_id("stSidebar")
    app.open("?stop_words=okay")
    app.switch("Learn")
    words = app.page.locator(".slots").first
    app.slider("Step").press("End")
    drawn = " ".join(words.locator(".slot").all_text_contents())
    app.page.get_by_role("button", name="Open this text in").click()
    expect(app.page.locator(".sv-viewer")).to_contain_text(f"{drawn}.")

    app.switch("Learn")
    press(app, "Next")
    shows(app, "cohesion")
    app.page.get_by_role("button", name="Open this text in").click()
    expect(sidebar).to_contain_text("Now showing lesson text")
    expect(sidebar).to_contain_text("Changed in More settings: boundary cues")
    with app.rerun():
        sidebar.get_by_role("radio", name="Learn").click()
    app.paste("Ships sail. Ships dock. Bees hum. Bees sting. " * 3)
    expect(app.page).to_have_url(re.compile(r"\?text=\w+&(alpha=learn&?|stop_words=okay&?){2}$"))
