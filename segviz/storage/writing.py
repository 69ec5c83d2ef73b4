"""The titles, notes and tags of a text's outline, read without the text."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import msgspec

from segviz.core.document import Heading
from segviz.storage import saved_work
from segviz.storage.schema import SavedSegmentation, SavedTitle
from segviz.storage.work import Work

Kind = Literal["title", "note", "tag"]


class Writing(NamedTuple):
    """Something written on the section that starts at `sentence`."""

    sentence: int
    kind: Kind
    text: str


class _Outline(msgspec.Struct):
    segmentation: SavedSegmentation


class _Edits(msgspec.Struct):
    """The part of `SavedEdits` that has writing. The rest is skipped, which is quicker."""

    outline: _Outline | None = None
    reference: SavedSegmentation | None = None
    suggested_titles: list[SavedTitle] = msgspec.field(default_factory=list)


def saved_writing(edits: bytes) -> list[Writing]:
    saved = msgspec.json.decode(edits, type=_Edits)
    found = [Writing(each.start, "title", each.title) for each in saved.suggested_titles]
    for row in saved.reference.sections if saved.reference else []:
        found += [Writing(each.start, "title", each.title) for each in row if each.title]
    for row in saved.outline.segmentation.sections if saved.outline else []:
        found += [Writing(each.start, "title", each.title) for each in row if each.title]
        found += [Writing(each.start, "note", each.note) for each in row if each.note]
        found += [Writing(each.start, "tag", tag) for each in row for tag in each.tags]
    return found


def with_headings(writing: list[Writing], headings: Iterable[Heading]) -> list[Writing]:
    """Add the file's titles, which an outline may hold too. Return each once, in reading order."""
    return sorted({*writing, *(Writing(each.sentence, "title", each.title) for each in headings)})


def writing_of(work: Work) -> list[Writing]:
    return saved_writing(saved_work.encode_edits(work))
