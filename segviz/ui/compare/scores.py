"""The first view: all methods' tracks, their scores, and a pinned result to compare with."""

from dataclasses import replace
from functools import partial

import streamlit as st

from segviz import ui
from segviz.controller.links import to_parameters
from segviz.core.cache import digest_of
from segviz.core.document import Document
from segviz.core.wording import counted, level_name
from segviz.evaluation import NO_BOUNDARIES, Evaluation
from segviz.evaluation.boundaries import describe
from segviz.evaluation.captions import agreement_note
from segviz.evaluation.comparison import Comparison
from segviz.evaluation.moves import MOVE_SENTENCES, MOVES, aligned, moves_between
from segviz.evaluation.predictions import Prediction
from segviz.evaluation.records import ANNOTATORS, METRICS, Text
from segviz.evaluation.report import as_csv
from segviz.figures.compare_tracks import AGAINST_PINNED, against, tracks_figure
from segviz.topics import Settings
from segviz.ui.compare import study
from segviz.ui.compare.chosen_error import show_tracks
from segviz.ui.compare.labels import label_of, row_labels, shown_label
from segviz.ui.compare.options import Options
from segviz.ui.compare.widgets import choose_method, csv_button
from segviz.ui.shell.state import Pin, state

_PINNED = "Pinned"
_MEANINGS = {
    "pk": "How often two places k apart are wrongly put together or apart. Lower is better.",
    "window_diff": "How often a window of k holds the wrong number of cuts. Lower is better.",
    "precision": "The share of the method's cuts that are hits or near misses.",
    "recall": "The share of the reference's boundaries that are hit or nearly hit.",
    "f1": "The harmonic mean of precision and recall.",
    "similarity": "Boundary similarity: full credit for a hit, half for one sentence off.",
}


def show(document: Document, options: Options) -> None:
    if not (found := study.of_text(document, options)):
        return
    evaluation, stand_in = found
    ((name, text),) = evaluation.texts.items()
    pin = state().compare.pin
    if pin and pin.digest != digest_of(document.text, document.sentences):
        pin = None
    warning = f" :gray[{study.SAMPLE_NOTE}]" if ui.is_sample() else ""
    st.markdown(_headline(evaluation, stand_in) + warning)
    study.show_collapses(evaluation, options)
    show_tracks(evaluation, name, against(label_of(stand_in)))
    listed = _with_pin(evaluation, text, pin, options) if pin else evaluation
    _table(listed, stand_in)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        small_print = study.small_print(evaluation, options, ui.is_sample())
        st.caption(f"Click a mark in the tracks to see why. {small_print}")
        csv_button("Download CSV", partial(as_csv, listed), "scores.csv")
    if own := [method for method in options.methods if method in (stand_in, *text.predictions)]:
        _pinning(evaluation, text, own, options, pin)


def _on_all_levels(evaluation: Evaluation) -> list[str]:
    """Return the methods whose means can be compared: one over fewer levels would be no rival."""
    deepest = evaluation.depths[-1]
    return [
        method for method in evaluation.methods if evaluation.by_document(method, "f1", deepest)
    ]


def _mean(evaluation: Evaluation, method: str, metric: str) -> float:
    (mean,) = evaluation.by_document(method, metric).values()
    return mean


def _headline(evaluation: Evaluation, stand_in: str) -> str:
    if stand_in:
        return (
            f"This text has no reference, so the methods are compared with "
            f"**{shown_label(stand_in)}**. The scores show agreement, not accuracy."
        )
    labels, mean = row_labels(evaluation), partial(_mean, evaluation)
    rivals = [
        m for m in _on_all_levels(evaluation) if m in evaluation.systems
    ] or evaluation.systems
    penalties = {labels[method]: mean(method, "window_diff") for method in rivals}
    f1s = {labels[method]: mean(method, "f1") for method in rivals}
    lowest, highest = min(penalties.values()), max(f1s.values())
    text = ("Means over the levels. " if len(evaluation.depths) > 1 else "") + (
        f"Lowest WindowDiff: **{_holders(penalties, lowest)}** ({lowest:.3f}). "
        f"Highest {evaluation.heading('f1')}: **{_holders(f1s, highest)}** ({highest:.3f}). "
    )
    if mean(NO_BOUNDARIES, "window_diff") < lowest:
        text += "No method beats the WindowDiff of not cutting at all. "
    if ANNOTATORS in evaluation.methods:
        penalty, f1 = mean(ANNOTATORS, "window_diff"), mean(ANNOTATORS, "f1")
        text += f"The ceiling, from other annotators: WindowDiff {penalty:.3f}, F1 {f1:.3f}. "
        text += f"{agreement_note(evaluation, None)} "
    if evaluation.corrections:
        text += f"The reference has {counted(evaluation.corrections, 'correction')}. "
    return text


