"""Texts with paragraphs -> the examples that the dual trainer learns from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from segviz.core.document import Document
from segviz.core.stopping import checkpoint
from segviz.errors import InputError
from segviz.paragraphs.dual import Example
from segviz.paragraphs.features import LONGEST, extract
from segviz.paragraphs.passage import section_ends
from segviz.paragraphs.truth import hide_breaks

_PIECE_SENTENCES = 40
_RIVALS_PER_BREAK = 1.5
_COPIES = 2


@dataclass(frozen=True, eq=False, repr=False)
class Labelled:
    """One text's sections, each with its features and true ends.

    Attributes:
        kind: Texts of one kind are scored together when C and the offset are chosen. A text
            whose kind is "" only helps to train, and is never scored.
    """

    sections: list[Example]
    kind: str = "all"

    @property
    def breaks(self) -> int:
        return sum(len(section.ends) - 1 for section in self.sections)


def check_usable(document: Document) -> Document:
    """Return the document if training can learn from it.

    Raises:
        InputError: It cannot, and why.
    """
    if document.times or document.speakers:
        raise InputError("It is a transcript, whose breaks are not an author's paragraphs.")
    truth = hide_breaks(document)
    if not truth.breaks:
        raise InputError("It has no paragraph breaks between sentences. Mark them by blank lines.")
    around = zip([0, *truth.ends], truth.ends, truth.ends[1:], strict=False)
    if not any(gap in truth.breaks and max(gap - a, b - gap) <= LONGEST for a, gap, b in around):
        raise InputError(f"Each of its breaks is beside a paragraph of over {LONGEST} sentences.")
    return document


def label(document: Document, features: str = "rich", kernel: str = "linear") -> Labelled:
    """Hide a document's breaks, and pair the features of what is left with them."""
    truth = hide_breaks(document)
    table = extract(truth.document, features, kernel)
    whole = Example(table, truth.ends, sentences=truth.document.sentence_texts())
    bounds = pairwise([0, *section_ends(truth.document)])
    return Labelled([_part(whole, start, end) for start, end in bounds if end - start > 1])


def thirds(text: Labelled) -> list[Labelled]:
    """Cut a text at true breaks into three runs with about equally many breaks."""
    parts: list[list[Example]] = [[], [], []]
    seen, total = 0, text.breaks + len(text.sections)
    for section in text.sections:
        owners = [3 * (seen + number) // total for number in range(len(section.ends))]
        seen += len(owners)
        start = 0
        for owner, end in dict(zip(owners, section.ends, strict=True)).items():
            if end - start > 1:
                parts[owner].append(_part(section, start, end))
            start = end
    return [Labelled(sections, text.kind) for sections in parts]


def pieces(text: Labelled) -> list[Example]:
    """Cut a text at true breaks into short examples, on which Frank-Wolfe converges quickly.

    A paragraph too long for the decoder is left out.
    """
    found = []
    for section in text.sections:
        start = 0
        for first, end in pairwise([0, *section.ends]):
            too_long = end - first > section.table.longest
            if too_long or end - start >= _PIECE_SENTENCES or end == len(section.table):
                stop = first if too_long else end
                if stop - start > 1:
                    found.append(_part(section, start, stop))
                start = end
    return found


def balanced(examples: Sequence[Example]) -> list[Example]:
    """Bar false breaks at random, until three gaps compete with every two true breaks.

    In an essay hardly any gap is more likely a break than not, so the plain hinge loss is
    lowest for a model that never breaks, and teaches it nothing about where. Balancing each text
    by itself also keeps an author's taste in length out of the weights. Every example is used
    twice, with different gaps barred, so that little is wasted.
    """
    share, random, result = rival_share(examples), np.random.default_rng(0), []
    for example in examples:
        draws = random.random(len(example.table))
        for copy in range(_COPIES):
            barred = (draws + copy / _COPIES) % 1 >= share
            barred[[0, *example.ends[:-1]]] = False
            result.append(replace(example, barred=np.flatnonzero(barred).tolist()))
    return result


def rival_share(examples: Sequence[Example]) -> float:
    """Return the share of the gaps without a break that are left to compete."""
    breaks = sum(len(example.ends) - 1 for example in examples)
    others = sum(len(example.table) - len(example.ends) for example in examples)
    return min(_RIVALS_PER_BREAK * breaks / others, 1.0) if breaks and others else 1.0


def _part(example: Example, start: int, end: int) -> Example:
    checkpoint()
    ends = [own - start for own in example.ends if start < own <= end]
    return Example(example.table.part(start, end), ends, sentences=example.sentences[start:end])
