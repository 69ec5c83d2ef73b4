"""Carrying sections from a text over to a corrected version of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from segviz.core.document import Document
from segviz.core.notes import RevisionNote
from segviz.core.segmentation import Section, Segmentation

# An "Okay." can be found anywhere, so a section is gone if less than both of these is left.
_FEWEST_CHARACTERS, _SMALLEST_SHARE = 40, 0.25
_WORDS_QUOTED = 6
# Two transcripts of one recording agree on a sentence's start within so many seconds.
_SAME_MOMENT = 3


@dataclass(frozen=True)
class Alignment:
    """Where a text's sentences are in a new version.

    Attributes:
        gaps: For each old sentence, the new gap nearest to its start. None if it is gone.
    """

    old: Document
    new: Document
    gaps: Sequence[int | None]

    def with_pages(self) -> "Alignment":
        """Give a new version that has no pages those of the old sentences that it keeps."""
        if self.new.pages or not self.old.pages:
            return self
        kept = {
            gap: own for gap, own in zip(self.gaps, self.old.pages, strict=True) if gap is not None
        }
        if not kept:
            return self
        pages = [kept[min(kept)]]
        for sentence in range(1, len(self.new.sentences)):
            last = pages[-1][1]
            own = kept.get(sentence, (last, last))
            # A sentence that moved up or down must not make a section's pages run backwards.
            pages.append(own if own[0] >= pages[-1][0] else (last, last))
        return replace(self, new=replace(self.new, pages=pages))

    def opening(self, start: int, end: int) -> int | None:
        """Return the old sentence that now opens a section, or None if the section is gone.

        If its sentences were scattered, it goes with the stretch in which they most outnumber
        those of other sections.
        """
        left = [each for each in range(start, end) if self.gaps[each] is not None]
        size = sum(len(self.old.passage(each, each + 1)) for each in left)
        if size < _FEWEST_CHARACTERS and len(left) < _SMALLEST_SHARE * (end - start):
            return None
        ranks = sorted(self._ranks[each] for each in left)
        first = best = ranks[0]
        lead = best_lead = 1
        for before, rank in pairwise(ranks):
            lead -= rank - before - 1
            if lead < 0:
                first, lead = rank, 0
            lead += 1
            if lead > best_lead:
                best, best_lead = first, lead
        return self._order[best]

    @cached_property
    def _order(self) -> list[int]:
        """The old sentences that are left, in their new order."""
        placed = sorted((gap, each) for each, gap in enumerate(self.gaps) if gap is not None)
        return [each for _, each in placed]

    @cached_property
    def _ranks(self) -> dict[int, int]:
        return {each: rank for rank, each in enumerate(self._order)}


def carried(
    segmentation: Segmentation, alignment: Alignment
) -> tuple[Segmentation, list[RevisionNote]]:
    """Return the same sections on the new text, and a note on each that a person may miss.

    What was written on a section that is gone passes to a neighbour's note.
    """
    rows, notes, gaps = [], [], alignment.gaps
    for row, ends in zip(segmentation.rows, segmentation.levels, strict=True):
        spans = [(section.start, end) for section, end in zip(row, ends, strict=True)]
        openings = [alignment.opening(*span) for span in spans]
        starts = [None if each is None else gaps[each] for each in openings]
        # The next level's sections open where one of these does, and so the levels nest.
        gaps = [start for start, span in zip(starts, spans, strict=True) for _ in range(*span)]
        timed = [_retimed(*each, alignment) for each in zip(row, starts, strict=True)]
        placed, gone = _placed(timed, starts)
        rows.append(placed)
        notes += [note for each in gone if (note := _note_on(each, alignment.old))]
    moved = Segmentation(len(alignment.new.sentences), tuple(rows))
    return replace(moved, joined=_joins(segmentation, moved, alignment)), notes


def _retimed(section: Section, start: int | None, alignment: Alignment) -> Section:
    """A chapter's own time no longer holds if its words are now spoken at another."""
    old, new = alignment.old.times, alignment.new.times
    if section.seconds is None or start is None:
        return section
    holds = old and new and abs(new[start][0] - old[section.start][0]) <= _SAME_MOMENT
    return section if holds else replace(section, seconds=None)


def _placed(
    row: Sequence[Section], starts: Sequence[int | None]
) -> tuple[tuple[Section, ...], list[Section]]:
    """Return the row with its new starts, and those of its sections that have no place."""
    # Of several that meet at one gap, only the last has any sentences.
    owners = {start: index for index, start in enumerate(starts) if start is not None}
    kept = {index: replace(row[index], start=start) for start, index in owners.items()}
    gone = [section for index, section in enumerate(row) if index not in kept]
    kept = kept or {-1: Section(row[0].id, 0)}
    heir = min(kept)
    for index, section in enumerate(row):
        if index in kept:
            heir = index
        else:
            kept[heir] = _with_writing_of(kept[heir], section)
    first, *others = sorted(kept.values(), key=lambda section: section.start)
    return (replace(first, start=0, placed_by="method"), *others), gone


def _with_writing_of(heir: Section, gone: Section) -> Section:
    title = gone.title and f"From “{gone.title}”, which a correction removed."
    return replace(
        heir,
        note="\n".join(filter(None, [heir.note, title, gone.note])),
        tags=tuple(dict.fromkeys([*heir.tags, *gone.tags])),
    )


def _note_on(gone: Section, old: Document) -> RevisionNote | None:
    words = " ".join(old.passage(gone.start, gone.start + 1).split()[:_WORDS_QUOTED])
    missing = f"The section that began “{words[:80]}” is not in the corrected text."
    writing = [f"the title “{gone.title}”"] if gone.title else []
    writing += [f"the note “{gone.note}”"] if gone.note else []
    writing += [f"the tag “{tag}”" for tag in gone.tags]
    if writing:
        return RevisionNote(f"{missing} The section beside it keeps {', '.join(writing)}.")
    if gone.placed_by == "person":
        return RevisionNote(f"{missing} Your boundary went with it.")
    return None


def _joins(
    before: Segmentation, after: Segmentation, alignment: Alignment
) -> tuple[tuple[int, int], ...]:
    """A join stays before the first sentence that is left of those that followed it."""
    joins = {}
    for old_gap, level in before.joined:
        following = alignment.gaps[old_gap : before.neighbours(0, old_gap)[1]]
        gap = next((each for each in following if each is not None), 0)
        if gap and after.height(gap) <= level:
            joins[gap] = level
    return tuple(sorted(joins.items()))
