"""The editor's side of the server: what is being edited, and the edits that the browser sends."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from segviz.core import edits
from segviz.core.segmentation import Segmentation
from segviz.errors import InputError
from segviz.figures.viewer import Level
from segviz.storage.work import History
from segviz.topics import Result
from segviz.ui.shell.state import state, uninterrupted
from segviz.ui.workspace.texts import change_work, current_work

Help = Callable[[int, int, int], tuple[int | None, list[tuple[int, float]]]]
"""From a section's level, start and end: its best split, and other places for its boundary."""


@dataclass(frozen=True)
class Subject:
    """One of the three things of a text that can be edited.

    Attributes:
        field: The `History` of the `Work` that holds its versions.
        label: What to call it after "Editing".
        result: What to show.
        latest: Returns the segmentation that the next edit applies to.
        commit: Makes an edited segmentation the present version.
        release: Hands the person's boundaries back to the model, if there is one.
        can_write: Whether sections take titles, notes and tags.
    """

    field: Literal["outline", "reference", "breaks"]
    label: str
    result: Result
    levels: tuple[Level, ...]
    latest: Callable[[], Segmentation]
    commit: Callable[[Segmentation], None]
    release: Callable[[], None] | None = None
    help: Help | None = None
    can_write: bool = True

    @property
    def history(self) -> History[Any]:
        return getattr(current_work(), self.field)


class _Writing(msgspec.Struct):
    title: str | None = None
    note: str | None = None
    tags: list[str] | None = None


class _Edit(msgspec.Struct):
    number: int
    kind: Literal["cut", "join", "move", "level", "write", "undo", "redo", "release"]
    gap: int = 0
    to: int = 0
    level: int = 0
    writing: _Writing = msgspec.field(default_factory=_Writing)


class _Message(msgspec.Struct):
    """All the edits that one viewer has not had confirmed; see web/outbox.js."""

    visit: str
    client: str
    text: str
    edits: list[_Edit]


@uninterrupted()
def receive(subject: Subject, sent: object) -> bool:
    """Make those of the browser's edits that are new, and say whether there were any."""
    message, editing = msgspec.convert(sent, _Message), state().editing
    if message.visit != state().id or message.text != current_work().key:
        return False
    if message.client != editing.client:
        editing.client, editing.confirmed = message.client, 0
    fresh = [edit for edit in message.edits if edit.number > editing.confirmed]
    if fresh:
        editing.problem = ""
    for edit in fresh:
        try:
            _make(subject, edit)
        except InputError as error:
            editing.problem = f"The boundaries changed just before that edit. {error}"
        editing.confirmed = edit.number
    return bool(fresh)


def status(subject: Subject) -> dict[str, Any]:
    """Return what the editor shows besides the sections."""
    return {
        **vars(state().editing),
        "visit": state().id,
        "text": current_work().key,
        "undos": len(subject.history.past),
        "redos": len(subject.history.future),
        "hasJoins": bool(subject.result.segmentation.joined),
        "subject": {
            "label": subject.label,
            "canWrite": subject.can_write,
            "canRelease": subject.release is not None,
            "hasHelp": subject.help is not None,
        },
    }


def _make(subject: Subject, edit: _Edit) -> None:
    if edit.kind in ("undo", "redo"):
        history = subject.history
        change_work(
            **{subject.field: history.undone() if edit.kind == "undo" else history.redone()}
        )
    elif edit.kind != "release":
        subject.commit(_edited(subject.latest(), edit))
    elif subject.release:
        subject.release()


def _edited(segmentation: Segmentation, edit: _Edit) -> Segmentation:
    match edit.kind:
        case "cut":
            return edits.cut(segmentation, edit.gap, edit.level)
        case "join":
            return edits.join(segmentation, edit.gap)
        case "move":
            return edits.move(segmentation, edit.gap, edit.to)
        case "level":
            return edits.set_level(segmentation, edit.gap, edit.level)
    return _written(
        segmentation, edit.gap, min(edit.level, segmentation.level_count - 1), edit.writing
    )


def _written(segmentation: Segmentation, start: int, level: int, writing: _Writing) -> Segmentation:
    if segmentation.section_at(level, start) is None:  # A refit came while the person was typing.
        segmentation = edits.cut(segmentation, start, level)
    number = segmentation.numbers[level][[s.start for s in segmentation.rows[level]].index(start)]
    if writing.title is not None:
        segmentation = edits.rename(segmentation, number, writing.title)
    return edits.annotate(segmentation, number, writing.note, writing.tags)
