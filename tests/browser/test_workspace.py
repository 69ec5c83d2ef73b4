"""Work outlives reloads and servers, and belongs to one person."""

import http.client
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import segviz
from benchmarks import driving
from benchmarks.editing import settle
from segviz import samples


def sidebar(app):
    return app.page.get_by_test_id("stSidebar")


def test_work_outlives_a_killed_server_until_it_is_deleted(browser, tmp_path):
    result = segviz.segment(samples.load("article").passage(0, 30), [5]).rename("1", "Dredging")
    segviz.save(result, tmp_path / "edited.json")
    (tmp_path / "empty.txt").touch()
    with driving.serve(workspace=tmp_path) as server:
        app = driving.visit(browser, server.url)
        app.open()
        app.upload([tmp_path / "empty.txt", tmp_path / "edited.json"])
        expect(sidebar(app)).to_contain_text("empty.txt:")
        app.page.locator('.sv-gap[data-gap="1"]').click()
        app.page.keyboard.press("c")
        settle(app)
        link = urlsplit(app.page.url).query
    app.page.context.close()
    with driving.serve(workspace=tmp_path) as server:
        app = driving.visit(browser, server.url)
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
            app.page.get_by_role("textbox", name=box, exact=True).fill(words)
            app.page.keyboard.press("Enter")
            expect(app.page.get_by_role("dialog")).to_contain_text(shown)
        with app.page.expect_download() as download:
            app.page.get_by_role("button", name="Download all").click()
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


def test_other_sites_are_refused(server):
    host = urlsplit(server.url).netloc

    def get(headers):
        connection = http.client.HTTPConnection(host)
        connection.request("GET", "/_stcore/health", headers=headers)
        response = connection.getresponse()
        connection.close()
        return response.status, response.getheader("X-Frame-Options")

    assert get({}) == (200, "SAMEORIGIN")
    assert get({"Host": "other.invalid"})[0] == 403
    assert get({"Origin": "http://127.0.0.1:1"})[0] == 403
    assert get({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script"})[0] == 403
    stream = f"ws://{host}/_stcore/stream"
    with connect(stream, origin=server.url, proxy=None):
        pass
    with pytest.raises(InvalidStatus), connect(stream, origin="http://127.0.0.1:1", proxy=None):
        pass
