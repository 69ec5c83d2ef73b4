"""Tables and figures to take away."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from segviz.evaluation import Evaluation, paper
from segviz.evaluation.latex import as_latex
from segviz.evaluation.selection import ANY_TAG, tag_counts
from segviz.figures.drawing import MEDIA_TYPES, FileFormat
from segviz.figures.paper import curves_figure, scores_figure, slices_figure
from segviz.ui.compare.corpus_controls import choose_depth, curves
from segviz.ui.compare.labels import shown_label
from segviz.ui.compare.options import Options
from segviz.ui.compare.settings_map import choose_metric
from segviz.ui.compare.slices import choose_side, sliced
from segviz.ui.compare.study import once
from segviz.ui.compare.widgets import choose_method
from segviz.ui.workspace import error_notes

_TABLE_FORMATS = {"LaTeX": (as_latex, "tex"), "Markdown": (paper.as_markdown, "md")}


def show(evaluation: Evaluation, options: Options) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Compare with", width="content")
        base = choose_method(evaluation.systems, label_visibility="collapsed", width=200)
        depth = choose_depth(evaluation)
        buttons = st.container(horizontal=True, width="content")
    if not evaluation.by_document(base, "f1", depth):
        st.info(f"{shown_label(base)} has no such level. Choose a coarser one.")
        return
    tables = once(("tables", base, depth), lambda: paper.tables(evaluation, base, depth))
    if counts := tag_counts(evaluation.common(), error_notes.current()):
        every = tag_counts(evaluation, error_notes.current())[ANY_TAG].total()
        tables = [*tables, paper.tags_table(evaluation, counts, every - counts[ANY_TAG].total())]
    for name, (write, extension) in _TABLE_FORMATS.items():
        file = f"tables.{extension}"
        buttons.download_button(f"Download {name}", write(tables), file, on_click="ignore")
    st.html("".join(map(paper.as_html, tables)))
    _figure(evaluation, base, depth)


def _figure(evaluation: Evaluation, base: str, depth: int | None) -> None:
    found = curves(evaluation, depth)
    with st.container(horizontal=True, vertical_alignment="center"):
        name = st.segmented_control(
            "Figure",
            ["Scores", "Slices", *(["Precision-recall"] if found else [])],
            default="Scores",
            required=True,
            label_visibility="collapsed",
        )
        choice: str
        draw: Callable[[FileFormat], bytes]
        if name == "Scores":
            choice = metric = choose_metric()
            draw = partial(scores_figure, evaluation, base, metric, depth)
        elif name == "Slices":
            choice = side = choose_side()
            draw = partial(slices_figure, evaluation, sliced(evaluation, side, depth), side, depth)
        else:
            choice, draw = "", partial(curves_figure, evaluation, found, depth)
        svg = once(("svg", name, base, choice, depth), lambda: draw("svg"))
        for extension, media_type in MEDIA_TYPES.items():
            st.download_button(
                f"Download {extension.upper()}",
                svg if extension == "svg" else partial(draw, extension),
                f"{name.lower()}.{extension}",
                media_type,
                on_click="ignore",
            )
    st.image(svg.decode(), width=720, alt=f"The figure for a paper: {name.lower()}")
