"""A document's reference and headings, as a `Segmentation` and back."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from segviz.core.document import Document, Heading
from segviz.core.levels import Levels
from segviz.core.segmentation import Section, Segmentation

# More headings than this are a list of entries, which the model's topics would gather.
_MOST_HEADED_TOPICS = 100
# If one section holds more of the text than this, the headings are only those of its front or back.
_LARGEST_HEADED_SHARE = 0.85


def has_outline(document: Document) -> bool:
    """Return whether a file's headings are worth keeping. Marker lines are an answer to find."""
    if not document.reference or document.format == "markers":
        return False
    finest, coarsest = document.reference[0], document.reference[-1]
    longest = max(end - start for start, end in pairwise([0, *finest]))
    is_even = longest <= _LARGEST_HEADED_SHARE * len(document.sentences)
    is_titled = any(heading.title for heading in document.headings)
    return is_even and is_titled and len(coarsest) <= _MOST_HEADED_TOPICS


def levels_under(headings: Iterable[Heading], count: int) -> Levels:
    """Return one level for each depth of heading, finest first. A closing one starts nothing."""
    starts: dict[int, set[int]] = {}
    for heading in headings:
        if heading.sentence < count:
            starts.setdefault(heading.depth, set()).add(heading.sentence)
    levels, ends = [], {count}
    for depth in sorted(starts):
        ends |= starts[depth] - {0}
        levels.append(sorted(ends))
    return levels[::-1]


def reference_of(document: Document) -> Segmentation:
    """Return the reference with its titles; if there is none, one level with no boundary."""
    untitled = Segmentation.of(document.reference or [[len(document.sentences)]], "file")
    outer = _outer_headings(document)
    by_gap: dict[int, dict[int, str]] = {}
    for heading in document.headings:
        if heading not in outer:
            by_gap.setdefault(heading.sentence, {})[heading.depth] = heading.title
    titles = {
        (untitled.height(gap) - 1 - rank, gap): by_depth[depth]
        for gap, by_depth in by_gap.items()
        for rank, depth in enumerate(sorted(by_depth))
    }

    def titled(level: int, section: Section) -> Section:
        title = titles.get((level, section.start))
        return replace(section, title=title, titled_by="file") if title else section

    rows = (tuple(titled(level, s) for s in row) for level, row in enumerate(untitled.rows))
    return replace(untitled, rows=tuple(rows))


def with_reference(document: Document, reference: Segmentation) -> Document:
    """Replace a document's reference, and its headings by the sections' titles."""
    outer = _outer_headings(document)
    top = max((heading.depth for heading in outer if heading.sentence == 0), default=0)
    inner = [
        Heading(section.start, top + reference.level_count - level, section.title)
        for level, row in enumerate(reference.rows)
        for section in row
        if section.title
    ]
    headings = sorted([*outer, *inner], key=lambda heading: (heading.sentence, heading.depth))
    return replace(document, reference=reference.levels, headings=tuple(headings))


def _outer_headings(document: Document) -> list[Heading]:
    """Return those that open no section: the text's own title, and any after its last sentence."""
    end = len(document.sentences)
    dividing = [heading.depth for heading in document.headings if 0 < heading.sentence < end]
    return [
        heading
        for heading in document.headings
        if heading.sentence == end or not dividing or heading.depth < min(dividing)
    ]
