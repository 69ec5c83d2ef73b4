"""The visitor's tags and notes on errors: in the workspace if there is one, else in the visit."""

from collections.abc import Iterable

from segviz.core.error_notes import NO_NOTE, ErrorKey, Note, Notes
from segviz.storage import corpus
from segviz.storage.workspace import Workspace
from segviz.ui.shell.state import state
from segviz.ui.workspace import saving


def current() -> dict[ErrorKey, Note]:
    """Return all notes, another tab's too. Those that could not be saved are tried again."""
    seen, unsaved = state().corpus.saved_notes, state().corpus.unsaved_notes

    def exchange(store: Workspace) -> dict[ErrorKey, Note]:
        if unsaved:
            corpus.save_notes(store, unsaved, seen)
            seen.update(unsaved)
            unsaved.clear()
        return corpus.load_notes(store)

    if (saved := saving.attempt(exchange)) is not None:
        state().corpus.saved_notes = saved
    notes = state().corpus.saved_notes | unsaved
    return {key: note for key, note in notes.items() if note != NO_NOTE}


def write(edits: Iterable[tuple[ErrorKey, Note, Note]]) -> None:
    """Make edits, each given as its error, the note that the visitor saw, and what it became."""
    notes = current()
    for key, before, after in edits:
        note = notes.get(key, NO_NOTE).edited(before, after)
        notes[key] = state().corpus.unsaved_notes[key] = note
    if state().corpus.unsaved_notes:
        current()


def merge(notes: Notes) -> None:
    """Take in the notes of a downloaded zip, losing none of those here."""
    write((key, NO_NOTE, note) for key, note in notes.items())


def delete_all() -> None:
    write([(key, note, NO_NOTE) for key, note in current().items()])
