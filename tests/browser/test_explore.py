import re
from pathlib import Path

from playwright.sync_api import expect

import segviz
from benchmarks.driving import visit
from segviz import export, samples

INPUTS = Path(__file__).parent.parent / "inputs"
ARTICLE = samples.load("article").text
VIEWER = "document.querySelector('.sv-viewer').parentElement.segviz.viewer"
HOSTILE = (
    '<img src="http://127.0.0.1:1/x" onerror="window.hit=1"> </script><script>window.hit=1</script>'
)


def click_bar(app, number):
    app.page.locator(f'.sv-stage .sv-bar[title^="{number} "]').click()


def press(app, name):
    app.page.get_by_role("button", name=name, exact=True).click()


def choose(app, menu, label):
    """Choose in one of the viewer's menus, most of which are behind Display."""
    app.display()
    app.page.get_by_role("combobox", name=menu).select_option(label=label)
    app.page.locator(".sv-headline").click()


def download(app, label, folder):
    menu = app.popover("Download")
    with app.page.expect_download() as started:
        menu.get_by_role("button", name=label).click()
    with app.rerun():
        app.page.keyboard.press("Escape")
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def shows(app, words):
    """Wait for the viewer of a text that has just been given."""
    expect(app.page.locator(".sv-reader")).to_contain_text(words)
    app.settle()


def durations_in(url):
    return [float(each) for each in re.search(r"durations=([\d.]+),([\d.]+)", url).groups()]


def test_paste_move_a_length_step_the_ascent_and_click_through_to_the_text(app):
    page = app.page
    app.open()
    app.wait_for_pyramid()
    expect(page.locator(".sv-whole")).to_be_in_viewport(ratio=1)
    expect(page.locator('span[data-sentence="0"]')).to_be_in_viewport()

    app.paste(f"Pasted. {ARTICLE}")
    shows(app, "Pasted.")
    before, runs = app.levels(), app.runs()
    app.drag("(d₁)", 0.2, 0.15)
    app.settle()
    result = segviz.segment(f"Pasted. {ARTICLE}", durations_in(page.url))
    assert app.runs() == runs
    assert app.levels() == result.levels
    assert len(result.levels[0]) > len(before[0])
    counts = f"{len(result.levels[0])} subtopics, {len(result.levels[1])} topics"
    expect(page.get_by_role("figure", name=counts)).to_be_visible()

    def tints():
        return page.locator(".sv-word").evaluate_all("all => all.map(w => w.style.background)")[:20]

    final_tints = tints()
    page.get_by_role("slider", name="Step of the ascent").press("Home")
    expect(page.locator(".sv-caption")).to_contain_text(result.steps[0].summary)
    assert app.levels() == result.steps[0].levels != result.levels
    assert tints() != final_tints
    press(app, "Next step")
    expect(page.locator(".sv-caption")).to_contain_text("Step 2 ")
    assert app.levels() == result.steps[1].levels
    expect(page.locator(".sv-legend")).to_contain_text("placed by the last search")
    expect(page.locator(".sv-pane")).to_contain_text("Objective")
    press(app, "Watch it learn")
    expect(page.locator(".sv-caption")).not_to_contain_text("Step 2 ")
    page.get_by_role("slider", name="Step of the ascent").press("End")

    start = page.locator(f'span[data-sentence="{result.levels[1][2]}"]')
    expect(start).not_to_be_in_viewport()
    click_bar(app, "4")
    expect(start).to_be_in_viewport()

    app.switch("Paragraphs")
    app.switch("Explore")
    app.wait_for_pyramid()
    assert app.levels() == result.levels
    expect(page).to_have_url(re.compile("durations="))


