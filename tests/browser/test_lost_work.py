"""Ways in which a person's text or corrections must not go missing."""

import re
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

import segviz
from benchmarks import restarts
from benchmarks.driving import App
from segviz import samples
from segviz.learn import LESSONS
from tests.browser.test_explore import download, shows

SHARED = Path(__file__).parents[1]
TEXT = "Ships sail. Ships dock. Bees hum. Bees sting. " * 3


def press(app, name, role="button"):
    with app.rerun():
        app.page.get_by_role(role, name=name, exact=True).first.click()


def chosen_text(app):
    return app.page.get_by_role("combobox", name="Text", exact=True)


def start_on_own_text(app):
    """Paste a text, with six sections on one level."""
    app.open("?method=uniform&durations=2")
    app.paste(TEXT)
    shows(app, "Bees sting.")


def type_titles(app, keys, first=0):
    """Each new line in `keys` goes on to the next section."""
    app.outline().nth(first).click()
    app.page.keyboard.type(keys)


def titles(app):
    return app.outline().locator(".sv-titled")


def saved_titles(disk, count):
    """Return the first titles of each text in the workspace."""
    results = (result for _, result in segviz.workspace(disk.workspace))
    return [[segment.title for segment in segviz.outline(each)[:count]] for each in results]


@contextmanager
def locked(disk):
    """Make every save wait, as another program can."""
    with closing(sqlite3.connect(disk.workspace / "workspace.sqlite")) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


def captions(folder, subject, minute=0, speaker="Ada"):
    cues = (
        f"00:{minute:02}:{n:02}.000 --> 00:{minute:02}:{n:02}.900\n<v {speaker}>{subject} {n} left."
        for n in range(12)
    )
    folder.mkdir(exist_ok=True)
    (path := folder / "captions.vtt").write_text("\n\n".join(["WEBVTT", *cues]))
    return path


def test_two_texts_with_one_name_each_keep_their_edits(app, tmp_path):
    app.open()
    app.upload([captions(tmp_path / subject, subject) for subject in ("Ferry", "Tram")])
    subjects = {"captions.vtt": "Ferry", "captions.vtt (2)": "Tram"}
    for name, subject in subjects.items():
        app.choose_text(name)
        shows(app, f"{subject} 0")
        type_titles(app, f"My {subject}")
    for name, subject in subjects.items():
        app.choose_text(name)
        shows(app, f"{subject} 0")
        expect(titles(app)).to_have_text([f"My {subject}"])


def test_a_transcript_with_other_times_or_speakers_is_another_text(app, tmp_path):
    app.open()
    app.upload(captions(tmp_path, "Ferry"))
    shows(app, "Ada")
    type_titles(app, "First try")
    for change, shown in (({"minute": 7}, "7:00"), ({"speaker": "Guest"}, "Guest")):
        app.upload(captions(tmp_path, "Ferry", **change))
        shows(app, shown)
        expect(titles(app)).to_have_count(0)
    app.upload(captions(tmp_path, "Ferry"))
    expect(titles(app)).to_have_text(["First try"])
    expect(app.page.get_by_text("You have this very text already")).to_be_visible()


def test_a_slow_save_makes_no_copy_and_drops_no_title(owner, disk):
    start_on_own_text(owner)
    with locked(disk):
        type_titles(owner, "One\nTwo\nThree")
        owner.page.get_by_role("button", name="Settings").click()  # The page saves too.
        expect(owner.page.locator(".sv-viewer")).to_have_attribute("data-saved", "false")
    owner.wait_until_saved()
    assert saved_titles(disk, 3) == [["One", "Two", "Three"]]


def test_two_tabs_share_a_text(owner, disk):
    start_on_own_text(owner)
    with owner.page.context.new_page() as page:
        other = App(page, owner.url)
        other.open(owner.page.url.removeprefix(f"{owner.url}/"))
        type_titles(owner, "Le")
        type_titles(other, "Ri", first=1)
        for tab, keys in ((owner, "ft"), (other, "ght")):
            tab.page.keyboard.type(keys)
        for tab in (owner, other):
            expect(titles(tab)).to_have_text(["Left", "Right"])
            tab.wait_until_saved()
    assert saved_titles(disk, 2) == [["Left", "Right"]]


