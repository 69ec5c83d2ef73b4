"""Key sentences of texts that nothing was tuned on: python -m benchmarks.key_sentences CORPORA_PATH

It prints fifty to read, and how much of the authors' chapter titles the key sentences hold.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import segviz
from benchmarks.section_corpora import SHOWS, load
from benchmarks.titles import chapters, stems
from segviz.core.document import Document
from segviz.topics import Segment

BOOKS = "paragraphs/paragraphs-en/test"
# For each kind of text, how many to draw, and the shows or files to draw them from.
KINDS = {
    "Podcasts": (14, ["axrp", "hope"]),
    "Lectures": (8, ["topics/lectures_physics/*.txt"]),
    "Meetings": (8, ["topics/ami/*.txt", "topics/qmsum/*.txt"]),
    "Textbook": (7, [f"{BOOKS}/openstax-astronomy.txt"]),
    "Wikipedia": (7, ["topics/wiki/*.txt"]),
    "Novel": (6, [f"{BOOKS}/fitzgerald-great-gatsby.txt"]),
}


def texts(corpora: Path, source: str) -> list[Document]:
    if source in SHOWS:
        return [titled.document() for titled in load(corpora, "measure-only", source)]
    return [segviz.read(file) for file in sorted(corpora.glob(source))]


def drawn(corpora: Path, seed: int) -> Iterator[tuple[str, Document, Segment]]:
    """Yield segments of any level of the default fit, each from a text drawn anew."""
    chance = random.Random(seed)
    for kind, (count, sources) in KINDS.items():
        groups = [texts(corpora, source) for source in sources]
        found: dict[Segment, Document] = {}
        while len(found) < count:
            document = chance.choice(groups[len(found) % len(groups)])
            found[chance.choice(segviz.outline(segviz.segment(document)))] = document
        yield from ((kind, document, segment) for segment, document in found.items())


def against_titles(corpora: Path, show: str) -> np.ndarray:
    """Return per chapter its title's share in its first and key sentences, and if the key asks."""
    rows = []
    for titled in load(corpora, "measure-only", show):
        document, (ends, published) = titled.document(), chapters(titled)
        sentences = document.sentence_texts()
        segments = segviz.outline(segviz.from_levels(document, [ends]))
        for segment, title in zip(segments, published, strict=True):
            if true := stems(title, document.language):
                first, key = sentences[segment.start], sentences[segment.key_sentence]
                held = [len(stems(s, document.language) & true) / len(true) for s in (first, key)]
                rows.append([*held, key.endswith("?")])
    return np.array(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds sections/ and topics/")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for number, (kind, document, segment) in enumerate(drawn(args.corpora, args.seed), 1):
        print(f"{number}. {kind}: {document.name}, {segment.number} {segment.title}")
        print(f"   {document.passage(segment.key_sentence, segment.key_sentence + 1)}")
    print("\n| Show | Chapters | First sentence | Key sentence | Questions |")
    print("|---|--:|--:|--:|--:|")
    for show in SHOWS:
        rows = against_titles(args.corpora, show)
        print(f"| {show} | {len(rows)} | {' | '.join(f'{x:.0%}' for x in rows.mean(axis=0))} |")


if __name__ == "__main__":
    main()
