"""The controls for the methods, their lengths and the scoring."""

from dataclasses import replace

import streamlit as st

from segviz import ui
from segviz.core.levels import MAX_LEVELS
from segviz.topics import METHODS
from segviz.ui.compare import corpus_settings, row_settings, uploads
from segviz.ui.compare.address import (
    CHOICES,
    MAX_SECONDS,
    MAX_TOLERANCE,
    set_methods,
    write_address,
)
from segviz.ui.compare.labels import label_of
from segviz.ui.compare.options import Options, current_options, may_be_timed, settings_target
from segviz.ui.compare.widgets import bound_to
from segviz.ui.shell.state import state
from segviz.ui.workspace.controls import Target, row_controls
from segviz.ui.workspace.lengths import length_controls
from segviz.ui.workspace.texts import current_work


def options_controls() -> Options:
    """Draw the sidebar below the text's controls."""
    target, language = settings_target(), current_work().language
    if state().compare.view == "corpus":
        language = state().corpus.language
        corpus_settings.write_address()
        st.sidebar.caption("**Many texts** scores the files under Results, and not that text.")
    options = current_options(target, language)
    with st.sidebar.container():
        st.multiselect(
            "Methods",
            list(METHODS),
            format_func=label_of,
            placeholder="Add one of ours",
            help="\n\n".join(f"**{each.label}**: {each.summary}" for each in METHODS.values()),
            **ui.synced("compare.methods.box", list(options.methods), set_methods),
        )
        if options.methods:
            _lengths_control(target, options)
    with st.sidebar.container():
        _settings_controls(target, options)
    row_settings.write_address(target.settings, options.methods)
    if target.settings.keep_headings:
        st.sidebar.caption("The file's headings are not kept here, since they are the answer.")
    if state().compare.view != "corpus":
        with st.sidebar.expander("Your own system"):
            uploads.uploader("predictions")
            uploads.uploader("references")
    with st.sidebar.expander("Scoring"):
        _scoring_controls(target)
    write_address()
    return options


def _settings_controls(target: Target, options: Options) -> None:
    """Draw the lengths, which the methods share, and then the settings of one of them."""
    page, methods = state().compare, options.methods
    if not methods:
        target.language_control()
        return
    if not isinstance(options.lengths, str):
        shared = replace(target.settings, keep_headings=False)
        length_controls(target.document, shared, target.change)
    page.row = page.row if page.row in methods else methods[0]
    if len(methods) > 1:
        hint = "Each method has its own. They share only the lengths and the language."
        st.selectbox("Settings of", methods, format_func=label_of, help=hint, **bound_to("row"))
    row_controls(row_settings.target_of(target, page.row), page.row)


def _lengths_control(target: Target, options: Options) -> None:
    document = target.document

    def change(choice: str) -> None:
        durations = options.durations(document) if choice == "given" else None
        target.change(durations=durations, counts=None)
        if choice != "given":
            state().compare.lengths = choice

    names = {"reference": "Reference", "auto": "Auto", "given": "By hand"}
    choice = options.lengths if isinstance(options.lengths, str) else "given"
    if not document.reference and state().compare.view != "corpus":
        del names["reference"]
    st.segmented_control(
        "Segment lengths (d)",
        list(names),
        format_func=names.__getitem__,
        required=True,
        width="stretch",
        help="**Reference** tells segviz's methods the true mean lengths, as papers do. **Auto** "
        "chooses them from the text, which is what a person with no reference gets.",
        **ui.synced("compare.lengths.box", choice if choice in names else "auto", change),
    )


def _scoring_controls(target: Target) -> None:
    st.radio(
        "Pk and WindowDiff count",
        CHOICES["unit"],
        horizontal=True,
        help="Most papers count sentences. Eisenstein (2009) counts words.",
        **bound_to("unit"),
    )
    _tolerance_controls(may_be_timed(target))
    st.number_input(
        "Reference levels to score",
        1,
        MAX_LEVELS,
        help="A reference with more levels is scored on its coarsest ones.",
        **bound_to("levels"),
    )


def _tolerance_controls(has_times: bool) -> None:
    page = state().compare

    def switch(is_on: bool) -> None:
        page.tolerance_seconds = uploads.USUAL_SECONDS if is_on else None

    on_clock = has_times and page.tolerance_seconds is not None
    if has_times:
        st.toggle(
            "Score on the clock",
            help="For timed transcripts: pair boundaries by their times, as papers on chaptering "
            "do. Predictions and references may then be times, or lists of chapters.",
            **ui.synced("compare.clock.box", on_clock, switch),
        )
    elif page.view == "corpus":
        st.caption("No text here has times, so none is scored on the clock.")
    st.number_input(
        f"A near miss is within ({'seconds' if on_clock else 'sentences'})",
        0,
        MAX_SECONDS if on_clock else MAX_TOLERANCE,
        help="Near misses count as correct in precision, recall and F1.",
        **bound_to("tolerance_seconds" if on_clock else "tolerance"),
    )
