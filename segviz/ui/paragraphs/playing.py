"""The two pictures that play: the decoder's search, and a run of training."""

from pathlib import Path

import msgspec
import streamlit as st

from segviz import ui
from segviz.figures import paragraph_play as figures
from segviz.figures.browser import web_files
from segviz.paragraphs import alternatives
from segviz.paragraphs.recording import Recording
from segviz.ui.paragraphs.analysis import Analysis
from segviz.ui.paragraphs.controls import Choices, change
from segviz.ui.shell.state import state, uninterrupted

_SCRIPTS = (
    *("common.js", "player.js", "stepper.js", "arcs.js"),
    *("trellis.js", "trellis_canvas.js", "best_path_panes.js", "best_path.js"),
    *("contest_plots.js", "contest.js"),
)
_picture = st.components.v2.component(
    "segviz_paragraph_play",
    css=web_files("viewer.css", "arcs.css"),
    js=web_files(*_SCRIPTS) + Path(__file__).with_name("playing.js").read_text(encoding="utf-8"),
)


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
        "kind": "path",
        "trellis": ui.remember(
            ("trellis", candidates.table, candidates.scores.longest, offset),
            lambda: figures.trellis_data(candidates, offset),
        ),
        "asked": {"gap": gap, "to": to},
        "run": state().runs,  # So that the browser hears an answer that equals the last.
        "other": other and figures.alternative_data(other),
    }
    _picture(key="best-path", data=data, on_asked_change=_asked)


def training_picture(recording: Recording, is_live: bool) -> None:
    data = {"kind": "training", "isLive": is_live, "run": figures.recording_data(recording)}
    _picture(key="training-live" if is_live else "training-replay", data=data)


@uninterrupted()
def _asked() -> None:
    """Take the gap that was picked, and where its break was dragged. 0 stands for neither."""
    asked = msgspec.convert(st.session_state["best-path"].get("asked") or {}, dict[str, int])
    gap, to = asked.get("gap", 0), asked.get("to", 0)
    change(gap=gap)
    state().paragraphs.moved = (gap, to) if to else None
