"""The table of errors, of a corpus or of one text: to step through, tag and correct.

The browser holds a page of errors with their text, so a key needs no run. It repeats each edit
until it hears that the edit is saved; see web/errors/notes.js.
"""

from functools import partial
from uuid import uuid4

import msgspec
import streamlit as st

from segviz import ui
from segviz.core.document import Document
from segviz.core.error_notes import NO_NOTE, Note, Notes
from segviz.core.wording import counted, one_line
from segviz.evaluation import Evaluation
from segviz.evaluation.boundaries import Boundary
from segviz.evaluation.selection import (
    ANY_TAG,
    SORTABLE,
    Selection,
    errors_csv,
    key_of,
    select,
    tag_counts,
)
from segviz.figures.compare_errors import error_row, whole_text
from segviz.figures.compare_tracks import AGAINST_REFERENCE, Wording, against
from segviz.storage.corpus import NoteEdit
from segviz.topics import supported
from segviz.ui.compare import chosen_error, corrections, error_filters, study
from segviz.ui.compare.error_filters import keeper
from segviz.ui.compare.labels import label_of, row_labels, shown_label
from segviz.ui.compare.options import Options
from segviz.ui.compare.study import once
from segviz.ui.compare.widgets import csv_button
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
    gap: int = 0


def show_for_text(document: Document, options: Options) -> None:
    if found := study.of_text(document, options):
        evaluation, stand_in = found
        if stand_in:
            st.caption(f"This text has no reference, so {shown_label(stand_in)} stands in for one.")
        show(evaluation, options, against(label_of(stand_in)))
        st.caption(study.small_print(evaluation, options, ui.is_sample()))


def show(evaluation: Evaluation, options: Options, wording: Wording = AGAINST_REFERENCE) -> None:
    notes = error_notes.current()
    tags = list(dict.fromkeys([*_FIRST_TAGS, *(t for note in notes.values() for t in note.tags)]))
    chosen = error_filters.filters(evaluation, tags)
    listed = _listed(evaluation, chosen, notes)
    error = listed.errors[listed.place] if listed.errors else None
    with st.container(horizontal=True, vertical_alignment="center", key="error-summary"):
        keys = (key_of(evaluation, error) for error in listed.errors if notes)
        tagged = sum(bool(notes.get(key, NO_NOTE).tags) for key in keys)
        total = counted(len(listed.errors), "row" if "hit" in chosen.kinds else "error")
        st.markdown(f"**{total}**, {tagged:,} tagged", width="content")
        error_filters.applied(chosen)
        table = partial(errors_csv, evaluation, listed.errors, notes)
        csv_button("Download these as CSV", table, "errors.csv", type="tertiary")
        if state().corpus.unsaved_edits:
            st.warning(ui.escape_markdown(f"Your tags are not saved yet. {state().texts.problem}"))
        elif not saving.workspace().is_on_disk and notes:
            st.caption("Tags are held in memory only.", width="content")
        # In this row, a progress bar that comes and goes does not move the table.
        why = error and chosen_error.explained(evaluation, error, listed.gap, options)
        if wording is AGAINST_REFERENCE:
            corrections.buttons(evaluation, error)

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
        "isOneText": len(evaluation.texts) == 1,
        "rows": rows,
        "whole": error and why and _whole_text(evaluation, error, why),
        "keys": page_keys,
        "notes": [notes.get(key, NO_NOTE) for key in page_keys],
        "tags": tags,
        "saved": state().corpus.saved_notes.applied,
    }
    _table(key=_KEY, data=data, on_message_change=partial(_receive, evaluation))
    left, right = st.columns([13, 7])
    if error and why:
        with left:
            chosen_error.show_text(evaluation, error, wording)
        with right:
            chosen_error.show_evidence(error, why)
    with left:
        _tag_table(evaluation, notes)


def _whole_text(evaluation: Evaluation, error: Boundary, why: chosen_error.Explained) -> object:
    weak = set()
    if why.is_own:
        verdicts = once(("supported", error.document, error.method), lambda: supported(why.result))
        cuts = zip(why.result.levels[-error.depth], verdicts[-error.depth], strict=False)
        weak = {gap for gap, is_supported in cuts if not is_supported}
    highlights = ui.evidence_highlights(why.result, why.evidence)
    label = row_labels(evaluation)[error.method]
    return whole_text(error, evaluation.texts[error.document], label, highlights, weak)


def _listed(evaluation: Evaluation, chosen: Selection, notes: Notes) -> ErrorList:
    """Keep the list while its filters stay, so that tagging a row does not take it away."""
    page, last = state().compare, keeper().listed
    listed = last
    if listed is None or (listed.job, listed.selection) != (page.job, chosen):
        listed = ErrorList(page.job, chosen, uuid4().hex, select(evaluation, chosen, notes))
        # A job is what was asked for, and then the corrections. Those leave the reader in place.
        if last and (last.job[0], last.selection) == (page.job[0], chosen):
            if chosen.sample:  # Drawing it again would bring other errors.
                now = {_name(each): each for each in evaluation.boundaries}
                kept = (now.get(_name(each)) for each in last.errors)
                listed.errors = [each for each in kept if each and each.kind in chosen.kinds]
            _go_to(listed, last.errors[last.place :])
    if page.sought:
        _go_to(listed, [page.sought])
        listed.id, page.sought = uuid4().hex, None  # The browser follows only to a new list.
    keeper().listed = listed
    return listed


def _name(error: Boundary) -> tuple[object, ...]:
    times = error.expected_seconds, error.found_seconds
    return error.document, error.method, error.depth, error.gap, *times


def _go_to(listed: ErrorList, errors: list[Boundary]) -> None:
    """Choose the first of `errors` that is in the list, or else the list's last."""
    places = {_name(each): place for place, each in enumerate(listed.errors)}
    found = (places[_name(each)] for each in errors if _name(each) in places)
    listed.place, listed.gap = next(found, max(0, len(places) - 1) if errors else 0), 0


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
        visit.resumed, state().compare.depth = message.visit, chosen.depth
        keeper().selection = chosen
        listed = _listed(evaluation, chosen, error_notes.current())
    elif (shown := keeper().listed) and shown.id == message.listed:
        listed = shown
        error_filters.change(order=chosen.order, is_descending=chosen.is_descending)
    else:
        return
    listed.place = max(0, min(message.place, len(listed.errors) - 1))
    if listed.errors:
        document = evaluation.texts[listed.errors[listed.place].document].document
        listed.gap = message.gap if 0 < message.gap < len(document.sentences) else 0


def _tidy(note: Note) -> Note:
    return Note(tuple(dict.fromkeys(filter(None, map(one_line, note.tags)))), note.text.strip())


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