def test_a_title_and_a_note_that_are_still_being_typed_outlast_a_reload(app):
    page = app.page
    page.on("dialog", lambda dialog: dialog.accept())
    app.open()
    type_titles(app, "Half a tit")
    page.reload()
    expect(titles(app)).to_have_text(["Half a tit"])
    app.outline().first.dblclick()
    page.keyboard.press("Tab")
    page.keyboard.type("Half a no")
    page.reload()
    app.outline().first.dblclick()
    expect(page.get_by_role("textbox", name="Note")).to_have_value("Half a no")


def test_a_restart_keeps_the_edits_and_the_tabs_copy_of_a_sample(owner, disk, tmp_path):
    page = owner.page
    owner.open("?sample=story")
    type_titles(owner, "Older copy")
    owner.settle()
    owner.open("?sample=story")
    owner.choose_text(samples.SAMPLES["story"].title)
    expect(titles(owner)).to_have_count(0)
    owner.settle()
    with owner.new_visit():
        disk.kill()
        type_titles(owner, "While away")
        expect(page.get_by_role("alert")).to_contain_text("kept in this browser")
        disk.start()
    page.keyboard.type(" and after")
    owner.settle()
    assert sorted(saved_titles(disk, 1)) == [["Older copy"], ["While away and after"]]
    assert "While away and after" in download(owner, "Markdown", tmp_path).read_text()

    menu = owner.popover("Download")
    with owner.new_visit():
        disk.start()
    with page.expect_download() as started:
        menu.get_by_role("button", name="Markdown").click()
    assert "While away and after" in started.value.path().read_text()


def test_titles_typed_at_speed_all_arrive_although_the_server_is_killed(owner, disk):
    assert restarts.lost_titles(owner, disk, count=40, kills=2) == []


@contextmanager
def no_room(server):
    """No file of the server's may hold a byte more."""
    import resource

    before = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, before)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_with_a_full_disk_a_reload_asks_first_and_loses_nothing(owner, disk):
    page, prompts = owner.page, []
    page.on("dialog", lambda dialog: (prompts.append(dialog.type), dialog.accept()))
    start_on_own_text(owner)
    with no_room(disk.server):
        type_titles(owner, "Unsaved")
        expect(page.locator(".sv-remarks")).to_contain_text("not being saved")
        page.reload()
        expect(titles(owner)).to_have_text(["Unsaved"])
        expect(page.locator(".sv-remarks")).to_contain_text("not being saved")
        assert prompts == ["beforeunload"]
        assert saved_titles(disk, 1) != [["Unsaved"]]
    owner.wait_until_saved()
    expect(page.locator(".sv-remarks")).not_to_contain_text("not being saved")
    assert saved_titles(disk, 1) == [["Unsaved"]]


def test_a_links_settings_open_beside_the_edited_sample(app):
    app.open("?sample=story")
    type_titles(app, "Mine")
    app.settle()
    app.open("?sample=story&durations=4")
    app.settle()
    assert app.levels() == segviz.segment(samples.load("story"), [4]).levels
    expect(app.page.get_by_text("fresh copy of the sample")).to_be_visible()
    app.choose_text(f"{samples.SAMPLES['story'].title} (edited)")
    expect(titles(app)).to_have_text(["Mine"])


def test_keeping_one_files_headings_does_not_carry_over(app):
    app.open()
    app.page.get_by_role("checkbox", name="Keep the file's headings").click()
    expect(app.page).to_have_url(re.compile("keep_headings=yes"))
    app.choose_text(samples.SAMPLES["textbook"].title)
    app.settle()
    expect(app.page.get_by_role("checkbox", name="Keep the file's headings")).not_to_be_checked()
    assert app.levels() == segviz.segment(samples.load("textbook")).levels


