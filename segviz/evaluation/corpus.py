"""Run methods over many documents, and take in other systems' predictions for them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from numbers import Integral
from typing import Any, get_args

from segviz.core.checks import check_whole_number
from segviz.core.segmentation import Segmentation
from segviz.errors import InputError
from segviz.evaluation.comparison import DEFAULT_LEVELS
from segviz.evaluation.matching import assign
from segviz.evaluation.prediction_files import Entry, PredictionSource, read_predictions
from segviz.evaluation.predictions import Prediction
from segviz.evaluation.records import ANNOTATORS, NO_BOUNDARIES, Evaluation, Failure, Unit
from segviz.evaluation.rows import recorded, spell_settings, spell_value
from segviz.evaluation.running import each_answer
from segviz.evaluation.scoring import Durations, Memo, Segmenter, Task, score_document
from segviz.evaluation.sources import Source, fetch, gather, listed
from segviz.metrics.clock import check_seconds
from segviz.text.languages import language_code
from segviz.topics import Settings
from segviz.topics.methods import method_named
from segviz.topics.settings import checked
from segviz.topics.terms import named

Methods = str | Sequence[str] | Mapping[str, str | Settings | Segmenter]


def evaluate(
    sources: Source | Iterable[Source],
    methods: Methods | None = None,
    *,
    predictions: Mapping[str, PredictionSource] | None = None,
    references: PredictionSource | Iterable[PredictionSource] = (),
    durations: Durations | None = None,
    levels: int | None = None,
    unit: Unit = "sentences",
    tolerance: int = 1,
    tolerance_seconds: float | None = None,
    language: str | None = None,
    jobs: int | None = None,
    on_progress: Callable[[int, int, str], object] | None = None,
    corrections: Mapping[str, Segmentation] | None = None,
    memo: Memo | None = None,
) -> Evaluation:
    """Score methods, and the "no boundaries" baseline, against each document's reference.

    A document that cannot be read or fitted goes into `failures`, and the rest go on.

    Args:
        sources: Files, folders, zips, `Document`s or (file name, bytes) pairs.
        methods: Names of methods, or labels that each have a name, `Settings` of their own
            or a function from a `Document` to levels. None is `default_methods`.
        predictions: Labels with the files in which other systems' boundaries are written.
        references: Files like those, with other annotators' boundaries. A text that has no
            reference of its own takes the first.
        durations: "reference" gives each document its true mean lengths. "auto" is what a user
            with no settings gets. Or give lengths in sentences, finest first. None is
            `default_durations`. A row whose `Settings` have durations or counts keeps those.
        levels: How many of the coarsest levels to score: by default two, or one per duration
            given. Levels are paired from the coarsest down, as far as both sides have any.
        unit: What the windows of Pk and WindowDiff count: "sentences" or "words".
        tolerance: How many sentences off a boundary may be, for precision, recall and F1.
        tolerance_seconds: The same in seconds, in place of `tolerance`. The texts must be timed,
            and predictions and references may then be times or lists of chapters.
        language: An ISO 639-1 code for files. None detects it.
        jobs: Processes; -1 is one per core. None follows `joblib.parallel_config`.
        on_progress: Called with (documents done, total, name); raising there cancels.
        corrections: By a text's name, a reference to score in place of its own.
        memo: Keeps each text's scores for a later call that differs only in `corrections`.
    """
    if unit not in get_args(Unit):
        raise InputError(f"The unit is {unit!r}. Give 'sentences' or 'words'.")
    if jobs is not None and (not isinstance(jobs, Integral) or jobs == 0):
        raise InputError(f"The number of jobs is {jobs!r}. Give 1 or more, or -1 for every core.")
    if not isinstance(predictions := predictions or {}, Mapping):
        raise InputError("The predictions have no labels. Give {'mine': 'mine.jsonl'}.")
    systems = _checked_methods(default_methods(len(predictions)) if methods is None else methods)
    if durations is None:
        durations = default_durations(bool(predictions) or any(map(callable, systems.values())))
    durations = _checked_durations(durations)
    if levels is None:
        levels = DEFAULT_LEVELS if isinstance(durations, str) else len(durations)
    task = Task(
        systems,
        durations,
        check_whole_number(levels, "number of levels", least=1),
        unit,
        check_whole_number(tolerance, "tolerance", least=0),
        None if language is None else language_code(language),
        None if tolerance_seconds is None else check_seconds(tolerance_seconds, "tolerance"),
    )
    labels = _checked_labels([*task.methods, *predictions])
    contents = gather(sources)
    if not contents:
        raise InputError("There is nothing to evaluate. Give files with reference boundaries.")

    names = list(contents)
    strays: list[Failure] = []
    given = {label: _assigned(label, file, names, strays) for label, file in predictions.items()}
    files = [references] if isinstance(references, Mapping) else listed(references)
    annotations = [_assigned(ANNOTATORS, file, names, strays) for file in files]

    memo = {} if memo is None else memo
    keys = [(name, (corrections or {}).get(name)) for name in names]
    waiting = [key for key in keys if key not in memo]
    calls = (
        (
            name,
            fetch(contents[name]),
            task,
            {label: only_prediction(entries.get(name, [])) for label, entries in given.items()},
            [entry.prediction for entries in annotations for entry in entries.get(name, [])],
            correction,
        )
        for name, correction in waiting
    )
    with closing(each_answer(score_document, calls, jobs)) as answers:
        for count, (index, scored) in enumerate(answers, 1):
            memo[waiting[index]] = scored
            if on_progress:
                on_progress(count, len(waiting), waiting[index][0])
    done = {key[0]: memo[key] for key in keys}
    order = {label: place for place, label in enumerate([*labels, ANNOTATORS, NO_BOUNDARIES])}
    return Evaluation(
        sorted((s for name in names for s in done[name].scores), key=lambda s: order[s.method]),
        [failure for name in names for failure in done[name].failures] + strays,
        unit,
        task.tolerance,
        [boundary for name in names for boundary in done[name].boundaries],
        {name: text for name in names if (text := done[name].text)},
        _fitting_note(task),
        recorded(systems),
        task.levels,
        task.language,
        corrections=sum(each.corrections for each in done.values()),
    )


def default_methods(prediction_files: int) -> tuple[str, ...]:
    """Return `guided`, unless there are two systems to compare without it."""
    return ("guided",) if prediction_files < 2 else ()


def default_durations(has_other_system: bool) -> Durations:
    """Give our methods the true lengths, as papers do, unless a rival has had to do without."""
    return "auto" if has_other_system else "reference"


def only_prediction(entries: list[Entry]) -> Prediction | InputError:
    """Return a system's one prediction for a text, or why there is not just one."""
    if not entries:
        return InputError("The system has no prediction for this text. Add one under its name.")
    if any(entry.prediction != entries[0].prediction for entry in entries):
        return InputError(f"The system has {len(entries)} predictions for this text. Keep one.")
    return entries[0].prediction


