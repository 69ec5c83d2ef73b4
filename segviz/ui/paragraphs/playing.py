"""The two pictures that play: the decoder's search, and a run of training."""

import msgspec
import streamlit as st

from segviz import ui
from segviz.figures import paragraph_play as figures
from segviz.paragraphs import alternatives
from segviz.paragraphs.recording import Recording
from segviz.ui.paragraphs.analysis import Analysis
from segviz.ui.paragraphs.controls import Choices, change
from segviz.ui.shell.components import component
from segviz.ui.shell.state import state, uninterrupted

_STYLES = ("theme.css", "player/player.css", "paragraphs/arcs.css")
_path = component("paragraphs/mount_path.js", *_STYLES)
_training = component("paragraphs/mount_training.js", *_STYLES, "paragraphs/training.css")


def path_view(analysis: Analysis, choices: Choices) -> None:
    candidates, offset = analysis.candidates, analysis.found.offset
    if candidates.per_sentence:
        st.info("This model judges each gap alone, so there is no search. Choose another model.")
        return
    gap, to = choices.gap, 0
    if (moved := state().paragraphs.moved) and moved[0] == gap:
        to = moved[1]
    other = (
        alternatives.moved(candidates, offset, gap, to)
        or alternatives.overturned(candidates, offset, gap)
        or alternatives.runner_up(candidates, offset)
    )
    data = {
        "trellis": ui.remember(
            ("trellis", candidates.table, candidates.scores.longest, offset),
            lambda: figures.trellis_data(candidates, offset),
        ),
        "asked": {"gap": gap, "to": to},
        "run": state().runs,  # So that the browser hears an answer that equals the last.
        "other": other and figures.alternative_data(other),
    }
    _path("best-path", data, on_asked_change=_asked)


def training_picture(recording: Recording, is_live: bool) -> None:
    data = {"isLive": is_live, "run": figures.recording_data(recording)}
    _training("training-live" if is_live else "training-replay", data)


@uninterrupted()
def _asked() -> None:
    """Take the gap that was picked, and where its break was dragged. 0 stands for neither."""
    asked = msgspec.convert(st.session_state["best-path"].get("asked") or {}, dict[str, int])
    gap, to = asked.get("gap", 0), asked.get("to", 0)
    change(gap=gap)
    state().paragraphs.moved = (gap, to) if to else None
