"""What Compare's parts share: the choice of a level, the curves, and the way to a text."""

from dataclasses import replace

import streamlit as st

from segviz import ui
from segviz.core.wording import depth_label
from segviz.evaluation import Evaluation, report
from segviz.evaluation.boundaries import Boundary
from segviz.evaluation.curves import Curve, precision_recall
from segviz.ui.compare.corrections import controller_of
from segviz.ui.compare.study import once
from segviz.ui.compare.views import open_view
from segviz.ui.shell.state import state
from segviz.ui.workspace import texts


def choose_depth(evaluation: Evaluation, pooled: bool = False) -> int | None:
    """Draw the choice of a level, which all views share.

    Args:
        pooled: Offer all levels even where a mean over them would not compare like with like.
    """
    depths = once(("depths",), lambda: report.depths(evaluation))
    if pooled and len(depths) > 1:
        depths = list(dict.fromkeys([None, *depths]))
    depth = state().compare.depth if state().compare.depth in depths else depths[0]
    if len(depths) > 1:
        st.selectbox(
            "Level",
            [each or 0 for each in depths],
            format_func=lambda each: depth_label(each or None),
            label_visibility="collapsed",
            width=150,
            **ui.synced("compare.depth.box", depth or 0, _set_depth),
        )
    return depth


def curves(evaluation: Evaluation, depth: int | None) -> dict[str, Curve]:
    def compute() -> dict[str, Curve]:
        found = {name: precision_recall(evaluation, name, depth) for name in evaluation.systems}
        return {name: curve for name, curve in found.items() if curve}

    return once(("curves", depth), compute)


def open_text(name: str, error: Boundary | None = None) -> None:
    """Show one text of the corpus in the Errors view, with the same methods. For callbacks."""
    visit, page = state().corpus, state().compare
    controller = controller_of(name)
    work = controller.work
    # A text that was the person's own before it was opened from here is never changed.
    if work.id in visit.copies and not work.outline:
        controller.update(settings=visit.settings)
        page.rows[work.id] = dict(page.rows.get("", {}))
    texts.show(controller)
    if replace(controller.work.settings, keep_headings=False) != visit.settings:
        state().texts.notice = "This text keeps its own settings, which differ from the corpus's."
    visit.opened[work.id] = name
    page.selection, page.sought = None, error
    open_view("errors")


def _set_depth(depth: int) -> None:
    state().compare.depth = depth or None
