"""The public view of a segmented text: the request, the answer and the trace."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from segviz.arrays import Floats
from segviz.core import edits
from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.core.notes import RevisionNote
from segviz.core.segmentation import Segmentation
from segviz.errors import InputError
from segviz.text.tokens import Tokens
from segviz.text.words import tokens_of
from segviz.topics.inference.gamma import Layout, sweep
from segviz.topics.methods import METHODS
from segviz.topics.settings import Settings
from segviz.topics.terms import missing_note
from segviz.topics.trace import Step, StopReason, Trace

Suggested = Mapping[tuple[int, int], str]
"""A language model's titles, by their segment's start and end."""

_SWEEPS_AFTER_AN_EDIT = 20


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A document's nested topics. Each edit returns a new result.

    `levels`, `gamma`, `probabilities` and `notes` follow the edits. The other properties are
    those of the `Trace`, where they are described.

    Attributes:
        document: The text that was segmented.
        settings: The settings as given.
        segmentation: The sections as they stand now.
        trace: The fit that they came from.
        suggested: A language model's titles. They lie beside the segmentation, so they are no
            edit and pin no boundary.
        unplaced: What `revise` or `from_chapters` could not place. These are among the `notes`.
    """

    document: Document
    settings: Settings
    segmentation: Segmentation
    trace: Trace
    suggested: Suggested = field(default_factory=dict)
    unplaced: tuple[RevisionNote, ...] = ()

    def cut(self, gap: int, level: int = 0) -> "Result":
        """Put a boundary after `gap` sentences at this level, and so at every finer one."""
        return replace(self, segmentation=edits.cut(self.segmentation, gap, level))

    def join(self, gap: int, level: int = 0) -> "Result":
        """Take away a boundary at this level, and so at every coarser one.

        The joined section keeps both notes and all tags. The second title goes into the note.
        """
        return replace(self, segmentation=edits.join(self.segmentation, gap, level))

    def move(self, gap: int, to: int) -> "Result":
        """Move a boundary at all its levels, within its two neighbours."""
        return replace(self, segmentation=edits.move(self.segmentation, gap, to))

    def rename(self, number: str, title: str) -> "Result":
        """Give the section with this outline number a title. "" takes it away."""
        return replace(self, segmentation=edits.rename(self.segmentation, number, title))

    def annotate(
        self, number: str, note: str | None = None, tags: Iterable[str] | None = None
    ) -> "Result":
        """Replace a section's note, its tags, or both. None leaves one as it is."""
        return replace(self, segmentation=edits.annotate(self.segmentation, number, note, tags))

    @property
    def levels(self) -> Levels:
        """One list of exclusive sentence ends per duration, finest first. It is a copy."""
        return self.segmentation.levels

    @property
    def is_as_fitted(self) -> bool:
        """Whether the boundaries are those that the method gave."""
        return self.levels == self.trace.levels

    @cached_property
    def gamma(self) -> Floats | None:
        """After an edit, the fit's gamma is swept again under the new boundaries."""
        fitted, alpha = self.trace.gamma, self.trace.alpha
        if fitted is None or alpha is None or self.is_as_fitted:
            return fitted
        size = METHODS[self.settings.method].vocabulary_size(self.tokens, self.settings)
        layout = Layout.of(self.tokens, self.levels, size)
        return sweep(layout, fitted, alpha, _SWEEPS_AFTER_AN_EDIT)

    @property
    def probabilities(self) -> list[list[float]] | None:
        """The fit's chances. Where a person or the file did cut, the chance of that is 1."""
        if self.trace.probabilities is None:
            return None
        chances = []
        for level, row in enumerate(self.segmentation.rows):
            pairs = zip(self.trace.levels[level], self.trace.probabilities[level], strict=False)
            fitted = dict(pairs)
            chances.append(
                [fitted.get(s.start, 1.0) if s.placed_by == "method" else 1.0 for s in row[1:]]
            )
        return chances

    @property
    def notes(self) -> tuple[str, ...]:
        """The fit's notes, until the boundaries that they speak of change, and the lasting ones."""
        notes = (self.trace.notes if self.is_as_fitted else ()) + self.unplaced
        missing = self.settings.terms.missing
        return tuple(dict.fromkeys([*notes, missing_note(missing)])) if missing else notes

    @property
    def durations(self) -> tuple[float, ...]:
        return self.trace.durations

    @property
    def tokens(self) -> Tokens:
        return self.trace.tokens

    @property
    def alpha(self) -> float | None:
        return self.trace.alpha

    @property
    def steps(self) -> list[Step]:
        return self.trace.steps

    @property
    def stop_reason(self) -> StopReason:
        return self.trace.stop_reason

    @property
    def exact(self) -> bool:
        return self.trace.exact

    @property
    def bonuses(self) -> tuple[float, ...]:
        return self.trace.bonuses

    def __repr__(self) -> str:
        shown = ("document", "durations", "levels", "alpha", "stop_reason", "exact", "notes")
        return f"Result({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    def _repr_html_(self) -> str:
        """Show the pyramid in a notebook. The import waits, to keep Plotly out of the library."""
        from segviz.figures.notebook import pyramid_html

        return pyramid_html(self)


def check_result(result: object) -> None:
    if not isinstance(result, Result):
        raise InputError(
            f"That is a {type(result).__name__}, not a result. Give what segviz.segment returns."
        )


def unfitted(document: Document, segmentation: Segmentation) -> Result:
    """Return a view of sections that no fit is behind."""
    trace = Trace.unfitted(segmentation.levels, tokens_of(document))
    return Result(
        document, Settings(durations=trace.durations), segmentation=segmentation, trace=trace
    )
