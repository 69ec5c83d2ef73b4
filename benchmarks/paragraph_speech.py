"""Paragraphs of transcripts: python -m benchmarks.paragraph_speech CORPORA

No setting is given. Paragraphs are joined before sentences are split, and a break inside a
sentence counts as a miss. None of these corpora was trained or tuned on.
"""

import argparse
from pathlib import Path

from benchmarks.section_corpora import load
from benchmarks.speech_corpus import as_wall, with_speakers
from segviz import find_paragraphs
from segviz.metrics.boundaries import Tally

TESTS = ("talks_paragraphs", "axrp", "hope")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds sections/")
    corpora = parser.parse_args().corpora
    print("| Corpus | Given | F1 | Precision | Recall | Breaks per true one | Every sentence |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for name in TESTS:
        transcripts = list(load(corpora, "measure-only", name))
        views = {"the words": [(wall.document, wall) for wall in map(as_wall, transcripts)]}
        if transcripts[0].document().speakers:
            views["times and turns"] = list(map(with_speakers, transcripts))
        for given, texts in views.items():
            found = every = Tally()
            for document, truth in texts:
                found += truth.tally(find_paragraphs(document).ends)
                every += truth.tally(range(1, len(document.sentences) + 1))
            shares = " | ".join(f"{100 * x:.1f}" for x in (found.f1, found.precision, found.recall))
            print(f"| {name} | {given} | {shares} | {found.ratio:.2f} | {100 * every.f1:.1f} |")


if __name__ == "__main__":
    main()
