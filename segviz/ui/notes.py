"""What Explore says about a result that may surprise, with the cure where there is one."""

import streamlit as st

from segviz.topics import Result
from segviz.topics.explanation.runaway import alpha_ran_away
from segviz.topics.inference.alpha import PAPER_START
from segviz.topics.methods.hierbayes import COLLAPSE_CURE
from segviz.ui.shell.messages import escape_markdown
from segviz.ui.workspace.settings import change_settings


def show_notes(result: Result) -> None:
    ran_away = bool(result.notes) and alpha_ran_away(result)
    for note in result.notes:
        if not (ran_away and note.endswith(COLLAPSE_CURE)):
            st.info(escape_markdown(note))
    if not ran_away:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.info(
            f"α ran away, from {result.steps[0].alpha:.3g} to {result.steps[-1].alpha:.3g}: a "
            "larger α joins segments, and longer segments raise α, until no cut is worth its cost."
        )
        st.button(
            f"Hold α at {PAPER_START}",
            type="primary",
            on_click=change_settings,
            kwargs={"alpha": PAPER_START},
        )
