"""A result's outline on a corrected version of its text."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from segviz.core import edits
from segviz.core.carrying import Alignment, carried
from segviz.core.document import Document, Span
from segviz.core.notes import RevisionNote
from segviz.core.reference import reference_of
from segviz.core.segmentation import Segmentation
from segviz.core.wording import counted, level_name
from segviz.errors import InputError
from segviz.readers import as_document
from segviz.text.alignment import aligned
from segviz.topics.fitting import fit
from segviz.topics.methods.method import LENGTH_LIMITS
from segviz.topics.result import Result, Suggested, check_result, unfitted
from segviz.topics.search.constraints import Constraints
from segviz.topics.search.grid import Grid
from segviz.topics.settings import Settings, changed
from segviz.topics.units import durations_used

_LIMITS_LIFTED = "The corrected text's sections break the limits on length, so those are lifted."


class Revision(NamedTuple):
    """An outline on the corrected text, with a language model's titles and what had no place."""

    segmentation: Segmentation
    suggested: Suggested
    notes: list[RevisionNote]


def revise(
    result: Result, corrected_source: str | list[str] | Document, language: str | None = None
) -> Result:
    """Return the same outline, titles, notes and tags on a corrected version of the text.

    What was written on a section that is gone passes to a neighbour's note, and the new result's
    `notes` say so. The model is fitted again for gamma and the evidence, and moves no boundary.

    Args:
        corrected_source: Raw text, sentences already split, or a `Document`.
        language: An ISO 639-1 code. None keeps the result's, or a `Document`'s own.
    """
    check_result(result)
    old, document = result.document, as_document(corrected_source, language)
    if not isinstance(corrected_source, Document):
        if language is None and document.language != old.language:
            document = as_document(corrected_source, old.language)
        document = replace(document, name=old.name)
    alignment = aligned(old, document).with_pages()
    document = alignment.new
    segmentation, suggested, notes = revised(
        result.segmentation, result.suggested, alignment, result.settings.keep_headings
    )
    if result.stop_reason == "not fitted":
        fitted = unfitted(document, segmentation)
    else:
        settings = suited(result.settings, result.durations, document, segmentation)
        try:
            fitted = fit(document, settings, keeping=_pinned(segmentation))
        except InputError:  # Any other cause is raised again here.
            free = changed(settings, dict.fromkeys(LENGTH_LIMITS))
            fitted = fit(document, free, keeping=_pinned(segmentation))
            notes.append(RevisionNote(_LIMITS_LIFTED))
        notes += _grown_too_long(document, fitted.settings, segmentation)
    return replace(fitted, segmentation=segmentation, suggested=suggested, unplaced=tuple(notes))


def revised(
    segmentation: Segmentation, suggested: Suggested, alignment: Alignment, keeps_headings: bool
) -> Revision:
    """Carry an outline over. If it keeps the file's headings, it takes those of the new file."""
    moved, notes = carried(segmentation, alignment)
    if keeps_headings and alignment.new.reference and _headings_differ(alignment):
        headed = edits.with_headings(edits.release(moved, "file"), reference_of(alignment.new))
        notes += _lost_headings(moved, headed)
        moved = headed
    before, after = _spans(segmentation), _spans(moved)
    titles, shown = {}, set(before.values())
    for (start, end), title in suggested.items():
        # These are of no section now, and come back if a slider does.
        first, last = alignment.gaps[start], [*alignment.gaps, moved.length][end]
        if (start, end) not in shown and first is not None and last and first < last:
            titles[first, last] = title
    for section_id, span in before.items():
        if span in suggested and section_id in after:
            titles[after[section_id]] = suggested[span]
        elif span in suggested:
            notes.append(RevisionNote(f"The title “{suggested[span]}” went with its section."))
    return Revision(moved, titles, list(dict.fromkeys(notes)))


def suited(
    settings: Settings, durations: tuple[float, ...], document: Document, outline: Segmentation
) -> Settings:
    """Return settings under which a fit of the corrected text has the outline's shape."""
    if settings.counts:
        return replace(settings, counts=tuple(map(len, outline.rows)))
    if len(durations_used(document, settings)) != outline.level_count:
        return replace(settings, durations=durations)
    return settings


def _grown_too_long(
    document: Document, settings: Settings, outline: Segmentation
) -> list[RevisionNote]:
    """The outline stays as it was, even where a fit would now have to divide a section."""
    limits = Constraints.of(document, Segmentation.undivided(outline.length, 1))
    grid = Grid.along(outline.levels[0])
    scores = limits.with_lengths(document, settings).mask(grid.zeros(), 0, grid)
    if not (count := int(np.count_nonzero(scores))):
        return []
    sections = counted(count, level_name(0, outline.level_count))
    return [RevisionNote(f"The correction left {sections} over the limits on length. Fit again.")]


def _pinned(segmentation: Segmentation) -> Segmentation:
    """Make a fit keep every boundary, so that its gamma and its chances are for these."""
    rows = (tuple(replace(each, placed_by="person") for each in row) for row in segmentation.rows)
    return replace(segmentation, rows=tuple(rows))


def _headings_differ(alignment: Alignment) -> bool:
    def layout(headings: Segmentation) -> list[list[tuple[int, str]]]:
        return [[(section.start, section.title) for section in row] for row in headings.rows]

    expected, _ = carried(reference_of(alignment.old), alignment)
    return layout(expected) != layout(reference_of(alignment.new))


def _lost_headings(before: Segmentation, after: Segmentation) -> list[RevisionNote]:
    titled = {section.start for row in after.rows for section in row if section.title}
    return [
        RevisionNote(f"The heading “{section.title}” is not in the corrected text.")
        for row in before.rows
        for section in row
        if section.title and section.start not in titled
    ]


def _spans(segmentation: Segmentation) -> dict[int, Span]:
    """Return each section's sentences, by its id."""
    return {
        section.id: span
        for row, ends in zip(segmentation.rows, segmentation.levels, strict=True)
        for section, span in zip(row, pairwise([0, *ends]), strict=True)
    }
