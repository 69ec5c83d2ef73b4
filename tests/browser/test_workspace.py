"""Work outlives reloads and servers, and belongs to one person."""

import random
from urllib.parse import urlsplit

from playwright.sync_api import expect

import segviz
from benchmarks import driving
from benchmarks.driving import retype
from benchmarks.editing import settle
from segviz import samples
from segviz.storage import corpus
from segviz.storage.workspace import Workspace


def sidebar(app):
    return app.page.get_by_test_id("stSidebar")


def test_work_outlives_a_killed_server_until_it_is_deleted(browser, tmp_path):
    result = segviz.segment(samples.load("article").passage(0, 30), [5]).rename("1", "Dredging")
    segviz.save(result, tmp_path / "edited.json")
    (tmp_path / "empty.txt").touch()
    with driving.serve(workspace=tmp_path) as server:
        app = driving.visit(browser, server.link)
        app.open()
        app.upload([tmp_path / "empty.txt", tmp_path / "edited.json"])
        expect(sidebar(app)).to_contain_text("empty.txt:")
        app.page.locator('.sv-gap[data-gap="1"]').click()
        app.page.keyboard.press("c")
        settle(app)
        link = urlsplit(app.page.url).query
    app.page.context.close()
    with driving.serve(workspace=tmp_path) as server:
        app = driving.visit(browser, server.link)
        app.open()
        expect(app.page.locator(".sv-viewer")).to_contain_text("Dredging")
        expect(app.page.locator('.sv-handle[data-boundary="1"]')).to_be_attached()
        assert urlsplit(app.page.url).query == link
        app.page.get_by_role("button", name="Manage").click()
        for box, words, shown in (
            ("Name", "Harbour talk", "workspace.sqlite"),
            ("Search", "dredging zeppelin", "No text holds"),
            ("Search", "dredging harbour talk", "Delete"),
        ):
            retype(app.page.get_by_role("textbox", name=box, exact=True), words)
            app.page.keyboard.press("Enter")
            expect(app.page.get_by_role("dialog")).to_contain_text(shown)
        app.page.get_by_role("button", name="Download all").click()
        with app.page.expect_download() as download:
            app.page.get_by_role("button", name="Save segviz.zip").click()
        app.page.get_by_role("button", name="Delete", exact=True).click()
        app.page.get_by_role("button", name="Delete for good").click()
        expect(sidebar(app)).to_contain_text("Model-written sample")
        assert b"Dredging" not in (tmp_path / "workspace.sqlite").read_bytes()
        app.open(f"?{link}")
        expect(sidebar(app)).to_contain_text("not here")
        assert "durations" not in app.page.url
        app.upload(download.value.path())
        expect(app.page.locator(".sv-viewer")).to_contain_text("Dredging")
        app.page.context.close()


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
