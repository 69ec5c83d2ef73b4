"""A `Work` <-> a saved analysis, or the workspace's two parts: the document and the small edits.

A key added to these schemas needs a default, for the workspaces that lack it.
"""

from contextlib import suppress
from dataclasses import replace

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from segviz.core.segmentation import Segmentation
from segviz.storage import analysis
from segviz.storage.document import (
    Damage,
    SavedText,
    document_of,
    naming_damage,
    plain,
    saved_text,
)
from segviz.storage.records import (
    saved_segmentation,
    saved_settings,
    saved_titles,
    segmentation_of,
    settings_of,
    titles_of,
)
from segviz.storage.schema import (
    SavedPage,
    SavedParagraphSettings,
    SavedSegmentation,
    SavedSettings,
    SavedTitle,
)
from segviz.storage.work import Outline, ParagraphSettings, Work
from segviz.text import LANGUAGES
from segviz.topics.result import Result
from segviz.topics.settings import Settings


class SavedOutline(Struct):
    segmentation: SavedSegmentation
    settings: SavedSettings
    kept: SavedSegmentation | None = msgspec.field(default=None, name="around")


class SavedEdits(SavedPage, kw_only=True):
    name: str
    language: str | None = None
    settings: SavedSettings | None = None
    outline: SavedOutline | None = None
    reference: SavedSegmentation | None = None
    suggested_titles: list[SavedTitle] = msgspec.field(default_factory=list)


def encode_document(work: Work) -> bytes:
    return msgspec.json.encode(saved_text(work.original), enc_hook=plain)


def encode_edits(work: Work) -> bytes:
    page = asdict(_saved_page(work))
    saved = SavedEdits(name=work.name, language=work.language, **page)
    saved.reference = _saved(work.reference)
    saved.suggested_titles = saved_titles(work.suggested)
    saved.settings = saved_settings(work.settings)
    if outline := work.outline:
        saved.outline = SavedOutline(
            saved_segmentation(outline.segmentation),
            saved_settings(outline.settings),
            _saved(outline.kept),
        )
    return msgspec.json.encode(saved, enc_hook=plain)


def decode(text_id: str, origin: str, document: bytes, edits: bytes) -> Work:
    """Return the work, checked. Raises `Damage` or `msgspec.DecodeError`."""
    original = document_of(msgspec.json.decode(document, type=SavedText))
    saved, length = msgspec.json.decode(edits, type=SavedEdits), len(original.sentences)

    def restored(part: SavedSegmentation | None) -> Segmentation | None:
        return segmentation_of(part, length) if part else None

    outline = None
    if saved.outline:
        outline = Outline(
            segmentation_of(saved.outline.segmentation, length),
            _settings(saved.outline.settings, Settings()),
            restored(saved.outline.kept),
        )
    work = Work(
        saved.name,
        original,
        text_id,
        origin,
        saved.language,
        _settings(saved.settings, outline.settings if outline else Settings()),
        outline=outline,
        reference=restored(saved.reference),
        suggested=titles_of(saved.suggested_titles, length),
    )
    return _with_page(work, saved)


def to_analysis(work: Work, result: Result) -> str:
    """Return a text's result as a saved analysis, with what the page shows of its paragraphs."""
    return analysis.to_json(result, _saved_page(work))


def from_analysis(data: bytes) -> Work:
    """Go on from a saved analysis."""
    result, page = analysis.with_page(data)
    language = result.document.language
    work = replace(Work.on(result), language=language if language in LANGUAGES else None)
    with naming_damage():
        return _with_page(work, page)


def _settings(saved: SavedSettings | None, otherwise: Settings) -> Settings:
    """A form or a link can leave settings that contradict each other. They must not cost a text."""
    with suppress(Damage):
        return settings_of(saved) if saved else otherwise
    return otherwise


def _saved(segmentation: Segmentation | None) -> SavedSegmentation | None:
    return saved_segmentation(segmentation) if segmentation else None


def _saved_page(work: Work) -> SavedPage:
    return SavedPage(
        work.shows_paragraphs,
        SavedParagraphSettings(**vars(work.paragraph_settings)),
        _saved(work.breaks),
    )


def _with_page(work: Work, page: SavedPage) -> Work:
    settings, length = page.paragraph_settings, len(work.original.sentences)
    return replace(
        work,
        shows_paragraphs=bool(page.shows_paragraphs),
        paragraph_settings=ParagraphSettings(**asdict(settings or SavedParagraphSettings())),
        breaks=segmentation_of(page.breaks, length) if page.breaks else None,
    )
