"""Titles against those that authors gave: python -m benchmarks.titles CORPORA_PATH"""

import argparse
from collections.abc import Iterable
from pathlib import Path

import numpy as np

import segviz
from benchmarks.section_corpora import SHOWS, Titled, load
from segviz.readers import as_document
from segviz.text.words import tokenize

TUNING = (
    "bitcoin_timed",
    "bitcoin_talks",
    "openstax",
    "wikipedia_de",
    "guides_fr",
    "guides_es",
    "guides_zh",
)


def stems(text: str, language: str) -> set[str]:
    has_words = any(map(str.isalnum, text))
    return set(tokenize(as_document([text], language)).vocabulary) if has_words else set()


def word_f1(found: set[str], true: set[str]) -> float:
    return 2 * len(found & true) / (len(found) + len(true))


def chapters(titled: Titled) -> tuple[list[int], list[str]]:
    """Return the finest sections' ends, and the innermost title of each; "" where it has none."""
    sections = sorted(titled.stored["sections"], key=lambda section: section["level"])
    length = len(titled.stored["units"])
    titles = {0: ""} | {each["unit"]: each["title"] for each in sections if each["unit"] < length}
    starts = sorted(titles)
    return [*starts[1:], length], [titles[start] for start in starts]


def scores(documents: Iterable[Titled]) -> np.ndarray:
    """Return a row per chapter whose title has a stem: F1 of three keywords, and of our title."""
    rows = []
    for titled in documents:
        document, (ends, published) = titled.document(), chapters(titled)
        segments = segviz.outline(segviz.from_levels(document, [ends]))
        for segment, title in zip(segments, published, strict=True):
            if true := stems(title, document.language):
                ours = " ".join(segment.keywords[:3]), segment.title
                rows.append([word_f1(stems(each, document.language), true) for each in ours])
    return np.array(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds sections/")
    parser.add_argument("--tuning", action="store_true", help="score the held-out open corpora")
    args = parser.parse_args()
    print("| Corpus | Chapters | Top three keywords | Title | Ratio |\n|---|--:|--:|--:|--:|")
    means = []
    for name in TUNING if args.tuning else SHOWS:
        documents = load(args.corpora, "open" if args.tuning else "measure-only", name)
        rows = scores(each for each in documents if each.is_held_out or not args.tuning)
        means.append(rows.mean(axis=0))
        _print_row(name, str(len(rows)), *means[-1])
    _print_row("Mean", "", *np.mean(means, axis=0))


def _print_row(name: str, count: str, keywords: float, title: float) -> None:
    print(f"| {name} | {count} | {keywords:.3f} | {title:.3f} | {title / keywords:.2f} |")


if __name__ == "__main__":
    main()
