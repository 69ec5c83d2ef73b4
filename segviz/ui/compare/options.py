"""What to compare and how to score it: the page's own controls, kept in the visit and URL."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from segviz import ui
from segviz.core.document import Document
from segviz.core.levels import MAX_LEVELS, Levels
from segviz.core.spreadsheet import for_excel
from segviz.evaluation.clock import Clock, Times
from segviz.evaluation.comparison import DEFAULT_LEVELS, reference_levels
from segviz.evaluation.corpus import default_durations, default_methods
from segviz.evaluation.records import ANNOTATORS, NO_BOUNDARIES, Evaluation, Unit, row_label
from segviz.evaluation.scoring import Durations, durations_for
from segviz.topics import METHODS, Settings
from segviz.topics.units import durations_used
from segviz.ui.compare import corpus_settings, row_settings, uploads
from segviz.ui.shell.state import state
from segviz.ui.workspace.controls import Target, row_controls
from segviz.ui.workspace.lengths import length_controls
from segviz.ui.workspace.texts import current_work

VIEW_LABELS = {
    "scores": "Scores",
    "errors": "Errors",
    "reference": "Edit reference",
    "map": "Settings map",
    "corpus": "Many texts",
}
_RIVALS = ("greedy-bayes", "texttiling")
_MAX_TOLERANCE, _MAX_SECONDS = 10, 600
_TO_THE_TOP = "document.querySelector('[data-testid=stMain]').scrollTo(0, 0);"
_CHOICES: dict[str, tuple[Any, ...]] = {
    "view": tuple(VIEW_LABELS),
    "part": ("results", "errors", "slices", "paper"),
    "lengths": (None, "reference", "auto"),
    "unit": ("sentences", "words"),
    "tolerance": (1, 0, *range(2, _MAX_TOLERANCE + 1)),
    "tolerance_seconds": (None, *range(_MAX_SECONDS + 1)),
    "levels": (DEFAULT_LEVELS, *(n for n in range(1, MAX_LEVELS + 1) if n != DEFAULT_LEVELS)),
    "corrections": ("yes", "no"),
}
"""Each URL parameter's values, the default first."""


@dataclass(frozen=True)
class Options:
    """The visitor's choices. From `lengths` on, they are `evaluate`'s arguments.

    Attributes:
        rows: The settings of each of our methods, without their lengths.
    """

    rows: tuple[Settings, ...]
    lengths: Durations
    levels: int
    unit: Unit
    tolerance: int
    language: str | None
    tolerance_seconds: int | None = None

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(row.method for row in self.rows)

    @property
    def rules(self) -> dict[str, Any]:
        """The arguments of `evaluate` that say how to score."""
        return {
            "levels": self.levels,
            "unit": self.unit,
            "tolerance": self.tolerance,
            "tolerance_seconds": self.tolerance_seconds,
        }

    def clock(self, reference_times: Times | None = None) -> Clock | None:
        seconds = self.tolerance_seconds
        return None if seconds is None else Clock(seconds, reference_times)

    def reference(self, document: Document) -> Levels | None:
        return reference_levels(document, self.levels) if document.reference else None

    def settings_for(self, document: Document, method: str) -> Settings:
        """Return the settings with which `method` is fitted to `document`."""
        row = self.rows[self.methods.index(method)]
        if row.counts or self.lengths == "auto":
            return row
        return replace(row, durations=self.durations(document))

    def durations(self, document: Document) -> tuple[float, ...]:
        return durations_for(document, self.reference(document) or [], self.lengths)


def scored_text() -> Document:
    """Return the open text with the reference that counts: the corrected one, or the file's."""
    return current_work().document if counts_corrections() else current_work().original


def counts_corrections() -> bool:
    return state().compare.corrections == "yes"


def settings_target() -> Target:
    """Return the corpus's settings while it is open, and otherwise the text's."""
    if state().compare.view == "corpus":
        return corpus_settings.target()
    return Target(scored_text(), current_work().settings)