def _assigned(
    label: str, file: PredictionSource, names: list[str], strays: list[Failure]
) -> dict[str, list[Entry]]:
    try:
        assigned, rest = assign(read_predictions(file), names)
    except InputError as error:
        raise InputError(f"{label}: {error}") from None
    strays += [Failure(entry.name, label, str(entry.prediction)) for entry in rest]
    return assigned


def _fitting_note(task: Task) -> str:
    """State everything that segviz's own methods were given, row by row."""
    rows = recorded(task.methods)
    if isinstance(task.durations, str):
        lengths = "each text's true mean lengths" if task.durations == "reference" else "no lengths"
    else:
        lengths = f"lengths of {', '.join(map(spell_value, task.durations))} sentences"
    sharing = [label for label, own in rows.items() if not own.keys() & {"durations", "counts"}]
    changed = [f"{label} has {spell_settings(own)}" for label, own in rows.items() if own]
    notes = [f"Given {lengths}: {', '.join(sharing)}."] if sharing else []
    if changed:
        notes.append(f"Settings are the defaults, except that {'; '.join(changed)}.")
    elif rows:
        notes.append("Settings are the defaults.")
    return " ".join(notes)


def _checked_labels(labels: list[str]) -> list[str]:
    if not labels:
        raise InputError("There are no methods to score. Give their names, or predictions.")
    for place, label in enumerate(labels):
        if not isinstance(label, str) or label in (*labels[:place], ANNOTATORS, NO_BOUNDARIES, ""):
            raise InputError(f"The label {label!r} is taken, or is no name. Choose another.")
    return labels


def _checked_durations(durations: Durations) -> Durations:
    if isinstance(durations, str) and durations in ("reference", "auto"):
        return durations
    return checked(Settings(durations=durations)).durations or "auto"  # type: ignore[arg-type]


def _checked_methods(methods: Methods) -> dict[str, Settings | Segmenter]:
    if not isinstance(methods, Mapping):
        is_one = isinstance(methods, str) or not isinstance(methods, Iterable)
        items: Iterable[Any] = [methods] if is_one else methods
        methods = {getattr(item, "__name__", str(item)): item for item in items}
    return {label: _checked_method(method) for label, method in methods.items()}


def _checked_method(method: object) -> Settings | Segmenter:
    if callable(method):
        return method
    settings = Settings(method) if isinstance(method, str) else method
    if not isinstance(settings, Settings):
        raise InputError(
            "The methods are unclear. Give their names, or labels with Settings or functions."
        )
    if settings.terms.missing:
        raise InputError(
            f"The code of the {named(settings.terms.missing)} is missing, since a saved analysis "
            "holds only a term's name. Give it again in Settings(terms=...)."
        )
    method_named(settings.method).check_terms(settings)
    return checked(settings)
