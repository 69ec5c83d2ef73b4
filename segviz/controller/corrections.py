"""Correcting a text, with all that a person has placed by its sentences."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from segviz.controller.protocol import Correction, NameSpeaker
from segviz.core.carrying import Alignment, carried
from segviz.core.document import Document
from segviz.core.segmentation import Segmentation
from segviz.core.wording import one_line
from segviz.errors import InputError
from segviz.readers.decoding import tidy
from segviz.storage.work import Outline, Work
from segviz.text.alignment import aligned
from segviz.text.rewording import reworded, with_speaker
from segviz.topics.revision import revised, suited

_OTHER_SUBJECTS = {"reference": "In the reference", "breaks": "In the paragraph breaks"}

FIELDS = ("original", "origin", "opened", "settings", "outline", "suggested", *_OTHER_SUBJECTS)
"""Those of the `Work` that a correction changes."""


def alignment_of(document: Document, command: Correction) -> Alignment:
    """Make a viewer's correction. A refusal quotes what was typed, so that it is not lost."""
    if isinstance(command, NameSpeaker):
        return with_speaker(document, command.sentence, tidy(command.name), command.is_everywhere)
    sentence = command.sentence
    is_there = 0 <= sentence < len(document.sentences)
    if not is_there or document.passage(sentence, sentence + 1).split() != command.before.split():
        typed = f" Your wording was: “{command.text}”" if command.text.strip() else ""
        raise InputError(
            f"The text has changed, and “{one_line(command.before)}” is no longer where it was. "
            f"Find the sentence and correct it again.{typed}"
        )
    return reworded(document, sentence, tidy(command.text))


def corrected(
    work: Work, alignment: Alignment, durations: tuple[float, ...], is_waiting: bool
) -> tuple[Work, list[str]]:
    """Return the work on the new text, and what could not be placed.

    Args:
        work: Its outline is the one shown, and so no fit of the new text moves it.
        is_waiting: The outline awaits a fit that the person asked for, which must still come.
    """
    assert work.outline
    outline = work.outline
    # A corrected reference stands in for the headings of both versions.
    takes_headings = outline.settings.keep_headings and not work.reference
    moved, suggested, notes = revised(
        outline.segmentation, work.suggested, alignment, takes_headings
    )
    others, other_notes = _carried_subjects(work, alignment, list(_OTHER_SUBJECTS))
    after = replace(work, original=alignment.new, opened=None, suggested=suggested, **others)
    if is_waiting:
        after = replace(after, outline=Outline(moved, outline.settings, kept=moved))
    else:
        settings = suited(work.settings, durations, after.document, moved)
        after = replace(after, settings=settings, outline=Outline(moved, settings))
    return after, [*map(str, notes), *other_notes]


def with_later_work(restored: Work, left: Work, now: Work) -> Work:
    """Undo or redo has brought back another wording. Keep what was done on other pages since.

    Args:
        left: The work just after the step that is being reversed.
    """
    changed = [name for name in _OTHER_SUBJECTS if getattr(now, name) != getattr(left, name)]
    if not changed and now.suggested == left.suggested:
        return restored
    alignment = aligned(now.original, restored.original)
    fields, _ = _carried_subjects(now, alignment, changed)
    if now.suggested != left.suggested:
        whole = Segmentation.undivided(len(now.original.sentences))
        shown = now.outline.segmentation if now.outline else whole
        fields["suggested"] = revised(shown, now.suggested, alignment, False).suggested
    return replace(restored, **fields)


def _carried_subjects(
    work: Work, alignment: Alignment, names: Sequence[str]
) -> tuple[dict[str, Any], list[str]]:
    fields: dict[str, Any] = dict.fromkeys(names)
    notes = []
    for name in names:
        if segmentation := getattr(work, name):
            fields[name], unplaced = carried(segmentation, alignment)
            notes += [f"{_OTHER_SUBJECTS[name]}: {note}" for note in unplaced]
    return fields, notes
