"""The sidebar. Length, offset and model are the text's; the view and the gap are this tab's."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from segviz import ui
from segviz.controller.links import OFFSET_REACH
from segviz.controller.paragraphs import model_for
from segviz.core.document import Document
from segviz.errors import InputError
from segviz.paragraphs import Model
from segviz.paragraphs.model import TRAINED_LANGUAGES, default_model
from segviz.ui.shell.state import state
from segviz.ui.workspace import models
from segviz.ui.workspace.texts import change_work, current_work

VIEWS = {
    "text": "Text",
    "path": "Best path",
    "edit": "Edit breaks",
    "compare": "Compare models",
    "train": "Train your own",
}

_LENGTHS = (1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 50)


@dataclass(frozen=True)
class Choices:
    """What this tab shows of the text. `gap` 0 picks no gap."""

    view: str = "text"
    gap: int = 0
    marked: bool = True


def change(**changes: Any) -> None:
    """Change fields of the `Choices`. Safe in a callback."""
    vars(state().paragraphs).update(changes)


def _change_settings(**changes: Any) -> None:
    change_work(paragraph_settings=replace(current_work().paragraph_settings, **changes))


def paragraph_controls(document: Document) -> tuple[Choices, Model]:
    """Draw the sidebar's settings, and return this tab's choices with the text's model."""
    _forget_gap_of_another_text(document)
    _read_address()
    page, settings = state().paragraphs, current_work().paragraph_settings
    choices = Choices(page.view, page.gap, page.marked)
    model = model_for(document, settings, ui.current().means())
    offered = _offered_models(document)
    name = (settings.model_key or settings.model) if model else "bundled"
    if is_missing := settings.model == "own" and model is None:
        name = "missing"
    offered.setdefault(name, "Your own (not here)")
    with st.sidebar.container():
        st.select_slider(
            "Paragraph length",
            sorted({0.0, *map(float, _LENGTHS), settings.length}),
            format_func=lambda length: f"{length:g}" if length else "Auto",
            help="Sentences per paragraph, on average. **Auto** leaves it to the model. With a "
            "number, segviz searches for the offset that gives it.",
            **_setting("length", settings.length),
        )
        st.slider(
            "Readiness to break (offset)",
            -OFFSET_REACH,
            OFFSET_REACH,
            step=0.1,
            format="%+.1f",
            help="Added to the score of every break, on top of the length setting. Move right to "
            "miss fewer breaks, left to make fewer false ones.",
            **_setting("offset", settings.offset),
        )
        st.selectbox(
            "Model",
            list(offered),
            format_func=offered.__getitem__,
            help="The bundled model adds quotation marks, cohesion and opening words to the "
            "features of Shi et al. (2007), and has networks of its own for English speech. "
            "Train or open a model to have your own here.",
            **ui.synced("paragraphs.model", name, _choose_model),
        )
        if is_missing:
            st.caption("The bundled model stands in for it. A corrected text stays as it is.")
        if document.paragraphs and not (document.times or document.speakers):
            st.toggle(
                "Score against the text's own breaks",
                help="The model never sees them, whether this is on or off.",
                **_bound("marked", choices.marked),
            )
        with st.expander("More settings"):
            ui.language_control()
            _model_upload()
    view = None if choices.view == "text" else choices.view
    ui.address.show({"view": view, "gap": str(choices.gap) if choices.gap else None})
    return choices, model or default_model(document)


def _offered_models(document: Document) -> dict[str, str]:
    """Return the bundled models by name, and the visitor's own by key."""
    offered = {"bundled": "Bundled"}
    if document.language in TRAINED_LANGUAGES:
        offered["slides"] = "Bundled, 2007 features only"
    for key, name in reversed(models.names().items()):
        label = f"Your own: {name}"
        offered[key] = f"{label} ({key[:4]})" if label in offered.values() else label
    return offered


def _choose_model(name: str) -> None:
    if name in ("bundled", "slides"):
        _change_settings(model=name, model_key="")
    elif name != "missing":
        models.use(name)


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


def _setting(name: str, value: Any) -> dict[str, Any]:
    return ui.synced(f"paragraphs.{name}", value, lambda new: _change_settings(**{name: new}))


def _model_upload() -> None:
    def open_model() -> None:
        state().paragraphs.model_error = ""
        try:
            if upload := st.session_state["paragraphs.model_file"]:
                models.use(models.add(upload.name.removesuffix(".json"), upload.getvalue()))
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
    """Take the view and the gap of the link that led here. One that makes no sense is left out."""
    given = ui.address.take("view", "gap")
    if (view := given.get("view")) in (*VIEWS, ""):
        change(view=view or "text")
    with suppress(KeyError, ValueError):
        change(gap=max(0, int(given["gap"] or 0)))
