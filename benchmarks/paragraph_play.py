"""How smoothly the Paragraphs page plays, and how soon it answers, in a real browser.

Run `python -m benchmarks.paragraph_play CORPORA_PATH`. Chromium shares the machine with the server.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

import psutil

import segviz
from benchmarks.driving import App, chromium, serve, visit
from benchmarks.stress import seconds_until
from segviz.evaluation.report import markdown_table

_WARM_UP_MS, _MEASURED_MS = 10_000, 8000
_PICKS = 5

# Resolves to the times of the browser's frames in which the picture was really painted.
_PAINTS = """(canvas, milliseconds) => new Promise((resolve) => {
  const pen = canvas.getContext("2d"), times = [];
  pen.reset = () => {
    times.push(performance.now());
    CanvasRenderingContext2D.prototype.reset.call(pen);
  };
  setTimeout(() => resolve(times), milliseconds);
})"""


def watch(app: App, file: Path) -> list[str]:
    """Return the frame rate of play at full speed, its slowest frames, and the time to a cost."""
    page = app.page
    app.open("paragraphs?view=path")
    app.upload(file)
    canvas, waits = page.locator(".sv-arcs canvas"), []
    for _ in range(_PICKS):
        canvas.focus()
        started = time.perf_counter()
        with app.rerun():
            page.keyboard.press("ArrowRight")
        page.wait_for_selector('.sv-costs[aria-busy="false"]')
        waits.append(time.perf_counter() - started)
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_timeout(_WARM_UP_MS)  # Play starts slowly.
    times = canvas.evaluate(_PAINTS, _MEASURED_MS)
    between = [later - earlier for earlier, later in pairwise(times)]
    return [
        f"{1000 * len(times) / _MEASURED_MS:.0f}",
        f"{statistics.quantiles(between, n=20)[-1]:.0f} ms",
        f"{statistics.median(waits):.2f} s",
    ]


def thread_stop_seconds(server: psutil.Process, action: Callable[[], object]) -> float:
    """Time the end of the busiest thread, since a new training keeps the server itself busy."""

    def work() -> dict[int, float]:
        return {thread.id: thread.user_time + thread.system_time for thread in server.threads()}

    before = work()
    time.sleep(1)
    after = work()
    busiest = max(after, key=lambda thread: after[thread] - before.get(thread, 0.0))
    return seconds_until(action, lambda: busiest not in work())


def stops(app: App, server: psutil.Process) -> Iterator[str]:
    """Start training on the current text, and say how soon each way of stopping it works."""
    page = app.page
    with app.rerun():
        page.get_by_role("radio", name="Train your own").click()
    train = page.get_by_role("button", name="Train on the current text")
    cancel = page.get_by_role("button", name="Cancel", exact=True)
    ways: dict[str, Callable[[], object]] = {
        "Cancel": cancel.click,
        "a new training": train.click,
        "closing the tab": page.close,
    }
    for way, action in ways.items():
        with app.rerun():
            train.click()
        yield f"Training ends {thread_stop_seconds(server, action):.2f} s after {way}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, metavar="CORPORA_PATH")
    novel = next(parser.parse_args().corpora.glob("paragraphs/*/train/*pride-and-prejudice.txt"))
    sentences = segviz.read(novel).sentence_texts()
    with tempfile.TemporaryDirectory() as folder, serve() as server, chromium() as browser:
        part = Path(folder) / "part.txt"
        part.write_text("\n\n".join(sentences[:1000]), encoding="utf-8")
        app = visit(browser, server.url)
        rows = [["1,000", *watch(app, part)], [f"{len(sentences):,}", *watch(app, novel)]]
        heads = ["Sentences", "Frames a second", "95% of frames within", "A change's cost shows in"]
        print(markdown_table(heads, rows), *stops(app, psutil.Process(server.pid)), sep="\n")


if __name__ == "__main__":
    main()
