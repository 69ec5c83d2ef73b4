"""Many texts at once: score the uploads or the samples, and show one part of the outcome."""

import streamlit as st

from segviz import ui
from segviz.core.document import Document
from segviz.core.wording import counted
from segviz.errors import InputError
from segviz.evaluation.sources import Source
from segviz.readers import as_document
from segviz.text import LANGUAGES
from segviz.ui.compare import error_table, paper, results, slices, study, uploads
from segviz.ui.compare.corpus_settings import sample_documents
from segviz.ui.compare.options import Options
from segviz.ui.shell.state import state

_PARTS = {
    "results": ("Results", results.show),
    "errors": ("All errors", error_table.show),
    "slices": ("Slices", slices.show),
    "paper": ("For the paper", paper.show),
}


def show(document: Document, options: Options) -> None:
    texts = uploads.files("texts")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Part",
            list(_PARTS),
            format_func=lambda part: _PARTS[part][0],
            required=True,
            label_visibility="collapsed",
            **ui.bound("compare.part.box", state().compare, "part"),
        )
        summary = st.empty()
    part = state().compare.part
    if part == "results":
        for column, role in zip(st.columns(3), uploads.ROLES, strict=True):
            with column:
                uploads.uploader(role)

    samples = (as_document(each, options.language) for each in sample_documents())
    # With or without a progress bar, what follows keeps its place, and the table its focus.
    with st.container(gap=None):
        st.empty()
        sources: list[Source] = [*texts] or [each for each in samples if each.reference]
        evaluation = study.of_corpus(sources, options)
    scored = counted(len(evaluation.texts), "text" if texts else "sample")
    facts = [scored, counted(len(evaluation.errors), "error")]
    facts += [f"{len(evaluation.failures):,} skipped"] * bool(evaluation.failures)
    facts += [counted(evaluation.corrections, "correction")] * bool(evaluation.corrections)
    facts += [f"read as {LANGUAGES[options.language]}"] if options.language else []
    summary.caption(" · ".join(facts) + ("" if texts else f". {study.SAMPLE_NOTE}"))
    if part == "results" or not evaluation.systems:
        study.show_failures(evaluation)
        study.show_twins(evaluation)
        study.show_collapses(evaluation, options)
    if not evaluation.systems:
        raise InputError("Nothing was scored. Under Results, upload texts with a reference.")
    _PARTS[part][1](evaluation, options)
    st.caption(study.small_print(evaluation, options, is_sample=not texts))
