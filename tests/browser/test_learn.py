"""The Learn page, as a lecturer and a student use it."""

import re
from itertools import groupby

import pytest
from playwright.sync_api import expect

from benchmarks.driving import retype, serve, slide_to, visit
from segviz.learn import LESSONS
from segviz.samples import SAMPLES
from segviz.storage import lesson_texts
from segviz.storage.workspace import Workspace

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

PETS = "The cat saw a cat. The cat ran. A dog saw a dog. The dog sat."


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


def open_editor(app, text):
    press(app, "Edit the text")
    box = app.page.get_by_role("textbox", name="The lesson's text")
    expect(box).to_have_value(text)
    return box


def drawn_levels(app):
    rows = (app.page.locator(f"[data-row={name}] .sv-bar") for name in ("subtopic", "topic"))
    return [row.evaluate_all("(bars) => bars.map((bar) => +bar.dataset.end)") for row in rows]


def follow_link(app):
    with app.rerun():
        app.page.get_by_role("button", name="Open this text in").click()


def edit(app, old, new):
    box = open_editor(app, old)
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
        expect(page.get_by_text(lesson.question.answer)).to_be_hidden()
        page.get_by_text("Show the answer").click()
        expect(page.get_by_text(lesson.question.answer)).to_be_visible()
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
    expect(page.locator(".sv-caption")).to_have_text("after sentence 7")
    expect(caption).to_contain_text("No place is better")
    app.slider("Boundary").press("ArrowLeft")
    expect(caption).to_contain_text("Best is")
    page.get_by_role("button", name="3", exact=True).press("Enter")
    expect(page.locator(".sv-caption")).to_have_text("after sentence 6")

    page.get_by_role("button", name="Open this text in Explore").click()
    app.wait_for_pyramid()
    expect(page).to_have_url(re.compile(r"alpha=3(&|$)"))
    assert app.levels() == [[7, 12]]

    app.switch("Learn")
    press(app, "Previous")
    shows(app, "cohesion")
    press(app, "Next")
    expect(page.locator(".sv-caption")).to_have_text("after sentence 6")
    expect(page.locator(".chooser [aria-pressed=true]")).to_have_text("3")


def test_play_fills_a_table_in_place_without_the_server_and_lights_the_loop(app):
    page = app.page
    app.open("learn?lesson=search")
    runs, value = app.runs(), page.locator(".sv-caption")
    cell = page.locator(".cell").nth(2).element_handle()
    assert cell.text_content() == ""
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".cell").nth(2)).not_to_be_empty()
    page.get_by_role("button", name="Pause").click()
    assert cell.evaluate("(cell) => cell.isConnected") and cell.text_content().startswith("−")

    stage = page.locator(".chooser [aria-pressed=true]")
    page.get_by_role("button", name="Subtopics", exact=True).click()
    first = value.inner_text()
    page.get_by_role("button", name="Previous step").click()
    expect(stage).to_have_text("Spans")
    page.get_by_role("button", name="Next step").click()
    expect(stage).to_have_text("Subtopics")
    expect(value).to_have_text(first)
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
    box = page.locator(".sv-bar").first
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
    expect(page.locator(".whose")).to_contain_text("It has 1 sentence, and this lesson needs 4")
    expect(page.locator(".picture")).to_contain_text("The city bus")
    press(app, "Edit the text")
    expect(page.get_by_role("textbox", name="The lesson's text")).to_have_value("Too short.")
    press(app, "Restore the original")
    expect(page.locator(".picture")).to_contain_text("The city bus")
    expect(page.locator(".whose")).to_have_count(0)
    press(app, "Edit the text")
    expect(page.get_by_role("textbox")).to_have_value(LESSONS["cohesion"].text)

    box, sentence = page.get_by_role("textbox"), "The dog ran " + "and so on " * 13 + "again. "
    retype(box, sentence)
    for _ in range(15):  # In one call, so many keys can outlast the time allowed.
        box.press_sequentially(sentence)
    box.press("Escape")  # Keeps what was typed.
    expect(box).to_be_hidden()
    expect(page.locator(".picture")).to_contain_text("The dog ran")

    # The text is too long for the picture, which follows the lit line.
    press(app, "Next")
    shows(app, "score")
    expect(page.locator(".line").last).not_to_be_in_viewport()
    app.slider("Boundary").press("End")
    expect(page.locator(".boundary")).to_be_in_viewport(ratio=0.95)
    open_editor(app, sentence * 16)


