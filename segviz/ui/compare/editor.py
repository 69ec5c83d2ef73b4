"""The reference in the editor, with the changes that replace it whole."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath

import streamlit as st

from segviz import ui
from segviz.core import edits
from segviz.core.document import Document
from segviz.core.levels import MAX_LEVELS
from segviz.core.reference import reference_of
from segviz.core.segmentation import Segmentation
from segviz.export.files import encode
from segviz.readers.prose.markers import write_markers
from segviz.storage.analysis import reference_json
from segviz.ui.compare.labels import label_of
from segviz.ui.compare.options import Options, counts_corrections
from segviz.ui.workspace.texts import change_work, current_work


def _reference() -> Segmentation:
    work = current_work()
    return work.reference or reference_of(work.original)


def _correct(reference: Segmentation) -> None:
    if reference != _reference():
        change_work(reference=reference)


def show(document: Document, options: Options) -> None:
    """The viewer's edits start no run, so every button reads the reference when it is pressed."""
    controller = ui.current()

    def corrected() -> Document:
        work = controller.work
        return replace(
            work.document, reference=(work.reference or reference_of(work.original)).levels
        )

    with st.container(horizontal=True, vertical_alignment="center"):
        use = "Methods are scored against this reference."
        if not counts_corrections():
            use = "**Count my corrections** is off, so methods are scored against the file's own."
        st.caption(f"{use} Your outline on Explore is separate.")
        stem = PurePath(document.name).stem.removesuffix(".reference") or "text"
        st.download_button(
            "Download reference",
            lambda: encode(reference_json(corrected(), controller.work.reference)),
            f"{stem}.reference.json",
            "application/json",
            on_click="ignore",
            help="With the text's paragraphs, times, speakers and notes. Upload it to go on.",
        )
        with st.popover("More", key="compare.more", on_change="rerun"):
            _replacements(document, options)
            st.download_button(
                "Download as marker lines",
                lambda: write_markers(text := corrected(), text.reference or []),
                f"{stem}.reference.txt",
                "text/plain",
                on_click="ignore",
                help="For other programs. It has no paragraphs, times or speakers, and a method "
                "that uses those scores differently on it.",
                width="stretch",
            )
    ui.viewer(controller, "reference", scored=options.levels)


def _replacements(document: Document, options: Options) -> None:
    st.button(
        "Add a finer level",
        on_click=_add_level,
        disabled=_reference().level_count >= MAX_LEVELS,
        width="stretch",
    )
    if outline := current_work().outline:
        st.button(
            "Start from my outline",
            on_click=partial(_correct, outline.segmentation),
            help="Replaces the reference by the outline that you made on Explore.",
            width="stretch",
        )
    for method in options.methods[:1]:
        if st.button(
            f"Start from the boundaries of {label_of(method)}",
            help="Replaces the reference. One made this way will favour that method.",
            width="stretch",
        ):
            _correct(ui.fitted(document, options.settings_for(document, method)).segmentation)
            st.rerun()
    st.button(
        "Remove all boundaries",
        on_click=partial(_correct, Segmentation.undivided(len(document.sentences))),
        width="stretch",
    )
    st.button(
        "Back to the file's own reference",
        on_click=partial(change_work, reference=None),
        disabled=current_work().reference is None,
        help="Drops your corrections, with their titles and notes. Undo brings them back.",
        width="stretch",
    )


def _add_level() -> None:
    reference = _reference()
    if reference.level_count < MAX_LEVELS:
        _correct(edits.with_level_count(reference, reference.level_count + 1, shift=1))
