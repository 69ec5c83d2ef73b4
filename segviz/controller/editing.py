"""A viewer's edits, made on a segmentation that a fit or another tab may have changed since."""

from segviz.controller.protocol import Cut, Edit, Join, Move, Promote, Write
from segviz.core import edits
from segviz.core.segmentation import Segmentation
from segviz.errors import InputError


def edited(segmentation: Segmentation, edit: Edit) -> Segmentation:
    """Do what the person meant, even if the boundary that they saw has gone meanwhile."""
    coarsest = segmentation.level_count - 1
    if (edit.start if isinstance(edit, Write) else edit.gap) >= segmentation.length:
        raise InputError("That place is past the end of the text as it is now. Choose it again.")
    match edit:
        case Cut(gap, level):
            return edits.cut(segmentation, gap, min(level, coarsest))
        case Join(gap):
            return edits.join(_with_boundary(segmentation, gap), gap)
        case Move(gap, to):
            return edits.move(_with_boundary(segmentation, gap), gap, to)
        case Promote(gap, level):
            return edits.set_level(_with_boundary(segmentation, gap), gap, min(level, coarsest))
    return _written(segmentation, edit, min(edit.level, coarsest))


def _written(segmentation: Segmentation, write: Write, level: int) -> Segmentation:
    segmentation = _with_boundary(segmentation, write.start, level)
    number = segmentation.number_at(level, write.start)
    if write.field == "title":
        return edits.rename(segmentation, number, write.text)
    if write.field == "note":
        return edits.annotate(segmentation, number, note=write.text)
    return edits.annotate(segmentation, number, tags=write.text.split(","))


def _with_boundary(segmentation: Segmentation, gap: int, level: int = 0) -> Segmentation:
    is_there = level >= 0 and gap >= 0 and segmentation.section_at(level, gap)
    return segmentation if is_there else edits.cut(segmentation, gap, level)
