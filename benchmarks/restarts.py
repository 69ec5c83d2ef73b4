"""Type titles at speed while the server is killed again and again, and count those that arrive.

python -m benchmarks.restarts [--titles 300] [--kills 10]
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np

import segviz
from benchmarks import driving

_MILLISECONDS_PER_KEY = 10


def lost_titles(app: driving.App, disk: driving.Restartable, count: int, kills: int) -> list[str]:
    """Name `count` sections, and return the titles that are not on theirs in the workspace.

    A kill may come in the middle of a word. The typing goes on while the server is away, and
    while the page finds it again.
    """
    app.open("?method=uniform&durations=2")
    app.paste(" ".join(f"Ship {n} sails. Ship {n} docks." for n in range(count)))
    app.settle()
    app.outline().first.click()
    titles = [f"Voyage {number}" for number in range(count)]
    keys = np.array(list("\n".join(titles)))

    def press(some: np.ndarray) -> None:
        app.page.keyboard.type("".join(some), delay=_MILLISECONDS_PER_KEY)

    for turn in np.array_split(keys, kills):
        before, during, after = np.array_split(turn, 3)
        with app.new_visit():
            press(before)
            disk.kill()
            press(during)
            disk.start()
            press(after)
        app.wait_until_saved()
    ((_, result),) = segviz.workspace(disk.workspace)
    saved = [segment.title for segment in segviz.outline(result)]
    return [title for title, found in zip(titles, saved, strict=True) if title != found]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--titles", type=int, default=300)
    parser.add_argument("--kills", type=int, default=10)
    args, started = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory() as folder, driving.chromium() as browser:
        disk = driving.Restartable(Path(folder))
        try:
            app = driving.visit(browser, disk.server.link)
            lost = lost_titles(app, disk, args.titles, args.kills)
        finally:
            disk.kill()
    print(
        f"{args.titles - len(lost)} of {args.titles} titles arrived, over {args.kills} kills, "
        f"in {time.monotonic() - started:.0f} s."
    )
    if lost:
        raise SystemExit(f"Lost: {', '.join(lost)}")


if __name__ == "__main__":
    main()
