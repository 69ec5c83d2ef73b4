"""Start the real app and drive it in Chromium. Shared by tests, benchmarks and screenshots."""

import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

TIMEOUT_MS = 120_000
"""Long enough for a first run, which compiles the kernels, on a busy machine."""

_ROOT = Path(__file__).resolve().parent.parent
_THUMB = 16
_RUNS = "Number(document.querySelector('#segviz-runs')?.dataset.runs ?? 0)"
_IDLE = "document.querySelector('[data-test-script-state=notRunning]')"
_CRASH = "document.querySelector('[data-testid=stException]')"
# Streamlit's placeholders pulse while a page loads. With no graphics card, each frame is drawn by
# the cores that the page is waiting for.
_STILL_PLACEHOLDERS = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("[data-testid=stSkeleton] { animation: none !important }");
  document.adoptedStyleSheets.push(sheet);
}"""
_SET_VALUE = """(box, text) => {
  Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, "value").set.call(box, text);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}"""


@dataclass(frozen=True)
class Server:
    """`link` is the one that it printed, with the owner's secret."""

    url: str
    link: str
    pid: int


def find_chromium() -> str | None:
    """Return the path of a Chromium or Chrome on PATH."""
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    return next(filter(None, map(shutil.which, names)), None)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(
    log: IO[str] | None = None,
    environment: Mapping[str, str] | None = None,
    workspace: Path | None = None,
    port: int | None = None,
    streamlit: Sequence[str] = (),
) -> Iterator[Server]:
    """Run `segviz` on a free port of 127.0.0.1 until the block ends, and then kill it.

    It saves nothing unless it is given a folder as its `workspace`. With `streamlit`, a script
    and its flags, it is started by `streamlit run` instead.
    """
    saving = ["--workspace", str(workspace)] if workspace else ["--no-workspace"]
    port = port or free_port()
    program = "import sys, segviz.cli; sys.exit(segviz.cli.main())"
    command = ["-c", program, "--no-browser", "--port", str(port)]
    if streamlit:
        flags = ["--server.port", str(port), "--server.headless", "true"]
        command = ["-m", "streamlit", "run", *streamlit, *flags, "--"]
    process = subprocess.Popen(
        [sys.executable, *command, *saving],
        cwd=_ROOT,
        env={**os.environ, **(environment or {})},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    try:
        link = _printed_link(process, log or sys.stderr)
        yield Server(link.partition("?")[0].rstrip("/"), link, process.pid)
    finally:
        process.kill()
        process.wait()


class Restartable:
    """A server with a workspace, which can be killed and started again on its port."""

    def __init__(self, workspace: Path, log: IO[str] | None = None) -> None:
        self.workspace, self._log, self._port = workspace, log, free_port()
        self._running = ExitStack()
        self.start()

    def start(self) -> None:
        self.kill()
        self.server = self._running.enter_context(
            serve(self._log, workspace=self.workspace, port=self._port)
        )

    def kill(self) -> None:
        self._running.close()


def _printed_link(process: subprocess.Popen[str], log: IO[str]) -> str:
    """Wait for the server's greeting, and pass all its later output on to `log`."""
    output, before = process.stdout, ""
    assert output

    def pass_on() -> None:
        with suppress(ValueError):  # The log may be closed first.
            for line in output:
                print(line, end="", file=log, flush=True)

    for line in output:
        if greeting := re.match(r"segviz is at (\S+)", line):
            threading.Thread(target=pass_on, daemon=True).start()
            return greeting[1]
        before += line
    raise RuntimeError(f"The app ended with status {process.wait()}.\n{before}")


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    """Run the Chromium that is on PATH, headless."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        try:
            yield browser
        finally:
            browser.close()


class App:
    """One visitor's tab."""

    def __init__(self, page: Page, url: str) -> None:
        self.page = page
        self.url = url

    def open(self, path: str = "") -> None:
        """Load a page, such as "compare?sample=lecture", as a new visitor."""
        self.page.goto(f"{self.url}/{path}")
        self.wait_for_run(0)

    def runs(self) -> int:
        return self.page.evaluate(_RUNS)

    def is_idle(self) -> bool:
        return self.page.evaluate(f"Boolean({_IDLE})")

    def wait_for_run(self, after: int) -> None:
        """Wait until a run later than number `after` is complete."""
        self.page.wait_for_function(f"{_RUNS} > {after} && {_IDLE} || {_CRASH}", timeout=TIMEOUT_MS)
        if self.page.evaluate(f"Boolean({_CRASH})"):
            raise RuntimeError("The page raised an exception. The server's log has it.")

    @contextmanager
    def rerun(self) -> Iterator[None]:
        """Wait for the run that the block's action starts: `with app.rerun(): button.click()`."""
        before = self.runs()
        yield
        self.wait_for_run(before)

    @contextmanager
    def new_visit(self) -> Iterator[None]:
        """Wait until the server that the block restarts has drawn the page."""
        before = self.page.locator("#segviz-runs").get_attribute("data-visit")
        yield
        mark = f"#segviz-runs:not([data-visit='{before}'])"
        self.page.wait_for_selector(mark, state="attached", timeout=TIMEOUT_MS)
        self.wait_for_run(0)

    def switch(self, title: str) -> None:
        """Go to another page by the navigation."""
        with self.rerun():
            self.page.get_by_test_id("stTopNavLink").filter(has_text=title).first.click()

    def paste(self, text: str) -> None:
        self.popover("Paste or upload")
        box = self.page.get_by_role("textbox", name="Your text")
        # As a paste does. Typing would take a minute for a long text.
        box.evaluate(_SET_VALUE, text)
        with self.rerun():
            box.press("Control+Enter")

    def upload(self, path: Path | list[Path]) -> None:
        field = self.popover("Paste or upload").locator("input[type=file]")
        with self.rerun():
            field.set_input_files(path)

    def popover(self, label: str) -> Locator:
        """Open one of the menus that start a run as they open, and return its contents."""
        with self.rerun():
            self.page.get_by_test_id("stPopoverButton").filter(has_text=label).click()
        return self.page.get_by_test_id("stPopoverBody")

    def choose_text(self, name: str) -> None:
        self.page.get_by_role("combobox", name="Text", exact=True).click()
        with self.rerun():
            self.page.get_by_role("option", name=name, exact=True).click()

    def slider(self, label: str) -> Locator:
        """Return the slider whose name holds `label`."""
        return self.page.get_by_role("slider", name=label).first

    def grab(self, label: str) -> Callable[[float], None]:
        """Press the mouse on one of the viewer's sliders. Return a way to move it, from 0 to 1."""
        slider, mouse = self.slider(label), self.page.mouse
        box = slider.bounding_box()
        assert box

        def move(share: float) -> None:
            x = box["x"] + _THUMB / 2 + share * (box["width"] - _THUMB)
            mouse.move(x, box["y"] + box["height"] / 2)

        move(int(slider.input_value()) / int(slider.get_attribute("max") or 1))
        mouse.down()
        return move

    def drag(self, label: str, *shares: float) -> None:
        """Drag one of the viewer's sliders through these places, and release it."""
        move = self.grab(label)
        for share in shares:
            move(share)
        self.page.mouse.up()

    def wait_for_pyramid(self) -> None:
        """Wait until the viewer draws the sections of the present text, settings and edits."""
        self._wait_for_viewer("[data-current=true]:has(.sv-bar)")

    def wait_until_saved(self) -> None:
        self._wait_for_viewer("[data-saved=true]:has(.sv-bar)")

    def settle(self) -> None:
        """Wait until every command is saved, and every detail has been drawn."""
        self._wait_for_viewer("[data-saved=true][data-busy=false]:has(.sv-bar)")

    def _wait_for_viewer(self, state: str) -> None:
        self.page.evaluate("new Promise(requestAnimationFrame)")  # It draws once a frame.
        # The last text's viewer may outlast the run that chose another.
        if text := self.page.evaluate("document.querySelector('#segviz-runs')?.dataset.text"):
            state += f"[data-text='{text}']"
        self.page.wait_for_selector(f".sv-viewer{state}", timeout=TIMEOUT_MS)

    def outline(self) -> Locator:
        """Open the Read view, and return its outline's entries. A double click starts a title."""
        self.view("Read")
        return self.page.locator(".sv-outline .sv-entry")

    def view(self, name: str) -> None:
        """Choose "Read" or "Model". The editors of the other pages have no choice."""
        self._wait_for_viewer(":has(.sv-bar)")
        if self.page.locator(".sv-modes").count():
            self.page.get_by_role("button", name=name, exact=True).click()
        self._wait_for_viewer(f"[data-mode={name.lower()}]")

    def display(self) -> Locator:
        """Open the pyramid's menu of rare choices, and return its contents."""
        menu = self.page.locator(".sv-options")
        if not menu.is_visible():
            self.page.locator(".sv-menus summary").click()
        return menu

    def find(self, query: str) -> None:
        """Type into the search box, from wherever the cursor is."""
        self.page.get_by_role("searchbox").focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(query)

    def levels(self) -> list[list[int]]:
        """Return the segments' ends as the pyramid's bars show them, finest first."""
        return self.page.evaluate(
            """[...document.querySelectorAll(".sv-stage > .sv-pyramid .sv-tall .sv-track")]
                .map((row) => [...row.querySelectorAll("[data-end]")].map((b) => +b.dataset.end))
                .reverse()"""
        )


def visit(browser: Browser, url: str, **options: Any) -> App:
    """Return a new visitor, on a laptop's screen unless Playwright's `options` say otherwise.

    Given a server's `link`, the visitor is its owner.
    """
    context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options})
    context.set_default_timeout(TIMEOUT_MS / 2)
    context.add_init_script(_STILL_PLACEHOLDERS)
    if "?token=" in url:
        context.request.get(url)
    return App(context.new_page(), url.partition("?")[0].rstrip("/"))


def retype(box: Locator, text: str) -> None:
    """Replace what a box holds, with real keys. Playwright's `fill` fires no key events."""
    box.click()
    box.press("ControlOrMeta+a")
    box.press("Delete")
    box.press_sequentially(text)


def slide_to(slider: Locator, value: int) -> None:
    """Move a slider with whole steps to `value`, with real keys."""
    distance = value - int(slider.input_value())
    for _ in range(abs(distance)):
        slider.press("ArrowRight" if distance > 0 else "ArrowLeft")
