"""The Read view: moving through a text, searching it, correcting it and hearing it."""

import csv
import re
import wave

from playwright.sync_api import expect

import segviz
from benchmarks.driving import retype, visit
from segviz import samples
from tests.browser.axe import faults
from tests.browser.test_explore import ARTICLE, HOSTILE, download, press, shows

LECTURE = "?sample=lecture&durations=11,27&mode=read"
SECONDS = "document.querySelector('.sv-media').currentTime"


def start(app):
    app.open(LECTURE)
    app.settle()
    return segviz.segment(samples.load("lecture"), [11, 27])


def sentence(app, index):
    return app.page.locator(f'span[data-sentence="{index}"]')


def count(app):
    return app.page.locator(".sv-finder [role=status]")


def test_read_is_plain_and_the_view_the_place_and_the_zoom_are_remembered(app):
    page = app.page
    app.open()
    app.settle()
    result = segviz.segment(samples.load("article"))
    expect(page.locator(".segviz-about")).to_contain_text("segviz finds the topics")
    expect(page.locator(".sv-caption")).to_contain_text("Press")
    tinted = page.locator(".sv-word[style*=background]")
    assert 0 < tinted.count() < page.locator(".sv-word").count() / 2

    entries = app.outline()
    expect(page.locator(".sv-word, .sv-map")).to_have_count(0)
    section = next(each for each in segviz.outline(result) if each.number == "4.2")
    entry = entries.filter(has=page.get_by_text("4.2", exact=True))
    expect(entry).to_contain_text(result.document.sentence_texts()[section.key_sentence])
    entry.click()
    expect(sentence(app, section.start)).to_be_in_viewport()
    expect(page.locator(".sv-editor")).to_have_count(0)
    app.display().get_by_role("button", name="Zoom in").click()
    expect(page.get_by_role("button", name="Show all")).to_be_visible()
    zoomed = app.levels()

    app.choose_text(samples.SAMPLES["story"].title)
    app.settle()
    app.choose_text(samples.SAMPLES["article"].title)
    app.settle()
    expect(page.locator(".sv-entry[aria-current]")).to_contain_text("4.2")

    for link, mode in (("", "read"), ("?mode=model", "model")):
        app.open(link)
        app.settle()
        expect(page.locator(".sv-viewer")).to_have_attribute("data-mode", mode)
        expect(sentence(app, section.start)).to_be_in_viewport()
        assert app.levels() == zoomed != result.levels


def test_a_text_with_no_paragraphs_is_read_in_the_models(app):
    app.open("?mode=read")
    app.paste(text := " ".join(ARTICLE.split()[:330]))
    shows(app, text[:20])
    result = segviz.segment(text)
    found = segviz.find_paragraphs(result.document, forced_ends=result.levels[0])
    firsts = app.page.locator(".sv-reader p").evaluate_all(
        "all => all.map((p) => +p.querySelector('span[data-sentence]').dataset.sentence)"
    )
    assert firsts == [0, *found.ends[:-1]] != [0, *result.levels[0][:-1]]


def test_a_search_by_keyboard_counts_marks_and_goes_round(app):
    page, result = app.page, start(app)
    matches, runs = segviz.find(result, "aquifer"), app.runs()
    page.keyboard.press("Control+f")
    page.keyboard.type("AQUÍFER")
    expect(count(app)).to_have_text(f"1 of {len(matches)}")
    expect(sentence(app, matches[0].sentence).locator("mark").first).to_be_in_viewport()
    expect(page.locator(".sv-found:not(.sv-now)")).to_have_count(len({m.sentence for m in matches}))
    page.keyboard.press("Shift+Enter")
    expect(count(app)).to_have_text(f"{len(matches)} of {len(matches)}")
    expect(sentence(app, matches[-1].sentence)).to_be_in_viewport()
    page.locator(".sv-passages .sv-passage").last.click()
    expect(page.locator(".sv-passage[aria-current] mark")).to_have_text("aquifer", ignore_case=True)

    app.view("Model")
    expect(page.locator(".sv-passages")).to_contain_text(f"{len(matches)} matches")
    page.keyboard.press("/")
    page.keyboard.type("morningz")  # On the way, it is found in the first sentence.
    expect(count(app)).to_have_text("No match")
    expect(sentence(app, matches[-1].sentence)).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.locator(".sv-found, .sv-passages")).to_have_count(0)
    assert app.runs() == runs


def test_a_search_leads_through_all_the_texts_and_so_do_like_sections(app):
    page, texts = app.page, samples.load("article").sentence_texts()
    app.open("?mode=read")
    app.paste(" ".join(["First copy.", *texts[:110], f"Nectar is {HOSTILE} sweet."]))
    shows(app, "First copy.")
    app.paste(second := " ".join(["Second copy.", *texts[37:], *texts[37:50]]))
    shows(app, "Second copy.")
    result = segviz.segment(second)

    alike = page.locator(".sv-alike")
    best = segviz.related(result, "1.1")[0]
    expect(alike.locator(".sv-passage").first).to_contain_text(", ".join(best.words))
    expect(page.locator(f'.sv-bar[data-lit][title^="{best.segment.number} "]')).to_be_visible()
    expect(alike).to_contain_text("First copy.")

    app.find("nectar is <img")
    expect(count(app)).to_have_text("No match")
    page.get_by_role("checkbox", name="All my texts").click()
    expect(page.locator(".sv-passages")).to_contain_text("Nectar is <img")
    expect(count(app)).to_have_text("None here")
    with app.rerun():
        page.get_by_role("searchbox").press("Enter")
    expect(count(app)).to_have_text("1 of 1")
    expect(page.locator(".sv-reader mark")).to_be_in_viewport()
    expect(page.get_by_role("checkbox", name="All my texts")).to_be_checked()
    expect(page.get_by_role("combobox", name="Text", exact=True)).to_have_value(re.compile("First"))
    assert page.evaluate("window.hit") is None


