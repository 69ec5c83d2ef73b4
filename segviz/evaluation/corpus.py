"""Run methods over many documents, one joblib task per document."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, Literal, get_args

from segviz.core.checks import check_whole_number
from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.core.stopping import checkpoint
from segviz.errors import InputError
from segviz.evaluation.comparison import (
    DEFAULT_LEVELS,
    Comparison,
    mean_durations,
    reference_levels,
)
from segviz.evaluation.records import Evaluation, Failure, Score, Unit
from segviz.evaluation.sources import Content, Source, fetch, gather, to_document
from segviz.text.languages import language_code
from segviz.topics import Settings, fit, suggest_durations
from segviz.topics.methods import method_named
from segviz.topics.settings import checked

NO_BOUNDARIES = "no boundaries"
"""The baseline that every table shows, because Pk and WindowDiff reward cutting too little."""

Durations = Literal["reference", "auto"] | Sequence[float]


@dataclass(frozen=True)
class _Task:
    """What to do with each document."""

    methods: dict[str, Settings]
    durations: Durations
    levels: int
    unit: Unit
    tolerance: int
    language: str | None


def evaluate(
    sources: Source | Iterable[Source],
    methods: str | Sequence[str] | Mapping[str, Settings] = "guided",
    *,
    durations: Durations = "reference",
    levels: int | None = None,
    unit: Unit = "sentences",
    tolerance: int = 1,
    language: str | None = None,
    jobs: int | None = None,
    on_progress: Callable[[int, int, str], object] | None = None,
) -> Evaluation:
    """Score methods, and the "no boundaries" baseline, against each document's reference.

    A document that cannot be read or fitted goes into `failures`, and the rest go on.

    Args:
        sources: Files, folders, zips, `Document`s or (file name, bytes) pairs.
        methods: Names of methods, or labels with their `Settings` (without durations).
        durations: "reference" gives each document its true mean lengths. "auto" is what a user
            with no settings gets. Or give lengths in sentences, finest first.
        levels: How many of the coarsest levels to score: by default two, or one per duration
            given. Levels are paired from the coarsest down, as far as both sides have any.
        unit: What the windows of Pk and WindowDiff count: "sentences" or "words".
        tolerance: How many sentences off a boundary may be, for precision, recall and F1.
        language: An ISO 639-1 code for files. None detects it.
        jobs: Processes; -1 is one per core. None follows `joblib.parallel_config`.
        on_progress: Called with (documents done, total, name); raising there cancels.
    """
    from joblib import Parallel, delayed

    if unit not in get_args(Unit):
        raise InputError(f"The unit is {unit!r}. Give 'sentences' or 'words'.")
    if jobs is not None and (not isinstance(jobs, Integral) or jobs == 0):
        raise InputError(f"The number of jobs is {jobs!r}. Give 1 or more, or -1 for every core.")
    durations = _checked_durations(durations)
    if levels is None:
        levels = DEFAULT_LEVELS if isinstance(durations, str) else len(durations)
    task = _Task(
        _checked_methods(methods),
        durations,
        check_whole_number(levels, "number of levels", least=1),
        unit,
        check_whole_number(tolerance, "tolerance", least=0),
        None if language is None else language_code(language),
    )
    contents = gather(sources)
    if not contents:
        raise InputError("There is nothing to evaluate. Give files with reference boundaries.")

    calls = (delayed(_score_document)(name, fetch(item), task) for name, item in contents.items())
    answers = Parallel(n_jobs=jobs, return_as="generator")(calls)
    scores: list[Score] = []
    failures: list[Failure] = []
    for done, (name, (scored, failed)) in enumerate(zip(contents, answers, strict=True), start=1):
        scores += scored
        failures += failed
        if on_progress:
            on_progress(done, len(contents), name)
    order = {label: place for place, label in enumerate([*task.methods, NO_BOUNDARIES])}
    scores.sort(key=lambda score: order[score.method])
    return Evaluation(scores, failures, unit, task.tolerance)


def durations_for(document: Document, reference: Levels, choice: Durations) -> tuple[float, ...]:
    """Return the lengths that `choice` means for one document."""
    if choice == "reference":
        return mean_durations(reference)
    return suggest_durations(document) if isinstance(choice, str) else tuple(choice)


def _score_document(name: str, content: Content, task: _Task) -> tuple[list[Score], list[Failure]]:
    checkpoint()
    try:
        document = replace(to_document(name, content, task.language), name=name)
        reference = reference_levels(document, task.levels)
    except InputError as error:
        return [], [Failure(name, None, str(error))]
    durations = durations_for(document, reference, task.durations)
    found = {NO_BOUNDARIES: [[len(document.sentences)]] * len(durations)}
    failures = []
    for label, settings in task.methods.items():
        try:
            found[label] = fit(document, replace(settings, durations=durations)).levels
        except InputError as error:
            failures.append(Failure(name, label, str(error)))
    comparisons = (
        Comparison(document, label, reference, levels, task.unit, task.tolerance)
        for label, levels in found.items()
    )
    return [score for each in comparisons for score in reversed(each.scores)], failures


def _checked_durations(durations: Durations) -> Durations:
    if isinstance(durations, str) and durations in ("reference", "auto"):
        return durations
    return checked(Settings(durations=durations)).durations or "auto"  # type: ignore[arg-type]


def _checked_methods(methods: str | Sequence[str] | Mapping[str, Settings]) -> dict[str, Settings]:
    if not isinstance(methods, Mapping):
        is_one = isinstance(methods, str) or not isinstance(methods, Iterable)
        names: Iterable[Any] = [methods] if is_one else methods
        methods = {str(name): Settings(name) for name in names}
    if not methods or not all(isinstance(settings, Settings) for settings in methods.values()):
        raise InputError("The methods are unclear. Give their names, or labels with Settings.")
    if any(settings.durations is not None for settings in methods.values()):
        raise InputError("All methods share their durations. Give them to evaluate, not Settings.")
    for settings in methods.values():
        method_named(settings.method)
    return {label: checked(settings) for label, settings in methods.items()}