def test_an_edit_outlasts_reload_back_another_tab_and_a_restart_until_restored(browser, tmp_path):
    original = LESSONS["cohesion"].text
    with serve(workspace=tmp_path) as server:
        app = visit(browser, server.link)
        picture = app.page.locator(".picture")
        app.open("learn?lesson=cohesion")
        edit(app, original, PETS)
        expect(picture).to_contain_text(PETS)
        app.page.reload()
        expect(picture).to_contain_text(PETS)
        follow_link(app)
        app.wait_for_pyramid()
        app.page.go_back()
        expect(picture).to_contain_text(PETS)
        other = app.page.context.new_page()
        other.goto(f"{server.url}/learn?lesson=gamma")
        expect(other.locator(".picture")).to_contain_text("The cat saw a cat.")
        guest = visit(browser, server.url)
        guest.open("learn?lesson=cohesion")
        expect(guest.page.locator(".picture")).to_contain_text("The city bus")
        guest.page.context.close()
        app.page.context.close()
    with serve(workspace=tmp_path) as server:
        app = visit(browser, server.link)
        app.open("learn?lesson=cohesion")
        expect(app.page.locator(".picture")).to_contain_text(PETS)
        open_editor(app, PETS)
        press(app, "Restore the original")
        app.page.reload()
        expect(app.page.locator(".picture")).to_contain_text("The city bus")
        app.page.context.close()
    kept = lesson_texts.load(Workspace(tmp_path))
    assert list(kept.values()) == [PETS] and lesson_texts.GIVEN not in kept


def test_a_small_edit_of_an_original_stays_in_its_lesson(app):
    original = LESSONS["search"].text
    app.open("learn?lesson=search")
    edit(app, original, f"So {original}")
    expect(app.page.locator(".whose")).to_be_visible()
    app.open("learn?lesson=loop")
    expect(app.page.locator(".question")).to_contain_text(LESSONS["loop"].question.asked)


def test_a_text_still_being_typed_outlasts_reload_and_back(app):
    page = app.page
    app.open("learn?lesson=cohesion")
    retype(open_editor(app, LESSONS["cohesion"].text), PETS)
    page.evaluate("() => { WebSocket.prototype.send = () => {}; }")  # The reload wins the race.
    page.reload()
    expect(page.locator(".picture")).to_contain_text(PETS)

    choose(app, "search")
    expect(page).to_have_url(re.compile("lesson=search$"))
    retype(open_editor(app, PETS), f"{PETS} A hen saw a hen.")
    page.go_back()
    shows(app, "cohesion")
    page.go_forward()
    shows(app, "search")
    expect(page.locator(".picture")).to_contain_text("A hen saw a hen.")


def test_an_uploaded_book_serves_every_lesson_and_a_collapse_is_cured_in_one_click(app, tmp_path):
    page, book = app.page, tmp_path / "book.md"
    book.write_text("# Title\n\n" + f"{LESSONS['cohesion'].text}\n" * 150, encoding="utf-8")
    app.open("learn?lesson=search")
    press(app, "Edit the text")
    page.locator("input[type=file]").set_input_files(book)
    expect(page.locator(".whose")).to_have_text("An excerpt: sentences 1 to 7 of the given 1,800.")
    box = page.get_by_role("textbox", name="The lesson's text")
    expect(box).to_have_attribute("placeholder", re.compile("too long to edit.*The city bus"))
    box.focus()
    page.reload()  # The empty box is no draft.
    choose(app, "loop")
    expect(page.locator(".whose")).to_contain_text("sentences 1 to 36")

    edit(app, "", LESSONS["cohesion"].text)
    expect(page.locator(".whose")).to_contain_text("all of the text")
    app.slider("Step").press("End")
    assert drawn_levels(app) == [[12], [12]]
    runs = app.runs()
    page.get_by_role("button", name="Hold α at 0.1").press("Enter")
    expect(page.locator(".chooser [aria-pressed=true]")).to_have_text("Equal, α held")
    expect(app.slider("Step")).to_be_focused()
    assert len(drawn_levels(app)[0]) > 1 and app.runs() == runs


def test_an_earlier_versions_text_is_shown_and_outlasts_a_new_one(browser, tmp_path):
    lesson_texts.save(Workspace(tmp_path), {"story": PETS})
    with serve(workspace=tmp_path) as server:
        app = visit(browser, server.link)
        picture = app.page.locator(".picture")
        app.open("learn?lesson=cohesion")
        edit(app, PETS, PETS.replace("cat", "hen"))
        expect(picture).to_contain_text("The hen saw a hen.")
        press(app, "Edit the text")
        press(app, "Use")
        expect(picture).to_contain_text(PETS)
        app.page.context.close()


