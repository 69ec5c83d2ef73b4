"""Many texts at once: score the uploads or the samples, and show one part of the outcome."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

import streamlit as st

from segviz import ui
from segviz.core.document import Document
from segviz.core.wording import counted
from segviz.errors import InputError
from segviz.evaluation import Evaluation, evaluate, report
from segviz.evaluation.sources import Source, gather, to_document
from segviz.readers import as_document
from segviz.text import LANGUAGES
from segviz.topics import METHODS, Settings
from segviz.ui.compare import error_table, paper, results, slices, uploads
from segviz.ui.compare.corpus_settings import sample_documents
from segviz.ui.compare.options import Options
from segviz.ui.compare.study import SAMPLE_NOTE, training_caveat
from segviz.ui.shell.state import state

_PARTS = {
    "results": ("Results", results.show),
    "errors": ("All errors", error_table.show),
    "slices": ("Slices", slices.show),
    "paper": ("For the paper", paper.show),
}
_FAILURES_SHOWN = 3


def show(document: Document, options: Options) -> None:
    texts = uploads.files("texts")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Part",
            list(_PARTS),
            format_func=lambda part: _PARTS[part][0],
            required=True,
            label_visibility="collapsed",
            **ui.bound("compare.part.box", state().compare, "part"),
        )
        summary = st.empty()
    part = state().compare.part
    if part == "results":
        for column, role in zip(st.columns(3), uploads.ROLES, strict=True):
            with column:
                uploads.uploader(role)

    samples = (as_document(each, options.language) for each in sample_documents())
    # With or without a progress bar, what follows keeps its place, and the table its focus.
    with st.container():
        evaluation = _evaluation([*texts] or [each for each in samples if each.reference], options)
    scored = counted(len(evaluation.texts), "text" if texts else "sample")
    facts = [scored, counted(len(evaluation.errors), "error")]
    facts += [f"{len(evaluation.failures):,} skipped"] * bool(evaluation.failures)
    facts += [f"read as {LANGUAGES[options.language]}"] if options.language else []
    summary.caption(" · ".join(facts) + ("" if texts else f". {SAMPLE_NOTE}"))
    if part == "results" or not evaluation.systems:
        _failures(evaluation)
    if not evaluation.systems:
        raise InputError("Nothing was scored. Under Results, upload texts with a reference.")
    _PARTS[part][1](evaluation, options)

    notes = report.level_notes(evaluation)
    if any(text.unscored_levels for text in evaluation.texts.values()):
        notes[0] += " Scoring, in the sidebar, sets how many are."
    notes += [report.conventions(evaluation.scores, evaluation.unit, evaluation.tolerance)]
    notes += [evaluation.fitting, training_caveat(options, evaluation.systems) if texts else ""]
    st.caption(ui.escape_markdown(" ".join(notes)))


def _evaluation(sources: list[Source], options: Options) -> Evaluation:
    """Kept apart from the cache of fits, which looking into a few documents would flush."""
    job = (state().corpus.version, options)
    if (kept := state().corpus.evaluation) and kept[0] == job:
        return kept[1]
    if not options.methods and not uploads.systems():
        raise InputError("There is nothing to score. Choose a method, or upload predictions.")
    for method in options.methods:
        if "embedding_model" in METHODS[method].accepts:
            _fetch_models(sources, replace(options.settings, method=method), options.language)
    with ui.progress("Scoring the texts…", job) as show_progress:
        evaluation = evaluate(
            sources,
            {
                m: replace(options.settings, method=m, durations=None, counts=None)
                for m in options.methods
            },
            predictions=uploads.systems(),
            references=uploads.files("references"),
            durations=options.lengths,
            levels=options.levels,
            unit=options.unit,
            tolerance=options.tolerance,
            language=options.language,
            jobs=-1,
            on_progress=lambda n, of, text: show_progress(n / of, f"{n:,} of {of:,}: {text}"),
        )
    state().corpus.evaluation = job, evaluation
    return evaluation


def _fetch_models(sources: list[Source], settings: Settings, language: str | None) -> None:
    """Fit one text per language as a page does: that vets the model and asks before a download."""
    by_language: dict[str, Document] = {}
    for name, content in gather(sources).items():
        with suppress(InputError):  # The evaluation reports it.
            document = to_document(name, content, language)
            by_language.setdefault(document.language, document)
    for document in by_language.values():
        ui.fitted(document, settings)


def _failures(evaluation: Evaluation) -> None:
    alike = defaultdict(list)
    for failure in evaluation.failures:
        alike[failure.method, re.sub(r"\d+", "", failure.reason)].append(failure)
    for first, *rest in list(alike.values())[:_FAILURES_SHOWN]:
        more = f" Likewise {len(rest):,} more." if rest else ""
        st.warning(ui.escape_markdown(f"Skipped {first}{more}"))
    if len(evaluation.failures) > min(len(alike), _FAILURES_SHOWN):
        with st.expander(f"All {len(evaluation.failures):,} that were skipped"):
            st.code("\n".join(map(str, evaluation.failures)), language=None, height=200)
