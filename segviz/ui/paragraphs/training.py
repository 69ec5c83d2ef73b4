"""Training on the visitor's files: starting it, following it from any view, and its outcome."""

from collections.abc import Callable, Sequence

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from segviz import ui
from segviz.core.document import Document
from segviz.figures import paragraphs as figures
from segviz.paragraphs.features import FEATURE_SETS, KERNELS
from segviz.paragraphs.training import Progress, describe_training
from segviz.storage.work import key_of
from segviz.ui.paragraphs.controls import change
from segviz.ui.paragraphs.job import Job
from segviz.ui.paragraphs.playing import training_picture
from segviz.ui.paragraphs.training_files import uploader, usable_files
from segviz.ui.shell.state import state, uninterrupted
from segviz.ui.workspace import models, saving
from segviz.ui.workspace.texts import current_work

_SECONDS_BETWEEN_DRAWINGS = 0.7
_FEATURE_NAMES = {"rich": "All", "slides": "2007 only", "neutral": "No words"}


@uninterrupted()
def collect_training() -> None:
    """Take in a training that has ended. Call it before the sidebar lists the models."""
    page = state().paragraphs
    for each in page.unsaved:
        each.save()
    page.unsaved = [each for each in page.unsaved if each.saving_problem]
    job = page.job
    if job is None or job.is_running:
        return
    page.job, page.trained = None, job
    work = current_work()
    if job.saving_problem:
        page.unsaved.append(job)
    elif page.view != "train":
        ending = job.problem or f"Training is done. Choose “Your own: {job.name}” in the sidebar."
        st.toast(ui.escape_markdown(ending), duration="long")
    elif job.model and not work.breaks and work.paragraph_settings.model != "own":
        # A text that was corrected, or given a model, may be finished. It changes only if asked.
        models.use(key_of(job.model.to_bytes()))


def unsaved_models() -> None:
    """In every view, offer the trained models that would be lost with this tab."""
    with st.container():
        for place, job in enumerate(state().paragraphs.unsaved):
            with st.container(horizontal=True, vertical_alignment="center"):
                warning = f"The model “{job.name}” is not saved. Download it to keep it."
                st.warning(ui.escape_markdown(f"{warning} {job.saving_problem}"))
                _download_button(job, f"paragraphs.unsaved-{place}")


def training_progress() -> None:
    """Show how far a training has come, in a view other than its own."""
    with st.container():  # Also when empty, so that the elements after it keep their places.
        if state().paragraphs.job:
            _follow(with_pictures=False)


def training_view(document: Document) -> None:
    page = state().paragraphs
    left, right = st.columns([2, 3], vertical_alignment="bottom")
    with left:
        uploader()
    with st.container():
        files = usable_files()
    with right, st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Features",
            list(FEATURE_SETS),
            format_func=_FEATURE_NAMES.__getitem__,
            help="\n\n".join(f"**{_FEATURE_NAMES[k]}**: {v}." for k, v in FEATURE_SETS.items()),
            width=130,
            **ui.bound("paragraphs.features", page, "features"),
        )
        st.selectbox(
            "Kernel",
            KERNELS,
            format_func=str.capitalize,
            help="The polynomial kernel also weighs pairs of measures. It trains more slowly.",
            width=130,
            **ui.bound("paragraphs.kernel", page, "kernel"),
        )
        st.button(
            "Train on these files" if files else "Train on the current text",
            key="paragraphs.train",
            type="primary",
            disabled=not (files or document.paragraphs),
            on_click=_start,
            args=(files or [document],),
        )
    if page.job:
        _follow(with_pictures=True)
    elif page.trained:
        _outcome(page.trained)
    elif files or document.paragraphs:
        st.caption(
            "Each third of every text is held out in turn to choose C, which sets how closely "
            "the model fits. A last run then learns from everything."
        )
    else:
        st.caption("The current text has no paragraph breaks to learn from. Add files that do.")


@uninterrupted()
def _start(documents: Sequence[Document]) -> None:
    page = state().paragraphs
    if page.job:
        page.job.stop()
    page.job = Job(documents, page.features, page.kernel, _connection(), saving.workspace())


def _connection() -> Callable[[], bool]:
    """Return a test, for any thread, of whether this visitor's tab is still open."""
    context = get_script_run_ctx()
    if context is None or not Runtime.exists():
        return lambda: True
    runtime, session = Runtime.instance(), context.session_id
    return lambda: runtime.is_active_session(session)


@st.fragment(run_every=_SECONDS_BETWEEN_DRAWINGS)
def _follow(with_pictures: bool) -> None:
    job = state().paragraphs.job
    if job is None or not job.is_running:
        st.rerun()
    history = job.history[:]
    with st.container(horizontal=True, vertical_alignment="center", key="training-progress"):
        if history:
            st.progress((history[-1].run - 1) / history[-1].runs, history[-1].summary)
        else:
            st.progress(0.0, "Training: measuring the texts…")
        st.button("Cancel", key="paragraphs.cancel", on_click=job.stop)
    if with_pictures and history:
        _pictures(history, is_live=True)


def _outcome(job: Job) -> None:
    if job.model is None:
        (st.info if job.was_stopped else st.error)(ui.escape_markdown(job.problem))
        return
    words, buttons = st.columns([5, 2], vertical_alignment="center")
    words.markdown(describe_training(job.model))
    if not job.saving_problem:
        key = key_of(job.model.to_bytes())
        with buttons.container(horizontal=True, horizontal_alignment="right"):
            st.button(
                "See its paragraphs",
                help="Have the current text use this model.",
                disabled=key not in models.names(),
                on_click=_show_text,
                args=(key,),
            )
            _download_button(job, "paragraphs.download_model")
    _pictures(job.history, is_live=False)
    st.caption("Scores on a text that the model was trained on flatter it. Try another text.")


def _download_button(job: Job, key: str) -> None:
    if job.model:
        st.download_button(
            "Download model",
            job.model.to_bytes,
            "paragraph-model.json",
            "application/json",
            key=key,
            on_click="ignore",
            help="Use it with `segviz paragraphs FILE --model paragraph-model.json`.",
        )


def _show_text(key: str) -> None:
    models.use(key)
    change(view="text")


def _pictures(history: Sequence[Progress], is_live: bool) -> None:
    training_picture(history[-1].recording, is_live)
    st.markdown("**Learning curve** of the runs that choose C")
    ui.chart(figures.held_out_figure(history), "learning-curve")
