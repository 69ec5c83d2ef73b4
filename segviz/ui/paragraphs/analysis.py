"""Runs a model on the page's text. Features are kept, so that a slider only decodes again."""

from dataclasses import dataclass

import streamlit as st

from segviz import ui
from segviz.core.document import Document
from segviz.metrics.boundaries import Tally
from segviz.paragraphs import Model, Paragraphs
from segviz.paragraphs.candidates import Candidates, weigh
from segviz.paragraphs.finding import choose
from segviz.paragraphs.truth import Truth, hide_breaks
from segviz.ui.paragraphs.controls import Choices

_CURVE_OFFSETS = [step / 10 for step in range(-40, 41)]


@dataclass(frozen=True)
class Analysis:
    """One model's paragraphs. `truth` is None unless they are scored against the text's own."""

    found: Paragraphs
    candidates: Candidates
    truth: Truth | None

    def curve(self, truth: Truth) -> dict[float, Tally]:
        """Return the tally at each offset."""
        return ui.remember(
            ("paragraph curve", self.candidates),
            lambda: {x: truth.tally(self.candidates.ends(x)) for x in _CURVE_OFFSETS},
        )


def analyse(document: Document, model: Model, choices: Choices) -> Analysis:
    key = (document.digest, document.headings, document.blocks)
    with st.spinner("Finding paragraphs… The first run also compiles the model."):
        truth = ui.remember(("hidden breaks", key), lambda: hide_breaks(document, keep_blocks=True))
        weighed = ui.remember(
            ("candidates", key, model),
            lambda: weigh(truth.document, model),
        )
        found, candidates = choose(weighed, choices.length or None, choices.offset)
    return Analysis(found, candidates, truth if choices.marked and truth.can_score else None)
