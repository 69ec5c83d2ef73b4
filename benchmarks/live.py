"""How soon the viewer answers, in a real browser, with an earlier release beside it.

Run `python -m benchmarks.live CORPORA_PATH --beside 5488539` in a clone. Chromium shares the
machine with the server, and everything is saved to a workspace on disk.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import Browser

import segviz
from benchmarks.driving import App, chromium, serve, visit
from benchmarks.releases import check_out
from segviz.evaluation.report import markdown_table

Seconds = dict[str, list[float]]

_MILLISECONDS_BETWEEN_MOVES = 70
_SWEEPS = _LAUNCHES = 3
_ROUNDS = 5
_EDITS = ("c", "Shift+ArrowRight", "Shift+ArrowUp", "Control+z", "j")

# Notes each input, and the sections on screen after each frame in which they changed.
_WATCH = """() => {
  const viewer = document.querySelector(".sv-viewer");
  const log = (window.log = { inputs: [], frames: [], saves: [] });
  const note = ({ timeStamp, target }) => log.inputs.push([timeStamp, target.valueAsNumber]);
  addEventListener("input", note, true);
  addEventListener("keydown", note, true);
  const afterFrame = (list, what) => setTimeout(() => list.push([performance.now(), what]));
  let last = null;
  new MutationObserver(() => {
    const bars = viewer.querySelectorAll(".sv-stage > .sv-pyramid .sv-tall [data-end]");
    const ends = [...bars].map((bar) => +bar.dataset.end);
    if (String(ends) !== last) afterFrame(log.frames, ends);
    last = String(ends);
    if (viewer.dataset.saved === "true") afterFrame(log.saves);
  }).observe(viewer, { subtree: true, attributeFilter: ["data-end", "data-saved"] });
}"""
_QUERIES = ("elizabeth", "the", "ten thousand", "zebra")
_WATCH_SEARCH = """() => {
  window.searches = [];
  document.querySelector("[type=search]").addEventListener("input", ({ timeStamp }) =>
    requestAnimationFrame(() => setTimeout(() => searches.push(performance.now() - timeStamp)))
  );
}"""
_FRAMES = """async () => {
  const times = [];
  while (document.querySelector(".sv-player [aria-label=Pause]")) {
    times.push(await new Promise(requestAnimationFrame));
  }
  return times;
}"""
# The earlier release is measured by its own benchmarks, on the same files.
_EARLIER = """
import json, pathlib, sys, tempfile
from benchmarks import browser, driving, editing
folder = pathlib.Path(sys.argv[1])
browser.serve = editing.serve = lambda **more: driving.serve(
    workspace=pathlib.Path(tempfile.mkdtemp(dir=folder)), **more)
with driving.chromium() as chromium:
    found = {}
    for size in (200, 1000):
        text = (folder / f"{size}-0.txt").read_text("utf-8")
        found[f"drag {size}"] = browser.slider_seconds(chromium, text)
    for name in ("1000-0", "novel"):
        found[f"edit {name}"] = editing.browser_seconds(chromium, folder / f"{name}.txt")[1]
    found["launch"] = [browser.launch_seconds(chromium)[1] for _ in range(int(sys.argv[2]))]
