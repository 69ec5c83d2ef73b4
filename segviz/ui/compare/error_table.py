"""One table of a corpus's errors, to step through and tag.

The browser holds a page of errors with their text, so a key needs no run. It repeats each edit
until it hears that the edit is saved; see web/errors/notes.js.
"""

from dataclasses import replace
from functools import partial
from uuid import uuid4

import msgspec
import streamlit as st

from segviz import ui
from segviz.core.error_notes import NO_NOTE, Note, Notes
from segviz.core.wording import counted, one_line
from segviz.evaluation import Evaluation
from segviz.evaluation.boundaries import Boundary
from segviz.evaluation.comparison import Comparison
from segviz.evaluation.selection import (
    ANY_TAG,
    SORTABLE,
    Selection,
    errors_csv,
    key_of,
    select,
    tag_counts,
)
from segviz.figures.compare_errors import error_row
from segviz.figures.compare_tracks import tracks_figure
from segviz.metrics import Outcome
from segviz.storage.corpus import NoteEdit
from segviz.topics import explain, from_levels
from segviz.ui.compare import error_filters
from segviz.ui.compare.corpus_controls import once, open_text
from segviz.ui.compare.options import Options, csv_button, focus_on, label_of, row_labels
from segviz.ui.shell.components import component
from segviz.ui.shell.state import ErrorList, state, uninterrupted
from segviz.ui.workspace import error_notes, saving

_FIRST_TAGS = ("doubtful reference", "gradual shift", "same vocabulary", "digression")
_PAGE_LENGTH = 50
_KEY = "error-table"

_table = component("errors/mount.js", "reader/reader.css", "errors/errors.css")


class _Message(msgspec.Struct):
    """`place` and `selection` are those of the list on screen, which is `listed` of `visit`."""

    visit: str
    listed: str
    place: int
    selection: Selection
    edits: list[NoteEdit]


def show(evaluation: Evaluation, options: Options) -> None:
    notes = error_notes.current()
    tags = list(dict.fromkeys([*_FIRST_TAGS, *(t for note in notes.values() for t in note.tags)]))
    chosen = error_filters.filters(evaluation, tags)
    listed = _listed(evaluation, chosen, notes)
    with st.container(horizontal=True, vertical_alignment="center", key="error-summary"):
        keys = (key_of(evaluation, error) for error in listed.errors if notes)
        tagged = sum(bool(notes.get(key, NO_NOTE).tags) for key in keys)
        st.markdown(
            f"**{counted(len(listed.errors), 'error')}**, {tagged:,} tagged", width="content"
        )
        error_filters.applied(chosen)
        table = partial(errors_csv, evaluation, listed.errors, notes)
        csv_button("Download these as CSV", table, "errors.csv", type="tertiary")
        if state().corpus.unsaved_edits:
            st.warning(ui.escape_markdown(f"Your tags are not saved yet. {state().texts.problem}"))
        elif not saving.workspace().is_on_disk and notes:
            st.caption("Tags are held in memory only.", width="content")

    first = listed.place - listed.place % _PAGE_LENGTH
    page = listed.errors[first : first + _PAGE_LENGTH]
    rows = once(
        ("rows", listed.id, first),
        lambda: [
            error_row(e, evaluation.texts[e.document], row_labels(evaluation)[e.method])
            for e in page
        ],
    )
    page_keys = [key_of(evaluation, error) for error in page]
    data = {
        "visit": state().id,
        "resumed": state().corpus.resumed,
        "listed": listed.id,
        "first": first,
        "total": len(listed.errors),
        "place": listed.place,
        "selection": chosen,
        "rows": rows,
        "keys": page_keys,
        "notes": [notes.get(key, NO_NOTE) for key in page_keys],
        "tags": tags,
        "saved": state().corpus.saved_notes.applied,
    }
    _table(key=_KEY, data=data, on_message_change=partial(_receive, evaluation))
    left, right = st.columns([13, 7])
    if page:
        with left:
            _tracks(evaluation, listed.errors[listed.place], options)
        with right:
            _evidence(evaluation, listed.errors[listed.place])
    with left:
        _tag_table(evaluation, notes)


