"""Topic speed and memory, with the peers in the same run: python -m benchmarks.speed CORPORA_PATH

A time runs from a string to a result, warm, with `guided` and every default step. Each repeat
reads the string afresh with the cache emptied, so nothing is reused.
"""

import argparse
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import segviz
from benchmarks import peers
from benchmarks.topic_corpora import load
from segviz.core import cache
from segviz.evaluation.report import markdown_table
from segviz.readers import as_document
from segviz.topics.scoring.embeddings import embed

# The mean lengths of the textbook's sections, chapters and parts.
DURATIONS = (36.0, 145.0, 1800.0)


def seconds(work: Callable[[], object], repeats: int = 1, afresh: bool = True) -> float:
    def once() -> float:
        if afresh:
            cache.forget()
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return median(once() for _ in range(repeats))


def fit_alone(
    text: str, durations: tuple[float, ...] | None, method: str, repeats: int
) -> tuple[float, float]:
    """Return the median seconds and this process's peak megabytes."""
    segviz.segment(text[:80_000], durations)
    elapsed = seconds(lambda: segviz.segment(text, durations, method), repeats)
    return elapsed, _peak_megabytes()


def _peak_megabytes() -> float:
    status = Path("/proc/self/status")
    if status.exists():  # Linux's getrusage would include the parent's peak.
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def measure(corpora: Path) -> str:
    book = [s for case in load(corpora, ["clinical"]) for s in case.document.sentence_texts()]
    two_levels = DURATIONS[:2]
    rows, times = [], []
    for label, count, durations, method, repeats in (
        ("1,000 sentences, two levels", 1000, two_levels, "guided", 15),
        ("10,000 sentences, same durations", 10_000, two_levels, "guided", 5),
        (f"All of `clinical` ({len(book):,}), three levels", len(book), DURATIONS, "guided", 3),
        ("100,000 sentences (`clinical` repeated), no settings", 100_000, None, "guided", 1),
        ("`hierbayes`, 1,000 sentences, two levels", 1000, two_levels, "hierbayes", 3),
    ):
        print(label, file=sys.stderr)
        text = "\n".join(islice(cycle(book), count))
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            elapsed, megabytes = fresh.submit(fit_alone, text, durations, method, repeats).result()
        times.append(elapsed)
        rows.append([label, f"{elapsed:.3f} s", f"{elapsed / times[0]:.1f}", f"{megabytes:.0f} MB"])

    first = as_document(book[:1000], "en")
    peers.nltk_texttiling(book[:100])
    peers.ruptures_on(embed(as_document(book[:100], "en")), 3)
    counts = [round(1000 / duration) for duration in two_levels]
    others: dict[str, Callable[[], object]] = {
        "NLTK TextTiling, 1,000 sentences": lambda: peers.nltk_texttiling(book[:1000]),
        "MiniLM + ruptures, 1,000 sentences": lambda: [
            peers.ruptures_on(embed(first), count) for count in counts
        ],
    }
    for label, work in others.items():
        elapsed = seconds(work)
        rows.append([label, f"{elapsed:.3f} s", f"{elapsed / times[0]:.1f}", ""])
    elapsed = seconds(lambda: segviz.segment(first, two_levels, "semantic"), 9, afresh=False)
    rows.append(["`semantic`, the same text again", f"{elapsed:.3f} s", "", ""])
    return markdown_table(["", "Time", "× the first row", "Peak memory"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds topics/")
    args = parser.parse_args()
    print(measure(args.corpora), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
