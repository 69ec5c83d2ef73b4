"""What to compare and how to score it: the page's own controls, kept in the visit and URL."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from segviz import ui
from segviz.core.document import Document
from segviz.core.levels import MAX_LEVELS, Levels
from segviz.core.spreadsheet import for_excel
from segviz.evaluation.comparison import DEFAULT_LEVELS, reference_levels
from segviz.evaluation.corpus import default_durations, default_methods
from segviz.evaluation.records import ANNOTATORS, NO_BOUNDARIES, Evaluation, Unit, row_label
from segviz.evaluation.scoring import Durations, durations_for
from segviz.topics import METHODS, Settings
from segviz.topics.settings import changed
from segviz.topics.units import durations_used
from segviz.ui.compare import corpus_settings, uploads
from segviz.ui.shell.state import state
from segviz.ui.workspace.controls import Target, compare_controls
from segviz.ui.workspace.texts import current_work

VIEW_LABELS = {
    "scores": "Scores",
    "errors": "Errors",
    "reference": "Edit reference",
    "map": "Settings map",
    "corpus": "Many texts",
}
_RIVALS = ("greedy-bayes", "texttiling")
_MAX_TOLERANCE = 10
_TO_THE_TOP = "document.querySelector('[data-testid=stMain]').scrollTo(0, 0);"
_CHOICES: dict[str, tuple[Any, ...]] = {
    "view": tuple(VIEW_LABELS),
    "part": ("results", "errors", "slices", "paper"),
    "lengths": (None, "reference", "auto"),
    "unit": ("sentences", "words"),
    "tolerance": (1, 0, *range(2, _MAX_TOLERANCE + 1)),
    "levels": (DEFAULT_LEVELS, *(n for n in range(1, MAX_LEVELS + 1) if n != DEFAULT_LEVELS)),
}
"""Each URL parameter's values, the default first."""


@dataclass(frozen=True)
class Options:
    """The visitor's choices. From `lengths` on, they are `evaluate`'s arguments."""

    methods: tuple[str, ...]
    settings: Settings
    lengths: Durations
    levels: int
    unit: Unit
    tolerance: int
    language: str | None

    def reference(self, document: Document) -> Levels | None:
        return reference_levels(document, self.levels) if document.reference else None

    def settings_for(self, document: Document, method: str) -> Settings:
        """Return the settings with which `method` is fitted to `document`."""
        reference = self.reference(document)
        if self.lengths == "reference" and reference:
            return changed(self.settings, {"method": method, "durations": self.durations(document)})
        return replace(self.settings, method=method)

    def durations(self, document: Document) -> tuple[float, ...]:
        reference = self.reference(document)
        lacks_reference = self.lengths == "reference" and not reference
        return durations_for(document, reference or [], "auto" if lacks_reference else self.lengths)


def options_controls(document: Document) -> Options:
    """Draw the sidebar below the text's controls."""
    if state().compare.view == "corpus":
        target, language = corpus_settings.target(), state().corpus.language
        corpus_settings.write_address()
    else:
        target, language = Target(document, current_work().settings), current_work().language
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
        _lengths_control(target, options)
    compare_controls(target, has_lengths=not isinstance(options.lengths, str))
    if target.settings.keep_headings:
        st.sidebar.caption("The file's headings are not kept here, since they are the answer.")
    if state().compare.view != "corpus":
        with st.sidebar.expander("Your own system"):
            uploads.uploader("predictions")
            uploads.uploader("references")
    with st.sidebar.expander("Scoring"):
        _scoring_controls()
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
    others = _other_systems(document)
    usual = default_methods(others) if others else (settings.method, *_RIVALS)
    chosen = state().compare.methods
    lengths = state().compare.lengths or default_durations(others > 0)
    if state().compare.view == "corpus":
        lengths = settings.durations or lengths
    elif settings.durations or settings.counts:
        lengths = durations_used(document, settings)
    return Options(
        methods=tuple(dict.fromkeys(usual if chosen is None else chosen)),
        settings=replace(settings, keep_headings=False),  # They are the answer.
        lengths=lengths,
        levels=state().compare.levels,
        unit=state().compare.unit,
        tolerance=state().compare.tolerance,
        language=language,
    )


def _other_systems(document: Document) -> int:
    """Count the uploaded systems that the current view scores."""
    files = list(uploads.systems().values())
    if state().compare.view != "corpus":
        files = [file for file in files if uploads.entries_for(document, file)]
    return len(files)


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


def _scoring_controls() -> None:
    st.radio(
        "Pk and WindowDiff count",
        _CHOICES["unit"],
        horizontal=True,
        help="Most papers count sentences. Eisenstein (2009) counts words.",
        **_bound("unit"),
    )
    st.number_input(
        "A near miss is within (sentences)",
        0,
        _MAX_TOLERANCE,
        help="Near misses count as correct in precision, recall and F1.",
        **_bound("tolerance"),
    )
    st.number_input(
        "Reference levels to score",
        1,
        MAX_LEVELS,
        help="A reference with more levels is scored on its coarsest ones.",
        **_bound("levels"),
    )


def _set_methods(methods: list[str]) -> None:
    state().compare.methods = tuple(methods)


def _bound(name: str) -> dict[str, Any]:
    return ui.bound(f"compare.{name}.box", state().compare, name)
