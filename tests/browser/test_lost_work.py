"""Ways in which a person's text or corrections must not go missing."""

import re
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.editing import settle
from segviz import samples
from segviz.learn import LESSONS
from tests.browser.test_explore import download

SHARED = Path(__file__).parents[1]


def sidebar(app):
    return app.page.get_by_test_id("stSidebar")


def press(app, name, role="button"):
    with app.rerun():
        app.page.get_by_role(role, name=name, exact=True).first.click()


def choose(app, box, option):
    sidebar(app).get_by_role("combobox", name=box).click()
    with app.rerun():
        app.page.get_by_role("option", name=option).click()


def test_an_upload_outlasts_a_model_file_a_sample_and_the_errors_of_another_text(app):
    app.open("compare?view=corpus&methods=uniform")
    app.upload(SHARED / "inputs" / "07_handbook.md")
    expect(sidebar(app)).not_to_contain_text("50 MB")
    app.upload(SHARED / "paragraphs" / "model-v1.json")
    expect(sidebar(app)).to_contain_text("is a paragraph model")
    press(app, "Sample", "radio")
    choose(app, "Sample", samples.SAMPLES["story"].title)
    choose(app, "My texts", "07_handbook.md")
    press(app, "Open its errors")
    choose(app, "My texts", "07_handbook.md")
    expect(sidebar(app)).to_contain_text("Now showing 07_handbook.md")


def test_corrections_outlast_choosing_the_sample_again(app):
    app.open("compare?sample=lecture&view=errors&methods=uniform")
    with app.rerun():
        app.page.get_by_text("False cut:").first.click()
    press(app, "Add to reference")
    choose(app, "Sample", samples.SAMPLES["story"].title)
    expect(sidebar(app)).not_to_contain_text("your corrections")
    choose(app, "Sample", samples.SAMPLES["lecture"].title)
    expect(sidebar(app)).to_contain_text("your corrections")


def test_a_cancel_and_a_reload_during_a_fit_mix_up_no_texts(app, tmp_path):
    (book := tmp_path / "book.txt").write_text(f"{samples.load('article').text}\n\n" * 24)
    app.open("?method=hierbayes&durations=7,33")
    press(app, "Upload", "radio")
    sidebar(app).locator("input[type=file]").first.set_input_files(book)
    press(app, "Cancel")
    expect(sidebar(app)).to_contain_text("Now showing book.txt")
    expect(app.page.locator(".sv-viewer")).to_have_count(0)
    app.page.get_by_role("button", name="Start again").click()
    expect(app.page.get_by_role("button", name="Cancel")).to_be_visible()
    assert "durations=7" in app.page.url
    app.page.reload()
    expect(sidebar(app)).to_contain_text("Now showing book.txt")
    assert "durations=7" in app.page.url


def test_a_saved_analysis_comes_back_as_saved_beside_its_later_corrections(app, tmp_path):
    page = app.page
    app.open("?sample=story&language=de&paragraphs=true")
    app.wait_for_pyramid()
    saved, levels = download(app, "Whole analysis", tmp_path), app.levels()

    app.open()
    app.upload(saved)
    expect(page.locator(".sv-chart")).to_contain_text("Paragraphs")
    expect(page).to_have_url(re.compile("language=de"))
    page.locator('.sv-gap[data-gap="1"]').click()
    page.keyboard.press("c")
    settle(app)
    app.upload(saved)
    expect(sidebar(app)).to_contain_text("(as saved)")
    expect(page.locator('.sv-handle[data-boundary="1"]')).to_have_count(0)
    assert app.levels() == levels
    sidebar(app).get_by_role("combobox", name="My texts").click()
    page.get_by_role("option").filter(has_not_text="as saved").click()
    expect(page.locator('.sv-handle[data-boundary="1"]')).to_be_attached()


def test_corrections_outlast_following_a_lessons_link_twice(app):
    def edit_the_lessons_reference():
        with app.rerun():
            app.page.get_by_role("button", name="Open this text in Compare").click()
        press(app, "Edit reference", "radio")

    app.open(f"learn?lesson={next(n for n, each in LESSONS.items() if each.link == 'compare')}")
    edit_the_lessons_reference()
    app.page.locator('.sv-gap[data-gap="1"]').click()
    app.page.keyboard.press("c")
    settle(app)
    app.switch("Learn")
    edit_the_lessons_reference()
    expect(app.page.locator('.sv-handle[data-boundary="1"]')).to_be_attached()