def test_a_link_sets_the_text_and_gaps_and_words_explain_themselves(app):
    page = app.page
    app.open("explore?sample=german&durations=8,30&paragraphs=true")
    app.settle()
    result = segviz.segment(samples.load("german"), [8, 30])
    assert app.levels() == result.levels
    expect(page.get_by_role("dialog")).to_have_count(0)
    bars = page.locator('[data-row="paragraph"] .sv-bar')
    found = segviz.find_paragraphs(result.document, forced_ends=result.levels[0])
    assert bars.evaluate_all("all => all.map((bar) => +bar.dataset.end)") == found.ends
    expect(app.display().get_by_role("checkbox", name="the model's paragraphs")).to_be_checked()

    choose(app, "Marks on the boundaries", "Probability")
    expect(page.get_by_role("figure")).to_contain_text(re.compile(r"\d%"))

    word = page.locator('[data-token="0"]')
    word.hover()
    values = page.get_by_role("tooltip").locator(".sv-shares span").all_inner_texts()[1::2]
    assert abs([float(value) for value in values][::-1] - result.gamma[0]).max() < 0.01
    word.click()
    occurrences = int((result.tokens.words == result.tokens.words[0]).sum())
    expect(page.locator(".sv-pane .sv-entry")).to_have_count(occurrences)

    page.locator(".sv-reader").press("ArrowRight")
    page.locator(".sv-reader").press("Enter")
    expect(page.locator(".sv-evidence")).to_contain_text("starts at sentence 2.")
    gap = next(end for end in result.levels[0] if end > 1)
    press(app, "Next boundary")
    expect(page.locator(".sv-evidence")).to_contain_text(f"subtopic starts at sentence {gap + 1}.")
    expect(page.locator(".sv-reader mark").first).to_be_attached()


