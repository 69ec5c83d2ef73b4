"""How long the static site's pages take to open: python -m benchmarks.site [FOLDER]

Each visit is a new visitor's, with an empty cache. It is timed from the request until the page's
picture has been painted. Without FOLDER, the site is made first, and that is timed too.
"""

import argparse
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks import driving
from segviz import cli

_PICTURES = {"index": ".cards", "lesson": ".picture > *", "sample": ".sv-bar", "text": ".sv-bar"}
_PAINTED = """new Promise((done) =>
  requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"""
_SLOW_LINE = {"offline": False, "latency": 50, "downloadThroughput": 10e6 / 8}


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """The requests would bury the results."""


@contextmanager
def hosted(folder: Path) -> Iterator[str]:
    """Serve a folder as a plain static host does, with no compression, and give its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def milliseconds_to_open(browser: Browser, url: str, picture: str) -> float:
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        if url.startswith("http"):
            session = context.new_cdp_session(page)
            session.send("Network.enable")
            session.send("Network.emulateNetworkConditions", _SLOW_LINE | {"uploadThroughput": -1})
        page.goto(url, wait_until="commit")
        page.wait_for_selector(picture)
        return page.evaluate(_PAINTED)


def measure(folder: Path, visits: int) -> None:
    print("| Page | kB | From a folder, ms | At 10 Mbit/s, ms |\n|---|--:|--:|--:|")
    with driving.chromium() as browser, hosted(folder) as host:
        for file in sorted(folder.glob("*.html")):
            picture = _PICTURES[file.stem.partition("-")[0]]
            local, remote = (
                statistics.median(
                    milliseconds_to_open(browser, url, picture) for _ in range(visits)
                )
                for url in (file.as_uri(), f"{host}/{file.name}")
            )
            size = file.stat().st_size / 1000
            print(f"| {file.stem} | {size:,.0f} | {local:,.0f} | {remote:,.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="a site that is already made")
    parser.add_argument("--visits", type=int, default=3, help="the median of so many is shown")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if args.folder is None:
            started = time.perf_counter()
            if status := cli.main(["site", scratch]):
                raise SystemExit(status)
            print(f"Made in {time.perf_counter() - started:.0f} s.\n")
        measure((args.folder or Path(scratch)).resolve(), args.visits)


if __name__ == "__main__":
    main()
