"""How the app feels in a real browser: launch, slider to redraw, and ten visitors at once.

Run `python -m benchmarks.browser CORPORA_PATH`. Chromium shares the machine with the server.
"""

import argparse
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit
from urllib.request import ProxyHandler, build_opener

import psutil
from playwright.sync_api import Browser

from benchmarks.driving import App, Server, chromium, serve, visit
from segviz.readers import read, read_text
from segviz.topics import fit
from segviz.ui.workspace.settings import from_parameters

_PAUSE_MS = 500
"""Between one visitor's moves, so that fits also finish and fill the caches."""

# Resolves to the milliseconds from the next release of the mouse to the frame after the redraw.
_STOPWATCH = """() => {
  window.redraw = new Promise((resolve) => {
    addEventListener("pointerup", ({ timeStamp }) => {
      const painted = () => setTimeout(() => resolve(performance.now() - timeStamp));
      new MutationObserver(() => requestAnimationFrame(painted))
        .observe(document.querySelector(".sv-viewer"), { attributeFilter: ["data-shown"] });
    }, { once: true, capture: true });
  });
}"""


_FRAMES = """async () => {
  const times = [];
  while (document.querySelector(".sv-player [aria-label=Pause]")) {
    times.push(await new Promise(requestAnimationFrame));
  }
  return times;
}"""


@dataclass(frozen=True)
class Crowd:
    """What a minute of many visitors did to one server.

    Attributes:
        moves: Slider moves made.
        wrong: Visitors whose last pyramid is not the library's for their own text and settings.
        megabytes: The server's memory at the end of each quarter of the time.
        slowest_answer: The longest wait, in seconds, for the server's health check.
    """

    moves: int
    wrong: int
    megabytes: list[float]
    slowest_answer: float


def launch_seconds(browser: Browser) -> tuple[float, float]:
    """Return the time from the command to the first pyramid: with nothing compiled, and later."""
    times = []
    with tempfile.TemporaryDirectory() as kernels:
        # Python keeps its bytecode, as on a user's machine, even where a container forbids that.
        environment = {"NUMBA_CACHE_DIR": kernels, "PYTHONDONTWRITEBYTECODE": ""}
        for _ in range(2):
            started = time.perf_counter()
            with serve(environment=environment) as server:
                app = visit(browser, server.url)
                app.page.goto(server.url)
                app.wait_for_pyramid()
                times.append(time.perf_counter() - started)
                app.page.context.close()
    return times[0], times[1]


def slider_seconds(browser: Browser, text: str, moves: int = 9) -> list[float]:
    """Return the time from release to redrawn pyramid, for drags of d₁ to new values."""
    with serve() as server:
        app = visit(browser, server.url)
        app.open()
        app.wait_for_pyramid()
        app.paste(text)
        app.wait_for_pyramid(after=1)
        times = []
        for move in range(moves):
            app.page.evaluate(_STOPWATCH)
            with app.rerun():
                app.drag("(d₁)", 0.15 + 0.3 * move / moves)
            times.append(app.page.evaluate("window.redraw") / 1000)
        app.page.context.close()
    return times


def frame_seconds(browser: Browser, text: str) -> list[float]:
    """Return the time between the browser's frames, while a cold start is played to its end."""
    with serve() as server:
        app = visit(browser, server.url)
        app.open()
        app.wait_for_pyramid()
        app.paste(text)
        app.wait_for_pyramid(after=1)
        app.page.get_by_role("button", name="Play", exact=True).click()
        app.page.get_by_role("button", name="Pause", exact=True).wait_for()
        times = app.page.evaluate(_FRAMES)
        app.page.context.close()
    return [(later - earlier) / 1000 for earlier, later in pairwise(times)]


