import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from benchmarks.driving import TIMEOUT_MS, App, serve, slide_to, visit
from segviz import samples
from segviz.paragraphs import alternatives, find_paragraphs, load_model
from segviz.paragraphs.candidates import weigh
from segviz.paragraphs.decoder import decode
from segviz.paragraphs.model import shipped_model
from segviz.paragraphs.truth import hide_breaks
from segviz.storage.workspace import Workspace

VIEW = "c.getRootNode().segviz.view"


def headline(app):
    return app.page.locator(".segviz-headline")


def test_a_wall_of_text_is_reflowed_steered_and_explained(app):
    page = app.page
    wall = " ".join(samples.load("article").sentence_texts()[:60])
    app.open("paragraphs")
    expect(page.get_by_text(re.compile(r"F1 \d+% · precision"))).to_be_visible()
    expect(page.locator(".sv-reader").get_by_text("✓").first).to_be_visible()

    app.paste(wall)
    expect(headline(app)).to_have_text(find_paragraphs(wall).summary)
    expect(page.get_by_text("precision")).to_have_count(0)
    with app.rerun():
        app.slider("Paragraph length").press("ArrowRight")
    expect(headline(app)).to_contain_text("60 paragraphs")
    expect(page).to_have_url(re.compile("length=1"))

    with app.rerun():
        page.locator(".sv-reader [data-gap='2']").first.click()
    expect(page).to_have_url(re.compile("gap=2"))
    expect(page.get_by_text("Why a break here?")).to_be_visible()
    expect(page.locator(".st-key-reasons").get_by_text("Your settings")).to_be_visible()

    point = page.locator(".st-key-margins .scatterlayer .point").nth(29).bounding_box()
    with app.rerun():
        page.mouse.click(
            point["x"] + point["width"] / 2, point["y"] + point["height"] / 2, delay=80
        )
    expect(page).to_have_url(re.compile("gap=30"))


def press(app, name, role="button"):
    with app.rerun():
        app.page.get_by_role(role, name=name, exact=True).click()


def downloaded(app, name):
    with app.page.expect_download() as download:
        app.page.get_by_role("button", name=name).click()
    return download.value.path()


def edit(app, gap, key):
    app.page.locator(f".sv-viewer .sv-reader [data-gap='{gap}']").first.click()
    app.page.keyboard.press(key)
    app.settle()


def trained(app):
    """Train on the current text, and return the model as downloaded."""
    press(app, "Train on the current text")
    expect(app.page.locator(".st-key-training-progress")).to_have_count(0, timeout=TIMEOUT_MS)
    return load_model(downloaded(app, "Download model"))


def add_files(app, folder, texts):
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    field = app.page.get_by_test_id("stMain").locator("input[type=file]")
    with app.rerun():
        field.set_input_files([folder / name for name in texts])


def test_a_link_opens_the_comparison_and_the_download_follows_edits(app):
    page, found = app.page, find_paragraphs(samples.load("story"), 6)
    app.open("paragraphs?sample=story&view=compare&length=6&offset=nonsense")
    expect(headline(app)).to_have_text(found.summary)
    expect(page.locator(".sv-reader")).to_have_count(2)
    expect(page.locator(".st-key-paragraph-lengths")).to_contain_text("Per-sentence SVM")

    press(app, "Edit breaks", "radio")
    joined, cut = found.ends[0], next(gap for gap in range(1, 20) if gap not in found.ends)
    app.settle()
    runs = app.runs()
    edit(app, cut, "c")
    edit(app, joined, "j")
    edit(app, found.ends[1], "j")
    wanted = replace(found, ends=sorted({*found.ends, cut} - {joined, found.ends[1]}))
    assert downloaded(app, "Download text").read_text(encoding="utf-8") == wanted.to_text()
    assert app.runs() == runs
    expect(page.locator(".sv-headline")).to_contain_text(f"{len(wanted.ends)} paragraphs")
    expect(page.get_by_text(f"{len(found.ends)} paragraphs")).to_have_count(0)
    press(app, "Text", "radio")
    expect(headline(app)).to_have_text(wanted.summary)
    reader = page.locator(".sv-reader")
    expect(reader.get_by_text("✎ cut")).to_have_count(1)
    expect(reader.get_by_text("✎ joined")).to_have_count(2)
    expect(page.get_by_text(f"The model alone makes {len(found.ends)} paragraphs")).to_be_visible()
    expect(page.get_by_text(re.compile(r"The model alone: F1 \d+%"))).to_be_visible()
    expect(page.locator(".st-key-margins")).to_contain_text("corrected: no break")
    with app.rerun():
        reader.get_by_text("✎ cut").click()
    expect(page.get_by_text("A break, as corrected. Why does the model make none?")).to_be_visible()
    press(app, "Compare models", "radio")
    expect(page.get_by_text(f"and {len(wanted.ends)} as corrected")).to_be_visible()
    expect(page.locator(".st-key-paragraph-lengths")).to_contain_text("As corrected")


