"""Reading what the visitor pasted or uploaded into their texts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from uuid import uuid4

from segviz.controller.controller import Controller
from segviz.core.document import Document
from segviz.core.reference import has_outline
from segviz.errors import InputError
from segviz.readers import read_bytes, read_text
from segviz.storage import analysis, bundle, lesson_texts
from segviz.storage.corpus import ROLES
from segviz.storage.saved_work import encode_edits, from_analysis
from segviz.storage.work import Work
from segviz.text.languages import LANGUAGES, detect_language
from segviz.topics import Settings
from segviz.ui.server import visitors
from segviz.ui.shell.progress import progress
from segviz.ui.shell.state import state, uninterrupted
from segviz.ui.workspace import corpus_files, error_notes, models, saving, texts

Report = Callable[[float, str], None]
Reader = Callable[[str | None], Document]
"""Reads one file, in the given language."""


def add_paste(text: str) -> None:
    with progress("Reading…", uuid4()):
        _add(text.encode(errors="replace"), partial(read_text, text))


def add_files(files: list[tuple[str, bytes]]) -> None:
    errors = []
    with progress("Reading…", uuid4()) as report:
        for done, (name, data) in enumerate(files):
            report(done / len(files), f"Reading {name}…")
            try:
                if bundle.is_bundle(data):
                    _restore(data, report)
                elif models.is_model(data):
                    models.use(models.add(name.removesuffix(".json"), data))
                    state().texts.notice = f"{name} is a paragraph model. This text now uses it."
                else:
                    _add(data, partial(read_bytes, data, name))
            except InputError as error:
                errors.append(f"{name}: {error}")
    state().texts.errors = errors


def opened(work: Work) -> Controller:
    """Show a text. It is added, unless the very same file is among the visitor's already."""
    own = visitors.texts()
    known = next((each for each in own.like(work) if each.work.origin == work.origin), None)
    texts.show(controller := known or own.add(work))
    return controller


def set_language(language: str | None) -> None:
    """Read the current text in another language. Once it is edited, its sentences stay."""
    controller = texts.current()
    reread = state().texts.rereaders.get(controller.work.id)
    if language and language == controller.work.original.other_language:
        _open_translation(reread, language)
        return
    with controller.lock:  # A correction made meanwhile must not be overwritten.
        work = controller.work
        if reread and not (work.is_edited or work.original.other_language):
            document = reread(language)
        else:
            detected = language or detect_language(work.original.text)
            document = replace(work.original, language=detected)
        controller.update(original=document, language=language, opened=None)


def _open_translation(reread: Reader | None, language: str) -> None:
    """The other half of bilingual subtitles has other words, and so is a text of its own."""
    name = LANGUAGES.get(language, language)
    if reread is None:
        raise InputError(
            f"The lines in {name} were left out when the file was read. "
            f"Add the file again, and then choose {name}."
        )
    fresh = Work.of(reread(language))
    work = opened(replace(fresh, name=f"{fresh.name} ({name})")).work
    state().texts.rereaders[work.id] = reread


def _add(data: bytes, read: Reader) -> None:
    if analysis.is_analysis(data):
        texts.show(_as_saved(from_analysis(data), "as saved"))
        return
    document = read(None)
    fresh = replace(Work.of(document), reference=analysis.reference_sections(data, document))
    with uninterrupted():  # Cancel, pressed while the file was read, ends the run here.
        visit = state().texts
        fresh = replace(fresh, **visit.awaited)
        if fresh.settings == Settings():  # Otherwise a link gave them.
            fresh = replace(fresh, settings=Settings(keep_headings=has_outline(fresh.original)))
        names = visitors.texts().names()
        namesake = next((key for key, name in names.items() if name == fresh.original.name), None)
        work = opened(fresh).work
        # Undo may take an edited text back to another file's words.
        if not work.is_edited or document.other_language:
            visit.rereaders[work.id] = read
        if work.is_edited and work.id != fresh.id:
            visit.notice = "You have this very text already, so here it is with your edits."
        if namesake and work.id == fresh.id:
            visit.namesakes[work.id] = namesake


def _restore(data: bytes, report: Report) -> None:
    for name, model in reversed(bundle.models_in(data)):
        models.add(name, model)
    works = list(bundle.works_in(data))
    for done, work in enumerate(reversed(works)):  # The one last used is first in the zip.
        report(done / len(works), f"Text {done + 1:,} of {len(works):,}")
        texts.show(_as_saved(work, "copy"))
    for role in ROLES:
        if files := bundle.uploads_in(data, role):
            corpus_files.change(role, files, [])
    error_notes.merge(bundle.notes_in(data))
    if lessons := bundle.lesson_texts_in(data):
        saving.attempt(lambda store: lesson_texts.merge(store, lessons))


def _as_saved(work: Work, mark: str) -> Controller:
    """If the text is here already with other edits, the two go on side by side."""
    own = visitors.texts()
    twins = [each for each in own.like(work) if each.work.is_own]
    for each in twins:
        if encode_edits(replace(each.work, name=work.name)) == encode_edits(work):
            return each
    is_taken = any(each.work.name == work.name for each in twins)
    return own.add(replace(work, name=f"{work.name} ({mark})") if is_taken else work)