def _holders(values: dict[str, float], best: float) -> str:
    return ", ".join(ui.escape_markdown(label) for label, value in values.items() if value == best)


def _with_pin(evaluation: Evaluation, text: Text, pin: Pin, options: Options) -> Evaluation:
    sides, rules = (text.reference, pin.levels), (options.unit, options.tolerance)
    clock = options.clock(text.reference_times)
    own = Comparison(text.document, _PINNED, *sides, *rules, given=pin.given, clock=clock).scores
    scores = [*evaluation.scores, *(score for score in own if score.depth in evaluation.depths)]
    return replace(evaluation, scores=sorted(scores, key=lambda s: s.method == NO_BOUNDARIES))


def _table(evaluation: Evaluation, stand_in: str) -> None:
    labels, count = row_labels(evaluation), len(evaluation.depths)
    rows = [
        {"Level": "Mean", "Method": labels[method]}
        | {METRICS[metric]: _mean(evaluation, method, metric) for metric in _MEANINGS}
        for method in (_on_all_levels(evaluation) if count > 1 else ())
    ]
    rows += [
        {"Level": level_name(count - s.depth, count).capitalize(), "Method": labels[s.method]}
        | {title: getattr(s, metric) for metric, title in METRICS.items()}
        | {f"k ({evaluation.unit})": s.window}
        for s in sorted(evaluation.scores, key=lambda score: score.depth)
    ]
    columns = {
        title: st.column_config.NumberColumn(
            evaluation.heading(metric),
            format="%d" if "segments" in metric else "%.3f",
            help=_MEANINGS.get(metric),
        )
        for metric, title in METRICS.items()
    }
    if stand_in:
        columns[METRICS["reference_segments"]]["label"] = f"In {label_of(stand_in)}"
    st.dataframe(
        rows,
        column_config=columns,
        placeholder="",
        hide_index=True,
        row_height=28,
        height="content",
    )


def _pinning(
    evaluation: Evaluation, text: Text, methods: list[str], options: Options, pin: Pin | None
) -> None:
    st.markdown("##### What does a setting change?")
    document, page = text.document, state().compare
    with st.container(horizontal=True, vertical_alignment="center"):
        method = choose_method(methods, label_visibility="collapsed", width=220)
        now = Pin(
            digest_of(document.text, document.sentences),
            options.settings_for(document, method),
            text.predictions[method].levels if method in text.predictions else text.reference,
            evaluation.given.get(method, ""),
        )
        st.button("Pin this result", on_click=partial(setattr, page, "pin", now))
        if not pin:
            st.caption("Pin a result, then change a setting in the sidebar to see what moved.")
            return
        st.button("Unpin", on_click=partial(setattr, page, "pin", None))
    tally = moves_between(pin.levels, now.levels)
    counts = ", ".join(f"{tally[move]} {move}" for move in MOVES)
    st.text(f"{_changes(pin.settings, now.settings)} Boundaries: {counts}.")
    before, after = aligned(pin.levels, now.levels)
    moves = list(describe([Comparison(document, "now", before, after, tolerance=MOVE_SENTENCES)]))
    both = Text(document, before, {"now": Prediction(after)})
    ui.chart(tracks_figure(both, moves, {"now": "Now"}, wording=AGAINST_PINNED), "moves")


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