print(json.dumps(found))
"""
_ROWS = {
    "drag 200": "Slider input to a redrawn pyramid, while dragging: 200 sentences",
    "drag 1000": "The same, 1,000 sentences",
    "drag novel": "A novel: letting go of the slider, to its pyramid",
    "edit 1000-0": "An edit shown, confirmed and saved: 1,000 sentences",
    "edit novel": "The same, Pride and Prejudice",
    "edit read": "The same, in the Read view",
    "search": "A key in the search box to its matches, Pride and Prejudice",
    "frames": "Between frames of a cold start, 1,000 sentences",
    "launch": "Later launch to first pyramid",
}


@contextmanager
def opened(browser: Browser, file: Path) -> Iterator[App]:
    """Show a text in a new server, once the kernels are loaded."""
    with tempfile.TemporaryDirectory() as folder, serve(workspace=Path(folder)) as server:
        app = visit(browser, server.link)
        app.open()
        app.settle()
        app.upload(file)
        count = len(segviz.read(file).sentences)
        app.page.locator(".sv-headline", has_text=f"{count:,} sentences").wait_for()
        app.settle()
        app.page.evaluate(_WATCH)
        yield app
        app.page.context.close()


def drag_seconds(browser: Browser, file: Path) -> list[float]:
    """Drag d₁ once over new values. Time each input until its fit, or a later input's, is drawn.

    The pyramid is checked against the library. An input that changes no boundary is left out.
    """
    with opened(browser, file) as app:
        slider = app.slider("Subtopic")
        last = int(slider.get_attribute("max") or 0)
        stops = app.page.evaluate(
            "document.querySelector('.sv-viewer').parentElement.segviz.viewer"
            ".controls.lengths.sentences[0].stops"
        )
        document = segviz.read(file)
        fitted = segviz.segment(document)
        start = int(slider.input_value())
        highest = max(i for i, stop in enumerate(stops) if stop <= fitted.durations[1])
        path = [*range(start + 1, highest + 1)], [*range(start - 1, stops.index(5) - 1, -1)]
        for sweep in path:
            move = app.grab("Subtopic")
            for index in sweep:
                move(index / last)
                app.page.wait_for_timeout(_MILLISECONDS_BETWEEN_MOVES)
            app.page.mouse.up()
            app.settle()
        log = app.page.evaluate("window.log")

    def ends_at(index: int) -> list[int]:
        levels = segviz.segment(document, [stops[index], fitted.durations[1]]).levels
        return [*levels[1], *levels[0]]

    inputs = [(at, ends_at(index)) for at, index in log["inputs"]]
    before = [[*fitted.levels[1], *fitted.levels[0]], *(ends for _, ends in inputs)]
    seconds = []
    for number, (at, ends) in enumerate(inputs):
        later = [each for _, each in inputs[number:]]
        if ends != before[number]:
            drawn = next(when for when, shown in log["frames"] if when > at and shown in later)
            seconds.append((drawn - at) / 1000)
    return seconds


def release_seconds(browser: Browser, file: Path) -> list[float]:
    """Drag d₁ quickly on a book, and time the wait for the pyramid after letting go."""
    seconds = []
    with opened(browser, file) as app:
        for end in (0.45, 0.5, 0.55, 0.6, 0.65):
            move = app.grab("Subtopic")
            for step in range(6):
                move(end - 0.1 + 0.02 * step)
                app.page.wait_for_timeout(_MILLISECONDS_BETWEEN_MOVES)
            started = time.perf_counter()
            app.page.mouse.up()
            app.wait_for_pyramid()
            seconds.append(time.perf_counter() - started)
            app.settle()
    return seconds


def edit_seconds(browser: Browser, file: Path, view: str = "Model") -> list[float]:
    """Time each edit from its key to the first frame in which it is both shown and saved."""
    seconds = []
    with opened(browser, file) as app:
        page, ends = app.page, app.levels()[1]
        app.view(view)
        for number in range(_ROUNDS):
            page.locator('[data-row="topic"] .sv-bar').nth(number * len(ends) // _ROUNDS).click()
            app.settle()
            for _ in range(2):
                page.locator(".sv-reader").press("ArrowRight")
            for key in _EDITS:
                page.wait_for_timeout(700)
                page.keyboard.press(key)
                app.wait_until_saved()
                page.wait_for_timeout(50)
                log = page.evaluate("window.log")
                at = log["inputs"][-1][0]
                firsts = [next(t for t, _ in log[name] if t > at) for name in ("frames", "saves")]
                seconds.append((max(firsts) - at) / 1000)
    return seconds


def search_seconds(browser: Browser, file: Path) -> list[float]:
    """Time each key until the frame with its matches. The first also has the text to fold."""
    with opened(browser, file) as app:
        app.view("Read")
        app.settle()
        app.page.evaluate(_WATCH_SEARCH)
        for query in _QUERIES:
            app.page.get_by_role("searchbox").press("Escape")
            for key in query:
                app.page.wait_for_timeout(250)
                app.page.get_by_role("searchbox").press(key)
        return [milliseconds / 1000 for milliseconds in app.page.evaluate("window.searches")]


def frame_seconds(browser: Browser, file: Path) -> list[float]:
    with opened(browser, file) as app:
        app.page.get_by_role("button", name="Watch it learn").click()
        app.page.get_by_role("button", name="Pause", exact=True).wait_for()
        times = app.page.evaluate(_FRAMES)
    return [(later - earlier) / 1000 for earlier, later in pairwise(times)]


def launch_seconds(browser: Browser) -> list[float]:
    """Return the time from the command to the first pyramid: with nothing compiled, then later."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        # Python keeps its bytecode, as on a user's machine, even where a container forbids that.
        environment = {"NUMBA_CACHE_DIR": folder, "PYTHONDONTWRITEBYTECODE": ""}
        for _ in range(1 + _LAUNCHES):
            started = time.perf_counter()
            with serve(environment=environment, workspace=Path(folder, "workspace")) as server:
                app = visit(browser, server.url)
                app.page.goto(server.link)
                app.page.wait_for_selector(".sv-bar", timeout=120_000)
                times.append(time.perf_counter() - started)
                app.page.context.close()
    return times


