"""What to compare and how to score it, as the visitor has chosen."""

from dataclasses import dataclass, replace
from typing import Any

from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.evaluation.clock import Clock, Times
from segviz.evaluation.comparison import reference_levels
from segviz.evaluation.corpus import default_durations, default_methods
from segviz.evaluation.records import Unit
from segviz.evaluation.scoring import Durations, durations_for
from segviz.topics import Settings
from segviz.topics.units import durations_used
from segviz.ui.compare import corpus_settings, row_settings, uploads
from segviz.ui.shell.state import state
from segviz.ui.workspace.controls import Target
from segviz.ui.workspace.texts import current_work

_RIVALS = ("greedy-bayes", "texttiling")


@dataclass(frozen=True)
class Options:
    """The visitor's choices. From `lengths` on, they are `evaluate`'s arguments.

    Attributes:
        rows: The settings of each of our methods, without their lengths.
    """

    rows: tuple[Settings, ...]
    lengths: Durations
    levels: int
    unit: Unit
    tolerance: int
    language: str | None
    tolerance_seconds: int | None = None

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(row.method for row in self.rows)

    @property
    def rules(self) -> dict[str, Any]:
        """The arguments of `evaluate` that say how to score."""
        return {
            "levels": self.levels,
            "unit": self.unit,
            "tolerance": self.tolerance,
            "tolerance_seconds": self.tolerance_seconds,
        }

    def clock(self, reference_times: Times | None = None) -> Clock | None:
        seconds = self.tolerance_seconds
        return None if seconds is None else Clock(seconds, reference_times)

    def reference(self, document: Document) -> Levels | None:
        return reference_levels(document, self.levels) if document.reference else None

    def settings_for(self, document: Document, method: str) -> Settings:
        """Return the settings with which `method` is fitted to `document`."""
        row = self.rows[self.methods.index(method)]
        if row.counts or self.lengths == "auto":
            return row
        return replace(row, durations=self.durations(document))

    def durations(self, document: Document) -> tuple[float, ...]:
        return durations_for(document, self.reference(document) or [], self.lengths)


def scored_text() -> Document:
    """Return the open text with the reference that counts: the corrected one, or the file's."""
    return current_work().document if counts_corrections() else current_work().original


def counts_corrections() -> bool:
    return state().compare.corrections == "yes"


def settings_target() -> Target:
    """Return the corpus's settings while it is open, and otherwise the text's."""
    if state().compare.view == "corpus":
        return corpus_settings.target()
    return Target(scored_text(), current_work().settings)


def current_options(target: Target, language: str | None) -> Options:
    document, settings = target.document, target.settings
    # A researcher's own systems replace our rivals and the true lengths, as in `evaluate`.
    is_corpus = state().compare.view == "corpus"
    others = len(uploads.systems() if is_corpus else uploads.systems_for_text())
    usual = default_methods(others) if others else (settings.method, *_RIVALS)
    chosen = state().compare.methods
    lengths = state().compare.lengths or default_durations(others > 0)
    if is_corpus:
        lengths = settings.durations or lengths
    elif settings.durations or settings.counts:
        lengths = durations_used(document, settings)
    elif not document.reference:
        lengths = "auto"
    methods = tuple(dict.fromkeys(usual if chosen is None else chosen))
    row_settings.read_address(settings, methods)
    return Options(
        rows=tuple(row_settings.settings_of(settings, method) for method in methods),
        lengths=lengths,
        levels=state().compare.levels,
        unit=state().compare.unit,
        tolerance=state().compare.tolerance,
        language=language,
        tolerance_seconds=state().compare.tolerance_seconds if may_be_timed(target) else None,
    )


def may_be_timed(target: Target) -> bool:
    """The clock that one text's list turned on must not blank a corpus without times."""
    if state().compare.view != "corpus":
        return bool(target.document.times)
    return state().compare.tolerance_seconds is None or uploads.has_timed_text()
