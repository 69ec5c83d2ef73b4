"""One document: run each method or take its prediction, and set it against the reference."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.core.reference import with_reference
from segviz.core.segmentation import Segmentation
from segviz.core.stopping import checkpoint
from segviz.errors import InputError
from segviz.evaluation.boundaries import Boundary, describe
from segviz.evaluation.clock import Clock, sentence_starts
from segviz.evaluation.comparison import Comparison, mean_durations, reference_levels
from segviz.evaluation.moves import correction_count
from segviz.evaluation.predictions import Prediction, fitting, prediction_of
from segviz.evaluation.records import (
    ANNOTATORS,
    NO_BOUNDARIES,
    TRUE_HEADINGS,
    TRUE_LENGTHS,
    Failure,
    Score,
    Text,
    Unit,
)
from segviz.evaluation.sources import Content, to_document
from segviz.topics import Settings, fit, suggest_durations

Durations = Literal["reference", "auto"] | Sequence[float]
Segmenter = Callable[[Document], object]
"""A caller's own method. It returns levels, a `Result`, or a dict like a line of predictions."""


@dataclass(frozen=True)
class Task:
    """What to do with each document."""

    methods: dict[str, Settings | Segmenter]
    durations: Durations
    levels: int
    unit: Unit
    tolerance: int
    language: str | None
    tolerance_seconds: float | None = None

    def given(self, label: str) -> str:
        """Return what a system is given of the reference, as in `Score.given`."""
        method = self.methods.get(label)
        if not isinstance(method, Settings):
            return ""
        if method.keep_headings:
            return TRUE_HEADINGS
        is_told = self.durations == "reference" and not (method.durations or method.counts)
        return TRUE_LENGTHS if is_told else ""


@dataclass
class Scored:
    """What one document adds to an evaluation. `text` is None if it could not be scored at all."""

    text: Text | None = None
    scores: list[Score] = field(default_factory=list)
    boundaries: list[Boundary] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    corrections: int = 0


Memo = dict[tuple[str, Segmentation | None], Scored]
"""Scored texts, by their name and their corrected reference."""


def durations_for(document: Document, reference: Levels, choice: Durations) -> tuple[float, ...]:
    """Return the lengths that `choice` means for one document."""
    if choice == "reference":
        return mean_durations(reference)
    return suggest_durations(document) if isinstance(choice, str) else tuple(choice)


def score_document(
    name: str,
    content: Content,
    task: Task,
    predictions: dict[str, Prediction | InputError],
    references: list[Prediction | InputError],
    correction: Segmentation | None = None,
) -> Scored:
    """Score the methods, the predictions, any further references, and no boundaries."""
    checkpoint()
    scored, seconds, reference_times = Scored(), task.tolerance_seconds, None
    on_clock = seconds is not None
    try:
        document = to_document(name, content, task.language)
        if on_clock:
            sentence_starts(document)  # It refuses a text that has no times.
        if not document.reference and references:
            first, *references = references
            first = fitting(first, document, on_clock)
            document, reference_times = replace(document, reference=first.levels), first.times
        if correction:
            original = document.reference or [[len(document.sentences)]]
            scored.corrections = correction_count(original, correction.levels)
            document = with_reference(document, correction)
        reference = reference_levels(document, task.levels)
    except InputError as error:
        return Scored(failures=[Failure(name, None, str(error))])
    # "auto" leaves the choice to the fit, just as `segment` does when it has no settings.
    is_auto = task.durations == "auto"
    durations = None if is_auto else durations_for(document, reference, task.durations)

    found: list[tuple[str, Prediction]] = []
    others = [(ANNOTATORS, each) for each in references]
    for label, system in [*task.methods.items(), *predictions.items(), *others]:
        try:
            answer = _answer(system, document, durations)
            found.append((label, fitting(answer, document, on_clock)))
        except InputError as error:
            scored.failures.append(Failure(name, label, str(error)))
    systems = {label: each for label, each in found if label != ANNOTATORS}
    deepest = max((len(each.levels) for _, each in found), default=len(reference))
    found.append((NO_BOUNDARIES, Prediction([[len(document.sentences)]] * deepest)))

    named, rules = replace(document, name=name), (task.unit, task.tolerance)
    comparisons = [
        Comparison(
            named,
            label,
            reference,
            each.levels,
            *rules,
            each.scores,
            task.given(label),
            None if seconds is None else Clock(seconds, reference_times, each.times),
        )
        for label, each in found
    ]
    scored.scores = [score for each in comparisons for score in reversed(each.scores)]
    scored.boundaries = list(describe(comparisons[: len(systems)]))
    annotations = tuple(each for label, each in found if label == ANNOTATORS)
    scored.text = Text(document, reference, systems, annotations, reference_times)
    return scored


def _answer(
    system: Settings | Segmenter | Prediction | InputError,
    document: Document,
    durations: tuple[float, ...] | None,
) -> Prediction | InputError:
    if isinstance(system, Settings):
        if not (system.durations or system.counts):
            system = replace(system, durations=durations)
        return Prediction(fit(document, system).levels)
    if isinstance(system, Prediction | InputError):
        return system
    try:
        answer = system(document)
    except InputError:
        raise
    except Exception as error:  # The caller's code may fail in any way, on one text of many.
        raise InputError(f"It raised {type(error).__name__}: {error}") from error
    return prediction_of(answer)
