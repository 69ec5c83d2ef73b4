"""The reference in the editor, with the changes that replace it whole."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath

import streamlit as st

from segviz import ui
from segviz.core import edits
from segviz.core.document import Document
from segviz.core.levels import MAX_LEVELS
from segviz.core.segmentation import Segmentation
from segviz.core.wording import counted
from segviz.export.files import encode
from segviz.figures.compare_marks import depth_color, depth_name
from segviz.figures.viewer import Level
from segviz.readers.prose.markers import write_markers
from segviz.storage.analysis import reference_json
from segviz.topics.result import unfitted
from segviz.ui.compare.corrections import correct, current_reference
from segviz.ui.compare.options import Options, label_of
from segviz.ui.editing import Subject
from segviz.ui.shell.viewer import load_plotly, viewer
from segviz.ui.workspace.texts import change_work, current_work


def show(document: Document, options: Options) -> None:
    load_plotly()
    reference = current_reference()
    levels = _levels(reference.level_count, min(options.levels, reference.level_count))
    counts = [
        counted(len(row), level.name) for row, level in zip(reference.rows, levels, strict=True)
    ]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            f"The reference has {', '.join(reversed(counts))}. Methods are scored against it. "
            "Your outline on Explore is a separate thing."
        )
        stem = PurePath(document.name).stem.removesuffix(".reference") or "text"
        st.download_button(
            "Download reference",
            lambda: encode(reference_json(replace(document, reference=reference.levels))),
            f"{stem}.reference.json",
            "application/json",
            on_click="ignore",
            help="With the text's paragraphs, times and speakers. Upload it to go on.",
        )
        with st.popover("More"):
            _replacements(document, options, reference)
            st.download_button(
                "Download as marker lines",
                partial(write_markers, document, reference.levels),
                f"{stem}.reference.txt",
                "text/plain",
                on_click="ignore",
                help="For other programs. It has no paragraphs, times or speakers, and a method "
                "that uses those scores differently on it.",
                width="stretch",
            )
    viewer(
        Subject(
            "reference",
            "the reference",
            unfitted(document, reference),
            levels,
            latest=current_reference,
            commit=lambda edited: change_work(reference=current_work().reference.then(edited)),
        )
    )


def _levels(count: int, scored: int) -> tuple[Level, ...]:
    """Name and colour the levels as the other views do."""
    levels = []
    for depth in range(count, 0, -1):
        level = Level.named(depth_name(depth, scored), depth_color(depth, scored))
        levels.append(
            level if depth <= scored else Level(level.name, f"Level {depth}", level.color)
        )
    return tuple(levels)


def _replacements(document: Document, options: Options, reference: Segmentation) -> None:
    st.button(
        "Add a finer level",
        on_click=partial(
            correct, edits.with_level_count(reference, reference.level_count + 1, shift=1)
        ),
        disabled=reference.level_count >= MAX_LEVELS,
        width="stretch",
    )
    if outline := current_work().outline.present:
        st.button(
            "Start from my outline",
            on_click=partial(correct, outline.segmentation),
            help="Replaces the reference by the outline that you made on Explore.",
            width="stretch",
        )
    for method in options.methods[:1]:
        if st.button(
            f"Start from the boundaries of {label_of(method)}",
            help="Replaces the reference. One made this way will favour that method.",
            width="stretch",
        ):
            correct(ui.fitted(document, options.settings_for(document, method)).segmentation)
            st.rerun()
    st.button(
        "Remove all boundaries",
        on_click=partial(correct, Segmentation.undivided(reference.length)),
        width="stretch",
    )
