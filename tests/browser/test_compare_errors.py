"""A researcher's whole job: load, read and tag, and leave with a table and a figure."""

import csv
import json
import re
from functools import partial
from itertools import pairwise

from playwright.sync_api import expect

from benchmarks import driving
from segviz.core.error_notes import Note
from segviz.storage import corpus
from segviz.storage.workspace import Workspace
from tests.browser.test_compare import click_centre, downloaded, press, write_text


def download(app, name):
    return downloaded(app, name).read_bytes().decode()


def test_from_two_prediction_files_to_tags_a_table_and_a_figure(app, tmp_path):
    page = app.page
    texts = [write_text(tmp_path / f"{number}.txt", [10, 20]) for number in range(20)]
    for number, text in enumerate(texts):
        text.write_text(text.read_text().replace("The", f"<b>{number}</b>"))
    for system, ends in (("mine", [4, 15, 20, 30]), ("theirs", [10, 30])):
        lines = (json.dumps({"name": t.name, "ends": ends, "scores": [*range(29)]}) for t in texts)
        (tmp_path / f"{system}.jsonl").write_text("\n".join(lines))
    app.open("compare?view=corpus&methods=uniform")
    for role, files in (("texts", texts), ("predictions", sorted(tmp_path.glob("*.jsonl")))):
        with app.rerun():
            page.locator(f".st-key-{role} input[type=file]").set_input_files(files)
    expect(page.get_by_text("mine is worse")).to_be_visible()
    expect(page.get_by_text("Precision and recall of the per-gap scores")).to_be_visible()

    press(app, "All errors", "radio")
    table = page.locator(".sv-errors")
    expect(table).to_contain_text("1 of 80")
    expect(table.locator(".sv-reader")).to_contain_text("<b>0</b>")
    page.keyboard.type("1j" * 49 + "tnew, =odd\nnA note\nj")  # Far quicker than the server.
    expect(table).to_contain_text("51 of 80")
    page.keyboard.type("2")
    expect(page.get_by_text("80 errors, 51 tagged")).to_be_visible()
    app.wait_for_run(0)
    written = download(app, "Download these as CSV")
    assert written.startswith("\ufeffdocument,")
    rows = list(csv.DictReader(written.splitlines()))
    tags = ["doubtful reference"] * 49 + ["new, =odd", "gradual shift"] + [""] * 29
    assert [row["tags"] for row in rows] == tags
    assert rows[49]["note"] == "A note"

    table.get_by_role("button", name="At", exact=True).click()
    expect(table.locator("td.sv-gap-cell").nth(19)).to_have_text("5")
    press(app, "Slices", "radio")
    click_centre(app, page.locator(".st-key-slices-position .trace").nth(1).locator(".point").first)
    expect(page.get_by_role("button", name="Position: second fifth")).to_be_visible()
    expect(table).to_contain_text("1 of 20")

    press(app, "For the paper", "radio")
    latex = download(app, "Download LaTeX")
    assert "Errors tagged & 39 of 60 & 12 of 20" in latex
    assert download(app, "Download SVG").startswith("<svg")
    assert downloaded(app, "Download PDF").read_bytes().startswith(b"%PDF")


def test_the_counts_beside_slices_do_not_overlap(app):
    app.open("compare?view=corpus&part=slices&methods=uniform,c99,texttiling,greedy-lcseg")
    counts = app.page.locator(".st-key-slices-level .annotation-text")
    expect(counts).to_have_count(8)
    boxes = sorted((each.bounding_box() for each in counts.all()), key=lambda box: box["y"])
    assert all(above["y"] + above["height"] <= below["y"] + 1 for above, below in pairwise(boxes))


def test_two_tabs_tags_and_notes_on_one_error_are_merged(app):
    other = driving.App(app.page.context.new_page(), app.url)
    for tab in (app, other):
        tab.open("compare?view=corpus&part=errors&methods=uniform")
        expect(tab.page.locator(".sv-errors")).to_contain_text("1 of")
    app.page.keyboard.type("1nToo early\n")
    expect(app.page.get_by_text("1 tagged")).to_be_visible()
    app.wait_for_run(0)
    other.page.keyboard.type("2nA list, it seems ", delay=30)
    note = other.page.get_by_role("textbox", name="Note")
    expect(note).to_have_value(re.compile("Too early"))
    other.page.keyboard.type("\n1")  # It now shows the first tab's tag, and can take it off.
    cell = other.page.locator("td.sv-tags-cell").first
    expect(cell).to_have_attribute("title", "gradual shift\nToo early\nA list, it seems")
    other.page.close()
    app.page.keyboard.type("3")
    both = "gradual shift, same vocabulary\nToo early\nA list, it seems"
    expect(app.page.locator("td.sv-tags-cell").first).to_have_attribute("title", both)


def test_a_note_that_is_being_typed_outlasts_a_reload(app):
    page = app.page
    app.open("compare?view=corpus&part=errors&methods=uniform")
    expect(page.locator(".sv-errors")).to_contain_text("1 of")
    page.keyboard.type("1nHalf a thou")
    page.reload()
    expect(page.get_by_role("textbox", name="Note")).to_have_value("Half a thou")
    expect(page.get_by_role("button", name="doubtful reference")).to_have_count(1)
    expect(page.locator(".sv-errors")).to_have_attribute("data-saved", "true")
    app.wait_for_run(0)
    assert "Half a thou" in download(app, "Download these as CSV")


def test_tags_and_notes_made_around_restarts_all_arrive_once(browser, tmp_path):
    server = partial(driving.serve, workspace=tmp_path, port=driving.free_port())
    with server() as first:
        app = driving.visit(browser, first.link)
        page, table = app.page, app.page.locator(".sv-errors")
        app.open("compare?view=corpus&part=errors&methods=uniform,texttiling")
        unfiltered = table.get_attribute("data-shown")
        press(app, "Near miss")  # A filter, which the restart must not lift.
        expect(table).not_to_have_attribute("data-shown", unfiltered)
        page.keyboard.type("j" * 51)
        expect(table.locator(".sv-steps")).to_contain_text("52 of")
        expect(table.locator(".sv-chosen")).not_to_have_attribute("inert", "")
        place = table.locator(".sv-steps").inner_text()
        page.keyboard.type("1j2")
    page.keyboard.type("j3knBegun while down")
    with server():
        expect(table).to_have_attribute("data-saved", "true", timeout=driving.TIMEOUT_MS)
        page.keyboard.type(", ended after\nk")
        expect(table.locator(".sv-steps")).to_have_text(place, use_inner_text=True)
    page.keyboard.type("14")
    address = page.url
    page.close()
    with server():
        page = page.context.new_page()
        page.goto(address)
        table = page.locator(".sv-errors")
        expect(table).to_have_attribute("data-saved", "true", timeout=driving.TIMEOUT_MS)
    page.context.close()
    assert set(corpus.load_notes(Workspace(tmp_path)).notes.values()) == {
        Note(("digression",)),
        Note(("gradual shift",), "Begun while down, ended after"),
        Note(("same vocabulary",)),
    }


def test_the_keys_work_straight_after_a_choice_in_a_list(app):
    page = app.page
    app.open("compare?view=errors&methods=uniform,texttiling")
    systems = page.get_by_role("combobox", name="System", exact=True)
    systems.click()
    with app.rerun():
        page.get_by_role("option", name="TextTiling").click()
    page.keyboard.type("1j")
    expect(page.locator(".sv-steps")).to_contain_text("2 of")
    expect(page.get_by_text("1 tagged")).to_be_visible()
    expect(systems).to_have_value("TextTiling")
