"""Compare's sliders for the levels and their lengths. Explore's are in the viewer."""

from collections.abc import Callable

import streamlit as st

from segviz.controller import sliders
from segviz.controller.protocol import Adjustment, SetLength, SetLevelCount, Slider
from segviz.core.document import Document
from segviz.core.levels import MAX_LEVELS
from segviz.core.wording import level_name
from segviz.topics import Settings, units
from segviz.ui.shell.widgets import synced

_SYMBOLS = ("d₁", "d₂", "d₃", "d₄")


def length_controls(document: Document, settings: Settings, change: Callable[..., None]) -> None:
    """Draw the number of levels, and a slider for each. `change` takes the settings' fields."""
    durations = units.durations_used(document, settings)

    def make(move: Adjustment) -> None:
        moved = sliders.adjusted(document, settings, durations, move)
        change(durations=moved.durations, counts=moved.counts)

    st.segmented_control(
        "Levels",
        list(range(1, MAX_LEVELS + 1)),
        required=True,
        width="stretch",
        help="How many sizes of topic to find, each nested in the next.",
        **synced("settings.levels", len(durations), lambda n: make(SetLevelCount(n, "sentences"))),
    )
    for level, each in enumerate(
        sliders.length_sliders(document, settings, durations)["sentences"]
    ):

        def move(value: float, level: int = level) -> None:
            make(SetLength(level, "sentences", value))

        label = f"{level_name(level, len(durations)).capitalize()} length ({_SYMBOLS[level]})"
        stepped_slider(label, f"settings.d{level + 1}", each, move)


def stepped_slider(label: str, key: str, slider: Slider, on_move: Callable[[float], None]) -> None:
    # A stop that would be spelt like the value gives way to it.
    stops = {_spelt(stop): float(stop) for stop in (*slider.stops, slider.value)}
    options = sorted(stops.values())
    st.select_slider(
        label, options, format_func=_spelt, **synced(key, float(slider.value), on_move)
    )


def _spelt(value: float) -> str:
    return f"{value:g}" if value < 1 else f"{round(value, 2):g}"
