"""The longest paragraphs at a length of 5: python -m benchmarks.paragraph_lengths CORPORA

Each test novel is one wall of text, without its chapter headings.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.paragraph_corpus import documents, genre
from segviz import find_paragraphs
from segviz.paragraphs.truth import hide_breaks

LENGTH = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds paragraphs/")
    corpora = parser.parse_args().corpora
    print("| Novel | Sentences, mean | Words, mean | 99th percentile | Longest | Precision |")
    print("|---|--:|--:|--:|--:|--:|")
    for language, part in (("en", "test"), ("en", "test-same-author"), ("de", "test")):
        for novel in documents(corpora, language, part):
            if genre(novel) == "fiction":
                truth = hide_breaks(replace(novel, headings=()))
                found = find_paragraphs(truth.document, LENGTH)
                words = [len(text.split()) for text in found.texts()]
                print(
                    f"| {novel.name} | {found.ends[-1] / len(words):.1f} | {np.mean(words):.0f} | "
                    f"{np.percentile(words, 99):.0f} | {max(words)} | "
                    f"{100 * truth.tally(found.ends).precision:.0f} |"
                )


if __name__ == "__main__":
    main()
