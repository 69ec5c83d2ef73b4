"""The row above the viewer: the choice of text, the rare settings and the downloads."""

from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from segviz.controller.controller import Controller
from segviz.core.wording import counted
from segviz.storage.work import Work
from segviz.topics import METHODS, Settings
from segviz.ui.explore import titling
from segviz.ui.explore.downloads import download_menu
from segviz.ui.shell.messages import escape_markdown
from segviz.ui.shell.state import state
from segviz.ui.workspace.controls import explore_controls, rare_changes
from segviz.ui.workspace.source import about, choose_text

_WELCOME = "segviz finds the topics in a text. Try this model-written sample, or add your own."


def toolbar(bar: DeltaGenerator, messages: DeltaGenerator) -> Controller:
    """Draw the row, and return the text that it has chosen."""
    controller = choose_text("explore", "article", bar, messages)
    work = controller.work
    with bar:
        facts = escape(" · ".join([*_unusual(work.settings), _introduction(work)]))
        st.html(f'<p class="segviz-about" title="{facts}">{facts}</p>')
        # Opening either starts a run, so it shows what the viewer has changed since the last.
        settings = st.popover("Settings", key="explore.settings", on_change="rerun")
        if settings.open:  # A control that is drawn in a closed menu opens with its default.
            with settings.container(width=330, gap="xsmall"):
                explore_controls(work.document, work.settings)
                titling.controls(controller)
                st.caption(escape_markdown(about(work)))
        menu = st.popover("Download", key="explore.download", on_change="rerun")
        if menu.open:
            with menu:
                download_menu(controller)
    with messages:
        titling.ask_if_wanted(controller)
    return controller


def _introduction(work: Work) -> str:
    """Say what segviz does, or what it made of the chosen text. Settings has the rest."""
    if not state().texts.chosen:
        return _WELCOME
    # The viewer counts the sentences, and unlike this line it follows a correction.
    elsewhere = (work.original.encoding, counted(len(work.original.sentences), "sentence"))
    return " · ".join(fact for fact in about(work).split(" · ") if fact not in elsewhere)


def _unusual(settings: Settings) -> list[str]:
    """Name the settings that are out of sight and not as usual."""
    names = [] if settings.method == Settings().method else [METHODS[settings.method].label]
    changed = rare_changes(settings)
    return [*names, *([f"Set: {', '.join(changed)}"] if changed else [])]
