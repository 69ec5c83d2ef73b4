import re
from dataclasses import replace

from playwright.sync_api import expect

from benchmarks.editing import settle
from segviz import samples
from segviz.paragraphs import find_paragraphs, load_model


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


def add_files(app, folder, texts):
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    field = app.page.get_by_test_id("stMain").locator("input[type=file]")
    with app.rerun():
        field.set_input_files([folder / name for name in texts])


def test_the_download_follows_a_cut_and_a_join(app):
    page, found = app.page, find_paragraphs(samples.load("story"))
    joined, cut = found.ends[0], next(gap for gap in range(1, 20) if gap not in found.ends)
    app.open("paragraphs?view=edit")
    for gap, key in [(cut, "c"), (joined, "j")]:
        page.locator(f".sv-reader [data-gap='{gap}']").first.click()
        with app.rerun():
            page.keyboard.press(key)
        settle(app)
    wanted = replace(found, ends=sorted({*found.ends, cut} - {joined}))
    assert downloaded(app, "Download text").read_text(encoding="utf-8") == wanted.to_text()


def test_a_link_opens_the_comparison_with_its_settings(app):
    app.open("paragraphs?sample=story&view=compare&length=6&offset=nonsense")
    expect(headline(app)).to_have_text(find_paragraphs(samples.load("story"), 6).summary)
    expect(app.page.locator(".sv-reader")).to_have_count(2)
    expect(app.page.locator(".st-key-paragraph-lengths")).to_contain_text("Per-sentence SVM")


def test_a_model_is_trained_on_uploads_then_used_and_downloaded(app, tmp_path):
    page, story = app.page, samples.load("story")
    app.open("paragraphs?view=train")
    unusable = {"empty.txt": "", "*wall*.txt": "It rained. We left."}
    add_files(app, tmp_path, unusable | {"short.txt": "It rained. We left.\n\nIt cleared."})
    expect(page.get_by_text(re.compile("Left out empty.txt: .*no text"))).to_be_visible()
    expect(page.get_by_text("Left out *wall*.txt: It has no paragraph breaks")).to_be_visible()
    press(app, "Train on these files")
    expect(page.get_by_text("Too little training text")).to_be_visible()

    add_files(app, tmp_path, {"story.txt": story.text})
    press(app, "Train on these files")
    model = load_model(downloaded(app, "Download model"))
    expect(page.locator(".st-key-learning-curve")).to_contain_text("C = 0.03")
    press(app, "See its paragraphs")
    expect(page.get_by_text("Why a break here?")).to_be_visible()
    expect(headline(app)).to_have_text(find_paragraphs(story, model=model).summary)


def test_training_and_its_files_outlast_a_control_a_view_and_a_page(app, tmp_path):
    page = app.page
    app.open("paragraphs?view=train")
    add_files(app, tmp_path, {"long.txt": "\n\n".join([samples.load("story").text] * 150)})
    page.get_by_role("combobox", name="Kernel").click()
    press(app, "Polynomial", "option")
    press(app, "Train on these files")
    cancel = page.locator(".st-key-training-progress").get_by_role("button", name="Cancel")
    with app.rerun():
        app.slider("Readiness to break").press("ArrowRight")
    expect(cancel).to_be_visible()
    app.switch("Learn")
    app.switch("Paragraphs")
    expect(cancel).to_be_visible()
    press(app, "Text", "radio")
    expect(cancel).to_be_visible()
    press(app, "Train your own", "radio")
    expect(page.get_by_test_id("stMultiSelect")).to_contain_text("long.txt")
    expect(page.get_by_role("combobox", name="Kernel")).to_have_value("Polynomial")
    press(app, "Cancel")
    expect(page.get_by_text("Training was cancelled.")).to_be_visible()
