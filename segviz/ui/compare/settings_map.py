"""Score and segment count over lengths × alpha. A click on a cell applies it."""

from dataclasses import replace
from functools import partial
from statistics import fmean

import streamlit as st

from segviz import ui
from segviz.core.document import Document
from segviz.evaluation.comparison import Comparison, mean_durations
from segviz.evaluation.predictions import Prediction
from segviz.evaluation.records import METRICS, PENALTIES
from segviz.evaluation.report import HEADLINE_METRICS, conventions
from segviz.evaluation.sweep import CELL_COUNT, Cell, sweep
from segviz.figures import palette
from segviz.figures.compare_scores import describe_cell, map_figure
from segviz.topics import METHODS, Settings, suggest_durations
from segviz.ui.compare import row_settings, uploads
from segviz.ui.compare.options import Options, settings_target
from segviz.ui.compare.study import caveat
from segviz.ui.compare.widgets import choose_method
from segviz.ui.shell.state import state

_SENTENCES_WITHOUT_ASKING = 1000


def show(document: Document, options: Options) -> None:
    with_alpha = [name for name in options.methods if "alpha" in METHODS[name].accepts]
    reference = options.reference(document)
    with st.container(horizontal=True, vertical_alignment="center"):
        method = choose_method(with_alpha or ["guided"], label_visibility="collapsed", width=220)
        metric = choose_metric() if reference else ""
    # The map is centred where no click can move it, so that applying a cell does not redraw it.
    centre = replace(options, lengths="reference" if reference else "auto").durations(document)
    if not isinstance(options.lengths, str) and len(options.lengths) != len(centre):
        centre = suggest_durations(document, len(options.lengths))
    shared = settings_target().settings
    settings = row_settings.settings_of(shared, method)
    cells = _cells(document, settings, centre)
    if cells is None:
        return
    applied = (shared.durations, settings.alpha)
    current = next((i for i, c in enumerate(cells) if (c.durations, c.alpha) == applied), None)

    def draw(key: str, title: str, labels: list[str], shades: list[float], color: str) -> None:
        def clicked() -> None:
            for point in st.session_state[key].selection.points:
                _apply(method, cells[point["customdata"][0]])

        st.markdown(title)
        figure = map_figure(cells, labels, shades, color, current)
        ui.chart(figure, key, on_select=clicked, selection_mode="points")

    left, right = st.columns(2)
    with right if reference else left:
        counts = [" / ".join(str(len(ends)) for ends in cell.levels) for cell in cells]
        truth = " / ".join(str(len(ends)) for ends in reference or ())
        title = f"**Segments found**{f' (the reference has {truth})' if truth else ''}"
        draw("map-counts", title, counts, [len(c.levels[0]) for c in cells], palette.ACCENT)
    notes = "Click a cell to apply its settings."
    if reference:
        rules = options.unit, options.tolerance
        given = uploads.reference_for_text(options.tolerance_seconds is not None)
        clock = options.clock(given.times if isinstance(given, Prediction) else None)
        compare = partial(Comparison, document, method, reference, clock=clock)
        scores = [compare(cell.levels, *rules).scores for cell in cells]
        values = [fmean(getattr(score, metric) for score in levels) for levels in scores]
        merits = [-value if metric in PENALTIES else value for value in values]
        labels = [
            f"<b>{value:.2f}</b> ★" if merit == max(merits) else f"{value:.2f}"
            for value, merit in zip(values, merits, strict=True)
        ]
        with left:
            title = f"**{METRICS[metric]}**, mean over levels (★ is best)"
            draw("map-scores", title, labels, merits, palette.GOOD)
        st.warning(
            "Choosing settings on the reference flatters the score. Test them on other texts."
        )
        if centre == mean_durations(reference):
            notes += " The lengths are multiples of the reference's true mean lengths."
        warning = caveat(replace(options, rows=(settings,)), ui.is_sample())
        notes += f" {conventions(scores[0], *rules)} {warning}"
    st.caption(notes)
    st.selectbox(
        "Or choose a cell from a list",
        range(len(cells)),
        index=None,
        format_func=lambda index: describe_cell(cells[index]),
        width=300,
        **ui.synced(
            "compare.cell.box", current, lambda i: None if i is None else _apply(method, cells[i])
        ),
    )


def choose_metric() -> str:
    """Draw the choice of the score that a chart shows."""
    return st.segmented_control(
        "Score",
        HEADLINE_METRICS,
        default="window_diff",
        format_func=METRICS.__getitem__,
        required=True,
        key="compare.metric",
        persist_state="session",
        label_visibility="collapsed",
    )


def _apply(method: str, cell: Cell) -> None:
    ui.change_settings(durations=cell.durations)
    row_settings.target_of(settings_target(), method).change(alpha=cell.alpha)
    state().compare.row = method


def _cells(document: Document, settings: Settings, centre: tuple[float, ...]) -> list[Cell] | None:
    settings = replace(settings, durations=None, counts=None, alpha=None)
    job = ("map", document.digest, settings, centre)
    if len(document.sentences) > _SENTENCES_WITHOUT_ASKING and state().compare.allowed_map != job:
        st.write(f"The map fits this long text {CELL_COUNT} times, which may take minutes.")
        st.button("Draw the map", on_click=setattr, args=(state().compare, "allowed_map", job))
        return None

    def compute() -> list[Cell]:
        if "embedding_model" in METHODS[settings.method].accepts:
            ui.fitted(document, settings)  # Vets the model, and asks before any download.
        with ui.progress("Drawing the map…", job) as report:
            return sweep(document, settings, centre, lambda n, of: report(n / of, f"{n} of {of}"))

    return ui.remember(job, compute)
