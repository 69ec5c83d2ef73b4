"""The evaluation that a view shows: of the corpus, or of the open text as a corpus of one."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

import streamlit as st

from segviz import ui
from segviz.core.document import Document
from segviz.core.levels import MAX_LEVELS
from segviz.core.notes import CollapseNote
from segviz.core.segmentation import Segmentation
from segviz.core.wording import counted
from segviz.errors import InputError
from segviz.evaluation import Evaluation, evaluate, report
from segviz.evaluation.prediction_files import PredictionSource
from segviz.evaluation.scoring import Memo
from segviz.evaluation.sources import Source, gather, to_document
from segviz.topics import METHODS
from segviz.ui.compare import corrections, uploads
from segviz.ui.compare.labels import label_of, shown_label
from segviz.ui.compare.options import Options, counts_corrections
from segviz.ui.shell.state import state
from segviz.ui.workspace.texts import current_work

Value = TypeVar("Value")

SAMPLE_NOTE = "Samples are model-written: their scores illustrate, and measure nothing."
_TRAINING_NOTE = (
    "The boundary cues were trained or tuned on the public corpora named in the manual, so scores "
    "on those texts flatter Guided and Semantic."
)
_FAILURES_SHOWN = 3


def once(key: tuple[Hashable, ...], compute: Callable[[], Value]) -> Value:
    """Compute something of the evaluation on screen, or take it from the cache."""
    return ui.remember(("compare", state().compare.job, *key), compute)


def of_corpus(sources: Sequence[Source], options: Options) -> Evaluation:
    """Kept apart from the cache of fits, which looking into a few documents would flush."""
    visit = state().corpus
    job = (visit.version, options)
    if visit.memo is None or visit.memo[0] != job:
        visit.memo, visit.uncorrected = (job, {}), None
    score = partial(
        _evaluate,
        sources,
        uploads.systems(),
        uploads.files("references"),
        options,
        job,
        visit.memo[1],
    )
    as_they_came = visit.uncorrected = visit.uncorrected or score({})
    counting = corrections.of_corpus(as_they_came) if counts_corrections() else {}
    state().compare.job = (job, *counting.items())
    if not (visit.evaluation and visit.evaluation[0] == state().compare.job):
        visit.evaluation = state().compare.job, score(counting) if counting else as_they_came
    return visit.evaluation[1]


def of_text(document: Document, options: Options) -> tuple[Evaluation, str] | None:
    """Return the open text's evaluation, and the system that stands in for a missing reference.

    What could not be scored is reported. None means that nothing was.
    """
    work, name = current_work(), uploads.text_name()
    systems = uploads.systems_for_text()
    for label in sorted(uploads.systems().keys() - systems.keys()):
        st.warning(ui.escape_markdown(uploads.why_not_for_text(label)))
    if not (names := [*options.methods, *systems]):
        raise InputError("There is nothing to compare. Choose a method in the sidebar.")

    source, stand_in = replace(work.original, name=name), ""
    counting = {name: work.reference} if work.reference and counts_corrections() else {}
    references = uploads.references_for_text()
    if uploads.reference_for_text(options.tolerance_seconds is not None):
        source = replace(source, reference=None)
    elif not document.reference:
        if len(names) == 1:
            st.info("This text has no reference. Add a second method, or go to Edit reference.")
            return None
        stand_in = names[0]
        if stand_in in systems:  # As a file, since its boundaries may be times.
            references = [systems.pop(stand_in)]
        else:
            fitted = ui.fitted(document, options.settings_for(document, stand_in))
            source = replace(source, reference=fitted.levels)
        options = replace(options, rows=options.rows[1:], levels=MAX_LEVELS)
    job = (state().corpus.version, options, source.digest, name, str(source.reference))
    state().compare.job = (job, *counting.items())
    # With or without a progress bar, what follows keeps its place.
    with st.container(gap=None):
        st.empty()
        evaluation = once(
            (), lambda: _evaluate([source], systems, references, options, job, {}, counting)
        )
        for failure in evaluation.failures:
            if failure.document == name:  # A file of predictions may be for other texts too.
                who = f"{label_of(failure.method)}: " if failure.method else ""
                ui.show_error(who + failure.reason)
    return (evaluation, stand_in) if evaluation.systems else None


def _evaluate(
    sources: Sequence[Source],
    systems: dict[str, tuple[str, bytes]],
    references: Sequence[PredictionSource],
    options: Options,
    job: Hashable,
    memo: Memo,
    corrected: Mapping[str, Segmentation],
) -> Evaluation:
    if not options.methods and not systems:
        raise InputError("There is nothing to score. Choose a method, or upload predictions.")
    _fetch_models(sources, options)
    with ui.progress("Scoring…", (job, *corrected.items())) as show_progress:
        return evaluate(
            sources,
            {row.method: row for row in options.rows},
            predictions=systems,
            references=references,
            durations=options.lengths,
            language=options.language,
            jobs=-1,
            on_progress=lambda n, of, text: show_progress(n / of, f"{n:,} of {of:,}: {text}"),
            corrections=corrected,
            memo=memo,
            **options.rules,
        )


def _fetch_models(sources: Sequence[Source], options: Options) -> None:
    """Fit one text per language as a page does: that vets the model and asks before a download."""
    for row in options.rows:
        if "embedding_model" in METHODS[row.method].accepts:
            by_language: dict[str, Document] = {}
            for name, content in gather(sources).items():
                with suppress(InputError):  # The evaluation reports it.
                    document = to_document(name, content, options.language)
                    by_language.setdefault(document.language, document)
            for document in by_language.values():
                ui.fitted(document, row)


def show_failures(evaluation: Evaluation) -> None:
    alike = defaultdict(list)
    for failure in evaluation.failures:
        alike[failure.method, re.sub(r"\d+", "", failure.reason)].append(failure)
    for first, *rest in list(alike.values())[:_FAILURES_SHOWN]:
        more = f" Likewise {len(rest):,} more." if rest else ""
        st.warning(ui.escape_markdown(f"Skipped {first}{more}"))
    if len(evaluation.failures) > min(len(alike), _FAILURES_SHOWN):
        with st.expander(f"All {len(evaluation.failures):,} that were skipped"):
            st.code("\n".join(map(str, evaluation.failures)), language=None, height=200)


def show_twins(evaluation: Evaluation) -> None:
    """A downloaded reference that is added to its corpus would silently count twice."""
    first_with: dict[str, str] = {}
    pairs = [
        (first_with.setdefault(text.key, name), name) for name, text in evaluation.texts.items()
    ]
    for first, second in [pair for pair in pairs if pair[0] != pair[1]][:_FAILURES_SHOWN]:
        twice = f"{first} and {second} are the same text, so it counts twice. Remove one."
        st.warning(ui.escape_markdown(twice))


def show_collapses(evaluation: Evaluation, options: Options) -> None:
    """Say why one of our methods made no cuts on a level, in the words of its first such fit."""
    for method in options.methods:
        uncut = {s.document: s for s in evaluation.scores if s.method == method and s.segments == 1}
        if not uncut:
            continue
        document = evaluation.texts[name := next(iter(uncut))].document
        where = f" in {counted(len(uncut), 'text')}, such as {name}" * (len(evaluation.texts) > 1)
        for note in ui.fitted(document, options.settings_for(document, method)).notes:
            if isinstance(note, CollapseNote):
                cause = ui.escape_markdown(f"left a level uncut{where}. {note}")
                st.info(f"{shown_label(method)} {cause}")


def small_print(evaluation: Evaluation, options: Options, is_sample: bool) -> str:
    """Return what a reader needs to trust the scores, as Markdown. `SAMPLE_NOTE` goes on top."""
    notes = report.level_notes(evaluation)
    if any(text.unscored_levels for text in evaluation.texts.values()):
        notes[0] += " Scoring, in the sidebar, sets how many are."
    notes += [report.conventions(evaluation.common().scores, evaluation.unit, evaluation.tolerance)]
    notes += [evaluation.fitting, "" if is_sample else caveat(options, is_sample)]
    return ui.escape_markdown(" ".join(notes))


def caveat(options: Options, is_sample: bool) -> str:
    """Return the reason, if there is one, not to trust the scores."""
    if is_sample:
        return SAMPLE_NOTE
    uses_cues = any(row.cues and "cues" in METHODS[row.method].accepts for row in options.rows)
    return _TRAINING_NOTE if uses_cues else ""
