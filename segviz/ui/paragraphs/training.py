"""Training on the visitor's files, with the learning curve drawn as it goes."""

import time
from collections.abc import Sequence
from typing import Any

import streamlit as st

from segviz import ui
from segviz.core.document import Document
from segviz.errors import InputError
from segviz.figures import paragraphs as figures
from segviz.paragraphs import Model, train_model
from segviz.paragraphs.features import FEATURE_SETS, KERNELS
from segviz.paragraphs.training import FEWEST_BREAKS, Progress, describe_training
from segviz.readers import read_bytes
from segviz.text.limits import MAX_FILE_BYTES
from segviz.ui import models
from segviz.ui.paragraphs.controls import change
from segviz.ui.state import state

_SECONDS_BETWEEN_DRAWINGS = 0.8
_FEATURE_NAMES = {"rich": "All", "slides": "2007 only", "neutral": "No words"}


def training_view(document: Document) -> None:
    uploads = st.file_uploader(
        "Texts whose paragraphs you like",
        accept_multiple_files=True,
        key="paragraphs.training_files",
        max_upload_size=MAX_FILE_BYTES // 2**20,
        help=f"Together they need at least {FEWEST_BREAKS} paragraph breaks, and a few hundred "
        "teach much more. The files stay on this server.",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        features = st.selectbox(
            "Features",
            list(FEATURE_SETS),
            format_func=_FEATURE_NAMES.__getitem__,
            help="\n\n".join(f"**{_FEATURE_NAMES[k]}**: {v}." for k, v in FEATURE_SETS.items()),
            width=160,
        )
        kernel = st.selectbox(
            "Kernel",
            KERNELS,
            format_func=str.capitalize,
            help="The polynomial kernel also weighs pairs of measures. It trains more slowly.",
            width=160,
        )
        label = "Train on these files" if uploads else "Train on the current text"
        pressed = st.button(label, type="primary", disabled=not (uploads or document.paragraphs))
    if pressed:
        documents = [_read(upload) for upload in uploads] or [document]
        state().paragraphs.trained = model, _ = _train(documents, features, kernel)
        models.use(f"Trained {time.strftime('%Y-%m-%d %H.%M')}", model.to_bytes())
        st.rerun()
    if trained := state().paragraphs.trained:
        _outcome(*trained)
    else:
        st.caption(
            "Each third of every text is held out in turn to choose C, which sets how closely "
            "the model fits. A last run then learns from everything."
        )


def _read(upload: Any) -> Document:
    try:
        return read_bytes(upload.getvalue(), upload.name)
    except InputError as error:
        raise InputError(f"{upload.name}: {error}") from error


def _train(
    documents: Sequence[Document], features: str, kernel: str
) -> tuple[Model, list[Progress]]:
    history: list[Progress] = []
    slot, drawn_at = st.empty(), 0.0
    with ui.progress("Measuring the texts…", ("training", time.monotonic())) as report:

        def draw(progress: Progress) -> None:
            nonlocal drawn_at
            history.append(progress)
            report((progress.run - 1) / progress.runs, progress.summary)
            if time.monotonic() - drawn_at > _SECONDS_BETWEEN_DRAWINGS:
                with slot.container():
                    _curves(history, f"-{len(history)}")
                drawn_at = time.monotonic()

        model = train_model(documents, features=features, kernel=kernel, on_progress=draw)
    return model, history


def _outcome(model: Model, history: Sequence[Progress]) -> None:
    st.success(describe_training(model))
    with st.container(horizontal=True):
        st.button("See its paragraphs", on_click=_show_text, args=(model,))
        st.download_button(
            "Download model",
            model.to_bytes,
            "paragraph-model.json",
            "application/json",
            on_click="ignore",
            help="Use it with `segviz paragraphs FILE --model paragraph-model.json`.",
        )
    _curves(history)
    st.caption("Scores on a text that the model was trained on flatter it. Try another text.")


def _show_text(model: Model) -> None:
    state().paragraphs.own_model = model
    change(model="own", view="text")


def _curves(history: Sequence[Progress], suffix: str = "") -> None:
    left, right = st.columns(2)
    with left:
        st.markdown("**Learning curve**")
        ui.chart(figures.held_out_figure(history), f"learning-curve{suffix}")
    with right:
        st.markdown("**Duality gap**", help="The best possible cost lies between the two lines.")
        ui.chart(figures.duality_figure(history), f"duality-gap{suffix}")