def crowd(browser: Browser, texts: list[str], book: Path, seconds: float = 60) -> Crowd:
    """Have one visitor per text keep moving a slider, while one more fits `book` anew."""
    with serve() as server:
        apps = [visit(browser, server.url) for _ in range(len(texts) + 1)]
        for app, text in zip(apps, texts, strict=False):
            app.open()
            app.paste(text)
        apps[-1].open()
        apps[-1].upload(book)
        for app in apps:
            app.slider("(d₁)").focus()
        moves, rounds, megabytes = 0, 0, list[float]()
        with _health_checks(server) as waits:
            started = time.perf_counter()
            while len(megabytes) < 4:
                # Ten steps up, then eleven down, so that old answers are both reused and evicted.
                key = "ArrowRight" if rounds % 21 < 10 else "ArrowLeft"
                for app in apps if apps[-1].is_idle() else apps[:-1]:
                    app.page.keyboard.press(key)
                    moves += 1
                rounds += 1
                apps[0].page.wait_for_timeout(_PAUSE_MS)
                if time.perf_counter() - started > seconds * (len(megabytes) + 1) / 4:
                    megabytes.append(psutil.Process(server.pid).memory_info().rss / 1e6)
        wrong = sum(not _is_right(app, text) for app, text in zip(apps, texts, strict=False))
        for app in apps:
            app.page.context.close()
    return Crowd(moves, wrong, megabytes, max(waits))


@contextmanager
def _health_checks(server: Server) -> Iterator[list[float]]:
    waits: list[float] = []
    done = threading.Event()
    opener = build_opener(ProxyHandler({}))

    def check() -> None:
        while not done.wait(0.25):
            started = time.perf_counter()
            opener.open(f"{server.url}/_stcore/health").close()
            waits.append(time.perf_counter() - started)

    thread = threading.Thread(target=check)
    thread.start()
    try:
        yield waits
    finally:
        done.set()
        thread.join()


def _is_right(app: App, text: str) -> bool:
    """Whether the pyramid comes to be the library's fit, at the lengths that the URL shows."""
    for _ in range(20):
        settings = from_parameters(dict(parse_qsl(urlsplit(app.page.url).query)))
        if app.is_idle() and app.levels() == fit(read_text(text), settings).levels:
            return True
        app.page.wait_for_timeout(1000)
    return False


def measure(corpora: Path, seconds: float = 60) -> list[tuple[str, str]]:
    """Return (what, figure) rows, measured on the `clinical` corpus."""
    files = sorted((corpora / "topics" / "clinical").glob("*.txt"))
    sentences = [sentence for file in files for sentence in read(file).sentence_texts()]
    texts = ["\n".join(sentences[start : start + 1000]) for start in range(0, 10_000, 1000)]
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "book.txt")
        book.write_text("\n".join(sentences), encoding="utf-8")
        first, later = launch_seconds(browser)
        redraws = slider_seconds(browser, texts[0])
        frames = sorted(frame_seconds(browser, texts[0]))
        load = crowd(browser, texts, book, seconds)
    return [
        ("Launch to first pyramid, first ever", f"{first:.1f} s"),
        ("Launch to first pyramid, later", f"{later:.1f} s"),
        (
            "Slider release to redrawn pyramid, 1,000 sentences: median (slowest)",
            f"{statistics.median(redraws):.2f} s ({max(redraws):.2f} s)",
        ),
        (
            "Playing a cold start, 1,000 sentences: frames a second (slowest 1%, slowest)",
            f"{len(frames) / sum(frames):.0f} ({1000 * frames[len(frames) * 99 // 100]:.0f} ms, "
            f"{1000 * frames[-1]:.0f} ms)",
        ),
        (f"Ten visitors and a book for {seconds:g} s: slider moves", f"{load.moves}"),
        ("… wrong or missing results", f"{load.wrong}"),
        ("… server memory by quarter", ", ".join(f"{mb:.0f}" for mb in load.megabytes) + " MB"),
        ("… slowest answer to a health check", f"{load.slowest_answer:.2f} s"),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds topics/")
    parser.add_argument("--seconds", type=float, default=60, help="the length of the load test")
    args = parser.parse_args()
    print("| In the browser | Measured |\n|---|---|")
    for what, figure in measure(args.corpora, args.seconds):
        print(f"| {what} | {figure} |")


if __name__ == "__main__":
    main()
