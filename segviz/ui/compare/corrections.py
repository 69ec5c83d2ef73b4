"""Corrections to the current text's reference, wherever on the page they are made."""

import streamlit as st

from segviz.core import edits
from segviz.core.reference import reference_of
from segviz.core.segmentation import Segmentation
from segviz.ui.texts import change_work, current_work


def current_reference() -> Segmentation:
    work = current_work()
    return work.reference.present or reference_of(work.original)


def correct(reference: Segmentation) -> None:
    """Make this the reference on every page. For callbacks."""
    if reference != current_reference():
        change_work(reference=current_work().reference.then(reference))


def undo_button() -> None:
    st.button(
        "Undo",
        on_click=lambda: change_work(reference=current_work().reference.undone()),
        disabled=not current_work().reference.past,
    )


def with_boundary(reference: Segmentation, gap: int, level: int | None) -> Segmentation:
    """Make `level` the coarsest that cuts at `gap`. None leaves no boundary there."""
    if not reference.height(gap):
        return reference if level is None else edits.cut(reference, gap, level)
    return edits.join(reference, gap) if level is None else edits.set_level(reference, gap, level)


def with_moved(reference: Segmentation, gap: int, to: int) -> Segmentation:
    """Move a boundary anywhere. If it lands on another, the coarser level stays."""
    before, after = reference.neighbours(0, gap)
    if before < to < after:
        return edits.move(reference, gap, to)
    return edits.cut(edits.join(reference, gap), to, reference.height(gap) - 1)
