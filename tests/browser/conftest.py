"""One server and one Chromium for all browser tests. A test takes `app`, a fresh visitor's tab."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks import driving

# Chromium builds these pages of its own for every new visitor, at a fifth of a test's time.
LEAN = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,Translate"

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    if driving.find_chromium() is None:
        message = "Browser tests need Chromium or Chrome on PATH, and found neither."
        if os.environ.get("CI", "").lower() in ("true", "1"):
            pytest.fail(message)
        pytest.skip(message)
    with driving.chromium(LEAN) as browser:
        yield browser


@pytest.fixture(scope="session")
def server_log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "log.txt"


@pytest.fixture(scope="session")
def server(browser, server_log):
    with server_log.open("w") as log, driving.serve(log) as server:
        yield server


@pytest.fixture
def app(browser, server, server_log):
    """Fails the test on a request that leaves 127.0.0.1, a script error or a traceback."""
    faults = []
    logged_before = len(server_log.read_text())

    def leaves(url):
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and parts.hostname != "127.0.0.1"

    def refuse(route):
        faults.append(f"Outside request: {route.request.url}")
        route.abort()

    app = driving.visit(browser, server.url)
    page, context = app.page, app.page.context
    context.route(leaves, refuse)
    page.on("pageerror", lambda error: faults.append(f"Script error: {error.stack}"))
    yield app
    faults += page.get_by_test_id("stException").all_inner_texts()
    faults += page.get_by_text("BidiComponent Error").all_inner_texts()
    context.close()
    assert not faults, f"{faults}\n{server_log.read_text()[logged_before:]}"