def test_the_priors_numbers_cover_neither_each_other_nor_the_boxes(app):
    overlaps = """(all) => {
        const boxes = all.map((each) => each.getBoundingClientRect());
        const meet = (a, b) => a !== b && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
        return boxes.filter((a) => boxes.some((b) => meet(a, b))).length;
    }"""
    app.page.set_viewport_size(PROJECTOR)
    app.page.emulate_media(reduced_motion="reduce")
    app.open("learn?lesson=prior")
    app.page.get_by_role("button", name="Numbers").click()
    expect(app.page.locator(".stake")).to_have_count(17)
    assert app.page.locator(".stake, .box").evaluate_all(overlaps) == 0


def test_training_draws_the_rival_of_its_caption_in_the_paragraph_pages_picture(app):
    app.open("learn?lesson=training")
    errors = app.page.locator(".sv-training .sv-cells :is(.sv-false, .sv-missed)")
    expect(app.page.locator(".sv-cells")).to_contain_text("The storm reached the harbour")
    for _ in range(3):
        said = re.search(r"rival has (\d+)", app.page.locator(".caption").inner_text())
        expect(errors).to_have_count(int(said[1]))
        app.slider("Update").press("ArrowRight")


def test_back_and_forward_go_through_the_lessons_visited(app):
    names = ["story", "cohesion", "score"]
    app.open("learn")
    press(app, "Next")
    press(app, "Next")
    for go, order in ((app.page.go_back, names[1::-1]), (app.page.go_forward, names[1:])):
        for name in order:
            with app.rerun():
                go()
            shows(app, name)
            expect(app.page).to_have_url(re.compile(f"lesson={name}$"))


def test_the_pyramids_boundaries_line_up_with_the_word_rows(app):
    app.open("learn?lesson=cohesion")
    expect(app.page.locator(".sv-bar").first).to_be_visible()
    edges = "(all) => all.map((each) => each.getBoundingClientRect().left)"
    bars = app.page.locator("[data-row=subtopic] .sv-bar").evaluate_all(edges)
    cuts = app.page.locator(".word-row.lit .cut").evaluate_all(edges)
    assert len(cuts) == 3 and bars[1:] == pytest.approx(cuts, abs=1)


@pytest.mark.parametrize(
    ("name", "track"), [("story", "3"), ("cohesion", None), ("loop", "Random, α held")]
)
def test_explore_draws_the_lessons_pyramid_and_the_visitors_text_stays_as_it_was(app, name, track):
    page = app.page
    app.open("?sample=lecture&stop_words=okay")
    app.wait_for_pyramid()
    own_address, own_levels = page.url, app.levels()
    app.switch("Learn")
    if name != "story":
        choose(app, name)
    if track:
        page.get_by_role("button", name=track, exact=True).click()
    page.get_by_role("slider").press("End")
    levels = drawn_levels(app)
    drawn = page.locator(".slots").first.locator(".slot").all_text_contents()
    follow_link(app)
    app.wait_for_pyramid()
    assert app.levels() == levels
    assert "stop_words" not in page.url
    expect(page.locator(".sv-viewer")).to_contain_text(" ".join(drawn) or LESSONS[name].text[:30])

    app.choose_text(SAMPLES["lecture"].title)
    expect(page).to_have_url(own_address)
    app.wait_for_pyramid()
    assert app.levels() == own_levels


def test_links_carry_the_text_and_settings_and_the_visitors_paragraph_length_returns(app):
    page, sidebar = app.page, app.page.get_by_test_id("stSidebar")
    app.open("paragraphs?sample=story&length=10")
    app.switch("Learn")
    choose(app, "paragraphs")
    follow_link(app)
    expect(sidebar).to_contain_text("10 sentences")
    expect(page).to_have_url(re.compile(r"/paragraphs\?text=\w+&length=2.5"))
    app.choose_text(SAMPLES["story"].title)
    expect(page).to_have_url(re.compile(r"sample=story&length=10$"))

    app.switch("Learn")
    shows(app, "paragraphs")
    choose(app, "prior")
    slide_to(app.slider("Expected length"), 2)
    follow_link(app)
    expect(sidebar).to_contain_text("24 sentences")
    methods = r"(?=.*methods=guided(,|%2C)hierbayes)"
    expect(page).to_have_url(re.compile(rf"/compare\?{methods}(?=.*durations=6)"))
    app.switch("Learn")
    shows(app, "prior")
