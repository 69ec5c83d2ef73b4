"""Add, move and remove reference boundaries by clicking between sentences."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from segviz import ui
from segviz.core import edits
from segviz.core.document import Document
from segviz.core.levels import MAX_LEVELS
from segviz.core.segmentation import Segmentation
from segviz.core.wording import counted
from segviz.figures.compare_marks import depth_name, reference_marks
from segviz.readers.prose.markers import write_markers
from segviz.ui.compare.corrections import (
    correct,
    current_reference,
    undo_button,
    with_boundary,
    with_moved,
)
from segviz.ui.compare.options import Options, label_of
from segviz.ui.state import state

_MOVE, _REMOVE = "Move", "Remove"


def show(document: Document, options: Options) -> None:
    reference = current_reference()
    levels = reference.levels
    scored = min(options.levels, len(levels))
    names = {len(levels) - depth: depth_name(depth, scored) for depth in range(1, len(levels) + 1)}
    adders = {f"Add {name}": level for level, name in names.items()}
    with st.container(horizontal=True, vertical_alignment="center"):
        tool = _tool_control([*adders, _MOVE, _REMOVE])
        undo_button()
        st.download_button(
            "Download reference",
            partial(write_markers, document, levels),
            f"{PurePath(document.name).stem or 'text'}.reference.txt",
            "text/plain",
            on_click="ignore",
            help="The text with a ========,LEVEL,Title line at each boundary. Upload it to go on.",
        )
        with st.popover("More"):
            _rare_edits(document, options)

    counts = [(len(levels[level]), name) for level, name in names.items()]
    summary = ", ".join(counted(count, name) for count, name in counts)
    instruction = {
        _MOVE: "Click between two sentences, and the nearest boundary moves there.",
        _REMOVE: "Click a boundary to remove it.",
    }.get(tool, "Click between two sentences to cut there, or on a boundary to change its level.")
    st.caption(f"The reference has {summary}. {instruction}")

    def clicked(gap: int) -> None:
        if tool != _MOVE:
            correct(with_boundary(reference, gap, adders.get(tool)))
        elif boundaries := levels[0][:-1]:
            nearest = min(boundaries, key=lambda boundary: abs(boundary - gap))
            correct(with_moved(reference, nearest, gap))

    marks = reference_marks(document, levels, scored, "Reference")
    if tool != _REMOVE:  # The likeliest places for a boundary get a target that is easy to hit.
        free = sorted(set(document.paragraphs or ()) - set(levels[0]))
        marks += [ui.Mark(gap, "+", kind="badge", title="Put a boundary here") for gap in free]
    ui.reader(document, key="compare-editor", marks=marks, on_gap=clicked, height=530)


def _tool_control(tools: list[str]) -> str:
    tool = state().compare.tool
    tool = tool if tool in tools else tools[0]
    synced = ui.synced("compare.tool.box", tool, partial(setattr, state().compare, "tool"))
    st.pills("A click will", tools, required=True, label_visibility="collapsed", **synced)
    return tool


def _rare_edits(document: Document, options: Options) -> None:
    reference = current_reference()
    st.button(
        "Add a finer level",
        on_click=lambda: correct(edits.with_depth(reference, reference.depth + 1, shift=1)),
        disabled=reference.depth >= MAX_LEVELS,
        width="stretch",
    )
    for method in options.methods[:1]:
        if st.button(
            f"Start from the boundaries of {label_of(method)}",
            help="Replaces the reference. One made this way will favour that method.",
            width="stretch",
        ):
            levels = ui.fitted(document, options.settings_for(document, method)).levels
            correct(edits.with_levels(reference, levels, by="method"))
            st.rerun()
    st.button(
        "Remove all boundaries",
        on_click=lambda: correct(Segmentation.undivided(reference.length)),
        width="stretch",
    )
