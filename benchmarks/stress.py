"""How soon an abandoned fit stops, and what memory the server takes meanwhile.

Run `python -m benchmarks.stress CORPORA_PATH`, on Linux or macOS. The fit is the heaviest that the
page allows: `hierbayes` on 4,800 sentences.
"""

import argparse
import signal
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser

from benchmarks.driving import App, chromium, serve, visit
from segviz.readers import read

SENTENCES = 4800
_MOVES = 8
_VISITORS = 4
_PATIENCE_SECONDS = 60


def start_fit(browser: Browser, url: str, text: Path) -> App:
    """Return a new visitor whose fit of `text` by `hierbayes` has begun."""
    app = visit(browser, url)
    app.open("?method=hierbayes")
    app.wait_for_pyramid()
    app.upload(text)
    app.page.locator(".sv-waiting").get_by_role("button", name="Cancel").wait_for()
    return app


def stop_seconds(server: psutil.Process, action: Callable[[], object]) -> float:
    """Return the time from the start of `action` until the server rests for a tenth of a second."""
    time.sleep(1)
    return seconds_until(action, lambda: server.cpu_percent(0.1) < 30) - 0.1


def seconds_until(action: Callable[[], object], is_done: Callable[[], bool]) -> float:
    started = time.perf_counter()
    action()
    while not is_done() and time.perf_counter() - started < _PATIENCE_SECONDS:
        time.sleep(0.01)
    return time.perf_counter() - started


@contextmanager
def _megabytes(server: psutil.Process) -> Iterator[list[float]]:
    samples = [server.memory_info().rss / 1e6]
    done = threading.Event()

    def sample() -> None:
        with suppress(psutil.Error):
            while not done.wait(0.02):
                samples.append(server.memory_info().rss / 1e6)

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        yield samples
    finally:
        done.set()
        thread.join()


def measure(browser: Browser, text: Path) -> Iterator[tuple[str, str]]:
    """Yield (what, figure) rows."""
    with serve() as running:
        server = psutil.Process(running.pid)
        first = visit(browser, running.url)
        first.open("?method=hierbayes")  # Loads the kernels.
        first.page.context.close()
        with _megabytes(server) as used:
            app = start_fit(browser, running.url, text)
            cancel = app.page.get_by_role("button", name="Cancel", exact=True)
            stops = []
            for move in range(_MOVES):
                time.sleep(move / 4)  # To meet the fit at different stages.
                stops.append(stop_seconds(server, cancel.click))
                app.page.get_by_role("button", name="Start again").click()
                cancel.wait_for()
        yield f"Cancel to the fit's end, slowest of {_MOVES}", f"{max(stops):.2f} s"
        yield "… server memory before, and at most", f"{used[0]:,.0f} MB, {max(used):,.0f} MB"
        yield "Closing the tab to the fit's end", f"{stop_seconds(server, app.page.close):.2f} s"

        with _megabytes(server) as used:
            apps = [start_fit(browser, running.url, text) for _ in range(_VISITORS)]
            time.sleep(5)
        yield f"{_VISITORS} visitors fitting at once: server memory at most", f"{max(used):,.0f} MB"
        seconds = seconds_until(
            lambda: server.send_signal(signal.SIGINT),
            lambda: server.status() == psutil.STATUS_ZOMBIE,
        )
        yield "… Ctrl+C to the server's exit", f"{seconds:.2f} s"
        for app in apps:
            app.page.context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds topics/")
    files = sorted((parser.parse_args().corpora / "topics" / "clinical").glob("*.txt"))
    sentences = [sentence for file in files for sentence in read(file).sentence_texts()]
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        text = Path(folder, "long.txt")
        text.write_text("\n".join(sentences[:SENTENCES]), encoding="utf-8")
        print(f"| `hierbayes` on {SENTENCES:,} sentences | Measured |\n|---|---|")
        for what, figure in measure(browser, text):
            print(f"| {what} | {figure} |", flush=True)


if __name__ == "__main__":
    main()
