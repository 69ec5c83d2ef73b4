"""The corpus, the systems' predictions and other annotators' references, as uploaded.

Only uploads are read: never a path on the server.
"""

from contextlib import suppress
from functools import partial
from pathlib import PurePath

import streamlit as st

from segviz import ui
from segviz.core.wording import counted, one_line
from segviz.errors import InputError
from segviz.evaluation.matching import assign
from segviz.evaluation.prediction_files import Entry, read_predictions
from segviz.evaluation.predictions import Prediction, TimedList, fitting
from segviz.evaluation.records import ANNOTATORS, NO_BOUNDARIES
from segviz.evaluation.sources import gather, to_document
from segviz.storage.corpus import Files, Role
from segviz.storage.work import key_of
from segviz.text.limits import MAX_FILE_BYTES
from segviz.topics import METHODS
from segviz.ui.shell.state import state, uninterrupted
from segviz.ui.workspace.corpus_files import change, files
from segviz.ui.workspace.texts import current_work

_FORMS = (
    'JSON lines such as `{"name": "a.txt", "ends": [5, 14, 30]}`, a CSV with those columns, a '
    "saved analysis, or a zip of marker files. In place of `ends`: `lengths`, `end_labels`, "
    "`start_labels`, or nested `levels`. For a timed transcript: `times` in seconds, or a list of "
    "chapters from show notes, WebVTT or a feed."
)
_LABELS: dict[Role, tuple[str, str]] = {
    "texts": (
        "Texts with references, or a zip",
        "Headings or marker lines give the reference.",
    ),
    "predictions": (
        "Predictions, a file for each system",
        f"{_FORMS} Add `scores`, one a gap, for a precision-recall curve.",
    ),
    "references": (
        "Other annotators, for a ceiling",
        f"{_FORMS} A text with no reference of its own takes the first.",
    ),
}
ROLES = tuple(_LABELS)
USUAL_SECONDS = 15
"""The tolerance with which scores on the clock begin."""
_MOST_ROWS = 4


def systems() -> dict[str, tuple[str, bytes]]:
    """Return the files of predictions by label: a name, with no extension if that is free."""
    labelled: dict[str, tuple[str, bytes]] = {}
    for name, data in files("predictions"):
        taken = {*METHODS, ANNOTATORS, NO_BOUNDARIES, *labelled, ""}
        choices = map(one_line, (PurePath(name).stem, name, f"{name} (file)"))
        labelled[next(label for label in choices if label not in taken)] = name, data
    return labelled


def has_timed_text() -> bool:
    """Whether any text of the corpus has times. Of the samples that stand in for it, one has."""

    def look() -> bool:
        for name, content in gather(files("texts")).items():
            with suppress(InputError):
                if to_document(name, content).times:
                    return True
        return not files("texts")

    return ui.remember(("corpus has times", state().corpus.version), look)


def text_name() -> str:
    """Return the name by which the open text's predictions are found."""
    work = current_work()
    return state().corpus.opened.get(work.id) or work.original.name or work.name


def systems_for_text() -> dict[str, tuple[str, bytes]]:
    return {label: file for label, file in systems().items() if entries_for_text(label)}


def entries_for_text(label: str) -> list[Entry]:
    """Return what a system says about the open text."""
    return _for_text(systems()[label])


def references_for_text() -> Files:
    return [file for file in files("references") if _for_text(file)]


def _for_text(file: tuple[str, bytes]) -> list[Entry]:
    """A lone prediction suits any text, unless its file is named after another in the corpus."""
    name, version = text_name(), state().corpus.version

    def assigned() -> list[Entry]:
        names = ui.remember(("corpus names", version), lambda: list(gather(files("texts"))))
        claimed, _ = assign(_read(file), names, takes_nameless=False)
        return assign(_read(file), [name], takes_nameless=not claimed)[0].get(name, [])

    return ui.remember(("assigned", file[0], hash(file[1]), name, version), assigned)