def test_a_transcript_becomes_a_report_that_works_offline(app, tmp_path):
    page = app.page
    app.open()
    app.upload(INPUTS / "03_teams_meeting.vtt")
    expect(page.locator(".sv-stamp").first).to_contain_text("0:03")
    app.settle()
    levels = app.levels()
    app.display()
    with page.expect_download() as image:
        press(app, "Save picture")
    assert Path(image.value.path()).read_bytes().startswith(b"\x89PNG")
    report = download(app, "Report", tmp_path)

    page.goto("about:blank")
    page.context.set_offline(True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    app.settle()
    assert app.levels() == levels
    expect(page.locator(".sv-reader")).to_contain_text("The roof leaked again on Sunday.")
    choose(app, "Marks on the boundaries", "Speakers")
    expect(page.locator(".sv-lower")).to_contain_text("Lindqvist")
    press(app, "Watch it learn")
    expect(page.locator(".sv-caption")).to_contain_text("Cold start")
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [report.as_uri()]


def test_a_reports_sliders_show_real_fits_that_can_be_explained_and_searched(app, tmp_path):
    page, document = app.page, samples.load("story")
    result = segviz.segment(document, [9, 30])
    segviz.save(result, tmp_path / "story.html")
    page.goto((tmp_path / "story.html").as_uri())
    app.settle()
    expect(page.locator('[data-row="paragraph"] .sv-bar').first).to_be_visible()
    app.drag("Subtopic", 0.3, 0.1)
    app.slider("Word smoothing").press("Home")
    app.settle()
    alpha = float(app.slider("Word smoothing").get_attribute("aria-valuetext"))
    expect(app.slider("Subtopic")).to_have_attribute("aria-valuetext", "6 sentences")
    fitted = segviz.segment(document, [6, 30], alpha=alpha)
    assert app.levels() == fitted.levels != result.levels
    expect(page.locator(".sv-map canvas")).to_have_attribute("aria-label", re.compile("words: "))

    press(app, "Why this boundary?")
    total = segviz.explain(fitted, fitted.levels[0][0], 0).total
    expect(page.locator(".sv-evidence")).to_contain_text(f"{abs(total):.1f}")
    press(app, "Watch it learn")
    expect(page.locator(".sv-plot .js-plotly-plot")).to_be_visible()
    app.view("Read")
    app.find(word := segviz.outline(fitted)[0].keywords[0])
    expect(page.locator(".sv-passages")).to_contain_text(f"{len(segviz.find(fitted, word))} match")


def test_a_key_sentence_names_its_speaker_unless_they_say_most_of_the_text(app):
    cue = "00:00:{0:02}.000 --> 00:00:{0:02}.900\n<v {1}>Ships sail to the harbour.\n\n"
    key = app.page.locator(".sv-key").first
    app.open("?mode=read")
    for names, expected in ((["Ann", "Bo", "Cy"], "^(Ann|Bo|Cy): Ships"), (["Imelda"], "^Ships")):
        app.paste("WEBVTT\n\n" + "".join(cue.format(n, names[n % len(names)]) for n in range(8)))
        expect(key).to_have_text(re.compile(expected))


def test_a_saved_analysis_reopens_and_a_bad_file_leaves_it_on_screen(app, browser, tmp_path):
    app.open("?sample=lecture&durations=9&alpha=0.5")
    app.wait_for_pyramid()
    levels = app.levels()
    saved = download(app, "Whole analysis", tmp_path)
    damaged = tmp_path / "damaged.json"
    damaged.write_bytes(saved.read_bytes()[:2000])

    app.open("?sample=article")
    app.wait_for_pyramid()
    app.upload(saved)
    shows(app, "Lecturer")
    assert app.levels() == levels
    expect(app.page).to_have_url(re.compile(r"durations=9&alpha=0\.5"))
    app.upload(damaged)
    expect(app.page.get_by_test_id("stAlert")).to_be_visible()
    assert app.levels() == levels

    other = visit(browser, app.url)
    other.open()
    shows(other, ARTICLE[:20])
    other.page.context.close()


def test_awkward_text_is_shown_as_written_in_the_page_and_the_report(app, tmp_path):
    page = app.page
    text = f"🐝🐝 Bees make honey. Bees type {HOSTILE} often. 🌋 Lava cools. Lava glows."
    saved = tmp_path / "awkward.json"
    result = segviz.segment(text.replace(". ", ".\n").splitlines(), [2])
    export.save(result, saved)
    app.open()
    app.upload(saved)
    for in_report in (False, True):
        if in_report:
            page.goto(download(app, "Report", tmp_path).as_uri())
        shows(app, HOSTILE)
        words = page.locator(".sv-word").all_inner_texts()
        assert words[0] == "Bees" and words[-2:] == ["Lava", "glows"]
        assert page.evaluate("window.hit") is None


def test_a_long_text_is_drawn_lazily_and_zooms(app, tmp_path):
    page = app.page
    book = tmp_path / "book.txt"
    book.write_text("\n\n".join([ARTICLE] * 10), encoding="utf-8")
    app.open("?durations=4,100&method=uniform")
    app.upload(book)
    expect(page.get_by_role("figure")).to_contain_text("drag across to zoom in")
    assert page.locator("span[data-sentence]").count() < 200
    for _ in range(2):
        app.display().get_by_role("button", name="Zoom in").click()
    expect(page.get_by_role("figure")).not_to_contain_text("drag across to zoom in")
    app.view("Read")
    page.locator(".sv-entry").last.click()
    expect(page.locator(".sv-reader")).to_contain_text(ARTICLE[-30:].strip())
    assert page.locator("span[data-sentence]").count() < 400


def test_right_to_left_text_runs_from_the_right(app):
    app.open()
    app.paste("הדבורים אוספות צוף מן הפרחים. הן חוזרות אל הכוורת ומכינות דבש. " * 5)
    expect(app.page.locator(".sv-reader")).to_have_css("direction", "rtl")


def test_a_drag_across_zooms_and_a_double_click_zooms_out(app):
    page = app.page
    app.open()
    app.settle()
    whole, box = app.levels(), page.locator('[data-row="topic"]').bounding_box()
    y = box["y"] + 20
    page.mouse.move(box["x"] + 0.3 * box["width"], y)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.6 * box["width"], y, steps=3)
    page.mouse.up()
    expect(page.locator('[data-row="topic"] .sv-bar')).to_have_count(3)
    assert app.levels()[1] == whole[1][1:4]
    page.mouse.dblclick(box["x"] + 30, y)
    expect(page.locator('[data-row="topic"] .sv-bar')).to_have_count(len(whole[1]))
