"""The page's settings: kept in the visit, shown in the sidebar, and copied to the URL."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from segviz import ui
from segviz.core.document import Document
from segviz.errors import InputError
from segviz.paragraphs import Model
from segviz.paragraphs.model import TRAINED_LANGUAGES, default_model, shipped_model
from segviz.storage.work import ParagraphSettings
from segviz.ui.shell.state import state
from segviz.ui.workspace import models
from segviz.ui.workspace.models import own_model
from segviz.ui.workspace.texts import keep_choices

VIEWS = {
    "text": "Text",
    "path": "Best path",
    "edit": "Edit breaks",
    "compare": "Compare models",
    "train": "Train your own",
}

_MODELS = {"bundled": "Bundled", "slides": "Bundled, 2007 features only", "own": "Your own"}
_LENGTHS = (1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 50)
_OFFSET_REACH = 2.0


@dataclass(frozen=True)
class Choices:
    """What the visitor chose. `length` 0 leaves it to the model, and `gap` 0 picks no gap."""

    view: str = "text"
    model: str = "bundled"
    length: float = 0.0
    offset: float = 0.0
    gap: int = 0
    marked: bool = True


def current() -> Choices:
    page = state().paragraphs
    return Choices(
        view=page.view, gap=page.gap, marked=page.marked, **vars(state().choices.paragraphs)
    )


def change(**changes: Any) -> None:
    """Change fields of the `Choices`. Safe in a callback."""
    visit, new = state(), replace(current(), **changes)
    visit.paragraphs.view, visit.paragraphs.gap, visit.paragraphs.marked = (
        new.view,
        new.gap,
        new.marked,
    )
    visit.choices = replace(
        visit.choices, paragraphs=ParagraphSettings(new.model, new.length, new.offset)
    )


def paragraph_controls(document: Document) -> tuple[Choices, Model]:
    """Draw the sidebar's settings, and return them with the model that they name."""
    _forget_gap_of_another_text(document)
    _read_address()
    keep_choices()
    choices = current()
    name, model = chosen_model(document)
    with st.sidebar.container():
        st.select_slider(
            "Paragraph length",
            sorted({0.0, *map(float, _LENGTHS), choices.length}),
            format_func=lambda length: f"{length:g}" if length else "Auto",
            help="Sentences per paragraph, on average. **Auto** leaves it to the model. With a "
            "number, segviz searches for the offset that gives it.",
            **_bound("length", choices.length),
        )
        st.slider(
            "Readiness to break (offset)",
            -_OFFSET_REACH,
            _OFFSET_REACH,
            step=0.1,
            format="%+.1f",
            help="Added to the score of every break, on top of the length setting. Move right to "
            "miss fewer breaks, left to make fewer false ones.",
            **_bound("offset", choices.offset),
        )
        st.selectbox(
            "Model",
            _offered_models(document),
            format_func=_MODELS.__getitem__,
            help="The bundled model adds quotation marks, cohesion and opening words to the "
            "features of Shi et al. (2007), and has networks of its own for English speech. "
            "Train or open a model to have your own here.",
            **_bound("model", name),
        )
        if document.paragraphs and not (document.times or document.speakers):
            st.toggle(
                "Score against the text's own breaks",
                help="The model never sees them, whether this is on or off.",
                **_bound("marked", choices.marked),
            )
        with st.expander("More settings"):
            ui.language_control()
            _model_upload()
    _show_address(replace(choices, model=name))
    return choices, model


def chosen_model(document: Document) -> tuple[str, Model]:
    """Return the chosen model's name and the model, or the bundled one if it is not on offer."""
    name = current().model if current().model in _offered_models(document) else "bundled"
    if name == "slides":
        return name, shipped_model(document.language, "slides")
    own = own_model() if name == "own" else None
    return name, own or default_model(document)


def _offered_models(document: Document) -> list[str]:
    offered = {"slides": document.language in TRAINED_LANGUAGES, "own": own_model() is not None}
    return [name for name in _MODELS if offered.get(name, True)]


def choose_view(choices: Choices) -> None:
    st.segmented_control(
        "View",
        list(VIEWS),
        format_func=VIEWS.__getitem__,
        required=True,
        wrap=True,
        label_visibility="collapsed",
        **_bound("view", choices.view),
    )


def _bound(name: str, value: Any) -> dict[str, Any]:
    return ui.synced(f"paragraphs.{name}", value, lambda new: change(**{name: new}))


def _model_upload() -> None:
    def open_model() -> None:
        state().paragraphs.model_error = ""
        try:
            if upload := st.session_state["paragraphs.model_file"]:
                models.use(upload.name.removesuffix(".json"), upload.getvalue())
        except InputError as error:
            state().paragraphs.model_error = str(error)

    upload = st.file_uploader(
        "Open a trained model", key="paragraphs.model_file", on_change=open_model
    )
    if upload and state().paragraphs.model_error:
        ui.show_error(state().paragraphs.model_error)


def _forget_gap_of_another_text(document: Document) -> None:
    if state().paragraphs.gap_in != document.digest:
        state().paragraphs.gap_in = document.digest
        change(gap=0)


def _read_address() -> None:
    """Take the settings of the link that led here. One that makes no sense is left out."""
    given = ui.address.take("view", "model", "length", "offset", "gap")
    # A visitor's own model is in no address.
    absent = [name for name in given if not given[name] and getattr(current(), name) != "own"]
    change(**{name: getattr(Choices(), name) for name in absent})
    for name, allowed in (("view", VIEWS), ("model", _MODELS)):
        if given.get(name) in allowed:
            change(**{name: given[name]})
    numbers = {
        "length": (float, 1, 1000),
        "offset": (float, -_OFFSET_REACH, _OFFSET_REACH),
        "gap": (int, 1, 10**9),
    }
    for name, (parse, low, high) in numbers.items():
        with suppress(KeyError, ValueError):
            if low <= (value := parse(given[name])) <= high:
                change(**{name: value})


def _show_address(choices: Choices) -> None:
    ui.address.show(
        {
            "view": None if choices.view == "text" else choices.view,
            "model": "slides" if choices.model == "slides" else None,
            "length": f"{choices.length:g}" if choices.length else None,
            "offset": f"{choices.offset:g}" if choices.offset else None,
            "gap": str(choices.gap) if choices.gap else None,
        }
    )
