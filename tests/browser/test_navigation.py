"""What survives page switches, reloads, Back and a detour through a lesson."""

import re

import pytest
from playwright.sync_api import expect

import segviz
from benchmarks.driving import App
from segviz import samples

TEXT = "Ships sail. Ships dock. Bees hum. Bees sting. " * 3
ENTRIES = "navigation.entries().map((entry) => entry.url)"
# Back starts two runs, Streamlit's and then segviz's. This lets the first end before the second.
RETURN_LATE = """{
  const send = WebSocket.prototype.send;
  const runs = () => document.querySelector("#segviz-runs").dataset.runs;
  WebSocket.prototype.send = async function (data) {
    if (data.buffer && new TextDecoder().decode(data).includes("isReturn")) {
      const [before, copy] = [runs(), data.slice()];
      while (runs() === before || !document.querySelector("[data-test-script-state=notRunning]")) {
        await new Promise(requestAnimationFrame);
      }
      data = copy;
    }
    send.call(this, data);
  };
}"""


def shows_length(app, label, spoken):
    expect(app.slider(label)).to_have_attribute("aria-valuetext", spoken)


def chosen_text(app):
    return app.page.get_by_role("combobox", name="Text", exact=True)


def travel(app, by):
    """Press Back or Forward, and wait for the server's answer to that."""
    app.page.evaluate(f"new Promise((done) => {{ onpopstate = done; history.go({by}) }})")
    app.page.wait_for_selector("html:not([data-arrival])", state="attached")
    app.wait_for_run(0)


def test_the_controls_show_the_settings_after_every_page_switch(app):
    app.open("?sample=lecture&durations=10,40&alpha=0.1")
    for title in ("Compare", "Explore", "Paragraphs", "Compare", "Explore"):
        app.switch(title)
        expect(chosen_text(app)).to_have_value(re.compile("Lecture"))
        if title != "Paragraphs":
            for label, value in (("(d₁)", "10"), ("(d₂)", "40"), ("α", "0.1")):
                shows_length(app, label, re.compile(f"^{value}( sentences)?$"))


def test_the_settings_menu_opens_on_the_texts_settings(app):
    app.open("?sample=lecture&method=hierbayes&stop_words=um")
    for _ in range(2):
        menu = app.popover("Settings")
        expect(menu.get_by_role("textbox", name="Extra stop words")).to_have_value("um")
        with app.rerun():
            app.page.keyboard.press("Escape")
    expect(app.page).to_have_url(re.compile("method=hierbayes&stop_words=um$"))


def test_back_undoes_the_first_change_but_not_the_settings_brought_along(app):
    page = app.page
    app.open()
    app.settle()
    first = app.levels()
    app.drag("(d₁)", 0.1)
    app.settle()
    changed, address = app.levels(), page.url
    assert changed != first
    for by, levels in ((-1, first), (1, changed)):
        travel(app, by)
        app.settle()
        assert app.levels() == levels
        assert page.evaluate(ENTRIES) == [f"{app.url}/", address]

    app.switch("Compare")
    with app.rerun():
        page.get_by_role("radio", name="Errors", exact=True).click()
    expect(page).to_have_url(re.compile("view=errors"))
    travel(app, -1)
    expect(page.get_by_role("radio", name="Scores", exact=True)).to_be_checked()
    travel(app, -1)
    app.settle()
    assert (page.url, app.levels()) == (address, changed)


def test_each_gesture_is_one_press_of_back_and_arriving_is_none(app):
    page = app.page
    app.open("?sample=lecture&durations=10,40")
    app.settle()
    addresses, pictures = [page.url], [app.levels()]

    def made_one_entry(address):
        expect(page).to_have_url(re.compile(address))
        assert page.url != addresses[-1]
        addresses.append(page.url)
        if "/paragraphs" not in page.url:
            app.settle()
        pictures.append(None if "/paragraphs" in page.url else app.levels())
        assert page.evaluate(ENTRIES) == addresses

    app.slider("(d₁)").focus()
    for _ in range(2):  # One key, held down.
        page.keyboard.down("ArrowLeft")
        app.wait_for_pyramid()
    page.keyboard.up("ArrowLeft")
    made_one_entry(r"durations=\d,40$")
    app.drag("(d₂)", 0.3, 0.6, 0.99)
    made_one_entry(r"durations=\d,(?!40$)")
    menu = app.popover("Settings")
    with app.rerun():
        menu.get_by_text("Use boundary cues").click()
    made_one_entry("cues=no")
    with app.rerun():
        page.keyboard.press("Escape")
    app.paste(TEXT)
    expect(page.locator(".sv-reader")).to_contain_text("Bees sting.")
    made_one_entry(r"/\?text=\w+$")
    app.switch("Paragraphs")
    made_one_entry(r"/paragraphs\?text=")
    app.switch("Explore")
    made_one_entry(r"\d/\?text=\w+$")
    page.reload()
    app.wait_for_run(0)
    last = len(addresses) - 1
    for by, places in ((-1, range(last - 1, -1, -1)), (1, range(1, last + 1))):
        for place in places:
            travel(app, by)
            expect(page).to_have_url(addresses[place])
            if pictures[place]:
                app.settle()
                assert app.levels() == pictures[place]
            assert page.evaluate(ENTRIES) == addresses


