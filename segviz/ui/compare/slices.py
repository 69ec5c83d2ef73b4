"""Where each system fails. A click on a slice lists its errors."""

from functools import partial

import streamlit as st

from segviz import ui
from segviz.evaluation import Evaluation
from segviz.evaluation.captions import texts_note
from segviz.evaluation.selection import Selection
from segviz.evaluation.slices import ASPECTS, INTERVAL_NOTE, SIDES, Side, Slice, common_slices
from segviz.figures.compare_scores import slices_figure
from segviz.ui.compare.corpus_controls import choose_depth
from segviz.ui.compare.labels import row_labels
from segviz.ui.compare.options import Options
from segviz.ui.compare.study import once
from segviz.ui.compare.widgets import focus_on
from segviz.ui.shell.state import state

_MEANINGS: dict[str, dict[Side, str]] = {
    "length": {
        "miss": "of the shorter reference segment beside the boundary",
        "false cut": "of the reference segment that is cut, or the shorter beside it",
    },
    "shift": dict.fromkeys(SIDES, "how far the two sides' words differ, against chance"),
}


def show(evaluation: Evaluation, options: Options) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        side = choose_side()
        depth = choose_depth(evaluation, pooled=True)
        st.markdown(f"**{SIDES[side]}.** Click a mark to read those errors.")
    found = sliced(evaluation, side, depth)
    if note := texts_note(evaluation, depth):
        st.info(ui.escape_markdown(f"{note} A click lists such errors wherever they were scored."))
    labels = {m: label for m, label in row_labels(evaluation).items() if m in evaluation.systems}
    columns = st.columns(2)
    for index, aspect in enumerate(dict.fromkeys(each.aspect for each in found)):
        own, key = [each for each in found if each.aspect == aspect], f"slices-{aspect}"
        meaning = _MEANINGS.get(aspect, {}).get(side)
        with columns[index % 2]:
            st.markdown(f"**{ASPECTS[aspect].title}**" + (f" :gray[{meaning}]" if meaning else ""))
            clicked = partial(_list_errors, key, own, side)
            ui.chart(slices_figure(own, labels), key, on_select=clicked, selection_mode="points")
    st.caption(INTERVAL_NOTE if found else "There is no such boundary to count.")


def choose_side() -> Side:
    names = {"miss": "Misses", "false cut": "False cuts"}
    st.segmented_control(
        "Errors to count",
        list(names),
        format_func=names.__getitem__,
        required=True,
        label_visibility="collapsed",
        **ui.bound("compare.side.box", state().corpus, "side"),
    )
    return state().corpus.side


def sliced(evaluation: Evaluation, side: Side, depth: int | None) -> list[Slice]:
    return once(("slices", side, depth), lambda: common_slices(evaluation, side, depth))


def _list_errors(key: str, shown: list[Slice], side: Side) -> None:
    for point in st.session_state[key].selection.points:
        chosen = shown[point["customdata"][0]]
        state().corpus.selection = Selection(
            chosen.method, (side,), slice=(chosen.aspect, chosen.index)
        )
        focus_on(chosen.method)
        state().compare.part, state().compare.was_sent = "errors", True