def reference_for_text(on_clock: bool) -> Prediction | InputError | None:
    """Return the upload that is the open text's reference, if its file has none.

    A text that was opened from the corpus has a copy of it, which lacks the given times.
    """
    original, references = current_work().original, references_for_text()
    if original.headings or not references:
        return None
    try:
        first = fitting(_for_text(references[0])[0].prediction, original, on_clock)
    except InputError as error:
        return None if original.reference else error
    return first if original.reference in (None, first.levels) else None


def why_not_for_text(label: str) -> str:
    names = [entry.name for entry in _read(systems()[label])]
    others = f" It has {counted(len(names), 'other')}, such as {names[0]}." if names else ""
    return f"{label} is left out, since it has no prediction named {text_name()}.{others}"


def _read(file: tuple[str, bytes]) -> list[Entry]:
    def read() -> list[Entry]:
        try:
            return read_predictions(file)
        except InputError:  # Only a file that an earlier version accepted.
            return []

    return ui.remember(("entries", file[0], hash(file[1])), read)


def uploader(role: Role) -> None:
    """Draw one role's uploader, with what it holds. The files outlive the widget."""
    label, hint = _LABELS[role]
    key = f"compare.{role}-{state().corpus.version}"
    with st.container(key=role, gap="xsmall"):
        st.file_uploader(
            label,
            accept_multiple_files=True,
            help=hint,
            key=key,
            on_change=partial(_add, role, key),
            max_upload_size=MAX_FILE_BYTES // 2**20,
        )
        for message in state().corpus.refusals.get(role, ()):
            ui.show_error(message)
        kept = files(role)
        if len(kept) > _MOST_ROWS:
            _many_files(role, kept)
        else:
            for file in dict.fromkeys(kept):
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    st.text(file[0], width="stretch")
                    _remove_button("Remove", role, [file])


def _many_files(role: Role, kept: Files) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.text(counted(len(kept), "file"), width="stretch")
        with (
            st.popover("Remove", type="tertiary"),
            st.container(horizontal=True, vertical_alignment="bottom", width=440),
        ):
            key, options = f"compare.{role}-chosen-{state().corpus.version}", list(dict(kept))
            names = set(st.multiselect("Files to remove", options, key=key, select_all=True))
            chosen = [file for file in kept if file[0] in names]
            _remove_button(f"Remove {counted(len(chosen), 'file')}", role, chosen)


def _remove_button(label: str, role: Role, chosen: Files) -> None:
    # Keyed by its files, so that a second click cannot fall on the file that takes their place.
    key = f"remove-{role}-{key_of(repr([(name, hash(data)) for name, data in chosen]).encode())}"
    remove = partial(change, role, [], chosen)
    st.button(label, key=key, on_click=remove, type="tertiary", disabled=not chosen)


@uninterrupted()
def _add(role: Role, key: str) -> None:
    uploaded = [(file.name, file.getvalue()) for file in st.session_state[key]]
    check = _check_texts if role == "texts" else _check_predictions
    added, refusals = [], []
    for file in uploaded:
        try:
            check(file)
            added.append(file)
        except InputError as error:
            refusals.append(f"{file[0]}: {error}")
    change(role, added, [])
    state().corpus.refusals.setdefault(role, []).extend(refusals)


def _check_predictions(file: tuple[str, bytes]) -> None:
    """Refuse a file that cannot be read. One of times turns on the clock, which it needs."""
    page, read = state().compare, [entry.prediction for entry in read_predictions(file)]
    has_times = any(isinstance(each, TimedList) and not each.levels for each in read)
    if has_times and page.tolerance_seconds is None:
        page.tolerance_seconds = USUAL_SECONDS


def _check_texts(file: tuple[str, bytes]) -> None:
    """Refuse a file with no text that can be read. The evaluation names a zip's other failures."""
    refusal = InputError("The zip is empty. Put the texts in it.")
    for name, content in gather(file).items():
        try:
            to_document(name, content)
            return
        except InputError as error:
            refusal = error
    raise refusal
