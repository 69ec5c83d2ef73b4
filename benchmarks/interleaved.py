"""Fits timed turn about with an earlier release, and with NLTK, so that all meet the same machine.

Run `python -m benchmarks.interleaved CORPORA_PATH --beside 5488539` in a clone. The texts are
stretches of `clinical`. A new text is one that its process has never seen.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import peers
from benchmarks.releases import check_out
from benchmarks.speed import DURATIONS
from benchmarks.topic_corpora import load
from segviz.evaluation.report import markdown_table

Request = dict[str, Any]

_COUNTS_IN_A_THOUSAND = (60, 20, 6, 2)
_NLTK_RUNS, _FITS_BETWEEN = 3, 5
# It uses only what every release has. A refit's text is read and fitted once beforehand.
_WORKER = """
import json, sys, time
import segviz

documents = {}
for line in sys.stdin:
    settings = json.loads(line)
    text, is_refit = settings.pop("text"), settings.pop("is_refit", False)
    if is_refit and text not in documents:
        result = segviz.segment(text)
        segviz.outline(result)
        documents[text] = result.document
    start = time.perf_counter()
    result = segviz.segment(documents[text] if is_refit else text, **settings)
    if is_refit:
        segviz.outline(result)
    print(time.perf_counter() - start, flush=True)
"""


class Workers:
    """A process for each checkout."""

    def __init__(self, checkouts: list[Path]) -> None:
        command, pipe = [sys.executable, "-c", _WORKER], subprocess.PIPE
        self.processes = [
            subprocess.Popen(command, cwd=checkout, stdin=pipe, stdout=pipe, text=True)
            for checkout in checkouts
        ]

    def seconds(self, requests: Iterable[Request]) -> np.ndarray:
        """Return each checkout's median time."""
        times = [[_ask(each, request) for each in self.processes] for request in requests]
        return np.median(times, axis=0)

    def close(self) -> None:
        for process in self.processes:
            process.communicate()


def _ask(process: subprocess.Popen[str], request: Request) -> float:
    assert process.stdin and process.stdout
    print(json.dumps(request), file=process.stdin, flush=True)
    return float(process.stdout.readline())


def measure(book: list[str], workers: Workers) -> list[list[str]]:
    def new_text(start: int, length: int, **settings: object) -> Request:
        return {"text": "\n".join(book[start : start + length]), **settings}

    def counted(length: int) -> np.ndarray:
        counts = [count * length // 1000 for count in _COUNTS_IN_A_THOUSAND]
        starts = range(500, len(book) - length, (len(book) - length) // 5)
        return workers.seconds(new_text(start, length, counts=counts) for start in starts)

    two_levels = DURATIONS[:2]
    workers.seconds([new_text(100, 1000, durations=two_levels), new_text(200, 600, counts=[9, 3])])
    peers.nltk_texttiling(book[:100])
    fits, ratios = [], []
    for first in range(0, 1000 * _NLTK_RUNS * _FITS_BETWEEN, 1000 * _FITS_BETWEEN):
        starts = range(first, first + 1000 * _FITS_BETWEEN, 1000)
        fits.append(workers.seconds(new_text(at, 1000, durations=two_levels) for at in starts))
        began = time.perf_counter()
        peers.nltk_texttiling(book[first : first + 1000])
        ratios.append((time.perf_counter() - began) / fits[-1])
    drag = [[duration, two_levels[1]] for duration in range(20, 50, 2)]
    refits = workers.seconds(new_text(0, 5000, is_refit=True, durations=each) for each in drag)
    short, long = counted(1000), counted(10_000)
    rows = (
        ("A new text of 1,000 sentences, two levels", "{:.0f} ms", 1000 * np.median(fits, axis=0)),
        ("… NLTK's TextTiling takes", "{:.0f} times as long", np.median(ratios, axis=0)),
        ("A refit with its outline, 5,000 sentences", "{:.0f} ms", 1000 * refits),
        ("Four levels with `counts`, 1,000 sentences", "{:.0f} ms", 1000 * short),
        ("… 10,000 sentences take", "{:.1f} times as long", long / short),
    )
    return [[label, *map(form.format, values)] for label, form, values in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds topics/")
    parser.add_argument("--beside", metavar="COMMIT", required=True, help="the earlier release")
    args = parser.parse_args()
    book = [s for case in load(args.corpora, ["clinical"]) for s in case.document.sentence_texts()]
    with tempfile.TemporaryDirectory() as folder:
        workers = Workers([Path.cwd(), check_out(args.beside, Path(folder))])
        rows = measure(book, workers)
        workers.close()
    print(markdown_table(["Median", "Now", args.beside], rows))


if __name__ == "__main__":
    main()
