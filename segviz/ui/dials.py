"""Sliders that show their effect while they are dragged, by fitting along their whole range."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from segviz.core.levels import Levels
from segviz.errors import InputError
from segviz.figures.effects import positions_part, worth_fitting
from segviz.topics import Result, Settings, fit
from segviz.topics.settings import changed
from segviz.ui.shell.fitting import check_ready
from segviz.ui.shell.state import Dial, remember, state
from segviz.ui.shell.widgets import synced
from segviz.ui.workspace.settings import change_settings

Number = TypeVar("Number", bound=float)

_SECONDS_BETWEEN_DRAWINGS = 0.2


def dial(
    name: str,
    label: str,
    options: Sequence[Number],
    value: Number,
    changes_at: Callable[[Number], dict[str, Any]],
    level: int | None,
    spell: Callable[[Number], str] = str,
    **more: Any,
) -> None:
    """Draw a slider for the length of `level`, or with None for a setting of all levels."""
    changes = {spell(option): changes_at(option) for option in options}
    state().dials[name] = Dial(level, changes, spell(value))
    st.select_slider(
        label,
        options,
        format_func=spell,
        **more,
        **synced(f"settings.{name}", value, lambda new: change_settings(**changes_at(new))),
    )


def show_effect(result: Result, name: str, send: Callable[[dict[str, Any]], None]) -> None:
    """Fit at the positions of one slider, nearest first, and `send` the picture as it grows."""
    known, settings = state().dials.get(name), state().choices.topics
    if known is None or settings != result.settings:
        return
    check_ready(result.document, settings)
    positions = {label: changed(settings, each) for label, each in known.changes.items()}
    labels = list(positions)
    wanted = worth_fitting(labels, len(result.document.sentences))
    found: dict[str, Levels | None] = {}
    part = {
        "name": name,
        "level": known.level,
        "at": known.value,
        "positions": positions_part(result, known.level or 0, positions),
        "rows": wanted,
        "found": found,
    }
    around = result.segmentation if result.segmentation.is_edited else None
    sent_at = 0.0

    def levels_at(settings: Settings) -> Levels | None:
        nonlocal sent_at
        if time.monotonic() - sent_at > _SECONDS_BETWEEN_DRAWINGS:
            send(part)
            sent_at = time.monotonic()
        try:
            return fit(result.document, settings, around=around).levels
        except InputError:  # The limits or the edits rule this position out.
            return None

    for label in sorted(
        wanted, key=lambda each: abs(labels.index(each) - labels.index(known.value))
    ):
        key = ("effect", result.document.digest, positions[label], around and around.edits)
        found[label] = remember(key, partial(levels_at, positions[label]))
    send(part)
