"""However the app is started, it has the same guards, and only the secret opens the workspace."""

import http.client
import json
import re
import stat
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks import driving
from segviz.ui.server.access import VISITOR_COOKIE
from tests.browser.proxy import reverse_proxy

TEXT = "Ships sail. Ships dock. Bees hum. Bees sting. " * 3
LOCKED_OUT = "open the link that segviz printed"


def get(url, headers=None):
    parts = urlsplit(url)
    with closing(http.client.HTTPConnection(parts.netloc)) as connection:
        connection.request("GET", f"{parts.path}?{parts.query}", headers=headers or {})
        return connection.getresponse()


def assert_other_sites_are_refused(server):
    health = f"{server.url}/_stcore/health"
    assert (get(health).status, get(health).getheader("X-Frame-Options")) == (200, "SAMEORIGIN")
    assert get(health, {"Host": "other.invalid"}).status == 403
    assert get(health, {"Origin": "http://127.0.0.1:1"}).status == 403
    assert get(health, {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script"}).status == 403
    for path in ("_stcore/stream", "_segviz/live?text=none"):
        url = f"{server.url.replace('http', 'ws')}/{path}"
        with connect(url, origin=f"http://{urlsplit(server.url).netloc}", proxy=None):
            pass
        with pytest.raises(InvalidStatus), connect(url, origin="http://127.0.0.1:1", proxy=None):
            pass
    with (
        reverse_proxy(server.url, host="other.invalid") as foreign,
        pytest.raises(InvalidStatus),
        connect(f"{foreign.replace('http', 'ws')}/_segviz/live?text=none", proxy=None),
    ):
        pass


def first_update(app, link, visit=""):
    """Open the viewer's socket for a link's text with a browser's cookies. Return what it hears."""
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in app.page.context.cookies())
    (text_id,) = parse_qs(link.lstrip("?"))["text"]
    url = f"{app.url.replace('http', 'ws')}/_segviz/live?text={text_id}&visit={visit}"
    with connect(url, additional_headers={"Cookie": cookies}, proxy=None) as socket:
        return json.loads(socket.recv())["kind"]


def test_the_secret_opens_the_workspace_under_either_command(browser, tmp_path):
    port = driving.free_port()
    with driving.serve(workspace=tmp_path, port=port, streamlit=["app.py"]) as server:
        assert_other_sites_are_refused(server)
        owner = driving.visit(browser, server.url)
        owner.open(f"explore?sample=german&{urlsplit(server.link).query}")
        expect(owner.page).to_have_url(f"{server.url}/explore?sample=german")
        assert "segviz" not in owner.page.evaluate("document.cookie")
        owner.paste(TEXT)
        expect(owner.page).to_have_url(re.compile("text="))
        expect(owner.page.locator("body")).not_to_contain_text(LOCKED_OUT)
        link = f"?{urlsplit(owner.page.url).query}"
    assert stat.S_IMODE((tmp_path / "workspace.secret").stat().st_mode) == 0o600
    with driving.serve(workspace=tmp_path, port=port) as server:
        assert_other_sites_are_refused(server)
        owner.open(link)
        expect(owner.page.locator(".sv-viewer")).to_contain_text("Ships dock")
        other = driving.visit(browser, server.url)
        other.open(f"{link}&token=a-guess")
        other.wait_for_pyramid()
        expect(other.page.locator("body")).to_contain_text(LOCKED_OUT)
        expect(other.page.locator("body")).not_to_contain_text("Ships dock")
        assert [first_update(app, link) for app in (owner, other)] == ["Abilities", "Gone"]
        for app in (owner, other):
            app.page.context.close()


def test_a_hosted_visitors_work_outlives_their_session_and_is_theirs_alone(browser, capsys):
    flags = ["--server.disconnectedSessionTTL", "1", "--server.baseUrlPath", "class"]
    with driving.serve(streamlit=["host.py", *flags]) as server:
        assert server.link.endswith("/class/")
        assert_other_sites_are_refused(server)
        first, second = (driving.visit(browser, server.url) for _ in range(2))
        first.open()
        first.paste(TEXT)
        expect(first.page).to_have_url(re.compile("text="))
        link = f"?{urlsplit(first.page.url).query}"
        first.open(link)
        expect(first.page.locator(".sv-viewer")).to_contain_text("Ships dock")
        second.open(link)
        expect(second.page.locator("body")).to_contain_text("not here")
        expect(second.page.locator("body")).not_to_contain_text(LOCKED_OUT)
        assert [first_update(app, link) for app in (first, second)] == ["Abilities", "Gone"]
        second.page.context.clear_cookies()
        visit = first.page.locator("#segviz-runs").get_attribute("data-visit")
        assert first_update(second, link, visit) == "Gone"
        for app in (first, second):
            app.page.context.close()
    assert "Traceback" not in capsys.readouterr().err


def test_a_browser_that_has_the_page_already_still_gets_its_cookie(server):
    asked = {"Accept": "text/html"}
    etag = get(f"{server.url}/", asked).getheader("ETag")
    again = get(f"{server.url}/", asked | {"If-None-Match": etag})
    assert again.status == 304
    assert again.getheader("Set-Cookie").startswith(VISITOR_COOKIE)


@pytest.mark.parametrize("rewrites_host", [False, True])
def test_the_viewer_works_behind_a_proxy(app, rewrites_host):
    host = urlsplit(app.url).netloc if rewrites_host else None
    with reverse_proxy(app.url, host, prefix="/tools/segviz") as url:
        proxied = driving.App(app.page, url)
        proxied.open("explore?sample=story")
        proxied.outline().first.click()
        proxied.page.keyboard.type("Through")
        proxied.settle()
        expect(proxied.page.locator(".sv-entry .sv-titled")).to_have_text(["Through"])
        assert proxied.page.url.startswith(f"{url}/explore?sample=story&mode=read&text=")