def test_settings_belong_to_the_text_over_back_reload_and_a_second_tab(app):
    page, story = app.page, samples.load("story")
    slides = shipped_model("en", "slides")
    first, later = (find_paragraphs(story, 4, model=slides, offset=x) for x in (0.5, 0.6))
    assert first.ends != later.ends
    app.open("paragraphs?sample=story&length=4&offset=0.5&model=slides&gap=12")
    expect(headline(app)).to_have_text(first.summary)
    with app.rerun():
        app.slider("Readiness to break").press("ArrowRight")
    expect(page).to_have_url(re.compile("offset=0.6"))
    press(app, "Best path", "radio")
    expect(page.locator(".sv-costs h4")).to_contain_text("after sentence 12 costs")
    with app.rerun():
        page.go_back()
    expect(page.locator(".st-key-margins")).to_be_visible()
    expect(headline(app)).to_have_text(later.summary)
    with app.rerun():
        page.go_back()
    expect(headline(app)).to_have_text(first.summary)

    press(app, "Edit breaks", "radio")
    cut = next(gap for gap in range(1, 20) if gap not in {*first.ends, *later.ends})
    edit(app, cut, "c")
    page.reload()
    app.settle()
    assert app.levels() == [sorted({*first.ends, cut})]

    with page.context.new_page() as second_page:
        second = App(second_page, app.url)
        second.open(page.url.removeprefix(f"{app.url}/"))
        with second.rerun():
            second.slider("Readiness to break").press("ArrowRight")
        wanted = replace(later, ends=sorted({*later.ends, cut}))
        expect(page.locator(".sv-headline")).to_contain_text(f"{len(wanted.ends)} paragraphs")
    assert downloaded(app, "Download text").read_text(encoding="utf-8") == wanted.to_text()

    app.choose_text(samples.SAMPLES["article"].title)
    app.settle()
    assert app.levels() == [find_paragraphs(samples.load("article")).ends]


def test_the_search_plays_and_a_moved_break_shows_its_cost(app):
    page, candidates = app.page, weigh(hide_breaks(samples.load("story")).document)
    caption, canvas = page.locator(".sv-caption"), page.locator(".sv-arcs canvas")

    def expect_cost(title, alternative):
        expect(page.locator('.sv-costs[aria-busy="false"] h4')).to_contain_text(title)
        bars = page.locator(".sv-costs summary data").evaluate_all(
            "all => all.map((d) => +d.value)"
        )
        assert sum(bars) == pytest.approx(alternative.change)

    page.emulate_media(reduced_motion="reduce")
    app.open("paragraphs?view=path")
    expect_cost("The runner-up", alternatives.runner_up(candidates, 0))
    gap = candidates.ends(0)[1]
    # The view opens at the runner-up, which may be far from this gap.
    canvas.evaluate(f"(c) => {{ {VIEW}.look({gap}, 0.5); c.getRootNode().segviz.draw(false); }}")
    x, pitch = canvas.evaluate(f"(c) => [{VIEW}.row.x({gap}), {VIEW}.row.pitch]")
    box = canvas.bounding_box()
    x, y = box["x"] + x, box["y"] + canvas.evaluate(f"(c) => {VIEW}.row.top + 10")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 2 * pitch, y)
    page.mouse.up()
    expect_cost(f"{gap - 2} instead of {gap}", alternatives.moved(candidates, 0, gap, gap - 2))
    page.keyboard.press("ArrowLeft")
    expect_cost(f"sentence {gap - 3} costs", alternatives.overturned(candidates, 0, gap - 3))

    slide_to(page.get_by_role("slider", name="Step of the search"), 89)
    page.get_by_role("button", name="Play", exact=True).click()
    page.get_by_role("button", name="Pause").click()
    step = int(page.get_by_role("slider", name="Step of the search").input_value())
    assert step > 89
    start = decode(candidates.scores).previous[step]
    expect(caption).to_contain_text(re.compile(rf"Sentence {step} of .* starts at {start + 1}\."))
    expect(page.locator(".sv-newest")).to_contain_text(
        candidates.document.sentence_texts()[step - 1]
    )
    # With less motion, the view is in place at once and never glides.
    canvas.evaluate(f"(c) => {VIEW}.look({VIEW}.first - 5, 0)")
    assert canvas.evaluate(f"(c) => {VIEW}.first === {VIEW}.aim")


