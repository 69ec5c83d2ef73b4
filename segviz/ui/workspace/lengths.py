"""The sidebar's levels and their lengths, in sentences, numbers of sections or minutes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from segviz.core.document import Document
from segviz.core.levels import MAX_LEVELS
from segviz.core.wording import counted, level_name
from segviz.topics import METHODS, Settings, units
from segviz.ui.dials import dial
from segviz.ui.shell.state import remember, state
from segviz.ui.shell.widgets import synced
from segviz.ui.workspace.settings import change_settings

Number = TypeVar("Number", bound=float)

_UNIT = "settings.unit"
_SYMBOLS = ("d₁", "d₂", "d₃", "d₄")
_IN_ORDER = "Other levels give way to stay in order."
# Lengths matter by ratio, so their sliders step through round numbers on a log scale.
_ROUND = (10, 12, 14, 16, 18, 20, 22, 25, 28, 32, 36, 40, 45, 50, 60, 70, 80, 90)
_LARGE = {number * 10**power for power in range(5) for number in _ROUND}
_SENTENCES = sorted(map(float, {*range(2, 17), *_LARGE}))
_COUNTS = sorted({*range(1, 41), *_LARGE})
_MINUTES = [0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 2.5]
_MINUTES += map(float, (*range(3, 11), 12, 15, 20, 25, 30, 40, 45, 60, 90, 120, 180, 240))


def length_controls(document: Document, settings: Settings) -> None:
    """Draw the number of levels, the unit, and a slider for each level.

    The unit only changes how the request is shown. Moving a slider makes it in that unit.
    """
    durations = _durations(document, settings)
    pace = units.pace_of(document)
    _levels(document, settings, len(durations))
    unit = _unit(settings, is_timed=pace is not None)
    for level in range(len(durations)):
        if unit == "Sections":
            _count_slider(document, settings, durations, level)
        elif unit == "Minutes" and pace:
            _minutes_slider(document, pace, durations, level)
        else:
            _sentences_slider(document, durations, level)
    if settings.counts and unit != "Sections":
        named = [counted(n, level_name(i, len(durations))) for i, n in enumerate(settings.counts)]
        st.caption(f"Exactly {', '.join(named)}, until you move a slider.")


def headings_control(document: Document, settings: Settings) -> None:
    """Offer to keep the file's headings. While that is on, it can always be turned off."""

    def change(keep: bool) -> None:
        suited = units.durations_under_headings(document, settings)
        if keep:  # Lengths chosen without the headings in mind would put them at the wrong levels.
            change_settings(durations=suited, counts=None)
        elif settings.durations == suited:
            change_settings(durations=None)
        change_settings(keep_headings=keep)

    is_offered = document.reference and "keep_headings" in METHODS[settings.method].accepts
    if is_offered or settings.keep_headings:
        st.toggle(
            "Keep the file's headings",
            help="They stay as boundaries, with their titles, and their sections are divided "
            "further. Turning this on sets the levels and lengths to suit them.",
            **synced("settings.keep_headings", settings.keep_headings, change),
        )


def _durations(document: Document, settings: Settings) -> tuple[float, ...]:
    if settings.durations or settings.counts:
        return units.durations_used(document, settings)
    headings = tuple(map(len, document.reference or ()))
    key = ("durations", document.digest, headings, settings)
    return remember(key, lambda: units.durations_used(document, settings))


def _levels(document: Document, settings: Settings, depth: int) -> None:
    def change(depth: int) -> None:
        durations = units.durations_for_levels(document, settings, depth)
        if st.session_state.get(_UNIT) == "Sections":
            change_settings(counts=units.counts_of(document, durations))
        else:
            change_settings(durations=durations)

    st.segmented_control(
        "Levels",
        list(range(1, MAX_LEVELS + 1)),
        required=True,
        width="stretch",
        help="How many sizes of topic to find, each nested in the next.",
        **synced("settings.levels", depth, change),
    )


def _unit(settings: Settings, is_timed: bool) -> str:
    offered = ["Sentences", "Sections", *(["Minutes"] if is_timed else [])]
    unit = st.session_state.get(_UNIT)
    # Counts that a link, a saved analysis or Back has just brought are shown as counts.
    if settings.counts and settings.counts != state().counts_shown:
        unit = "Sections"
    state().counts_shown = settings.counts
    return st.segmented_control(
        "Unit",
        offered,
        required=True,
        width="stretch",
        label_visibility="collapsed",
        persist_state="session",
        **synced(_UNIT, unit if unit in offered else offered[0], lambda _: None),
    )


def _sentences_slider(document: Document, durations: tuple[float, ...], level: int) -> None:
    name = level_name(level, len(durations))
    dial(
        f"d{level + 1}",
        f"{name.capitalize()} length ({_SYMBOLS[level]})",
        _steps(_SENTENCES, 2, max(len(document.sentences), 4), durations[level]),
        durations[level],
        partial(_moved, durations, level),
        level,
        lambda length: f"{round(length, 2):g}",
        help=f"The expected length of a {name}, in sentences. Move left for more and "
        f"shorter ones, right for fewer and longer. {_IN_ORDER}",
    )


def _count_slider(
    document: Document, settings: Settings, durations: tuple[float, ...], level: int
) -> None:
    name = level_name(level, len(durations))
    counts = settings.counts or units.counts_of(document, durations)
    dial(
        f"count{level + 1}",
        f"{name.capitalize()}s ({_in_sentences(durations, level)})",
        _steps(_COUNTS, 1, len(document.sentences), counts[level]),
        counts[level],
        lambda count: {"counts": _in_order(counts, level, count, finer=max, coarser=min)},
        level,
        help=f"How many {name}s to find. Once you move a slider, every level gets exactly "
        f"its number. {_IN_ORDER}",
    )


def _minutes_slider(
    document: Document, pace: float, durations: tuple[float, ...], level: int
) -> None:
    name, minutes = level_name(level, len(durations)), units.minutes_of(durations[level], pace)
    dial(
        f"minutes{level + 1}",
        f"{name.capitalize()} ({_in_sentences(durations, level)})",
        _steps(_MINUTES, pace, pace * len(document.sentences), minutes),
        minutes,
        lambda minutes: _moved(durations, level, units.duration_of(minutes, pace)),
        level,
        lambda minutes: f"{minutes:g} min",
        help=f"The expected length of a {name}, at this recording's average pace. {_IN_ORDER}",
    )


def _in_sentences(durations: tuple[float, ...], level: int) -> str:
    duration = round(durations[level], 1)
    return f"{_SYMBOLS[level]} = {duration:g} sentence{'' if duration == 1 else 's'}"


def _steps(steps: Sequence[Number], low: float, high: float, value: Number) -> list[Number]:
    """Return a slider's positions: two at least, and `value` among them."""
    within = [step for step in steps if low <= step <= high]
    # A step that would be shown like the value gives way to it.
    others = (step for step in (within if within[1:] else steps[:2]) if step != round(value, 2))
    return sorted({*others, value})


def _moved(durations: tuple[float, ...], level: int, duration: float) -> dict[str, Any]:
    return {"durations": _in_order(durations, level, duration, finer=min, coarser=max)}


def _in_order(
    values: tuple[Number, ...],
    level: int,
    value: Number,
    finer: Callable[[Number, Number], Number],
    coarser: Callable[[Number, Number], Number],
) -> tuple[Number, ...]:
    """Set one level's value, and push the others as far as it takes to keep their order."""
    return (
        *(finer(other, value) for other in values[:level]),
        value,
        *(coarser(other, value) for other in values[level + 1 :]),
    )