def options_controls() -> Options:
    """Draw the sidebar below the text's controls."""
    target, language = settings_target(), current_work().language
    if state().compare.view == "corpus":
        language = state().corpus.language
        corpus_settings.write_address()
        st.sidebar.caption("**Many texts** scores the files under Results, and not that text.")
    options = _current(target, language)
    with st.sidebar.container():
        st.multiselect(
            "Methods",
            list(METHODS),
            format_func=label_of,
            placeholder="Add one of ours",
            help="\n\n".join(f"**{each.label}**: {each.summary}" for each in METHODS.values()),
            **ui.synced("compare.methods.box", list(options.methods), _set_methods),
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
    shown = {name: getattr(state().compare, name) for name in _CHOICES}
    ui.address.show(
        {name: None if value == _CHOICES[name][0] else str(value) for name, value in shown.items()}
        | {"methods": ",".join(state().compare.methods or ()) or None}
    )
    return options


def view_control(document: Document) -> str:
    """Draw the row of views, and return the chosen one."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "View",
            list(VIEW_LABELS),
            format_func=VIEW_LABELS.__getitem__,
            required=True,
            label_visibility="collapsed",
            wrap=True,
            **_bound("view"),
        )
        if document.name and state().compare.view != "corpus" and not ui.is_sample():
            st.caption(ui.escape_markdown(document.name), width="content")
        if state().compare.view in ("scores", "errors", "map"):
            _unscored_levels(document)
    with st.container(key="signal-scroll"):
        if state().compare.was_sent:
            state().compare.was_sent = False
            st.html(
                f"<script>{_TO_THE_TOP} // {state().runs}</script>", unsafe_allow_javascript=True
            )
    return state().compare.view


def _unscored_levels(document: Document) -> None:
    own, scored = len(set(map(tuple, document.reference or ()))), state().compare.levels
    if document.reference and own > len(reference_levels(document, scored)):
        st.caption(f"The reference has {own} levels; the finest are left out.", width="content")
        if scored < (most := min(len(document.reference), MAX_LEVELS)):
            raise_to = (state().compare, "levels", most)
            st.button(f"Score {min(own, most)}", on_click=setattr, args=raise_to, type="tertiary")


def open_view(view: str) -> None:
    """Switch views. For callbacks."""
    page = state().compare
    page.view, page.was_sent = view, view != page.view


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


def csv_button(label: str, table: Callable[[], str], file: str, **options: Any) -> None:
    """Offer a table, which is made only on the press."""
    st.download_button(
        label, lambda: for_excel(table()), file, "text/csv", on_click="ignore", **options
    )


def choose_method(methods: list[str], label: str = "Method", **options: Any) -> str:
    """Draw the choice of the one method that a view looks at. The views share it."""
    chosen = state().compare.focus
    chosen = chosen if chosen in methods else methods[0]
    synced = ui.synced("compare.focus.box", chosen, focus_on)
    st.selectbox(label, methods, format_func=label_of, **synced, **options)
    return chosen


def focus_on(method: str) -> None:
    state().compare.focus = method


def _current(target: Target, language: str | None) -> Options:
    document, settings = target.document, target.settings
    # A researcher's own systems replace our rivals and the true lengths, as in `evaluate`.
    is_corpus = state().compare.view == "corpus"
    others = len(uploads.systems() if is_corpus else uploads.systems_for_text())
    usual = default_methods(others) if others else (settings.method, *_RIVALS)
    chosen = state().compare.methods
    lengths = state().compare.lengths or default_durations(others > 0)
    if is_corpus:
        lengths = settings.durations or lengths
    elif settings.durations or settings.counts:
        lengths = durations_used(document, settings)
    elif not document.reference:
        lengths = "auto"
    methods = tuple(dict.fromkeys(usual if chosen is None else chosen))
    row_settings.read_address(settings, methods)
    return Options(
        rows=tuple(row_settings.settings_of(settings, method) for method in methods),
        lengths=lengths,
        levels=state().compare.levels,
        unit=state().compare.unit,
        tolerance=state().compare.tolerance,
        language=language,
        tolerance_seconds=state().compare.tolerance_seconds if _may_be_timed(target) else None,
    )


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
        st.selectbox("Settings of", methods, format_func=label_of, help=hint, **_bound("row"))
    row_controls(row_settings.target_of(target, page.row), page.row)


def read_address() -> None:
    """Follow a link. This comes before the choice of a text, which reads the same link."""
    arrival = ui.address.take("methods", *_CHOICES)
    if methods := [name for name in arrival.get("methods", "").split(",") if name in METHODS]:
        _set_methods(methods)
    elif arrival.get("methods") == "":
        state().compare.methods = None
    for name, choices in _CHOICES.items():
        by_spelling = {"": choices[0]} | {str(choice): choice for choice in choices}
        if name in arrival and arrival[name] in by_spelling:
            setattr(state().compare, name, by_spelling[arrival[name]])
    corpus_settings.read_address(is_open=state().compare.view == "corpus")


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


def _may_be_timed(target: Target) -> bool:
    """The clock that one text's list turned on must not blank a corpus without times."""
    if state().compare.view != "corpus":
        return bool(target.document.times)
    return state().compare.tolerance_seconds is None or uploads.has_timed_text()


def _scoring_controls(target: Target) -> None:
    st.radio(
        "Pk and WindowDiff count",
        _CHOICES["unit"],
        horizontal=True,
        help="Most papers count sentences. Eisenstein (2009) counts words.",
        **_bound("unit"),
    )
    _tolerance_controls(_may_be_timed(target))
    st.number_input(
        "Reference levels to score",
        1,
        MAX_LEVELS,
        help="A reference with more levels is scored on its coarsest ones.",
        **_bound("levels"),
    )


def _tolerance_controls(may_be_timed: bool) -> None:
    page = state().compare

    def switch(is_on: bool) -> None:
        page.tolerance_seconds = uploads.USUAL_SECONDS if is_on else None

    on_clock = may_be_timed and page.tolerance_seconds is not None
    if may_be_timed:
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
        _MAX_SECONDS if on_clock else _MAX_TOLERANCE,
        help="Near misses count as correct in precision, recall and F1.",
        **_bound("tolerance_seconds" if on_clock else "tolerance"),
    )


def _set_methods(methods: list[str]) -> None:
    state().compare.methods = tuple(methods)


def _bound(name: str) -> dict[str, Any]:
    return ui.bound(f"compare.{name}.box", state().compare, name)
