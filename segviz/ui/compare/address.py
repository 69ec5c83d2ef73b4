"""Compare's choices in the URL."""

from typing import Any

from segviz import ui
from segviz.core.levels import MAX_LEVELS
from segviz.evaluation.comparison import DEFAULT_LEVELS
from segviz.topics import METHODS
from segviz.ui.compare import corpus_settings
from segviz.ui.compare.views import VIEW_LABELS
from segviz.ui.shell.state import state

MAX_TOLERANCE, MAX_SECONDS = 10, 600

CHOICES: dict[str, tuple[Any, ...]] = {
    "view": tuple(VIEW_LABELS),
    "part": ("results", "errors", "slices", "paper"),
    "lengths": (None, "reference", "auto"),
    "unit": ("sentences", "words"),
    "tolerance": (1, 0, *range(2, MAX_TOLERANCE + 1)),
    "tolerance_seconds": (None, *range(MAX_SECONDS + 1)),
    "levels": (DEFAULT_LEVELS, *(n for n in range(1, MAX_LEVELS + 1) if n != DEFAULT_LEVELS)),
    "corrections": ("yes", "no"),
}
"""Each URL parameter's values, the default first."""


def read_address() -> None:
    """Follow a link. This comes before the choice of a text, which reads the same link."""
    arrival = ui.address.take("methods", *CHOICES)
    if methods := [name for name in arrival.get("methods", "").split(",") if name in METHODS]:
        set_methods(methods)
    elif arrival.get("methods") == "":
        state().compare.methods = None
    for name, choices in CHOICES.items():
        by_spelling = {"": choices[0]} | {str(choice): choice for choice in choices}
        if name in arrival and arrival[name] in by_spelling:
            setattr(state().compare, name, by_spelling[arrival[name]])
    corpus_settings.read_address(is_open=state().compare.view == "corpus")


def write_address() -> None:
    """Show the choices that are not the default."""
    shown = {name: getattr(state().compare, name) for name in CHOICES}
    ui.address.show(
        {name: None if value == CHOICES[name][0] else str(value) for name, value in shown.items()}
        | {"methods": ",".join(state().compare.methods or ()) or None}
    )


def set_methods(methods: list[str]) -> None:
    state().compare.methods = tuple(methods)
