"""A corpus's means with intervals, whether the differences are real, and the worst documents."""

from functools import partial

import streamlit as st

from segviz import ui
from segviz.core.wording import counted
from segviz.evaluation import NO_BOUNDARIES, Evaluation, report
from segviz.evaluation.captions import agreement_note, texts_note
from segviz.evaluation.records import ANNOTATORS, METRICS, PENALTIES
from segviz.figures.compare_scores import curves_figure, intervals_figure
from segviz.ui.compare.corpus_controls import choose_depth, curves, open_text
from segviz.ui.compare.labels import label_of, row_labels, shown_label
from segviz.ui.compare.options import Options
from segviz.ui.compare.settings_map import choose_metric
from segviz.ui.compare.study import once
from segviz.ui.compare.widgets import choose_method, csv_button


def show(evaluation: Evaluation, options: Options) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Compare with", width="content")
        method = choose_method(evaluation.systems, label_visibility="collapsed", width=200)
        metric = choose_metric()
        depth = choose_depth(evaluation)
        csv_button("Download CSV", partial(report.as_csv, evaluation), "scores.csv")
    if not evaluation.by_document(method, metric, depth):
        st.info(f"{shown_label(method)} has no such level. Choose a coarser one.")
        return
    if note := texts_note(evaluation, depth):
        st.info(ui.escape_markdown(note))
    _intervals(evaluation, method, metric, depth)
    if agreement := agreement_note(evaluation, depth):
        st.markdown(agreement)
    if found := curves(evaluation, depth):
        level = "" if depth or len(evaluation.depths) == 1 else ", at each text's finest level"
        st.markdown(
            f"**Precision and recall of the per-gap scores**{level}; ● is the system's own cuts"
        )
        ui.chart(curves_figure(found), "precision-recall")
    _documents(evaluation, method, metric, depth)
    if (expander := st.expander("All means", key="compare.means", on_change="rerun")).open:
        with expander:
            _means_table(evaluation, depth)


def _intervals(evaluation: Evaluation, method: str, metric: str, depth: int | None) -> None:
    means = once(("means", depth, metric), lambda: report.means(evaluation, depth, [metric]))
    paired = once(
        ("differences", method, depth),
        lambda: report.differences(evaluation, method, depth, report.HEADLINE_METRICS),
    )
    labels = row_labels(evaluation)
    shown = {name: ui.escape_markdown(label) for name, label in labels.items()}
    rivals = [row for row in paired if row.method != NO_BOUNDARIES]
    verdicts = (_verdict(row, shown[row.method], shown[method], metric) for row in rivals)
    st.markdown("\n".join(f"- {verdict}" for verdict in verdicts))

    title = (
        f"{evaluation.heading(metric)} ({'lower' if metric in PENALTIES else 'higher'} is better)"
    )
    counts = sorted({row.documents for row in means})
    texts = (f"{counts[0]:,} to " if len(counts) > 1 else "") + counted(counts[-1], "text")
    left, right = st.columns(2)
    with left:
        st.markdown(f"**Mean of {texts}**, with 95% bootstrap intervals")
        estimates = {labels[row.method]: row.estimates[metric] for row in means}
        ui.chart(intervals_figure(estimates, title, ceiling=label_of(ANNOTATORS)), "means")
    with right:
        st.markdown(f"**Paired difference from {shown[method]}**; hollow could be chance")
        estimates = {labels[row.method]: row.estimates[metric] for row in paired}
        p_values = [row.corrected[metric] for row in paired]
        ui.chart(intervals_figure(estimates, title, p_values), "differences")
    note = report.test_note(len(paired), counts[-1])
    uncut = estimates.get(label_of(NO_BOUNDARIES))
    if metric in PENALTIES and uncut and uncut.low <= 0:
        verdict = "scores worse than" if uncut.high < 0 else "does not clearly beat"
        note += (
            f" {shown_label(method)} {verdict} making no cuts. {METRICS[metric]} is "
            "lenient to that when segments differ much in length, so look at F1 too."
        )
    st.caption(note)


def _verdict(row: report.Row, name: str, base: str, metric: str) -> str:
    difference, p = row.estimates[metric], row.corrected[metric]
    name = "The ceiling of the annotators" if row.method == ANNOTATORS else name
    facts = f"{METRICS[metric]} {difference.mean:+.3f}, {report.p_phrase(p)}"
    if p >= report.SIGNIFICANT:
        texts = counted(row.documents, "text")
        return f"**{name}** and {base} cannot be told apart on {texts}: {facts}."
    better = "better" if (difference.mean < 0) == (metric in PENALTIES) else "worse"
    return f"**{name} is {better}** than {base}, beyond chance: {facts}."


def _documents(evaluation: Evaluation, method: str, metric: str, depth: int | None) -> None:
    names = [name for name, _ in report.worst_first(evaluation, method, metric, depth)]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"**{evaluation.heading(metric)} by text**, worst for {shown_label(method)} first"
        )
        name = st.selectbox("Text to open", names, label_visibility="collapsed", width=300)
        opening = partial(open_text, name)
        st.button("Open its errors", on_click=opening, type="primary")
    labels = row_labels(evaluation)
    columns = {label: evaluation.by_document(m, metric, depth) for m, label in labels.items()}

    def row_chosen() -> None:
        for row in st.session_state["compare.documents"].selection.rows:
            open_text(names[row])

    st.dataframe(
        [{"Text": n} | {label: values.get(n) for label, values in columns.items()} for n in names],
        column_config={label: st.column_config.NumberColumn(format="%.3f") for label in columns},
        placeholder="",
        hide_index=True,
        row_height=28,
        key="compare.documents",
        on_select=row_chosen,
        selection_mode="single-row",
    )


def _means_table(evaluation: Evaluation, depth: int | None) -> None:
    st.dataframe(
        [
            {"Method": row_labels(evaluation)[row.method], "Texts": row.documents}
            | {
                evaluation.heading(metric): report.spell(metric, row.estimates[metric])
                for metric in METRICS
            }
            for row in once(("means", depth), lambda: report.means(evaluation, depth))
        ],
        hide_index=True,
    )