def write_texts(corpora: Path, folder: Path) -> None:
    files = sorted((corpora / "topics" / "clinical").glob("*.txt"))
    sentences = [sentence for file in files for sentence in segviz.read(file).sentence_texts()]
    for size in (200, 1000):
        for number in range(_SWEEPS):
            text = "\n".join(sentences[number * size : (number + 1) * size])
            (folder / f"{size}-{number}.txt").write_text(text, encoding="utf-8")
    novel = next(corpora.glob("paragraphs/*/train/*pride-and-prejudice.txt"))
    (folder / "novel.txt").write_bytes(novel.read_bytes())


def measure(folder: Path) -> Seconds:
    found: Seconds = {}
    with chromium() as browser:
        for size in (200, 1000):
            files = sorted(folder.glob(f"{size}-*.txt"))
            found[f"drag {size}"] = [s for file in files for s in drag_seconds(browser, file)]
        found["drag novel"] = release_seconds(browser, folder / "novel.txt")
        for name in ("1000-0", "novel"):
            found[f"edit {name}"] = edit_seconds(browser, folder / f"{name}.txt")
        found["edit read"] = edit_seconds(browser, folder / "novel.txt", "Read")
        found["search"] = search_seconds(browser, folder / "novel.txt")
        found["frames"] = frame_seconds(browser, folder / "1000-0.txt")
        first, *found["launch"] = launch_seconds(browser)
    print(f"The very first launch, which compiles the kernels: {first:.1f} s\n")
    return found


def measure_earlier(commit: str, folder: Path) -> Seconds:
    checkout = check_out(commit, folder)
    command = [sys.executable, "-c", _EARLIER, str(folder), str(_LAUNCHES)]
    return json.loads(
        subprocess.run(command, cwd=checkout, stdout=subprocess.PIPE, check=True).stdout
    )


def _spread(seconds: list[float] | None) -> str:
    if not seconds:
        return ""
    median, slowest = 1000 * statistics.median(seconds), 1000 * max(seconds)
    return f"{median:,.0f} ms ({slowest:,.0f}), n = {len(seconds)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds topics/ and paragraphs/")
    parser.add_argument(
        "--beside", metavar="COMMIT", help="a release whose sliders are Streamlit's"
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        write_texts(args.corpora, folder := Path(name))
        now = measure(folder)
        earlier = measure_earlier(args.beside, folder) if args.beside else {}
    rows = [[label, _spread(now[key]), _spread(earlier.get(key))] for key, label in _ROWS.items()]
    print(markdown_table(["Median (slowest)", "Now", args.beside or ""], rows))


if __name__ == "__main__":
    main()