def test_tags_complete_filter_are_found_and_download(app, tmp_path):
    page, _ = app.page, start(app)
    tags = page.get_by_role("textbox", name="Tags")
    app.outline().nth(1).dblclick()
    retype(tags, "exam question")
    app.outline().nth(4).click()
    retype(tags, "Ex")
    page.keyboard.press("ArrowRight")
    expect(tags).to_have_value("exam question, ")
    app.settle()
    page.locator(".sv-outline").get_by_role("button", name="#exam question", exact=True).click()
    expect(app.outline()).to_have_count(2)
    app.find("#exam q")
    expect(count(app)).to_have_text("In 2 sections")
    table = download(app, "Tags of all texts", tmp_path).read_text(encoding="utf-8-sig")
    assert [row["tag"] for row in csv.DictReader(table.splitlines(True))] == ["exam question"] * 2


def test_a_sentence_and_a_speaker_are_corrected_where_they_stand(app):
    page, result = app.page, start(app)
    app.outline().nth(7).click()
    page.keyboard.type("Mine")
    app.settle()
    index = int(page.locator(".sv-entry[aria-current]").get_attribute("data-start")) + 1
    before = result.document.sentence_texts()[index]
    sentence(app, index).click()
    page.keyboard.press("e")
    retype(page.get_by_role("textbox", name="The sentence"), "Zebras drink here.")
    retype(page.get_by_role("textbox", name="Speaker"), "Host")
    page.keyboard.press("Enter")
    expect(sentence(app, index)).to_have_text("Zebras drink here.")
    app.settle()
    expect(sentence(app, index)).to_be_in_viewport()
    expect(page.locator(".sv-reader")).not_to_contain_text("Lecturer")
    expect(page.locator(".sv-titled")).to_have_text(["Mine"])
    assert app.levels() == result.levels

    page.keyboard.press("Control+z")
    expect(sentence(app, index)).to_have_text(before)
    sentence(app, index).click()
    press(app, "Correct")
    page.keyboard.press("Control+a")
    page.keyboard.type("Half typed.")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(sentence(app, index)).to_have_text("Half typed.")


def test_what_a_correction_could_not_place_is_shown(app):
    page, _ = app.page, start(app)
    for index in (2, 1):
        sentence(app, index).click()
        page.keyboard.press("c")
    page.keyboard.press("t")
    page.keyboard.type("Doomed")
    page.keyboard.press("Escape")
    page.keyboard.press("e")
    retype(page.get_by_role("textbox", name="The sentence"), "")
    page.keyboard.press("Enter")
    expect(page.locator(".sv-remarks")).to_contain_text("Doomed")


def test_a_recording_plays_from_the_disk(app, tmp_path):
    page, result = app.page, start(app)
    times, gap = result.document.times, result.levels[0][1]
    with wave.open(str(tmp_path / "talk.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 8000 * 200)
    (tmp_path / "talk.mp3").write_text("No sound here.")
    sent = []
    page.on("request", lambda request: sent.append(request.url))

    page.locator(".sv-viewer input[type=file]").set_input_files(tmp_path / "talk.mp3")
    expect(page.locator(".sv-playback")).to_contain_text("cannot play talk.mp3")
    with page.expect_file_chooser() as chooser:
        press(app, "Add recording")
    chooser.value.set_files(tmp_path / "talk.wav")
    sentence(app, 4).click()
    page.wait_for_function(f"{SECONDS} > {times[4][0] + 0.2}")
    page.keyboard.press("Space")
    expect(page.locator(".sv-spoken")).to_have_attribute("data-sentence", "4")
    expect(page.locator(".sv-media")).to_have_js_property("paused", True)
    before = page.locator(".sv-playhead").bounding_box()["x"]

    app.view("Model")
    page.locator(f'.sv-handle[data-boundary="{gap}"]').last.click()
    page.locator(".sv-media").evaluate("(media) => (media.playbackRate = 4)")
    press(app, "Hear")
    page.wait_for_function(f"{SECONDS} > {times[gap][0]}")
    expect(page.locator(".sv-media")).to_have_js_property("paused", True)
    assert 3.8 < page.evaluate(SECONDS) - times[gap][0] < 9
    assert page.locator(".sv-playhead").bounding_box()["x"] > before
    page.locator(".sv-handle").last.click()
    press(app, "Hear")
    expect(page.locator(".sv-playback")).to_contain_text("ends at 3:20")
    assert [
        url
        for url in sent
        if not url.startswith(("blob:", "data:"))
        and "font" not in url.lower()
        and ".woff" not in url
    ] == []


def test_axe_finds_no_serious_fault_in_either_view(app, browser):
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
    other = visit(browser, app.url, color_scheme="dark", **phone)
    for each in (app, other):
        start(each)
        each.outline().nth(1).dblclick()
        each.page.locator(".sv-alike .sv-passage").first.wait_for()
        assert faults(each.page) == []
        each.find("water")
        each.display()
        assert faults(each.page) == []
        each.page.get_by_role("searchbox").press("Escape")
        each.view("Model")
        press(each, "Why this boundary?")
        each.page.locator(".sv-evidence").wait_for()
        assert faults(each.page) == []
        assert each.page.evaluate("document.querySelector('.sv-viewer').scrollWidth <= innerWidth")
    other.page.context.close()
