"""How soon an edit shows, in the library and in a real browser.

Run `python -m benchmarks.editing CORPORA_PATH`. Chromium shares the machine with the server.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser

import segviz
from benchmarks.driving import TIMEOUT_MS, App, chromium, serve, visit
from segviz.evaluation.report import markdown_table

_ROUNDS = 5
_EDITS = ("c", "Shift+ArrowRight", "Shift+ArrowUp", "Control+z", "j")

# Resolves to the milliseconds from the next key to the frame after the edit is drawn.
_STOPWATCH = """() => {
  window.edited = new Promise((resolve) => {
    new MutationObserver(() => {
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - window.lastKey)));
    }).observe(document.querySelector(".sv-viewer"), { attributeFilter: ["data-edited"] });
  });
}"""
_TOP = "(element) => element.getBoundingClientRect().top"
_FIRST_IN_VIEW = f"""(reader) => {{
  const top = {_TOP};
  const all = [...reader.querySelectorAll("span[data-sentence]")];
  const first = all.find((s) => top(s) >= top(reader));
  return `span[data-sentence="${{first.dataset.sentence}}"]`;
}}"""
_NOTE_KEYS = 'addEventListener("keydown", (event) => (window.lastKey = event.timeStamp), true)'


def settle(app: App) -> None:
    """Wait until the server has confirmed every edit, and the page has drawn its answer."""
    app.page.wait_for_selector('.sv-status[data-waiting="false"]', timeout=TIMEOUT_MS)
    app.wait_for_run(0)
    app.page.evaluate("new Promise(requestAnimationFrame)")


def library_seconds(sentences: list[str]) -> float:
    """Return the median time of a cut, with the new gamma and the new outline."""
    result, times = segviz.segment(sentences), []
    for gap in range(7, len(sentences), 50):
        started = time.perf_counter()
        segviz.outline(result.cut(gap))
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def browser_seconds(browser: Browser, file: Path) -> tuple[list[float], list[float], float]:
    """Return each edit's time to show and to be confirmed, and the most that the text moved."""
    shown, confirmed, moved = [], [], 0.0
    with serve() as server:
        app = visit(browser, server.url)
        page = app.page
        page.add_init_script(_NOTE_KEYS)
        app.open()
        app.wait_for_pyramid()
        app.upload(file)
        app.wait_for_pyramid(after=1)
        entries = page.locator(".sv-entry")
        for round_number in range(_ROUNDS):
            entries.nth((2 * round_number + 1) * entries.count() // (2 * _ROUNDS)).click()
            page.keyboard.press("Escape")
            page.keyboard.press("ArrowRight")
            anchor = page.locator(".sv-reader").evaluate(_FIRST_IN_VIEW)
            for key in _EDITS:
                page.wait_for_timeout(700)
                page.evaluate(_STOPWATCH)
                before = page.locator(anchor).evaluate(_TOP)
                started = time.perf_counter()
                page.keyboard.press(key)
                shown.append(page.evaluate("window.edited") / 1000)
                settle(app)
                confirmed.append(time.perf_counter() - started)
                moved = max(moved, abs(page.locator(anchor).evaluate(_TOP) - before))
        page.context.close()
    return shown, confirmed, moved


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds topics/ and paragraphs/")
    corpora = parser.parse_args().corpora
    files = sorted((corpora / "topics" / "clinical").glob("*.txt"))
    clinical = [sentence for file in files for sentence in segviz.read(file).sentence_texts()]
    print(f"The library, 1,000 sentences: {1000 * library_seconds(clinical[:1000]):.0f} ms\n")
    novel = next(corpora.glob("paragraphs/*/train/*pride-and-prejudice.txt")).read_text("utf-8")
    texts = {
        "1,000 sentences of `clinical`": "\n".join(clinical[:1000]),
        "Pride and Prejudice": novel,
        f"All {len(clinical):,} sentences of `clinical`": "\n".join(clinical),
    }
    rows = []
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for label, text in texts.items():
            file = Path(folder, "text.txt")
            file.write_text(text, encoding="utf-8")
            shown, confirmed, moved = browser_seconds(browser, file)
            spread = f"{1000 * statistics.median(shown):.0f} ms ({1000 * max(shown):.0f} ms)"
            rows.append([label, spread, f"{statistics.median(confirmed):.2f} s", f"{moved:.0f} px"])
    header = ["", "Key to frame: median (slowest)", "Confirmed and saved", "Text above moved"]
    print(markdown_table(header, rows))


if __name__ == "__main__":
    main()