def test_back_and_forward_tell_a_fresh_sample_from_its_edited_copy(app):
    page, title = app.page, samples.SAMPLES["story"].title
    page.add_init_script(RETURN_LATE)
    app.open("?sample=story&durations=9")
    app.outline().first.click()
    page.keyboard.type("Mine")
    app.settle()
    page.reload()
    app.wait_for_run(0)
    app.choose_text(title)
    expect(page).to_have_url(f"{app.url}/?mode=read&sample=story")
    for by, label in ((-1, f"{title} (edited)"), (1, title)):
        travel(app, by)
        expect(chosen_text(app)).to_have_value(label)
    app.choose_text(f"{title} (edited)")
    shows_length(app, "(d₁)", "9 sentences")


def test_another_tabs_drag_is_shown_but_adds_no_entry(app):
    app.open("?sample=story&durations=9")
    app.settle()
    with app.page.context.new_page() as page:
        other = App(page, app.url)
        other.open("?sample=story&durations=9")
        other.settle()
        other.drag("(d₁)", 0.9)
        other.settle()
        shows_length(app, "(d₁)", other.slider("(d₁)").get_attribute("aria-valuetext"))
        app.settle()
        assert app.levels() == other.levels()
        assert [len(tab.evaluate(ENTRIES)) for tab in (app.page, page)] == [1, 2]


@pytest.mark.parametrize("is_script_late", [False, True])
def test_the_first_load_is_one_entry(app, is_script_late):
    page, held = app.page, []
    if is_script_late:
        page.route("**/BidiComponent*.js", lambda route: held.append(route))
    app.open("learn")
    assert bool(held) == is_script_late
    for route in held:
        route.continue_()
    expect(page).to_have_url(re.compile("lesson=story$"))
    assert page.evaluate(ENTRIES) == [f"{app.url}/learn?lesson=story"]


def test_a_lessons_link_is_one_entry_and_leaves_a_way_back_to_the_visitors_text(app):
    app.open()
    app.paste(TEXT)
    app.switch("Learn")
    expect(app.page).to_have_url(re.compile("lesson="))
    before = app.page.evaluate(ENTRIES)
    app.page.get_by_role("button", name="Open this text in").click()
    expect(chosen_text(app)).to_have_value(re.compile("lesson", re.IGNORECASE))
    expect(app.page).to_have_url(re.compile("text="))
    assert app.page.evaluate(ENTRIES) == [*before, app.page.url]
    chosen_text(app).click()
    app.page.get_by_role("option", name="Ships sail.").click()
    expect(app.page.locator(".sv-viewer")).to_contain_text("Bees sting.")


def test_explore_draws_the_paragraphs_of_the_paragraphs_page(app):
    app.open("paragraphs?sample=story&length=10")
    app.switch("Explore")
    app.settle()
    wanted = segviz.find_paragraphs(samples.load("story"), 10, forced_ends=app.levels()[0])
    bars = app.page.locator(".sv-stage [data-row=paragraph] [data-end]")
    assert bars.evaluate_all("(all) => all.map((bar) => +bar.dataset.end)") == list(wanted.ends)


def test_a_slider_in_minutes_keeps_the_keyboard_and_its_unit(app):
    page = app.page
    app.open("?sample=lecture&durations=10,40")
    unit = app.display().get_by_role("combobox", name="Unit")
    unit.select_option("minutes")
    expect(app.slider("(d₁)")).to_have_attribute("aria-valuetext", re.compile("minutes"))
    app.slider("(d₁)").focus()
    for minutes in ("1.5 minutes", "2 minutes"):
        page.keyboard.press("ArrowRight")
        app.settle()
        shows_length(app, "(d₁)", minutes)
    app.switch("Paragraphs")
    app.switch("Explore")
    shows_length(app, "(d₁)", "2 minutes")
