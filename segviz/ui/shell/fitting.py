"""Fits that a page makes for itself, as Compare does: cached, with progress and Cancel."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import streamlit as st

from segviz.controller import details, outline
from segviz.controller.subject import Means
from segviz.core.document import Document
from segviz.topics import Result, Settings, explain
from segviz.topics.explanation.evidence import Evidence
from segviz.topics.methods.method import NeedsDownload
from segviz.ui.server import visitors
from segviz.ui.shell.messages import Waiting
from segviz.ui.shell.progress import progress
from segviz.ui.shell.state import remember


def fitted(document: Document, settings: Settings) -> Result:
    """Return the fit of `document`, with none of the visitor's edits.

    Raises:
        InputError: The settings do not suit the text, or the visitor cancelled.
    """
    slot = st.empty()  # Also when cached, so that the elements after it keep their places.
    key = ("fit", document.digest, settings)

    def compute() -> Result:
        with slot.container(), _means("Finding topics…", key) as means:
            return outline.fitted(outline.Request(document, settings), means)

    return replace(remember(key, compute), document=document)


def explained(result: Result, gap: int, level: int) -> Evidence:
    """Explain a gap. Raises `InputError` if the result's embedding model is not at hand."""
    with _means("Explaining…", (result.document.digest, result.settings)) as means:
        details.prepare(result, means)
    return explain(result, gap, level)


@contextmanager
def _means(label: str, job: Hashable) -> Iterator[Means]:
    agreed = visitors.texts().agreed
    try:
        with progress(label, job) as report:
            yield Means(agreed, report=lambda what, share: report(share or 0.0, what))
    except NeedsDownload as error:
        model, key = error.model, f"download-{hash(job):x}"
        raise Waiting(str(error), "Download the model", key, lambda: agreed.add(model)) from None
