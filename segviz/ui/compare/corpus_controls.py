"""What the parts of Many texts share: the choice of a level, their cache, and the way to a text."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar

import streamlit as st

from segviz import samples, ui
from segviz.controller.controller import Controller
from segviz.core.wording import depth_label
from segviz.evaluation import Evaluation, report
from segviz.evaluation.curves import Curve, precision_recall
from segviz.metrics import Outcome
from segviz.storage.work import Work
from segviz.ui.compare.options import Options, open_view
from segviz.ui.server import visitors
from segviz.ui.shell.state import state
from segviz.ui.workspace import texts

Value = TypeVar("Value")


def once(key: tuple[Hashable, ...], compute: Callable[[], Value]) -> Value:
    """Compute something of the current evaluation, or take it from the cache."""
    kept = state().corpus.evaluation
    return ui.remember(("corpus", kept and kept[0], *key), compute)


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


def open_text(
    evaluation: Evaluation, name: str, options: Options, error: Outcome | None = None
) -> None:
    """Show one text of the corpus in the Errors view, with the same methods. For callbacks."""
    document = evaluation.texts[name].document
    sample = next((key for key, each in samples.SAMPLES.items() if each.file == document.name), "")
    origin = sample if sample and samples.load(sample) == document else ""
    title = samples.SAMPLES[origin].title if origin else Work.of(document).name
    work = Work(title, document, origin=origin, language=options.language)
    twins = [each for each in visitors.texts().like(work) if each.work.origin == origin]
    controller = _scored_alike(replace(work, settings=options.settings), twins)
    texts.show(controller)
    if not controller.work.is_edited and any(each.work.is_edited for each in twins):
        state().texts.notice = (
            "This is the text as Many texts scored it. The one that you edited is in the list of "
            "texts."
        )
    state().corpus.opened[controller.work.id] = name
    state().compare.error, state().compare.kinds = error, None
    open_view("errors")


def _scored_alike(work: Work, twins: list[Controller]) -> Controller:
    """Return a text that gives the errors of `work`. One that is the person's is never changed."""
    for each in twins:
        settings = replace(each.work.settings, keep_headings=False)  # Compare never keeps them.
        if settings == work.settings and not each.work.reference:
            return each
    copies = state().corpus.copies
    for each in twins:
        if each.work.id in copies and not each.work.is_edited:
            each.update(settings=work.settings)
            return each
    added = visitors.texts().add(work)
    copies.add(added.work.id)
    return added


def _set_depth(depth: int) -> None:
    state().compare.depth = depth or None
