"""A `Work` <-> its two saved parts: the document, written once, and the edits, which are small.

A key added to these schemas needs a default, for the workspaces that lack it.
"""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from segviz.core.segmentation import Segmentation
from segviz.readers.analysis import SavedText, document_of, plain, saved_text
from segviz.storage.records import saved_segmentation, saved_settings, segmentation_of, settings_of
from segviz.storage.schema import SavedSegmentation, SavedSettings
from segviz.storage.work import History, Outline, ParagraphSettings, Work


class SavedOutline(Struct):
    segmentation: SavedSegmentation
    settings: SavedSettings
    around: SavedSegmentation | None = None


class SavedParagraphSettings(Struct):
    model: Literal["bundled", "slides", "own"] = "bundled"
    length: Annotated[float, Meta(ge=0, le=1e6)] = 0.0
    offset: Annotated[float, Meta(ge=-2, le=2)] = 0.0


class SavedEdits(Struct):
    name: str
    language: str | None = None
    settings: SavedSettings | None = None
    paragraph_settings: SavedParagraphSettings | None = None
    outline: SavedOutline | None = None
    reference: SavedSegmentation | None = None
    breaks: SavedSegmentation | None = None


def encode_document(work: Work) -> bytes:
    return msgspec.json.encode(saved_text(work.original), enc_hook=plain)


def encode_edits(work: Work) -> bytes:
    """Of each history, only the present version is saved."""
    saved = SavedEdits(work.name, work.language)
    saved.reference, saved.breaks = _saved(work.reference.present), _saved(work.breaks.present)
    if work.settings:
        saved.settings = saved_settings(work.settings)
    if work.paragraph_settings:
        saved.paragraph_settings = SavedParagraphSettings(**vars(work.paragraph_settings))
    if outline := work.outline.present:
        saved.outline = SavedOutline(
            saved_segmentation(outline.segmentation),
            saved_settings(outline.settings),
            _saved(outline.around),
        )
    return msgspec.json.encode(saved, enc_hook=plain)


def decode(key: str, document: bytes, edits: bytes) -> Work:
    """Return the work, checked. Raises `Damage` or `msgspec.DecodeError`."""
    original = document_of(msgspec.json.decode(document, type=SavedText))
    saved, length = msgspec.json.decode(edits, type=SavedEdits), len(original.sentences)

    def restored(part: SavedSegmentation | None) -> Segmentation | None:
        return segmentation_of(part, length) if part else None

    outline, paragraphs = None, saved.paragraph_settings
    if saved.outline:
        outline = Outline(
            segmentation_of(saved.outline.segmentation, length),
            settings_of(saved.outline.settings),
            restored(saved.outline.around),
        )
    return Work(
        key,
        saved.name,
        original,
        saved.language,
        settings_of(saved.settings) if saved.settings else None,
        ParagraphSettings(**msgspec.structs.asdict(paragraphs)) if paragraphs else None,
        History(outline),
        History(restored(saved.reference)),
        History(restored(saved.breaks)),
    )


def writing(work: Work) -> str:
    """Return the name, titles, notes and tags, for a search."""
    outline = work.outline.present
    parts = [outline.segmentation if outline else None, work.reference.present, work.breaks.present]
    sections = (section for part in parts if part for row in part.rows for section in row)
    written = (text for s in sections for text in (s.title, s.note, *s.tags) if text)
    return "\n".join([work.name, *(h.title for h in work.original.headings), *written])


def _saved(segmentation: Segmentation | None) -> SavedSegmentation | None:
    return saved_segmentation(segmentation) if segmentation else None
