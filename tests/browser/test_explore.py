import re
from pathlib import Path

from playwright.sync_api import expect

import segviz
from benchmarks.driving import visit
from segviz import export, samples

INPUTS = Path(__file__).parent.parent / "inputs"
ARTICLE = samples.load("article").text
HOSTILE = (
    '<img src="http://127.0.0.1:1/x" onerror="window.hit=1"> </script><script>window.hit=1</script>'
)


def click_bar(app, number):
    label = app.page.locator(".sv-chart .bartext", has_text=re.compile(f"^{re.escape(number)}"))
    box = label.first.bounding_box()
    middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    app.page.mouse.move(*middle)
    expect(app.page.locator(".sv-chart .hovertext")).to_contain_text(number)
    app.page.mouse.click(*middle)


def press(app, name):
    app.page.get_by_role("button", name=name, exact=True).click()


def download(app, label, folder):
    app.page.get_by_test_id("stPopoverButton").first.click()
    with app.page.expect_download() as started:
        app.page.get_by_role("button", name=label).click()
    app.page.keyboard.press("Escape")
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_paste_move_a_length_step_the_ascent_and_click_through_to_the_text(app):
    page = app.page
    app.open()
    app.wait_for_pyramid()
    expect(page.locator(".sv-chart")).to_be_in_viewport(ratio=1)
    expect(page.locator('span[data-sentence="0"]')).to_be_in_viewport()

    app.paste(ARTICLE)
    app.wait_for_pyramid(after=1)
    before = app.levels()
    with app.rerun():
        app.drag("(d₁)", 0.15)
    app.wait_for_pyramid(after=2)
    durations = re.search(r"durations=(\d+)%2C(\d+)", page.url).groups()
    result = segviz.segment(ARTICLE, [int(duration) for duration in durations])
    assert app.levels() == result.levels
    assert len(result.levels[0]) > len(before[0])
    expect(page.locator(".segviz-headline")).to_contain_text(f"{len(result.levels[0])} subtopics")

    def tints():
        return page.locator(".sv-word").evaluate_all("all => all.map(w => w.style.background)")[:20]

    final_tints = tints()
    page.get_by_role("slider", name="Step of the ascent").press("Home")
    expect(page.locator(".sv-caption")).to_contain_text(result.steps[0].summary)
    assert app.levels() == result.steps[0].levels != result.levels
    assert tints() != final_tints
    press(app, "Next step")
    expect(page.locator(".sv-sketch")).to_be_hidden()  # The boundaries have glided there.
    assert app.levels() == result.steps[1].levels
    expect(page.locator(".sv-overlays")).to_contain_text("placed by the last search")
    expect(page.locator(".sv-pane")).to_contain_text("Objective")
    press(app, "Play")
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
    expect(page.get_by_role("textbox", name="Your text")).to_have_value(ARTICLE)
    expect(page).to_have_url(re.compile("durations="))


def test_a_link_sets_the_text_and_gaps_and_words_explain_themselves(app):
    page = app.page
    app.open("explore?sample=german&durations=8,30&paragraphs=true")
    app.wait_for_pyramid()
    result = segviz.segment(samples.load("german"), [8, 30])
    assert app.levels() == result.levels
    expect(page.get_by_role("dialog")).to_have_count(0)
    paragraph_starts = page.evaluate(
        "document.querySelector('.sv-chart').data.find((t) => t.meta === 'paragraphs').base"
    )
    assert set(result.levels[0][:-1]) < set(paragraph_starts)

    with app.rerun():
        app.slider("(d₁)").press("ArrowLeft")
    expect(page).to_have_url(re.compile("durations=7"))
    with app.rerun():
        page.go_back()
    app.wait_for_pyramid(after=2)
    assert app.levels() == result.levels

    press(app, "Probability")
    expect(page.locator(".sv-chart")).to_contain_text(re.compile(r"\d%"))

    word = page.locator('[data-token="0"]')
    word.hover()
    values = page.get_by_role("tooltip").locator(".sv-shares span").all_inner_texts()[1::2]
    assert abs([float(value) for value in values][::-1] - result.gamma[0]).max() < 0.01
    word.click()
    occurrences = int((result.tokens.words == result.tokens.words[0]).sum())
    expect(page.locator(".sv-pane .sv-entry")).to_have_count(occurrences)

    with app.rerun():
        page.locator(".sv-reader").press("ArrowRight")
        page.locator(".sv-reader").press("Enter")
    expect(page.locator(".sv-evidence")).to_contain_text("starts at sentence 2.")
    gap = next(end for end in result.levels[0] if end > 1)
    with app.rerun():
        press(app, "Next boundary")
    expect(page.locator(".sv-evidence")).to_contain_text(f"subtopic starts at sentence {gap + 1}.")
    expect(page.locator(".sv-reader mark").first).to_be_attached()


