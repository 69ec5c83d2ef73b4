"""All that is shown of the chosen error: its whole text, its tracks, and the evidence there."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from segviz import ui
from segviz.core.wording import counted
from segviz.evaluation import Evaluation
from segviz.evaluation.boundaries import Boundary
from segviz.figures.compare_tracks import AGAINST_REFERENCE, Wording, tracks_figure
from segviz.topics import Result, from_levels
from segviz.topics.explanation.evidence import Evidence
from segviz.ui.compare import error_filters
from segviz.ui.compare.corpus_controls import open_text
from segviz.ui.compare.labels import row_labels
from segviz.ui.compare.options import Options
from segviz.ui.compare.study import once
from segviz.ui.compare.views import open_view
from segviz.ui.shell.state import state

_FAR_FROM_EXPECTED = 2
"""The ratio from which a segment's length is worth pointing out as the cause of an error."""


@dataclass(frozen=True)
class Explained:
    """The evidence at a gap. `is_own` says that `result` is the fit which made the error."""

    result: Result
    evidence: Evidence
    is_own: bool


def explained(evaluation: Evaluation, error: Boundary, gap: int, options: Options) -> Explained:
    """Ask our method's own fit. For another system, ask the model, between the true boundaries.

    Args:
        gap: Another gap to ask about, or 0.
    """
    text = evaluation.texts[error.document]
    if is_own := error.method in options.methods:
        result = ui.fitted(text.document, options.settings_for(text.document, error.method))
        gap, level = gap or error.gap, len(result.levels) - error.depth
    else:
        result = from_levels(text.document, [text.reference[-error.depth]])
        gap, level = gap or error.place, 0
    key = ("evidence", error.document, error.method, error.depth, gap)
    with st.container():
        return Explained(result, once(key, lambda: ui.explained(result, gap, level)), is_own)


def show_evidence(error: Boundary, why: Explained) -> None:
    lead = f"What the model says before sentence {why.evidence.gap + 1:,}."
    if why.is_own and why.evidence.gap == error.gap:
        st.caption(_length_mismatch(error, why.result.durations[-error.depth]))
    ui.evidence_panel(why.result, why.evidence, "" if why.is_own else lead)


def _length_mismatch(error: Boundary, asked: float) -> str:
    """Point out a common cause: the true segment is far from the length asked for."""
    if error.kind == "false cut" and error.length >= asked * _FAR_FROM_EXPECTED:
        which = "around it"
    elif error.kind == "miss" and error.length <= asked / _FAR_FROM_EXPECTED:
        which = "beside it"
    else:
        return ""
    sentences = counted(error.length, "sentence")
    return f"The reference's segment {which} has {sentences}; the setting asks for {asked:,.0f}."


def show_text(evaluation: Evaluation, error: Boundary, wording: Wording) -> None:
    if state().compare.view == "corpus":
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{ui.escape_markdown(error.document)}**")
            opening = partial(open_text, error.document, error)
            st.button("Open this text", on_click=opening)
    show_tracks(evaluation, error.document, wording, error)


def show_tracks(
    evaluation: Evaluation,
    name: str,
    wording: Wording = AGAINST_REFERENCE,
    chosen: Boundary | None = None,
) -> None:
    """Show a text's tracks. A click on a mark finds that boundary in the table."""
    boundaries = [each for each in evaluation.boundaries if each.document == name]

    def clicked() -> None:
        for point in st.session_state["tracks"].selection.points:
            if "customdata" in point:
                if state().compare.view != "corpus":
                    open_view("errors")
                error_filters.seek(boundaries[point["customdata"][0]])

    text, labels = evaluation.texts[name], row_labels(evaluation)
    figure = tracks_figure(text, boundaries, labels, evaluation.unit, wording, chosen)
    ui.chart(figure, "tracks", on_select=clicked, selection_mode="points")
