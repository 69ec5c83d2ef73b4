"""Work outlives reloads and servers, and belongs to one person."""

import random
from urllib.parse import urlsplit

from playwright.sync_api import expect

import segviz
from benchmarks import driving
from benchmarks.driving import retype
from segviz import samples
from segviz.storage import corpus
from segviz.storage.workspace import Workspace
from tests.browser.test_explore import shows


def test_work_outlives_a_killed_server_until_it_is_deleted(owner, disk, tmp_path):
    page, body = owner.page, owner.page.locator("body")
    result = segviz.segment(samples.load("article").passage(0, 30), [5]).rename("1", "Dredging")
    segviz.save(result, tmp_path / "edited.json")
    (tmp_path / "empty.txt").touch()
    owner.open()
    owner.upload([tmp_path / "edited.json", tmp_path / "empty.txt"])
    expect(body).to_contain_text("empty.txt:")
    shows(owner, "Dredging")
    page.locator('.sv-gap[data-gap="1"]').click()
    page.keyboard.press("c")
    owner.settle()
    link = urlsplit(page.url).query
    page.goto("about:blank")
    disk.start()

    owner.open()
    shows(owner, "Dredging")
    assert owner.levels() == [[1, *result.levels[0]]]
    expect(page).to_have_url(f"{owner.url}/?{link}")
    page.get_by_role("button", name="Manage").click()
    for box, words, shown in (
        ("Name", "Harbour talk", "workspace.sqlite"),
        ("Search", "dredging zeppelin", "No text holds"),
        ("Search", "dredging harbour talk", "Delete"),
    ):
        retype(page.get_by_role("textbox", name=box, exact=True), words)
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text(shown)
    page.get_by_role("button", name="Close").click()
    expect(page.get_by_role("combobox", name="Text", exact=True)).to_have_value("Harbour talk")
    page.get_by_role("button", name="Manage").click()
    page.get_by_role("button", name="Download all").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save segviz.zip").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(body).to_contain_text("Delete Harbour talk?")
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("dialog", name="My texts")).to_contain_text("No texts yet.")
    page.keyboard.press("Escape")
    expect(body).to_contain_text("model-written sample", ignore_case=True)
    assert b"Dredging" not in (disk.workspace / "workspace.sqlite").read_bytes()
    owner.open(f"?{link}")
    expect(body).to_contain_text("not here")
    expect(page).to_have_url(f"{owner.url}/")
    owner.upload(download.value.path())
    shows(owner, "Dredging")


def test_manage_replaces_a_text_and_keeps_a_name_typed_before_escape(owner, disk, tmp_path):
    page, store = owner.page, Workspace(disk.workspace)
    text = samples.load("article").passage(0, 30)
    result = segviz.segment(text, [5]).rename("2", "Dredging").rename("3", "Gone")
    segviz.save(result, tmp_path / "edited.json")
    start, end = result.levels[0][1:3]
    sentences = result.document.sentence_texts()
    (tmp_path / "new.txt").write_text(" ".join(["Hello.", *sentences[:start], *sentences[end:]]))
    (tmp_path / "empty.txt").touch()
    (tmp_path / "other.txt").write_text("Owls hoot. Owls hunt.")
    owner.open()
    owner.upload([tmp_path / "edited.json", tmp_path / "other.txt"])
    page.get_by_role("button", name="Manage").click()
    dialog = page.get_by_role("dialog", name="My texts")
    expect(dialog).to_contain_text("Download all")
    for file, shown in (("empty.txt", "There is no text"), ("new.txt", "the title “Gone”")):
        dialog.get_by_role("button", name="Replace").last.click()
        page.get_by_test_id("stPopoverBody").locator("input").set_input_files(tmp_path / file)
        expect(dialog).to_contain_text(shown)
    expect(dialog).to_contain_text("Its outline followed, with 5 sections, 1 title, 1 note.")
    dialog.get_by_role("textbox", name="Name").last.click()
    page.keyboard.press("Control+a")
    page.keyboard.type("Harbour talk")
    page.keyboard.press("Escape")
    expect(page.get_by_role("combobox", name="Text", exact=True)).to_have_value("Harbour talk")
    shows(owner, "Dredging")
    assert owner.levels()[0][0] == result.levels[0][0] + 1
    assert sorted(store.names().values()) == ["Harbour talk", "other.txt"]
    page.get_by_role("button", name="Undo").click()
    shows(owner, "Gone")
    assert owner.levels() == result.levels


def test_compares_uploads_come_back_from_several_zips(browser, tmp_path):
    store = Workspace(tmp_path)
    files = [(f"{n}.bin", random.Random(n).randbytes(700_000)) for n in range(2)]
    corpus.change_files(store, "references", files, [])
    limit = {"STREAMLIT_SERVER_MAX_UPLOAD_SIZE": "1"}
    with driving.serve(environment=limit, workspace=tmp_path, streamlit=["app.py"]) as server:
        app = driving.visit(browser, server.link)
        app.open()
        app.page.get_by_role("button", name="Manage").click()
        app.page.get_by_role("button", name="Download all").click()
        zips = []
        for number in (1, 2):
            with app.page.expect_download() as download:
                app.page.get_by_role("button", name=f"Save segviz-{number}-of-2.zip").click()
            zips.append(download.value.path())
        corpus.change_files(store, "references", [], files)
        app.open()
        for each in zips:
            app.upload(each)
        assert corpus.load_files(store, "references") == files
        app.page.context.close()
