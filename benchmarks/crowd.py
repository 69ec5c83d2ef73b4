"""Ten hosted visitors dragging at once, while one more keeps a book busy.

Run `python -m benchmarks.crowd CORPORA_PATH`. The visitors speak the viewer's protocol without a
browser, since eleven browsers would take the cores that are being measured.
"""

import argparse
import json
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import cycle, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qs, urlsplit

import psutil
from playwright.sync_api import Browser
from websockets.sync.client import connect

import segviz
from benchmarks.driving import Server, chromium, serve, visit

_SECONDS_BETWEEN_MOVES = 0.07
_LENGTHS = [*range(5, 31), *range(29, 5, -1)]


@dataclass
class Visitor:
    """`pictures` are the times at which new sections came."""

    file: Path
    address: str
    cookies: str
    pictures: list[float] = field(default_factory=list)
    levels: list[list[int]] = field(default_factory=list)
    durations: list[float] = field(default_factory=list)


def arrive(browser: Browser, server: Server, file: Path) -> Visitor:
    """Upload a text in a browser of its own, and keep that browser's cookies."""
    app = visit(browser, server.url)
    app.open()
    app.upload(file)
    app.page.wait_for_url("**text=*")
    (text,) = parse_qs(urlsplit(app.page.url).query)["text"]
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in app.page.context.cookies())
    app.page.context.close()
    return Visitor(file, f"{server.url.replace('http', 'ws')}/_segviz/live?text={text}", cookies)


def drag(visitor: Visitor, seconds: float) -> None:
    """Move d₁ to and fro without a pause, always to a value that no cache has, and let go."""
    headers, settled = {"Cookie": visitor.cookies}, threading.Event()
    with connect(visitor.address, additional_headers=headers, proxy=None, max_size=None) as socket:
        last = None

        def listen() -> None:
            for message in socket:
                update = json.loads(message)
                if update["kind"] == "Sections":
                    visitor.pictures.append(time.perf_counter())
                    visitor.levels = [[each["end"] for each in row] for row in update["rows"]]
                elif update["kind"] == "Controls":
                    visitor.durations = update["durations"]
                elif update.get("isCurrent") and last and update["saved"].get("crowd") == last:
                    settled.set()

        threading.Thread(target=listen, daemon=True).start()
        end = time.perf_counter() + seconds
        for number, length in enumerate(cycle(_LENGTHS), 1):
            is_held = time.perf_counter() < end
            last = None if is_held else number
            move = {"kind": "SetLength", "level": 0, "unit": "sentences"}
            command = move | {"value": length + number / 10_000}
            numbered = {"sender": "crowd", "number": number, "gesture": "drag", "isHeld": is_held}
            commands = [numbered | {"command": command}]
            socket.send(json.dumps({"kind": "Commands", "commands": commands}))
            if not is_held:
                break
            time.sleep(_SECONDS_BETWEEN_MOVES)
        settled.wait(120)


def is_right(visitor: Visitor) -> bool:
    return visitor.levels == segviz.segment(segviz.read(visitor.file), visitor.durations).levels


def measure(files: list[Path], seconds: float) -> list[tuple[str, str]]:
    """Return (what, figure) rows. The last file is the book."""
    with serve(streamlit=["host.py"]) as server:
        with chromium() as browser:
            visitors = [arrive(browser, server, file) for file in files]
        megabytes = []
        with ThreadPoolExecutor(len(visitors)) as pool:
            drags = [pool.submit(drag, visitor, seconds) for visitor in visitors]
            for _ in range(4):
                time.sleep(seconds / 4)
                megabytes.append(psutil.Process(server.pid).memory_info().rss / 1e6)
            for each in drags:
                each.result()
    counts = [len(visitor.pictures) for visitor in visitors[:-1]]
    waits = [b - a for each in visitors[:-1] for a, b in pairwise(each.pictures)]
    return [
        (
            f"New pyramids for a visitor in {seconds:g} s: fewest, most",
            f"{min(counts)}, {max(counts)}",
        ),
        (
            "Wait between two: median (longest)",
            f"{statistics.median(waits):.2f} s ({max(waits):.2f} s)",
        ),
        ("Last pyramids that are not the library's", str(sum(not is_right(v) for v in visitors))),
        ("Server memory by quarter", ", ".join(f"{mb:,.0f}" for mb in megabytes) + " MB"),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds topics/")
    parser.add_argument("--seconds", type=float, default=60, help="how long everyone drags")
    args = parser.parse_args()
    files = sorted((args.corpora / "topics" / "clinical").glob("*.txt"))
    sentences = [sentence for file in files for sentence in segviz.read(file).sentence_texts()]
    parts = [*(sentences[start : start + 1000] for start in range(0, 10_000, 1000)), sentences]
    with TemporaryDirectory() as folder:
        texts = [Path(folder, f"{number}.txt") for number in range(len(parts))]
        for text, part in zip(texts, parts, strict=True):
            text.write_text("\n".join(part), encoding="utf-8")
        print("| Ten visitors and a book | Measured |\n|---|---|")
        for what, figure in measure(texts, args.seconds):
            print(f"| {what} | {figure} |")


if __name__ == "__main__":
    main()
