"""The first view: all methods' tracks, their scores, and a pinned result to compare with."""

from functools import partial
from statistics import fmean

import streamlit as st

from segviz import ui
from segviz.controller.links import to_parameters
from segviz.core.cache import digest_of
from segviz.core.document import Document
from segviz.core.wording import level_name
from segviz.evaluation import NO_BOUNDARIES, Evaluation
from segviz.evaluation.comparison import Comparison
from segviz.evaluation.moves import aligned, moves_between
from segviz.evaluation.predictions import Prediction
from segviz.evaluation.records import METRICS, row_label
from segviz.evaluation.report import as_csv, conventions
from segviz.figures.compare_tracks import AGAINST_PINNED, tracks_figure
from segviz.metrics import OUTCOME_KINDS
from segviz.topics import METHODS, Result, Settings
from segviz.ui.compare.errors import clickable_tracks
from segviz.ui.compare.options import Options, choose_method, csv_button, label_of
from segviz.ui.compare.study import (
    NOTHING_TO_COMPARE,
    SAMPLE_NOTE,
    Study,
    caveat,
    run_study,
)
from segviz.ui.shell.state import Pin, state

_MOVE_SENTENCES = 3
"""A boundary this close to a pinned one has moved; further off, one is gone and one is new."""
_MEANINGS = {
    "pk": "How often two places k apart are wrongly put together or apart. Lower is better.",
    "window_diff": "How often a window of k holds the wrong number of cuts. Lower is better.",
    "precision": "The share of the method's cuts that are hits or near misses.",
    "recall": "The share of the reference's boundaries that are hit or nearly hit.",
    "f1": "The harmonic mean of precision and recall.",
    "similarity": "Boundary similarity: full credit for a hit, half for one sentence off.",
}


def show(document: Document, options: Options) -> None:
    study = run_study(document, options)
    pin = state().compare.pin
    if pin and pin.digest != digest_of(document.text, document.sentences):
        pin = None
    comparisons = [study.comparison(method) for method in study.compared]
    if comparisons:
        warning = f" :gray[{SAMPLE_NOTE}]" if ui.is_sample() else ""
        annotators = study.annotators()
        st.markdown(_headline(study, comparisons) + _ceiling(annotators) + warning)
        clickable_tracks(study, study.compared, comparisons)
        _table(study, [*comparisons, *annotators], pin)
    else:
        st.info(NOTHING_TO_COMPARE)
    if len(study.results) > len(study.predictions):
        _pinning(study, pin)


def _headline(study: Study, comparisons: list[Comparison]) -> str:
    if not study.document.reference:
        return (
            f"This text has no reference, so the methods are compared with "
            f"**{ui.escape_markdown(study.wording.reference_name)}**. The scores show agreement, "
            "not accuracy."
        )
    # A mean over fewer levels would be no rival to the others'.
    count = max(len(each.pairs) for each in comparisons)
    comparisons = [each for each in comparisons if len(each.pairs) == count]
    penalties = {each.label: _mean(each, "window_diff") for each in comparisons}
    f1s = {each.label: _mean(each, "f1") for each in comparisons}
    lowest, highest = min(penalties.values()), max(f1s.values())
    text = ("Means over the levels. " if count > 1 else "") + (
        f"Lowest WindowDiff: **{_holders(penalties, lowest)}** ({lowest:.3f}). "
        f"Highest F1: **{_holders(f1s, highest)}** ({highest:.3f}). "
    )
    if _mean(_no_boundaries(study), "window_diff") < lowest:
        text += "No method beats the WindowDiff of not cutting at all. "
    return text


def _ceiling(annotators: list[Comparison]) -> str:
    if not annotators:
        return ""
    penalty, f1 = (
        fmean(_mean(each, name) for each in annotators) for name in ("window_diff", "f1")
    )
    return f"The ceiling, from other annotators: WindowDiff {penalty:.3f}, F1 {f1:.3f}. "


def _mean(comparison: Comparison, metric: str) -> float:
    return fmean(getattr(score, metric) for score in comparison.scores)


def _holders(values: dict[str, float], best: float) -> str:
    return ", ".join(ui.escape_markdown(label) for label, value in values.items() if value == best)