def test_a_model_is_trained_on_uploads_through_every_interruption(app, tmp_path):
    page, story = app.page, samples.load("story")
    app.open("paragraphs?view=train")
    unusable = {"empty.txt": "", "*wall*.txt": "It rained. We left."}
    add_files(app, tmp_path, unusable | {"short.txt": "It rained. We left.\n\nIt cleared."})
    expect(page.get_by_text(re.compile("Left out empty.txt: .*no text"))).to_be_visible()
    expect(page.get_by_text("Left out *wall*.txt: It has no paragraph breaks")).to_be_visible()
    press(app, "Train on these files")
    expect(page.get_by_text("Too little training text")).to_be_visible()

    # The long text keeps the training busy for several times as long as the detour takes.
    add_files(app, tmp_path, {"story.txt": story.text, "long.txt": f"{story.text}\n\n" * 150})
    page.get_by_role("combobox", name="Kernel").click()
    press(app, "Polynomial", "option")
    press(app, "Train on these files")
    with app.rerun():
        app.slider("Readiness to break").press("ArrowRight")
    press(app, "Best path", "radio")
    app.switch("Learn")
    app.switch("Paragraphs")
    press(app, "Cancel")
    press(app, "Train your own", "radio")
    expect(page.get_by_text("Training was cancelled.")).to_be_visible()
    expect(page.get_by_role("combobox", name="Kernel")).to_have_value("Polynomial")

    press(app, "Remove long.txt")
    press(app, "Train on these files")
    model = load_model(downloaded(app, "Download model"))
    assert model.kernel == "polynomial"
    expect(page.locator(".st-key-learning-curve")).to_contain_text("C = 0.03")
    passes = model.training["passes"]
    expect(page.locator(".sv-caption")).to_contain_text(f"Pass {passes} of {passes}.")
    slide_to(page.get_by_role("slider", name="Pass of the training"), 0)
    expect(page.locator(".sv-caption")).to_contain_text("every weight is 0")
    example = page.locator(".sv-training").get_by_role("button", name="Example 2:")
    example.click()
    expect(example).to_have_attribute("aria-pressed", "true")
    wrong = page.locator(".sv-cells :is(.sv-false, .sv-missed)").count()
    expect(page.locator(".sv-caption")).to_contain_text(f"get {wrong} break")
    press(app, "See its paragraphs")
    expect(page.get_by_text("Why a break here?")).to_be_visible()
    expect(headline(app)).to_have_text(find_paragraphs(story, model=model, offset=0.1).summary)


def test_a_second_model_leaves_a_text_with_its_own_model_alone(app):
    page, story = app.page, samples.load("story")
    app.open("paragraphs?sample=story&view=train")
    first = find_paragraphs(story, model=trained(app))
    expect(headline(app)).to_have_text(first.summary)

    page.get_by_role("combobox", name="Features").click()
    press(app, "2007 only", "option")
    model = trained(app)
    assert find_paragraphs(story, model=model).ends != first.ends
    assert downloaded(app, "Download text").read_text(encoding="utf-8") == first.to_text()

    press(app, "Edit breaks", "radio")
    edit(app, first.ends[0], "j")
    finished = page.url.removeprefix(f"{app.url}/")
    app.choose_text(samples.SAMPLES["article"].title)
    press(app, "Train your own", "radio")
    press(app, "See its paragraphs")
    article = find_paragraphs(samples.load("article"), model=model)
    expect(headline(app)).to_have_text(article.summary)
    app.open(finished)
    app.settle()
    assert app.levels() == [first.ends[1:]]


def test_a_model_that_cannot_be_saved_is_offered_until_it_is(browser, tmp_path):
    workspace = Workspace(tmp_path)

    def execute(statement):
        with closing(sqlite3.connect(workspace.path)) as db:
            db.execute(statement)

    with serve(workspace=tmp_path) as server:
        app = visit(browser, server.link)
        app.open("paragraphs?sample=story&view=train")
        execute("CREATE TRIGGER refuse BEFORE INSERT ON models BEGIN SELECT RAISE(FAIL, ''); END")
        model = trained(app)
        press(app, "Best path", "radio")
        warning = app.page.get_by_text("is not saved. Download it")
        expect(warning).to_be_visible()
        assert load_model(downloaded(app, "Download model")).weights == model.weights

        execute("DROP TRIGGER refuse")
        press(app, "Train your own", "radio")
        expect(warning).to_have_count(0)
        [key] = workspace.model_names()
        assert load_model(workspace.load_model(key)).weights == model.weights
        app.page.context.close()
