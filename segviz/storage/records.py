"""Settings, segmentations and titles <-> their saved forms, checked on the way in."""

from typing import Any, TypeVar

import msgspec

from segviz.core.segmentation import Section, Segmentation
from segviz.storage.document import blaming, require, require_levels
from segviz.storage.schema import SavedSection, SavedSegmentation, SavedSettings, SavedTitle
from segviz.topics.methods import METHODS
from segviz.topics.result import Suggested
from segviz.topics.settings import Settings, checked
from segviz.topics.terms import Terms

Saved = TypeVar("Saved", bound=msgspec.Struct)


def saved_settings(settings: Settings) -> SavedSettings:
    """A file holds no code, so of the terms only the names are saved."""
    saved = _as(SavedSettings, settings)
    saved.max_words = settings.max_words or msgspec.UNSET
    saved.terms = settings.terms.names or msgspec.UNSET
    return saved


def settings_of(saved: SavedSettings) -> Settings:
    # Opening needs no optional extra, so whether the method can run here is not checked.
    require(saved.method in METHODS, "settings.method is not one that this segviz knows")
    with blaming("settings"):
        fields = msgspec.structs.asdict(saved)
        fields["max_words"] = None if saved.max_words is msgspec.UNSET else saved.max_words
        fields["terms"] = Terms(missing=saved.terms or ())
        return checked(Settings(**fields))


def saved_segmentation(segmentation: Segmentation) -> SavedSegmentation:
    rows = [[_saved_section(section) for section in row] for row in segmentation.rows]
    return SavedSegmentation(rows, list(segmentation.joined))


def segmentation_of(saved: SavedSegmentation, length: int) -> Segmentation:
    rows = tuple(tuple(map(_section_of, row)) for row in saved.sections)
    require(all(row and row[0].start == 0 for row in rows), "outline has a level that starts late")
    segmentation = Segmentation(length, rows, tuple(sorted(dict(saved.joined).items())))
    require_levels("outline", segmentation.levels, length)
    ids = [section.id for row in rows for section in row]
    require(len(set(ids)) == len(ids), "outline gives two sections one id")
    for gap, level in segmentation.joined:
        is_free = 0 < gap < length and segmentation.height(gap) <= level < len(rows)
        require(is_free, "outline.joined names a boundary, or a place outside the text")
    return segmentation


def saved_titles(titles: Suggested) -> list[SavedTitle]:
    return [SavedTitle(start, end, title) for (start, end), title in sorted(titles.items())]


def titles_of(saved: list[SavedTitle], length: int) -> Suggested:
    for each in saved:
        require(each.start < each.end <= length, "suggested_titles names a place outside the text")
        is_line = each.title.isprintable() and bool(each.title.strip())
        require(is_line, "suggested_titles has a title that is not one line of text")
    return {(each.start, each.end): each.title for each in saved}


def _saved_section(section: Section) -> SavedSection:
    saved = _as(SavedSection, section)
    saved.seconds = msgspec.UNSET if section.seconds is None else section.seconds
    return saved


def _section_of(saved: SavedSection) -> Section:
    fields = msgspec.structs.asdict(saved)
    fields["seconds"] = None if saved.seconds is msgspec.UNSET else saved.seconds
    return Section(**fields)


def _as(schema: type[Saved], record: Any) -> Saved:
    return schema(**{name: getattr(record, name) for name in schema.__struct_fields__})
