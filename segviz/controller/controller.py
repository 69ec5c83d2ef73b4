"""One open text. Nothing else changes it.

A controller has no thread of its own. A change is quick, and is made in its caller's thread under
the lock. A fit is slow, and is made outside the lock by whoever needs it.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from segviz.controller import corrections, interrupting, protocol, sliders
from segviz.controller.breaks import BreaksSubject, Substitute
from segviz.controller.editing import edited
from segviz.controller.history import History
from segviz.controller.interrupting import Cancelled, Overtaken
from segviz.controller.outline import (
    OutlineSubject,
    is_waiting,
    settings_in_force,
    with_outline,
    with_room_for_edits,
    with_settings,
)
from segviz.controller.protocol import Numbered, SubjectName
from segviz.controller.reference import ReferenceSubject
from segviz.controller.saving import Saver
from segviz.controller.subject import Fit, Means, Subject
from segviz.core import stopping
from segviz.core.carrying import Alignment
from segviz.core.document import Document
from segviz.core.segmentation import Segmentation
from segviz.errors import InputError
from segviz.readers import as_document
from segviz.storage.work import Work
from segviz.text.alignment import aligned
from segviz.topics import Result, suggest_durations, units
from segviz.topics.methods.method import NeedsDownload

SUBJECTS: dict[SubjectName, Subject[Any]] = {
    "outline": OutlineSubject(),
    "reference": ReferenceSubject(),
    "breaks": BreaksSubject(),
}
_MOST_SENDERS = 200

Report = Callable[[str, float | None], None]


class Controller:
    """A text with its settings, edits, undo history and latest fits.

    Attributes:
        work: The text as it stands. Anyone may read it, since a change replaces it whole.
        applied: By sender, the number of the last command that was made.
        refusal: Why the last command could not be.
        unplaced: What the last correction of the text could not carry over.
        is_held: A slider is being dragged.
        listeners: Called after every change, under the lock.
    """

    def __init__(self, work: Work, saver: Saver, agreed: set[str]) -> None:
        self.work, self.saver, self._agreed = work, saver, agreed
        self.applied = dict(saver.applied)
        self.refusal = ""
        self.is_held = self.is_cancelled = self.is_deleted = False
        self.listeners: list[Callable[[], None]] = []
        self.lock = threading.RLock()
        self._fitting = {name: threading.Lock() for name in SUBJECTS}
        # Saved corrections keep all their breaks until the text or its settings change.
        self._saved_request = SUBJECTS["breaks"].request(work) if work.breaks else None
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.histories = {name: History(subject.fields) for name, subject in SUBJECTS.items()}
        self.fits: dict[SubjectName, Fit[Any]] = {}
        self._failures: dict[SubjectName, tuple[Any, InputError]] = {}
        self.unplaced: tuple[str, ...] = ()
        # The fit of an unedited outline is all that there is to show if its correction is undone.
        self._uncorrected: tuple[Document, Fit[Any]] | None = None

    # Changes

    def receive(self, name: SubjectName, commands: Sequence[Numbered]) -> None:
        """Make those of a viewer's commands that are new, in order, and save."""
        while commands := self._make(name, commands):
            with suppress(InputError, Overtaken):
                self.fit(_subject_of(commands[0], name))

    def _make(self, name: SubjectName, commands: Sequence[Numbered]) -> Sequence[Numbered]:
        """Return the commands that must wait for sections to edit, as after a restart."""
        with self._changing():
            refused: list[str] = []  # These quote a person's words, so no later command hides them.
            for index, each in enumerate(commands):
                if each.number <= self.applied.get(each.sender, 0):
                    continue
                needs_sections = isinstance(each.command, protocol.Edit | protocol.Correction)
                if needs_sections and self.segmentation(_subject_of(each, name)) is None:
                    return commands[index:]
                self.refusal, self.is_held = " ".join(refused), each.is_held
                try:
                    if isinstance(each.command, protocol.Correction):
                        self._correct(corrections.alignment_of(self.work.original, each.command))
                    else:
                        self._become(self._after(name, each))
                except InputError as error:
                    self.refusal = " ".join([*refused, str(error)])
                    if isinstance(each.command, protocol.Reword):
                        refused.append(str(error))
                others = [item for item in self.applied.items() if item[0] != each.sender]
                self.applied = dict([*others[-_MOST_SENDERS:], (each.sender, each.number)])
        return []

    def update(self, **fields: Any) -> None:
        """Replace fields of the work, as a page's own controls do. Undo covers those it can."""
        with self._changing():
            before = self.work
            settings = fields.pop("settings", before.settings)
            if settings.counts == before.settings.counts:
                settings = replace(settings, counts=settings_in_force(before).counts)
            after = replace(with_settings(before, settings), **fields)
            for history in self.histories.values():
                history.record(before, after)
            self.refusal, self.is_held = "", False
            if after.original is not before.original:
                self._start_afresh()
            self._become(after)

    def revise(self, document: Document) -> None:
        """Replace the text by a new version of its file. Undo on the outline takes that back."""
        while True:
            if self.segmentation("outline") is None:
                self.shown()
            work = self.work
            alignment = aligned(work.original, as_document(document, work.language)).with_pages()
            with self._changing():
                if self.work.original is work.original and self.segmentation("outline"):
                    self.refusal, self.is_held = "", False
                    self._correct(alignment, origin="")  # The person's file is no sample.
                    return

    def use_chapters(self, text: str) -> tuple[str, ...]:
        """Make a list of chapters the outline, as one step of undo. Return the notes on that."""
        # The imports wait, to keep the readers of chapters out of the launch.
        from segviz.readers.chapters import chapter_list
        from segviz.topics.chapters import with_chapters

        given = chapter_list(text)
        with self._changing():
            work = self.work
            earlier = work.outline.segmentation if work.outline else None
            result = with_chapters(work.document, given, earlier)
            after = with_outline(work, result.segmentation)
            self.histories["outline"].record(work, after)
            self.refusal, self.is_held = "", False
            self._become(after)
        return result.notes

    def undo(self, name: SubjectName) -> None:
        with self._changing(), suppress(InputError):
            self._become(self.histories[name].undone(self.work))

    def save(self) -> None:
        """Save what a drag or a failure left unsaved, and take over another process's changes."""
        with self._changing():
            self.is_held = False

    def cancel(self) -> None:
        with self._changing():
            self.is_cancelled = True

    def resume(self) -> None:
        """Go on after `cancel` or a failure, and agree to any download that was offered."""
        with self._changing():
            errors = map(self.obstacle, SUBJECTS)
            self._agreed.update(each.model for each in errors if isinstance(each, NeedsDownload))
            self.is_cancelled, self._failures = False, {}

    def close(self) -> None:
        """Take no more changes, because the text is being deleted."""
        with self._changing():
            self.is_deleted = True

    def _after(self, name: SubjectName, numbered: Numbered) -> Work:
        work, command, history = self.work, numbered.command, self.histories[name]
        subject, fit = SUBJECTS[name], self.fits.get(name)
        match command:
            case protocol.Undo() | protocol.Redo():
                is_undo = isinstance(command, protocol.Undo)
                after = history.undone(work) if is_undo else history.redone(work)
                # The earlier breaks may date from other settings, which undo leaves as they are.
                return subject.adopted(after, fit) if fit and name == "breaks" else after
            case protocol.ShowParagraphs(is_on):
                return replace(work, shows_paragraphs=is_on)
            case protocol.Release():
                after = subject.released(work, fit)
            case _ if isinstance(command, protocol.Adjustment):
                # From the drag's start, so that a level which was pushed aside comes back.
                start = history.start_of(numbered.gesture, work)
                settings = settings_in_force(start)
                durations = units.durations_used(work.document, settings)
                settings = sliders.adjusted(work.document, settings, durations, command)
                if isinstance(command, protocol.SetLevelCount):
                    earlier = self.histories["outline"].earlier("settings")
                    settings = sliders.as_before(work, settings, earlier)
                    settings = with_room_for_edits(work, settings)
                after = with_settings(work, settings)
            case _:
                shown = self.segmentation(name)
                assert shown and isinstance(command, protocol.Edit)
                after = subject.edited(work, fit, edited(shown, command))
        history.record(work, after, numbered.gesture)
        return after

    def _correct(self, alignment: Alignment, **fields: Any) -> None:
        work, fit, shown = self.work, self.fits.get("outline"), self.segmentation("outline")
        if alignment.new == work.original:
            return
        assert shown
        held = work if work.outline else SUBJECTS["outline"].edited(work, fit, shown)
        waits = is_waiting(held, self.is_current("outline"))
        after, unplaced = corrections.corrected(held, alignment, self.durations(), waits)
        after = replace(after, **fields)
        if fit and work.outline is None:
            self._uncorrected = (work.original, fit)
        self.histories["outline"].record_correction(work, after)
        self._become(after)
        self.unplaced = tuple(unplaced)

    def _become(self, work: Work) -> None:
        before, self.work = self.work, work
        is_reworded = work.original is not before.original
        if is_reworded:  # The fits, and the other subjects' pasts, are placed by the old sentences.
            self.saver.carry_error_notes(before, work)
            history, uncorrected = self.histories["outline"], self._uncorrected
            self._start_afresh()
            self.histories["outline"], self._uncorrected = history, uncorrected
            if uncorrected and uncorrected[0] is work.original:
                self.fits["outline"] = uncorrected[1]
        asked = [(each.settings, each.paragraph_settings) for each in (before, work)]
        if is_reworded or asked[0] != asked[1]:
            self.is_cancelled, self._failures = False, {}

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Make a change whole: nothing stops it, viewers hear of it at once, and it is saved."""
        with self.lock, stopping.watched(None):
            if newer := self.saver.newer(self.work, self.applied):
                self._take_over(newer)
            yield
            self._tell()
            if not (self.is_held or self.is_deleted or self.saver.has(self.work, self.applied)):
                if theirs := self.saver.save(self.work, self.applied):
                    self._take_over(theirs)
                self._tell()

    def _take_over(self, work: Work) -> None:
        self.work, self.applied = work, dict(self.saver.applied)
        self._start_afresh()

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()

    # Fits

    def segmentation(self, name: SubjectName) -> Segmentation | None:
        """Return the sections to show now, without waiting. None while the first fit runs."""
        work = self.work
        shown = SUBJECTS[name].segmentation(work, self.fits.get(name))
        if shown is None and self.obstacle(name):
            level_count = len(self.durations()) if name == "outline" else 1
            return Segmentation.undivided(len(work.document.sentences), level_count)
        return shown

    def durations(self) -> tuple[float, ...]:
        """Return the lengths in force, without waiting for a fit to choose them."""
        work, fit = self.work, self.fits.get("outline")
        if work.settings.durations or work.settings.counts:
            return units.durations_used(work.document, work.settings)
        if fit:
            return fit.result.durations
        if work.outline is None and self.obstacle("outline"):
            return suggest_durations(work.document)
        length = len(work.document.sentences)
        rows = work.outline.segmentation.rows if work.outline else [[0]]
        return tuple(length / len(row) for row in rows)

    def is_current(self, name: SubjectName) -> bool:
        fit = self.fits.get(name)
        return fit is not None and fit.request == SUBJECTS[name].request(self.work)

    def obstacle(self, name: SubjectName) -> InputError | None:
        """Return why no fit is being made for the present settings, if none is."""
        if self.is_cancelled or self.is_deleted:
            return Cancelled()
        request, error = self._failures.get(name, (None, None))
        return error if request == SUBJECTS[name].request(self.work) else None

    def means(self, report: Report = lambda label, share: None) -> Means:
        return Means(self._agreed, self.saver.load_model, report)

    def result(self, name: SubjectName = "outline", report: Report | None = None) -> Result:
        """Return the result for the present settings, edits included, once there is one."""
        while True:
            with suppress(Overtaken):
                self.fit(name, report)
            with self.lock:
                if self.is_current(name) and (shown := self.segmentation(name)):
                    work, fit = self.work, self.fits[name]
                    break
        return SUBJECTS[name].result(work, fit, shown)

    def shown(self, name: SubjectName = "outline") -> Result:
        """Return what a viewer ends up showing: the result, or what stays if there is none."""
        with suppress(InputError):
            return self.result(name)
        with self.lock:
            work, fit, shown = self.work, self.fits.get(name), self.segmentation(name)
        return SUBJECTS[name].result(work, fit, shown) if shown else self.shown(name)

    def fit(self, name: SubjectName, report: Report | None = None) -> None:
        """Make one fit, unless the last is current. A drag may leave it outdated at once.

        Raises:
            InputError: The settings do not suit the text, or the person cancelled.
            Overtaken: The fit was slow, and the text changed meanwhile.
        """
        subject = SUBJECTS[name]
        with interrupting.turn(self._fitting[name]):
            with self.lock:
                if self.is_current(name):
                    return
                if obstacle := self.obstacle(name):
                    raise obstacle.with_traceback(None)
                work = self.work
            try:
                with stopping.watched(self._watcher(subject, work)):
                    fit = subject.fit(work, self.means(report) if report else self.means())
            except InputError as error:
                with self._changing():
                    if not isinstance(error, Cancelled):
                        self._failures[name] = (subject.request(work), error)
                raise
            with self._changing():
                if self.work.original is work.original:
                    if name == "breaks":
                        if fit.request == self._saved_request:
                            fit = Substitute(fit.request, fit.result, fit.margins)
                        self._saved_request = None
                    self.fits[name] = fit
                    self.work = subject.adopted(self.work, fit)

    def _watcher(self, subject: Subject[Any], work: Work) -> stopping.Watcher:
        request = subject.request(work)

        def is_overtaken() -> bool:
            nonlocal work  # Comparing requests is slow, so each version is looked at once.
            return self.work is not work and subject.request(work := self.work) != request

        return interrupting.watcher(lambda: self.is_cancelled or self.is_deleted, is_overtaken)


def _subject_of(numbered: Numbered, name: SubjectName) -> SubjectName:
    """A correction is a step in the outline's history, whichever viewer sends it."""
    return "outline" if isinstance(numbered.command, protocol.Correction) else name
