"""Topic fits for the pages: cached, with progress, and ended by the next slider move."""

import threading
import time
from collections.abc import Hashable
from dataclasses import replace

import streamlit as st

from segviz.core.document import Document
from segviz.core.reference import reference_of
from segviz.core.segmentation import Segmentation
from segviz.errors import InputError
from segviz.figures.step import step_html
from segviz.text.words import tokens_of
from segviz.topics import METHODS, explain, fit
from segviz.topics.explanation.evidence import Evidence
from segviz.topics.result import Result
from segviz.topics.scoring import embeddings
from segviz.topics.settings import Settings
from segviz.topics.trace import Step
from segviz.ui.shell.messages import Waiting
from segviz.ui.shell.progress import progress
from segviz.ui.shell.state import remember, state

_SECONDS_BEFORE_PICTURES = 0.3
_has_fitted = threading.Event()


def fitted(document: Document, settings: Settings, around: Segmentation | None = None) -> Result:
    """Return the fit of `document`, from the cache if it is there.

    Raises:
        InputError: The settings do not suit the text, or the visitor cancelled.
    """
    slot = st.empty()  # Also when cached, so that the elements after it keep their places.
    headings = reference_of(document) if settings.keep_headings else None
    key = ("fit", document.digest, settings, around, headings)

    def compute() -> Result:
        try:
            with slot.container():
                return _fit(document, settings, around, key)
        finally:
            slot.empty()

    result = remember(key, compute)
    # The same text may have come under another name, or with another reference.
    return result if result.document is document else replace(result, document=document)


def explained(result: Result, gap: int, level: int) -> Evidence:
    """Explain a gap. For `semantic` that takes the model, which an opened file has not vouched for.

    Raises:
        InputError: The result's embedding model is not at hand.
    """
    method = METHODS[result.settings.method]
    if "embedding_model" in method.accepts:
        if not method.available:
            raise InputError("Explaining the method semantic needs the semantic extra. Install it.")
        _check_model(result.document, result.settings, "explain")
    return explain(result, gap, level)


def check_ready(document: Document, settings: Settings) -> None:
    """Before a further fit: vet any embedding model, and ask before it is downloaded."""
    if "embedding_model" in METHODS[settings.method].accepts:
        _check_model(document, settings, "again")


def _fit(
    document: Document, settings: Settings, around: Segmentation | None, job: Hashable
) -> Result:
    method = METHODS[settings.method]
    needs_embeddings = "embedding_model" in method.accepts and method.available
    if needs_embeddings:
        _check_model(document, settings, "fit")
    if not _has_fitted.is_set():
        st.markdown("Getting ready. The very first run compiles the models, which takes a while.")
    with progress("Finding topics…", job) as report:
        if needs_embeddings:
            embeddings.embed(
                document, settings.embedding_model, lambda what, share: report(share, what)
            )
        steps: list[Step] = []
        started = time.monotonic()

        def on_step(step: Step) -> None:
            steps.append(step)
            # Nobody knows how many steps there will be, so the bar slows as it fills.
            share = len(steps) / (len(steps) + 4)
            if time.monotonic() - started < _SECONDS_BEFORE_PICTURES:
                report(share, step.summary)
            else:
                tokens = tokens_of(document, settings.stop_words)
                report(share, step.summary, step_html(steps, tokens))

        result = fit(document, settings, on_step, around=around)
    _has_fitted.set()
    return result


def _check_model(document: Document, settings: Settings, purpose: str) -> None:
    """A URL or a saved analysis may name any model, but may neither read a path nor download."""
    model = settings.embedding_model or embeddings.default_model(document.language)
    if model not in embeddings.MODELS:
        raise InputError("The page does not offer that embedding model. Choose one in the sidebar.")
    allowed = state().downloads
    if model not in allowed and not embeddings.is_downloaded(model):
        raise Waiting(
            "The method semantic needs a model from Hugging Face, once: "
            f"{embeddings.MODELS[model]}. Your text is not sent.",
            "Download the model",
            f"download-{purpose}-{hash(settings):x}",
            lambda: allowed.add(model),
        )
