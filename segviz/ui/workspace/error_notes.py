"""The visitor's tags and notes on errors: in the workspace if there is one, else in the visit."""

from collections.abc import Iterable
from uuid import uuid4

from segviz.core.error_notes import NO_NOTE, ErrorKey, Note, Notes
from segviz.storage import corpus
from segviz.storage.corpus import NoteEdit, SavedNotes
from segviz.storage.workspace import Workspace
from segviz.ui.shell.state import state
from segviz.ui.workspace import saving


def current() -> dict[ErrorKey, Note]:
    """Return all notes, another tab's too. Edits that could not be saved are tried again."""
    visit = state().corpus

    def exchange(store: Workspace) -> SavedNotes:
        edits = visit.unsaved_edits
        return corpus.save_notes(store, edits) if edits else corpus.load_notes(store)

    if saved := saving.attempt(exchange):
        visit.saved_notes, visit.unsaved_edits = saved, []
    return visit.saved_notes.edited(visit.unsaved_edits).notes


def write(edits: Iterable[NoteEdit]) -> None:
    visit = state().corpus
    visit.unsaved_edits = list(dict.fromkeys([*visit.unsaved_edits, *edits]))
    current()


def merge(notes: Notes) -> None:
    """Take in the notes of a downloaded zip, losing none of those here."""
    _change((key, NO_NOTE, note) for key, note in notes.items())


def delete_all() -> None:
    _change([(key, note, NO_NOTE) for key, note in current().items()])


def _change(changes: Iterable[tuple[ErrorKey, Note, Note]]) -> None:
    sender = uuid4().hex
    write(NoteEdit(sender, number, *change) for number, change in enumerate(changes, 1))
