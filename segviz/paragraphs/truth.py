"""A text's own paragraphs as the answer: hiding them from the model, and scoring against them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from segviz.core.document import Document
from segviz.core.stopping import checkpoint
from segviz.metrics.boundaries import Tally
from segviz.paragraphs.passage import block_gaps, given_gaps, section_ends
from segviz.readers.assembly import assemble
from segviz.readers.draft import Draft
from segviz.text.sentences import spans_between

_LONGEST_ITEM = 1000
_MOST_SENTENCES_IN_ITEM = 4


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

    @cached_property
    def scored_gaps(self) -> frozenset[int]:
        """The gaps that a model decides. It earns neither a mark nor a score at the others."""
        return frozenset(range(1, len(self.document.sentences))) - given_gaps(self.document)

    @property
    def can_score(self) -> bool:
        """Whether the author broke at any gap that a model decides."""
        return not self.breaks.isdisjoint(self.scored_gaps)

    def tally(self, ends: Iterable[int]) -> Tally:
        true, found = self.scored_gaps & self.breaks, self.scored_gaps.intersection(ends)
        return Tally(
            hits=len(true & found),
            false=len(found - true),
            missed=len(true - found) + len(self.lost),
            rightly_joined=len(self.scored_gaps) - len(true | found),
        )


def hide_breaks(document: Document, keep_blocks: bool = False, keep: Iterable[int] = ()) -> Truth:
    """Join each section's paragraphs with single spaces, and only then split its sentences.

    Splitting each paragraph by itself would tell the model where some of them end.

    Args:
        keep_blocks: The result is for a reader, not for training or measuring. Lists, tables and
            code stay whole, and every sentence ends where one of the document's own does.
        keep: With `keep_blocks`, gaps of the document that must remain.
    """
    if document.times or document.speakers:
        # A transcript's sentences are tied to its times and speakers, so they stay as they are.
        return Truth(document, frozenset(), ())
    flat = _flattened(document if keep_blocks else replace(document, blocks=()))
    own = [*(start for start, _ in flat.sentences), len(flat.text)]
    sections = [0, *section_ends(document)]
    cuts = {own[gap] for gap in sections}
    for start, end in pairwise(sections):
        checkpoint()
        draft = Draft(parts=[flat.passage(start, end)])
        found = {own[start] + at for at, _ in assemble(draft, document.language).sentences}
        if keep_blocks:  # A note says that words were counted off. The text's own lines are better.
            found = {at for at in own[start:end] if draft.notes or at in found}
            found = {at for at in found if not _is_in_block(flat, at)}
        cuts |= found
    sentences = spans_between(flat.text, cuts | {own[gap] for gap in (*block_gaps(flat), *keep)})
    starts = [start for start, _ in sentences]
    gaps = {start: number for number, start in enumerate([*starts, len(flat.text)])}
    headings = tuple(replace(h, sentence=gaps[own[h.sentence]]) for h in document.headings)
    offsets = [own[end] for end in sorted({*(document.paragraphs or ())} - {*sections})]
    return Truth(
        replace(flat, sentences=sentences, headings=headings, reference=None, paragraphs=None),
        frozenset(gaps[offset] for offset in offsets if offset in gaps),
        tuple(offset for offset in offsets if offset not in gaps),
    )


def same_gaps(source: Document, target: Document) -> dict[int, int]:
    """Map the sentence ends of one splitting of a text to another's, where it has them too."""

    def places(document: Document) -> list[int]:
        sizes = [len("".join(sentence.split())) for sentence in document.sentence_texts()]
        return np.cumsum(sizes).tolist()

    known = {place: end for end, place in enumerate(places(target), 1)}
    return {end: known[place] for end, place in enumerate(places(source), 1) if place in known}


def _flattened(document: Document) -> Document:
    """Return the same sentences with single spaces, but inside blocks and between them."""
    text, blocks = document.text, document.blocks
    spans = spans_between(text, [start for start, _ in document.sentences])
    starts, ends = {block.start for block in blocks}, {block.end for block in blocks}
    edges = sorted({*starts, *ends, *(at for span in spans for at in span)})
    pieces, moved, in_block = [], {edges[0]: 0}, False
    for start, end in pairwise(edges):
        piece = text[start:end]
        in_block = start in starts or (in_block and start not in ends)
        if not (in_block or (start in ends and end in starts and piece.isspace())):
            piece = " ".join(f"|{piece}|".split())[1:-1]
        pieces.append(piece)
        moved[end] = moved[start] + len(piece)
    return replace(
        document,
        text="".join(pieces),
        sentences=[(moved[start], moved[end]) for start, end in spans],
        blocks=tuple(replace(b, start=moved[b.start], end=moved[b.end]) for b in blocks),
    )


def _is_in_block(document: Document, offset: int) -> bool:
    """A long item, or a list of one, is prose with a number before it, and may be broken."""
    blocks = document.blocks
    index = bisect_right(blocks, offset, key=lambda block: block.end)
    if index == len(blocks) or offset < (block := blocks[index]).start:
        return False
    first, stop = (bisect_left(document.sentences, (at,)) for at in (block.start, block.end))
    is_long = stop - first > _MOST_SENTENCES_IN_ITEM or block.end - block.start >= _LONGEST_ITEM
    return block.kind != "item" or not (is_long or len(blocks) == 1)
