"""A text's paragraphs under its settings: for the Paragraphs page, its editor and Explore's row.

The paragraph model is slow to import, so nothing imports this module at launch.
"""

from typing import Any

from segviz.controller.subject import Means
from segviz.core import cache
from segviz.core.document import Document
from segviz.figures import viewer
from segviz.paragraphs import Model, Paragraphs, find_paragraphs, load_model
from segviz.paragraphs.candidates import Candidates, weigh
from segviz.paragraphs.finding import choose
from segviz.paragraphs.model import TRAINED_LANGUAGES, default_model, shipped_model
from segviz.paragraphs.truth import Truth, hide_breaks
from segviz.storage.work import ParagraphSettings, Work


def model_for(document: Document, settings: ParagraphSettings, means: Means) -> Model | None:
    """Return the model that the settings name. None if it was deleted, or lacks the language."""
    if settings.model == "own":
        data = means.load_model(settings.model_key)
        key = ("paragraph model", settings.model_key)
        return cache.cached(key, lambda: load_model(data)) if data else None
    if settings.model == "slides":
        is_trained = document.language in TRAINED_LANGUAGES
        return shipped_model(document.language, "slides") if is_trained else None
    return default_model(document)


def analysed(
    document: Document, model: Model, settings: ParagraphSettings
) -> tuple[Paragraphs, Candidates, Truth]:
    """Run a model on the text without its breaks. Features are kept, so a slider only decodes."""
    key: tuple[Any, ...] = (document.digest, document.headings, document.blocks)
    truth = cache.cached(("hidden breaks", key), lambda: hide_breaks(document, keep_blocks=True))
    weighed = cache.cached(("candidates", key, model), lambda: weigh(truth.document, model))
    return *choose(weighed, settings.length or None, settings.offset), truth


def row(work: Work, cuts: list[int], means: Means) -> viewer.Paragraphs:
    """Return paragraphs that never cross a topic boundary, with what is worth knowing."""
    if work.breaks:
        note = "The paragraphs are as you corrected them on the Paragraphs page."
        return viewer.Paragraphs(sorted({*work.breaks.levels[0], *cuts}), [note], is_corrected=True)
    document, settings = work.document, work.paragraph_settings
    model = model_for(document, settings, means)
    found = find_paragraphs(
        document, settings.length or None, model=model, offset=settings.offset, forced_ends=cuts
    )
    notes = list(found.notes)
    if settings != ParagraphSettings():
        notes.append("The paragraphs follow your settings on the Paragraphs page.")
    return viewer.Paragraphs(found.ends, notes)
