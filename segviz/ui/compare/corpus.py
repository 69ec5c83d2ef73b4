"""Many texts at once: means with intervals, paired differences, and the worst documents.

Only uploads and the bundled samples are read: never a path on the server.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from uuid import uuid4

import streamlit as st

from segviz import samples, ui
from segviz.core.document import Document
from segviz.core.wording import counted
from segviz.errors import InputError
from segviz.evaluation import NO_BOUNDARIES, Estimate, Evaluation, evaluate, report
from segviz.evaluation.records import METRICS, PENALTIES
from segviz.evaluation.sources import Source, gather, to_document
from segviz.figures.compare_scores import intervals_figure
from segviz.storage.work import Work
from segviz.text.limits import MAX_FILE_BYTES
from segviz.topics import METHODS, Settings
from segviz.ui.compare.options import Options, choose_method, label_of, open_view
from segviz.ui.compare.settings_map import choose_metric
from segviz.ui.compare.study import SAMPLE_NOTE, sample_documents, training_caveat
from segviz.ui.state import state
from segviz.ui.texts import find, leave_lesson, open_work

_FAILURES_SHOWN = 5


def show(document: Document, options: Options) -> None:
    name, uploads = _uploads()
    sources: list[Source] = uploads or [each for each in sample_documents() if each.reference]
    evaluation = _evaluation(name, sources, options)
    _failures(evaluation)
    methods = [method for method in evaluation.methods if method != NO_BOUNDARIES]
    if not methods:
        raise InputError("Nothing was scored. Choose a method, and upload texts with a reference.")

    with st.container(horizontal=True, vertical_alignment="center"):
        method = choose_method(methods, label_visibility="collapsed", width=200)
        metric = choose_metric()
        depth = _choose_depth(evaluation, method)
        table = report.as_csv(evaluation)
        st.download_button("Download CSV", table, "scores.csv", "text/csv", on_click="ignore")
    _intervals(evaluation, method, metric, depth)
    _documents(evaluation, method, metric, depth, sources, options)
    with st.expander("All means"):
        _means_table(evaluation, depth)
    rules = report.conventions(evaluation.scores, evaluation.unit, evaluation.tolerance)
    st.caption(f"{rules} {training_caveat(options, methods) if uploads else ''}")


def _uploads() -> tuple[str, list[Source]]:
    """Return a name for the current set of uploads, and the set. It outlives the uploader."""

    def keep() -> None:
        files = st.session_state["compare.files"]
        state().compare.corpus = uuid4().hex, [(file.name, file.getvalue()) for file in files]
        leave_lesson()

    files = st.file_uploader(
        "Texts with reference boundaries, or a zip of them",
        accept_multiple_files=True,
        key="compare.files",
        on_change=keep,
        max_upload_size=MAX_FILE_BYTES // 2**20,
    )
    name, uploads = state().compare.corpus
    if not uploads:
        st.caption(f"Nothing is uploaded yet, so these are the samples. {SAMPLE_NOTE}")
    elif not files:
        st.caption("These are the texts that you uploaded last. A new upload replaces them.")
    return name, uploads


def _evaluation(name: str, sources: list[Source], options: Options) -> Evaluation:
    """Kept apart from the cache of fits, which looking into a few documents would flush."""
    job = (name, options)
    if (kept := state().compare.evaluation) and kept[0] == job:
        return kept[1]
    for method in options.methods:
        if "embedding_model" in METHODS[method].accepts:
            _fetch_models(sources, replace(options.settings, method=method))
    with ui.progress("Scoring the texts…", job) as show_progress:
        evaluation = evaluate(
            sources,
            {
                m: replace(options.settings, method=m, durations=None, counts=None)
                for m in options.methods
            },
            durations=options.lengths,
            levels=options.levels,
            unit=options.unit,
            tolerance=options.tolerance,
            on_progress=lambda n, of, text: show_progress(n / of, f"{n} of {of}: {text}"),
        )
    state().compare.evaluation = job, evaluation
    return evaluation


def _fetch_models(sources: list[Source], settings: Settings) -> None:
    """Fit one text per language as a page does: that vets the model and asks before a download."""
    by_language: dict[str, Document] = {}
    for name, content in gather(sources).items():
        with suppress(InputError):  # The evaluation reports it.
            document = to_document(name, content)
            by_language.setdefault(document.language, document)
    for document in by_language.values():
        ui.fitted(document, settings)


def _failures(evaluation: Evaluation) -> None:
    lines = [f"Skipped {failure}" for failure in evaluation.failures]
    for line in lines[:_FAILURES_SHOWN]:
        st.warning(ui.escape_markdown(line))
    if rest := lines[_FAILURES_SHOWN:]:
        st.expander(f"{len(rest):,} more were skipped").text("\n".join(rest))


def _choose_depth(evaluation: Evaluation, method: str) -> int | None:
    depths = [depth for depth in evaluation.depths if evaluation.by_document(method, "pk", depth)]
    if len(depths) == 1:
        return None
    names = {0: "All levels", 1: "Coarsest level", 2: "Second level", 3: "Third level"}
    depth = st.selectbox(
        "Level",
        [0, *depths],
        format_func=lambda depth: names.get(depth, f"Level {depth}"),
        label_visibility="collapsed",
        width=160,
    )
    return depth or None


def _intervals(evaluation: Evaluation, method: str, metric: str, depth: int | None) -> None:
    def estimates(rows: list[report.Row]) -> dict[str, Estimate]:
        return {label_of(row.method): row.estimates[metric] for row in rows}

    title = f"{METRICS[metric]} ({'lower' if metric in PENALTIES else 'higher'} is better)"
    count = len(evaluation.by_document(method, metric, depth))
    left, right = st.columns(2)
    with left:
        st.markdown(f"**Mean of {counted(count, 'text')}**, with 95% bootstrap intervals")
        ui.chart(intervals_figure(estimates(report.means(evaluation, depth)), title), "means")
    with right:
        st.markdown(f"**Paired difference from {label_of(method)}**; hollow could be chance")
        paired = estimates(report.differences(evaluation, method, depth))
        ui.chart(intervals_figure(paired, title, differences=True), "differences")
    uncut = paired.get(label_of(NO_BOUNDARIES))
    if metric in PENALTIES and uncut and uncut.low <= 0:
        verdict = "does worse than" if uncut.high < 0 else "does not clearly beat"
        st.caption(
            f"{label_of(method)} {verdict} making no cuts. {METRICS[metric]} is "
            "lenient to that when segments differ much in length, so look at F1 too."
        )


def _documents(
    evaluation: Evaluation,
    method: str,
    metric: str,
    depth: int | None,
    sources: list[Source],
    options: Options,
) -> None:
    names = [name for name, _ in report.worst_first(evaluation, method, metric, depth)]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{METRICS[metric]} by text**, worst for {label_of(method)} first")
        name = st.selectbox("Text to open", names, label_visibility="collapsed", width=300)
        st.button(
            "Open its errors", on_click=partial(_open, name, sources, options), type="primary"
        )
    columns = {label_of(m): evaluation.by_document(m, metric, depth) for m in evaluation.methods}

    def row_chosen() -> None:
        for row in st.session_state["compare.documents"].selection.rows:
            _open(names[row], sources, options)

    st.dataframe(
        [{"Text": n} | {label: values.get(n) for label, values in columns.items()} for n in names],
        column_config={label: st.column_config.NumberColumn(format="%.3f") for label in columns},
        hide_index=True,
        row_height=28,
        key="compare.documents",
        on_select=row_chosen,
        selection_mode="single-row",
    )


def _open(name: str, sources: list[Source], options: Options) -> None:
    document = to_document(name, gather(sources)[name])
    sample = next((key for key, each in samples.SAMPLES.items() if each.file == document.name), "")
    known = find(sample)
    open_work(known if known and known.original == document else Work.of(document))
    # Or a text of another length would reset the lengths. Compare itself never keeps headings.
    keeps = state().choices.topics.keep_headings
    ui.set_settings(replace(options.settings, keep_headings=keeps))
    state().compare.error = None
    open_view("errors")


def _means_table(evaluation: Evaluation, depth: int | None) -> None:
    st.dataframe(
        [
            {"Method": label_of(row.method), "Texts": row.documents}
            | {
                title: report.spell(metric, row.estimates[metric])
                for metric, title in METRICS.items()
            }
            for row in report.means(evaluation, depth)
        ],
        hide_index=True,
    )
