"""Compare's uploads. Those that the workspace could not take stay in the visit."""

from uuid import uuid4

from segviz.storage import corpus
from segviz.storage.corpus import Files, Role
from segviz.ui.shell.state import state, uninterrupted
from segviz.ui.workspace import saving


def files(role: Role) -> Files:
    """Return the uploads of one role. A new visit starts with the workspace's."""
    kept = state().corpus.files
    if role not in kept:
        kept[role] = saving.attempt(lambda store: corpus.load_files(store, role)) or []
    return kept[role]


def latest(role: Role) -> Files:
    """Like `files`, but with what other tabs have changed since."""
    saved = saving.attempt(lambda store: corpus.load_files(store, role))
    unsaved = state().corpus.unsaved_files.get(role, [])
    return files(role) if saved is None else corpus.joined(saved, unsaved)


@uninterrupted()
def change(role: Role, added: Files, removed: Files) -> None:
    """Add and remove files. Those that could not be saved earlier are tried again."""
    visit = state().corpus
    gone = set(removed)
    kept = [file for file in files(role) if file not in gone]
    unsaved = [file for file in visit.unsaved_files.pop(role, []) if file not in gone]
    visit.version, visit.refusals = uuid4().hex, {}
    now = saving.attempt(lambda store: corpus.change_files(store, role, unsaved + added, removed))
    if now is None:
        now = corpus.joined(kept, added)
        visit.unsaved_files[role] = unsaved + now[len(kept) :]
        visit.refusals[role] = [f"This change is not saved. {state().texts.problem}"]
    visit.files[role] = now