def _listed(evaluation: Evaluation, chosen: Selection, notes: Notes) -> ErrorList:
    """Keep the list while its filters stay, so that tagging a row does not take it away."""
    visit = state().corpus
    job = (visit.evaluation and visit.evaluation[0], chosen)
    if visit.listed is None or visit.listed.job != job:
        visit.listed = ErrorList(job, uuid4().hex, select(evaluation, chosen, notes))
    return visit.listed


@uninterrupted()
def _receive(evaluation: Evaluation) -> None:
    visit = state().corpus
    try:
        message = msgspec.convert(st.session_state[_KEY].get("message"), _Message)
    except msgspec.ValidationError:
        return
    error_notes.write(
        msgspec.structs.replace(edit, before=_tidy(edit.before), after=_tidy(edit.after))
        for edit in message.edits
    )
    chosen = message.selection
    if chosen.order not in (None, *SORTABLE):
        return
    if message.visit != state().id:  # The server has been restarted under the table.
        visit.resumed, visit.selection, state().compare.depth = message.visit, chosen, chosen.depth
        listed = _listed(evaluation, chosen, error_notes.current())
    elif visit.listed and visit.listed.id == message.listed:
        listed = visit.listed
        error_filters.change(order=chosen.order, is_descending=chosen.is_descending)
    else:
        return
    listed.place = max(0, min(message.place, len(listed.errors) - 1))


def _tidy(note: Note) -> Note:
    return Note(tuple(dict.fromkeys(filter(None, map(one_line, note.tags)))), note.text.strip())


def _tracks(evaluation: Evaluation, error: Boundary, options: Options) -> None:
    """Show the error's level of its whole text, with its own system last."""
    text, rules = evaluation.texts[error.document], (evaluation.unit, evaluation.tolerance)
    deep = {m: p for m, p in text.predictions.items() if len(p.levels) >= error.depth}
    level = [text.reference[-error.depth]]
    comparisons = [
        Comparison(
            text.document,
            label_of(m),
            level,
            [p.levels[-error.depth]],
            *rules,
            p.scores,
            evaluation.given[m],
        )
        for m, p in sorted(deep.items(), key=lambda item: item[0] == error.method)
    ]
    outcome = next(each for each in comparisons[-1].outcomes if each.gap == error.gap)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{ui.escape_markdown(error.document)}**, at this level")
        st.button("Open this text", on_click=partial(_open, evaluation, error, outcome, options))
    ui.chart(tracks_figure(comparisons, selected=outcome, names_levels=False), "tracks")


def _evidence(evaluation: Evaluation, error: Boundary) -> None:
    text = evaluation.texts[error.document]
    result = from_levels(text.document, [text.reference[-error.depth]])
    evidence = once(
        ("evidence", error.document, error.depth, error.place),
        lambda: explain(result, error.place, 0),
    )
    ui.evidence_panel(result, evidence, f"What the model says before sentence {error.place + 1:,}.")


def _open(evaluation: Evaluation, error: Boundary, outcome: Outcome, options: Options) -> None:
    text = evaluation.texts[error.document]
    count = min(len(text.reference), len(text.predictions[error.method].levels))
    kind = "wrong level" if error.at_finer_level else outcome.kind
    focus_on(error.method)
    chosen = replace(outcome, kind=kind, level=count - error.depth)
    open_text(evaluation, error.document, options, chosen)


def _tag_table(evaluation: Evaluation, notes: Notes) -> None:
    if counts := tag_counts(evaluation, notes):
        st.markdown("**Tags by system**, over all errors")
        st.dataframe(
            [
                {"Tag": "Errors with any tag" if tag == ANY_TAG else tag}
                | {
                    row_labels(evaluation)[method]: by_method[method]
                    for method in evaluation.systems
                }
                for tag, by_method in counts.items()
            ],
            hide_index=True,
            row_height=28,
            height="content",
            width="content",
        )
