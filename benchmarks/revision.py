"""How many boundaries `segviz.revise` puts in the right place, and how long aligning takes.

    python -m benchmarks.revision CORPORA

The physics lectures exist twice, transcribed by hand and by a recogniser, each with the same
reference. The other versions are made here, so their right boundaries are known exactly.
"""

import argparse
import random
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import segviz
from segviz.core.carrying import carried
from segviz.core.document import Document
from segviz.core.segmentation import Segmentation
from segviz.readers import as_document
from segviz.text.alignment import aligned

Sections = list[tuple[int | None, list[str]]]
"""Each section's sentences, after its number in the old text. A new one has None."""
Trial = tuple[Document, Document, dict[int, int]]
"""Two versions, and the new start of each old section that is left, by its number."""

TEXTS = 8


def misheard(sections: Sections, share: float, rng: random.Random) -> Sections:
    """Change, drop or add this share of the words, and split each section's sentences afresh."""
    pool = [word for _, lines in sections for line in lines for word in line.split()]
    changed: Sections = []
    for number, lines in sections:
        words = []
        for word in " ".join(lines).split():
            errors = [[rng.choice(pool)], [rng.choice(pool)], [], [word, rng.choice(pool)]]
            words += rng.choice(errors) if rng.random() < share else [word]
        cuts = [at for at in range(1, len(words)) if rng.random() < 1 / 15]
        pieces = pairwise([0, *cuts, len(words)])
        changed.append((number, [" ".join(words[start:end]) or "Hm" for start, end in pieces]))
    return changed


def rearranged(sections: Sections, foreign: list[str], rng: random.Random) -> Sections:
    """Delete a section, move one, repeat one, and insert a passage of another text."""
    sections = list(sections)
    del sections[rng.randrange(len(sections))]
    moved = sections.pop(rng.randrange(len(sections)))
    for section in (moved, (None, rng.choice(sections)[1]), (None, foreign)):
        sections.insert(rng.randint(1, len(sections)), section)
    return sections


def made_up(files: list[Path], share: float, rearranges: bool) -> Iterator[Trial]:
    rng, documents = random.Random(0), [segviz.read(each) for each in files]
    for old, other in pairwise([*documents, documents[0]]):
        lines, spans = old.sentence_texts(), pairwise([0, *finest(old)])
        sections: Sections = [(n, lines[start:end]) for n, (start, end) in enumerate(spans)]
        if len(sections) < 4:
            continue
        if rearranges:
            sections = rearranged(sections, other.sentence_texts()[:20], rng)
        new: list[str] = []
        starts: dict[int, int] = {}
        for number, own in misheard(sections, share, rng) if share else sections:
            starts |= {} if number is None else {number: len(new)}
            new += own
        yield old, as_document(new), starts


def recognised(corpora: Path) -> Iterator[Trial]:
    by_hand, by_machine = (
        map(segviz.read, sorted((corpora / "topics" / name).glob("*.txt")))
        for name in ("lectures_physics", "lectures_physics_asr")
    )
    for old, new in zip(by_hand, by_machine, strict=True):
        if len(finest(old)) == len(finest(new)):
            yield old, new, dict(enumerate([0, *finest(new)[:-1]]))


def finest(document: Document) -> list[int]:
    assert document.reference
    return document.reference[0]


def report(name: str, trials: Iterator[Trial]) -> None:
    misses, gone, noticed, seconds = [], 0, 0, 0.0
    for old, new, starts in trials:
        # The markers are the answer, so the new version comes without them.
        new, began = as_document(new.sentence_texts()), time.perf_counter()
        moved, _ = carried(Segmentation.of([finest(old)]), aligned(old, new))
        seconds = max(seconds, time.perf_counter() - began)
        found = {section.id: section.start for section in moved.rows[0]}
        misses += [abs(found.get(number, -9) - start) for number, start in starts.items() if start]
        deleted = set(range(len(finest(old)))) - starts.keys()
        gone, noticed = gone + len(deleted), noticed + len(deleted - found.keys())
    shares = (f"{sum(miss <= most for miss in misses) / len(misses):.1%}" for most in (0, 1))
    cells = [name, str(len(misses)), *shares, f"{noticed} of {gone}", f"{seconds:.2f}"]
    print(f"| {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    corpora = parser.parse_args().corpora
    print("| New version | Boundaries | Exact | Within 1 | Deletions noticed | Slowest, s |")
    print("|---|---|---|---|---|---|")
    report("lectures_physics, by a recogniser", recognised(corpora))
    for name in ("ami", "wiki_long", "clinical"):
        files = sorted((corpora / "topics" / name).rglob("*.txt"))[:TEXTS]
        for share, rearranges in ((0.0, True), (0.15, False), (0.15, True), (0.35, True)):
            label = f"{name}, {share:.0%} of words{', rearranged' * rearranges}"
            report(label, made_up(files, share, rearranges))


if __name__ == "__main__":
    main()