def _no_boundaries(study: Study) -> Comparison:
    count = max(len(result.levels) for result in study.results.values())
    uncut = Prediction([[len(study.document.sentences)]] * count)
    return study.compare(label_of(NO_BOUNDARIES), uncut)


def _table(study: Study, comparisons: list[Comparison], pin: Pin | None) -> None:
    pinned = [study.compare("Pinned", Prediction(pin.levels), pin.settings)] if pin else []
    listed = [*comparisons, *pinned, _no_boundaries(study)]
    count = max(len(each.pairs) for each in comparisons)
    scores = [score for each in listed for score in each.scores if score.depth <= count]
    scores.sort(key=lambda score: score.depth)
    rows = [
        {"Level": "Mean", "Method": each.label}
        | {
            title: _mean(each, metric)
            for metric, title in METRICS.items()
            if "segments" not in metric
        }
        for each in listed
        if count > 1 and len(each.pairs) == count
    ]
    rows += [
        {
            "Level": level_name(count - score.depth, count).capitalize(),
            "Method": row_label(score.method, score.given),
        }
        | {title: getattr(score, metric) for metric, title in METRICS.items()}
        | {f"k ({study.options.unit})": score.window}
        for score in scores
    ]
    columns = {
        title: st.column_config.NumberColumn(
            format="%d" if "segments" in metric else "%.3f", help=_MEANINGS.get(metric)
        )
        for metric, title in METRICS.items()
    }
    if not study.document.reference:
        columns[METRICS["reference_segments"]]["label"] = f"In {study.wording.reference_name}"
    st.dataframe(rows, column_config=columns, hide_index=True, row_height=28, height="content")
    unit, tolerance = study.options.unit, study.options.tolerance
    notes = [conventions(scores, unit, tolerance), "Click a mark in the tracks to see why."]
    if any(len(each.hypothesis) != len(study.reference) for each in comparisons):
        notes.append("The two sides have different numbers of levels; the coarsest are scored.")
    if not ui.is_sample():
        notes.append(caveat(study.document, study.options, study.results))
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption(" ".join(notes))
        table = partial(as_csv, Evaluation(scores, [], unit, tolerance))
        csv_button("Download CSV", table, "scores.csv")


def _pinning(study: Study, pin: Pin | None) -> None:
    st.markdown("##### What does a setting change?")
    with st.container(horizontal=True, vertical_alignment="center"):
        method = choose_method(
            [m for m in study.results if m in METHODS], label_visibility="collapsed", width=220
        )
        result = study.results[method]
        st.button("Pin this result", on_click=partial(_pin, result))
        if not pin:
            st.caption("Pin a result, then change a setting in the sidebar to see what moved.")
            return
        st.button("Unpin", on_click=partial(setattr, state().compare, "pin", None))
    before, after = aligned(pin.levels, result.levels)
    moves = Comparison(study.document, "Now", before, after, tolerance=_MOVE_SENTENCES)
    tally = moves_between(before, after, _MOVE_SENTENCES)
    counts = [f"{tally[kind]} {AGAINST_PINNED.name(kind).lower()}" for kind in OUTCOME_KINDS]
    st.text(f"{_changes(pin.settings, result.settings)} Boundaries: {', '.join(counts)}.")
    ui.chart(tracks_figure([moves], AGAINST_PINNED), "moves")


def _pin(result: Result) -> None:
    digest = digest_of(result.document.text, result.document.sentences)
    state().compare.pin = Pin(digest, result.settings, result.levels)


def _changes(before: Settings, after: Settings) -> str:
    old, new = to_parameters(before), to_parameters(after)
    for settings, spelled in ((before, old), (after, new)):
        spelled["method"] = label_of(settings.method)
        spelled["durations"] = ", ".join(f"{round(d, 1):g}" for d in settings.durations or ())
    changed = [
        f"{name.replace('_', ' ')} {old[name] or 'default'} → {new[name] or 'default'}"
        for name in old
        if old[name] != new[name]
    ]
    return f"Changed: {'; '.join(changed)}." if changed else "No setting has changed yet."
