"""One server and one Chromium for all browser tests. A test takes `app`, a fresh visitor's tab."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks import driving
from segviz.storage.workspace import Workspace
from segviz.ui.server.access import VISITOR_COOKIE

UNUSED_FEATURES = (
    # Chromium builds these pages of its own for every new visitor, at a fifth of a test's time.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "Translate"),
    # With these, each tab parses Streamlit and Plotly again, although its process has them.
    *("ScriptStreaming", "BackgroundResourceFetch"),
)
SCRIPT_FLAGS = (
    # A tab lives for seconds, too few to repay an optimising compiler or frequent collections.
    *("--no-maglev", "--no-turbofan", "--no-flush-bytecode", "--single-threaded-gc"),
    *("--min-semi-space-size=128", "--max-semi-space-size=128", "--initial-old-space-size=1024"),
)
FLAGS = (
    f"--disable-features={','.join(UNUSED_FEATURES)}",
    f"--js-flags={' '.join(SCRIPT_FLAGS)}",
    "--process-per-site",  # The tabs of one process compile Streamlit and Plotly once.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    if driving.find_chromium() is None:
        message = "Browser tests need Chromium or Chrome on PATH, and found neither."
        if os.environ.get("CI", "").lower() in ("true", "1"):
            pytest.fail(message)
        pytest.skip(message)
    with driving.chromium(*FLAGS) as browser:
        yield browser


@pytest.fixture(scope="session")
def server_log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "log.txt"


@pytest.fixture(scope="session")
def server(browser, server_log):
    with server_log.open("a") as log, driving.serve(log) as server:
        yield server


@pytest.fixture(scope="session")
def first_tab(browser, server):
    """Stays open, so that the browser keeps its process and its compiled scripts."""
    page = driving.visit(browser, server.link).page
    page.goto(f"{server.url}/_stcore/health")
    yield page
    page.context.close()


@pytest.fixture
def app(first_tab, server, server_log):
    """Fails the test on a request that leaves 127.0.0.1, a script error or a traceback."""
    faults = []
    logged_before = len(server_log.read_text())

    def check(request):
        parts = urlsplit(request.url)
        if parts.scheme in ("http", "https") and parts.hostname != "127.0.0.1":
            faults.append(f"Outside request: {request.url}")

    first_tab.context.clear_cookies(name=VISITOR_COOKIE)
    page = first_tab.context.new_page()
    page.on("request", check)
    page.on("pageerror", lambda error: faults.append(f"Script error: {error.stack}"))
    yield driving.App(page, server.url)
    faults += page.get_by_test_id("stException").all_inner_texts()
    faults += page.get_by_text("BidiComponent Error").all_inner_texts()
    page.close()
    first_tab.context.set_offline(False)
    first_tab.evaluate("localStorage.clear()")
    assert not faults, f"{faults}\n{server_log.read_text()[logged_before:]}"


@pytest.fixture(scope="session")
def disk(browser, server_log, tmp_path_factory):
    """A second server, with a workspace on disk. A test may kill it, and must start it again."""
    with server_log.open("a") as log:
        restartable = driving.Restartable(tmp_path_factory.mktemp("workspace"), log)
        yield restartable
        restartable.kill()


@pytest.fixture
def owner(app, disk):
    """The tab of `disk`'s owner, whose workspace is empty."""
    store = Workspace(disk.workspace)
    for text_id in store.names():
        store.delete(text_id)
    app.page.context.request.get(disk.server.link)
    return driving.App(app.page, disk.server.url)
