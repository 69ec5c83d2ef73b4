"""Chapters of podcasts that nothing was trained on: python -m benchmarks.chapters CORPORA_PATH"""

import argparse
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

import segviz
from benchmarks.section_corpora import SHOWS, Titled, load
from segviz.core.document import Document
from segviz.metrics.clock import time_scores

_TOLERANCE_SECONDS = 15
_COUNT_FACTOR = 1.5


def published_starts(episode: Titled) -> list[float]:
    """Return when the chapters after the first begin, at the coarsest level that has several."""
    document = episode.document()
    assert document.reference and document.times
    ends = next((ends for ends in reversed(document.reference) if ends[1:]), document.reference[0])
    return [document.times[gap][0] for gap in ends[:-1]]


def scores(document: Document, true: list[float], hidden: str | None) -> list[float]:
    """Return F1 with the count given and with no settings, and whether that count is near."""
    assert document.times
    seen = document
    if hidden == "speakers":
        seen = replace(document, speakers=None, paragraphs=None)
    elif hidden == "pauses":
        lengths = np.cumsum([0, *(len(text.split()) + 1 for text in document.sentence_texts())])
        evenly = lengths / lengths[-1] * document.times[-1][1]
        seen = replace(document, times=list(pairwise(evenly.tolist())))
    given = segviz.segment(seen, [len(document.sentences) / (len(true) + 1)])
    unasked = segviz.segment(seen)
    starts = [[document.times[gap][0] for gap in r.levels[0][:-1]] for r in (given, unasked)]
    ratio = len(unasked.levels[0]) / (len(true) + 1)
    is_near = 1 / _COUNT_FACTOR <= ratio <= _COUNT_FACTOR
    return [*(time_scores(true, found, _TOLERANCE_SECONDS).f1 for found in starts), is_near, ratio]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds sections/")
    parser.add_argument("--hide", choices=("speakers", "pauses"), help="to see what they add")
    args = parser.parse_args()
    print("| Show | Episodes | F1, count given | F1, no settings | Count within 1.5× | ÷ true |")
    print("|---|--:|--:|--:|--:|--:|")
    by_show = {}
    for show in SHOWS:
        timed = (each for each in load(args.corpora, "measure-only", show) if each.is_timed)
        by_show[show] = [scores(e.as_uploaded(), published_starts(e), args.hide) for e in timed]
    means = {show: np.mean(rows, axis=0) for show, rows in by_show.items()}
    means["Mean of the shows"] = np.mean(list(means.values()), axis=0)
    for show, (given, unasked, near, ratio) in means.items():
        count = len(by_show.get(show, ())) or ""
        print(f"| {show} | {count} | {given:.3f} | {unasked:.3f} | {near:.0%} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