def test_a_transcript_becomes_a_report_that_works_offline(app, tmp_path):
    page = app.page
    app.open()
    app.upload(INPUTS / "03_teams_meeting.vtt")
    expect(page.locator(".sv-stamp").first).to_contain_text("0:03")
    expect(page.locator(".sv-chart")).to_contain_text("03_teams_meeting.vtt")
    levels = app.levels()
    with page.expect_download() as image:
        page.locator(".sv-chart .modebar-btn").first.click()
    assert Path(image.value.path()).read_bytes().startswith(b"\x89PNG")
    report = download(app, "Report", tmp_path)

    page.goto("about:blank")
    page.context.set_offline(True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    app.wait_for_pyramid()
    assert app.levels() == levels
    expect(page.locator(".sv-reader")).to_contain_text("The roof leaked again on Sunday.")
    press(app, "Speakers")
    expect(page.locator(".sv-chart")).to_contain_text("Lindqvist")
    press(app, "Play")
    expect(page.locator(".sv-caption")).to_contain_text("Cold start")
    assert [url for url in requests if not url.startswith("data:")] == [report.as_uri()]


def test_the_outline_names_speakers_only_if_there_are_several(app):
    cue = "00:00:{0:02}.000 --> 00:00:{0:02}.900\n<v Imelda>Ships sail to the harbour.\n\n"
    outline = app.page.locator(".sv-entry").first
    app.open("?sample=lecture")
    expect(outline).to_contain_text("Lecturer")
    app.paste("WEBVTT\n\n" + "".join(cue.format(second) for second in range(8)))
    expect(app.page.locator(".sv-reader")).to_contain_text("Imelda")
    expect(outline).not_to_contain_text("Imelda")


def test_a_saved_analysis_reopens_and_a_bad_file_leaves_it_on_screen(app, browser, tmp_path):
    app.open("?sample=lecture&durations=9&alpha=0.5")
    app.wait_for_pyramid()
    levels = app.levels()
    saved = download(app, "Whole analysis", tmp_path)
    damaged = tmp_path / "damaged.json"
    damaged.write_bytes(saved.read_bytes()[:2000])

    app.open()
    app.wait_for_pyramid()
    app.upload(saved)
    app.wait_for_pyramid(after=1)
    assert app.levels() == levels
    expect(app.page).to_have_url(re.compile(r"durations=9&alpha=0\.5"))
    app.upload(damaged)
    expect(app.page.get_by_test_id("stAlert")).to_be_visible()
    assert app.levels() == levels

    other = visit(browser, app.url)
    other.open()
    expect(other.page.locator(".sv-chart")).to_contain_text("article.md")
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
        expect(page.locator(".sv-reader")).to_contain_text(HOSTILE)
        words = page.locator(".sv-word").all_inner_texts()
        assert words[0] == "Bees" and words[-2:] == ["Lava", "glows"]
        assert page.evaluate("window.hit") is None


def test_a_long_text_is_drawn_lazily_and_zooms(app, tmp_path):
    page = app.page
    book = tmp_path / "book.txt"
    book.write_text("\n\n".join([ARTICLE] * 10), encoding="utf-8")
    app.open("?durations=4,100&method=uniform")
    app.upload(book)
    expect(page.locator(".sv-chart")).to_contain_text("drag across to zoom in")
    assert page.locator("span[data-sentence]").count() < 200
    for _ in range(2):
        page.get_by_role("button", name="Zoom in").click()
    expect(page.locator(".sv-chart")).not_to_contain_text("drag across to zoom in")
    page.locator(".sv-entry").last.click()
    expect(page.locator(".sv-reader")).to_contain_text(ARTICLE[-30:].strip())
    assert page.locator("span[data-sentence]").count() < 400


def test_right_to_left_text_runs_from_the_right(app):
    app.open()
    app.paste("הדבורים אוספות צוף מן הפרחים. הן חוזרות אל הכוורת ומכינות דבש. " * 5)
    expect(app.page.locator(".sv-reader")).to_have_css("direction", "rtl")
