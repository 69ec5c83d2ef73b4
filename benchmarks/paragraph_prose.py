"""The prose of `sections/open/`, with its paragraphs hidden, for training."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.section_corpora import load
from segviz.core.document import Document
from segviz.readers import read

PROSE = {
    "en": ("openstax", "wikipedia_en", "wikipedia_en_flat", "papers", "blog_18f", "guides_en"),
    "de": ("wikipedia_de", "guides_de"),
}
_SHORTEST_SHARED = 50
"""In letters and digits. A shorter sentence can be in two texts by chance."""


def fingerprints(document: Document) -> set[str]:
    """Return the longer sentences without spaces, marks or case, in which copies differ."""
    bare = (re.sub(r"[\W_]+", "", sentence.lower()) for sentence in document.sentence_texts())
    return {sentence for sentence in bare if len(sentence) >= _SHORTEST_SHARED}


def prose(corpora: Path, language: str) -> Iterator[tuple[str, bool, Document]]:
    """Yield each document's corpus, whether it is held out, and the document.

    One that shares a sentence with any file of `paragraphs/` is left out, and counted. Half of
    the others lose their headings, as a pasted text often has.
    """
    taken: dict[str, set[str]] = {"test": set(), "train": set()}
    for path in corpora.glob(f"paragraphs/paragraphs-{language}/*/*.txt"):
        taken[path.parent.name.partition("-")[0]] |= fingerprints(read(path, language))
    for corpus in PROSE[language]:
        counts = Counter[str]()
        for titled in load(corpora, "open", corpus):
            document = titled.document()
            own = fingerprints(document)
            if part := next((part for part in taken if own & taken[part]), None):
                counts[part] += 1
            elif document.paragraphs:
                counts["kept"] += 1
                # The last digit has decided whether it is held out.
                is_wall = zlib.crc32(document.name.encode()) // 10 % 2 == 0
                headings = () if is_wall else document.headings
                yield (
                    corpus,
                    titled.is_held_out,
                    replace(document, headings=headings, reference=None),
                )
        print(
            f"{corpus}: {counts['kept']} documents kept; {counts['test']} dropped for sharing a "
            f"sentence with a test text, and {counts['train']} with one of train/.",
            flush=True,
        )
