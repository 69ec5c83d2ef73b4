import random
import re
import zipfile

from playwright.sync_api import expect

from segviz.readers import read

SUBJECTS = [
    "harbour quay ship anchor cargo crane",
    "tango dancer rhythm violin ballroom step",
    "glacier ice valley snow melt moraine",
]


def write_text(path, boundaries):
    """Three subjects of ten sentences each, with markers wherever `boundaries` says."""
    generator = random.Random(0)
    lines = []
    for sentence in range(30):
        if sentence in (0, *boundaries):
            lines.append(f"========,1,<img src=x> part {sentence}")
        lines.append(f"The {' '.join(generator.sample(SUBJECTS[sentence // 10].split(), 4))}.")
    path.write_text("\n".join(lines))
    return path


def press(app, name, role="button"):
    with app.rerun():
        app.page.get_by_role(role, name=name, exact=True).click()


def click_centre(app, element):
    """Plotly covers its marks with a layer that takes the clicks."""
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    app.page.mouse.move(x, y)
    expect(app.page.locator(".hovertext")).to_be_visible()
    with app.rerun():
        app.page.mouse.click(x, y)


def test_from_an_upload_to_an_error_its_explanation_and_a_correction(app, tmp_path):
    page = app.page
    app.open("compare?methods=greedy-bayes")
    expect(page.get_by_text("measure nothing")).to_be_visible()
    app.upload(write_text(tmp_path / "mislabelled.txt", [10, 25]))
    expect(page.get_by_text("Highest F1")).to_contain_text("(0.500)")

    false_cuts = page.locator(".scatterlayer .trace").nth(4)
    click_centre(app, false_cuts.locator(".point"))
    chosen = page.locator(".sv-errors tr[aria-selected=true]")
    expect(chosen).to_contain_text(re.compile("False cut.*21"))
    evidence = page.locator(".sv-evidence")
    expect(evidence).to_contain_text("sentence 21")
    expect(evidence).to_contain_text("glacier")

    press(app, "Add to reference")
    expect(page.locator(".sv-errors tbody tr")).to_have_count(1)
    expect(chosen).to_contain_text(re.compile("Miss.*26"))
    press(app, "Undo")
    expect(page.locator(".sv-errors tbody tr")).to_have_count(2)
    expect(evidence).to_contain_text("sentence 26")
    expect(page.get_by_text("Reference “<img src=x> part 25”")).to_be_visible()
    with app.rerun():
        page.locator('.sv-errors .sv-gap[data-gap="24"]').click()
    expect(evidence).to_contain_text("sentence 25")

    press(app, "Edit reference", "radio")
    expect(page.get_by_text("Editing the reference")).to_be_visible()
    page.locator('.sv-rule[data-gap="25"]').click()
    for _ in range(5):
        page.get_by_role("button", name="A sentence earlier").click()
    app.settle()
    assert read(downloaded(app, "Download reference")).reference == [[10, 20, 30]]
    press(app, "Scores", "radio")
    expect(page.get_by_text("Highest F1")).to_contain_text("(1.000)")


def downloaded(app, name):
    with app.page.expect_download() as file:
        app.page.get_by_role("button", name=name).click()
    return file.value.path()


def test_every_view_and_download_sees_the_editors_changes_and_undo_crosses_views(app, tmp_path):
    page = app.page
    app.open("compare?methods=greedy-bayes&view=reference")
    app.upload(write_text(tmp_path / "mislabelled.txt", [10, 21]))
    app.settle()
    runs = app.runs()
    page.locator('.sv-rule[data-gap="21"]').click()
    page.get_by_role("button", name="A sentence earlier").click()
    app.settle()
    assert app.runs() == runs
    with app.rerun():
        page.get_by_test_id("stMain").get_by_test_id("stPopoverButton").click()
    assert read(downloaded(app, "Download as marker lines")).reference == [[10, 20, 30]]
    with app.rerun():
        page.get_by_role("button", name="Add a finer level").click()
    page.keyboard.press("Escape")
    app.settle()
    assert app.levels() == [[10, 20, 30]] * 2

    page.locator(".sv-viewer").get_by_role("button", name="Undo").click()
    app.settle()
    assert app.levels() == [[10, 20, 30]]
    press(app, "Errors", "radio")
    expect(page.get_by_text("0 errors")).to_be_visible()
    press(app, "Undo")
    expect(page.locator(".sv-errors tbody")).to_contain_text(re.compile("Near miss.*21"))
    press(app, "Edit reference", "radio")
    app.settle()
    assert app.levels() == [[10, 21, 30]]
    page.locator(".sv-viewer").get_by_role("button", name="Redo").click()
    app.settle()
    assert read(downloaded(app, "Download reference")).reference == [[10, 20, 30]]


def test_back_and_a_reload_keep_the_settings_of_the_corpus_and_of_the_text_apart(app):
    page = app.page
    app.open("compare?sample=article&methods=guided&alpha=learn")
    press(app, "Many texts", "radio")
    with app.rerun():
        page.get_by_role("radiogroup", name="Word smoothing").get_by_text("Auto").click()
    expect(page).to_have_url(re.compile("alpha=auto"))
    press(app, "Scores", "radio")
    expect(page).to_have_url(re.compile("alpha=learn"))
    with app.rerun():
        page.go_back()
    expect(page.get_by_text("Mean of")).to_be_visible()
    press(app, "Scores", "radio")
    expect(page).to_have_url(re.compile("alpha=learn"))
    press(app, "Many texts", "radio")
    page.reload()
    app.wait_for_run(0)
    smoothing = page.get_by_role("radiogroup", name="Word smoothing")
    expect(smoothing.get_by_role("radio", name="Auto")).to_be_checked()


def test_a_cell_of_the_map_applies_and_the_pin_shows_what_moved(app):
    page = app.page
    app.open("compare?methods=greedy-bayes")
    press(app, "Pin this result")
    expect(page.get_by_text("No setting has changed yet")).to_contain_text("0 gone, 0 new")
    press(app, "Settings map", "radio")
    expect(page.get_by_text("flatters the score")).to_be_visible()
    click_centre(app, page.locator(".st-key-map-scores .point").first)
    assert "alpha=0.01" in page.url
    press(app, "Scores", "radio")
    changes = page.get_by_text("alpha default → 0.01")
    expect(changes).to_be_visible()
    expect(changes).not_to_contain_text(", 0 new")


def test_from_a_zip_to_its_worst_text(app, tmp_path):
    page = app.page
    with zipfile.ZipFile(tmp_path / "corpus.zip", "w") as archive:
        archive.write(write_text(tmp_path / "text", [10, 20]), "good.txt")
        archive.write(write_text(tmp_path / "text", [4, 15]), "worst.txt")
        archive.writestr("empty.txt", "")
    app.open("compare?view=corpus&methods=greedy-textseg,uniform")
    with app.rerun():
        page.locator(".st-key-texts input[type=file]").set_input_files(archive.filename)
    expect(page.get_by_text("Skipped empty.txt")).to_be_visible()
    expect(page.get_by_text("Mean of 2 texts")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert download.value.path().read_text().count("worst.txt") == 3

    press(app, "Open its errors")
    expect(page.locator(".sv-errors tbody tr").first).to_contain_text(re.compile("Miss.*5"))
    press(app, "Many texts", "radio")
    expect(page.get_by_text("Mean of 2 texts")).to_be_visible()