def test_a_books_reading_and_fit_can_be_cancelled_and_stay_so(app, tmp_path):
    page = app.page
    (book := tmp_path / "book.txt").write_text(f"{samples.load('article').text}\n\n" * 24)
    app.open("?method=hierbayes&durations=7,33&exact=yes")
    app.upload(book)
    progress = page.locator(".sv-progress", has_text="Finding topics")
    progress.get_by_role("button", name="Cancel").click()
    expect(page.locator(".sv-remarks")).to_contain_text("Cancelled.")

    app.popover("Settings")
    page.reload()
    expect(chosen_text(app)).to_have_value("book.txt")
    expect(page.locator(".sv-remarks")).to_contain_text("Cancelled.")
    app.settle()
    assert "durations=7,33" in page.url
    page.get_by_role("button", name="Start again").click()
    progress.get_by_role("button", name="Cancel").click()
    expect(page.locator(".sv-remarks")).to_contain_text("Cancelled.")


def test_the_reading_of_files_shows_progress_and_can_be_cancelled(owner, disk, tmp_path):
    page = owner.page
    files = [captions(tmp_path / f"{n}", f"Ferry{n}") for n in range(9)]
    start_on_own_text(owner)
    field = owner.popover("Paste or upload").locator("input[type=file]")
    with owner.rerun(), locked(disk):  # The first file's save holds up the others.
        field.set_input_files(files)
        expect(page.get_by_text("Reading")).to_be_visible()
        page.get_by_role("button", name="Cancel").click()
        expect(page.get_by_text("Reading")).to_have_count(0)
    owner.popover("Settings")
    assert len(saved_titles(disk, 0)) < 1 + len(files)


def test_an_upload_outlasts_a_model_file_a_sample_and_the_errors_of_another_text(app):
    sidebar = app.page.get_by_test_id("stSidebar")
    app.open("compare?view=corpus&methods=uniform")
    app.upload(SHARED / "inputs" / "07_handbook.md")
    app.upload(SHARED / "paragraphs" / "model-v1.json")
    expect(sidebar).to_contain_text("is a paragraph model")
    app.choose_text(samples.SAMPLES["story"].title)
    app.choose_text("07_handbook.md")
    press(app, "Open its errors")
    app.choose_text("07_handbook.md")
    expect(chosen_text(app)).to_have_value("07_handbook.md")


def test_corrections_outlast_choosing_another_sample(app):
    sidebar = app.page.get_by_test_id("stSidebar")
    app.open("compare?sample=lecture&view=errors&methods=uniform")
    with app.rerun():
        app.page.locator("td", has_text="False cut").first.click()
    press(app, "Add to reference")
    app.choose_text(samples.SAMPLES["story"].title)
    expect(sidebar).not_to_contain_text("your corrections")
    app.choose_text(f"{samples.SAMPLES['lecture'].title} (edited)")
    expect(sidebar).to_contain_text("your corrections")


def test_a_saved_analysis_comes_back_as_saved_beside_its_later_corrections(app, tmp_path):
    page = app.page
    app.open("?sample=story&language=de&paragraphs=true")
    app.settle()
    saved, levels = download(app, "Whole analysis", tmp_path), app.levels()

    app.open()
    app.upload(saved)
    expect(app.display().get_by_role("checkbox", name="the model's paragraphs")).to_be_checked()
    expect(page).to_have_url(re.compile("language=de"))
    name = chosen_text(app).input_value()
    page.locator('.sv-gap[data-gap="1"]').click()
    page.keyboard.press("c")
    app.settle()
    app.upload(saved)
    expect(chosen_text(app)).to_have_value(f"{name} (as saved)")
    app.settle()
    assert app.levels() == levels
    app.choose_text(name)
    app.settle()
    assert app.levels()[0] == [1, *levels[0]]


def test_corrections_outlast_following_a_lessons_link_twice(app):
    def edit_the_lessons_reference():
        with app.rerun():
            app.page.get_by_role("button", name="Open this text in Compare").click()
        press(app, "Edit reference", "radio")
        app.settle()

    app.open(f"learn?lesson={next(n for n, each in LESSONS.items() if each.link == 'compare')}")
    edit_the_lessons_reference()
    app.page.locator('span[data-sentence="1"]').click()
    app.page.keyboard.press("c")
    app.settle()
    app.switch("Learn")
    edit_the_lessons_reference()
    assert app.levels()[0][0] == 1
