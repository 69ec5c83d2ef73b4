"""What `max_words` costs in accuracy: python -m benchmarks.word_limit CORPORA_PATH

The cue networks have seen none of these texts. Every row has no other settings.
"""

import argparse
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np

import segviz
from benchmarks.topic_corpora import Case, by_corpus, held_out
from segviz.core.document import Document
from segviz.evaluation.comparison import Comparison
from segviz.evaluation.report import markdown_table
from segviz.text.word_counts import count_words

CORPORA = ("wikipedia_en", "wikipedia_de", "openstax", "papers", "bitcoin_talks", "guides_zh")
MOST_WORDS = 350
HEADER = ["", "chunks", "over", "words in the longest", "recall", "precision", "F1"]


def split_afterwards(document: Document) -> list[int]:
    """Divide each segment that is over into the fewest equal runs of sentences that are not."""
    ends = []
    for start, end in pairwise([0, *segviz.segment(document).levels[0]]):
        for parts in range(1, end - start + 1):
            edges = np.linspace(start, end, parts + 1).round().astype(int).tolist()
            if not any(_is_over(document, *span) for span in pairwise(edges)):
                break
        ends += edges[1:]
    return ends


def _is_over(document: Document, start: int, end: int) -> bool:
    """A single sentence is never counted, since nothing can divide it."""
    return end - start > 1 and count_words(document.passage(start, end)) > MOST_WORDS


def _row(cases: list[Case], chunker: Callable[[Document], list[int]]) -> list[str]:
    scores, chunks = [], []
    for case in cases:
        ends = chunker(case.document)
        finest = (case.document.reference or case.reference)[:1]
        (score,) = Comparison(case.document, "", finest, [ends]).scores
        scores.append((case, np.array([score.recall, score.precision, score.f1])))
        chunks += [(case.document, *span) for span in pairwise([0, *ends])]
    longest = max(count_words(text.passage(a, b)) for text, a, b in chunks if b - a > 1)
    counts = [len(chunks), sum(_is_over(*chunk) for chunk in chunks), longest]
    return [*(f"{n:,}" for n in counts), *(f"{x:.2f}"[1:] for x in by_corpus(scores)["mean"])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds sections/")
    cases = held_out(parser.parse_args().corpora, CORPORA)
    chunkers: dict[str, Callable[[Document], list[int]]] = {
        "no limit": lambda text: segviz.segment(text).levels[0],
        "`max_length=20`": lambda text: segviz.segment(text, max_length=20).levels[0],
        "no limit, then split evenly": split_afterwards,
        f"`max_words={MOST_WORDS}`": lambda text: segviz.segment(text, max_words=MOST_WORDS).levels[
            0
        ],
    }
    print(f"{len(cases)} texts, against their finest headings\n")
    print(markdown_table(HEADER, [[name, *_row(cases, each)] for name, each in chunkers.items()]))


if __name__ == "__main__":
    main()
