"""A text's own paragraphs as the answer: hiding them from the model, and scoring against them."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from segviz.core.document import Document
from segviz.core.stopping import checkpoint
from segviz.metrics.boundaries import Tally
from segviz.paragraphs.passage import section_ends
from segviz.readers.assembly import assemble
from segviz.readers.draft import Draft


def compare(truth: Sequence[int], guess: Sequence[int]) -> Tally:
    """Count the breaks of two segmentations of the same sentences, at their exact place."""
    hits = len(set(truth) & set(guess)) - 1
    false, missed = len(guess) - 1 - hits, len(truth) - 1 - hits
    return Tally(hits, false, missed, truth[-1] - 1 - hits - false - missed)


@dataclass(frozen=True)
class Truth:
    """A text with its breaks hidden, and where they were.

    Attributes:
        document: The same words with single spaces, split into sentences afresh.
        breaks: The gaps at which the author broke, headings aside.
        lost: The offsets in `document.text` of breaks that fall inside a sentence. No model
            can find these, and they count as misses.
    """

    document: Document
    breaks: frozenset[int]
    lost: tuple[int, ...]

    @property
    def ends(self) -> list[int]:
        """The true paragraphs, as nearly as whole sentences can give them."""
        return sorted({*self.breaks, *section_ends(self.document)})

    def tally(self, ends: Iterable[int]) -> Tally:
        given = section_ends(self.document)
        counted = compare(self.ends, sorted({*ends, *given}))
        return counted + Tally(hits=1 - len(given), missed=len(self.lost))


def hide_breaks(document: Document) -> Truth:
    """Join each section's paragraphs with single spaces, and only then split its sentences.

    Splitting each paragraph by itself would tell the model where some of them end.
    """
    if document.times or document.speakers:
        # A transcript's sentences are tied to its times and speakers, so they stay as they are.
        return Truth(document, frozenset(), ())
    sections = section_ends(document)
    pieces: list[str] = []
    sentences: list[tuple[int, int]] = []
    offsets, moved, length = [], {}, 0
    for start, end in pairwise([0, *sections]):
        checkpoint()
        moved[start] = len(sentences)
        paragraphs = _paragraph_texts(document, start, end)
        text = " ".join(paragraphs)
        section = assemble(Draft(parts=[text]), document.language)
        sentences += [(length + a, length + b) for a, b in section.sentences]
        for paragraph in paragraphs[:-1]:
            length += len(paragraph) + 1
            offsets.append(length)
        length += len(paragraphs[-1]) + 1
        pieces.append(text)
    moved[sections[-1]] = len(sentences)
    gaps = {start: number for number, (start, _) in enumerate(sentences)}
    headings = tuple(replace(h, sentence=moved[h.sentence]) for h in document.headings)
    flat = replace(
        document,
        text=" ".join(pieces),
        sentences=sentences,
        headings=headings,
        reference=None,
        paragraphs=None,
    )
    breaks = frozenset(gaps[offset] for offset in offsets if offset in gaps)
    return Truth(flat, breaks, tuple(offset for offset in offsets if offset not in gaps))


def _paragraph_texts(document: Document, start: int, end: int) -> list[str]:
    own: Sequence[int] = document.paragraphs or ()
    inside = own[bisect_left(own, start + 1) : bisect_left(own, end)]
    return [" ".join(document.passage(a, b).split()) for a, b in pairwise([start, *inside, end])]
