"""Corrections to the current text's reference, wherever on the page they are made."""

from functools import partial
from itertools import pairwise

import streamlit as st

from segviz.core import edits
from segviz.core.reference import reference_of
from segviz.core.segmentation import Segmentation
from segviz.evaluation.comparison import Comparison
from segviz.metrics import Outcome
from segviz.ui.workspace.texts import change_work, current, current_work


def current_reference() -> Segmentation:
    work = current_work()
    return work.reference or reference_of(work.original)


def correct(reference: Segmentation) -> None:
    """Make this the reference on every page. For callbacks."""
    if reference != current_reference():
        change_work(reference=reference)


def undo_button() -> None:
    st.button(
        "Undo",
        on_click=partial(current().undo, "reference"),
        disabled=not current().histories["reference"].past,
    )


def correction_button(comparison: Comparison, outcome: Outcome) -> None:
    """Offer to make the reference agree with the method, for when the method is right."""
    reference = current_reference()
    label, edited = agreeing(reference, comparison, outcome)
    if _one_sentence_sections(edited) <= _one_sentence_sections(reference):
        st.button(label, on_click=partial(correct, edited), help="If the method is right.")
        return
    with st.popover(label):
        st.write("That leaves a section of one sentence.")
        st.button("Do it all the same", on_click=partial(correct, edited))


def agreeing(
    reference: Segmentation, comparison: Comparison, outcome: Outcome
) -> tuple[str, Segmentation]:
    """Return the name of the correction that removes an error, and the corrected reference."""
    levels, gap = reference.levels, outcome.gap
    # The scored levels are the coarsest distinct ones, so their numbers may differ.
    level = levels.index(comparison.pairs[outcome.level][0])
    if outcome.expected and outcome.found:
        return "Move in reference", with_moved(reference, outcome.expected, gap)
    if outcome.found:
        coarsest = max(i for i, ends in enumerate(levels) if ends == levels[level])
        # The finer boundary that it stands for may be a sentence or so away.
        finer = [end for end in levels[0][:-1] if reference.height(end) <= level]
        near = min(finer, key=lambda end: abs(end - gap), default=None)
        if near is None or abs(near - gap) > comparison.tolerance:
            return "Add to reference", with_boundary(reference, gap, coarsest)
        moved = reference if near == gap else with_moved(reference, near, gap)
        return "Promote in reference", with_boundary(moved, gap, coarsest)
    if outcome.kind == "wrong level" and level > 0:
        return "Demote in reference", with_boundary(reference, gap, level - 1)
    return "Remove from reference", with_boundary(reference, gap, None)


def _one_sentence_sections(reference: Segmentation) -> int:
    return sum(end - start == 1 for start, end in pairwise([0, *reference.levels[0]]))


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
