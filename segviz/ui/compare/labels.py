"""What a method or a system is called on the page."""

from segviz import ui
from segviz.evaluation.records import ANNOTATORS, NO_BOUNDARIES, Evaluation, row_label
from segviz.topics import METHODS


def label_of(method: str) -> str:
    if method in METHODS:
        return METHODS[method].label
    return method.capitalize() if method in (NO_BOUNDARIES, ANNOTATORS) else method


def row_labels(evaluation: Evaluation) -> dict[str, str]:
    """Return each method's name for tables and charts, with what it was given of the reference."""
    return {m: row_label(label_of(m), given) for m, given in evaluation.given.items()}


def shown_label(method: str) -> str:
    """Return `label_of` as Markdown. A system's label is a file's name."""
    return ui.escape_markdown(label_of(method))
