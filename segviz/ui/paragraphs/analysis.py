"""Runs a model on the page's text. Features are kept, so that a slider only decodes again."""

from dataclasses import dataclass, replace

import streamlit as st

from segviz import ui
from segviz.controller.controller import Controller
from segviz.controller.paragraphs import analysed, model_for
from segviz.core.document import Document
from segviz.metrics.boundaries import Tally
from segviz.paragraphs import Model, Paragraphs
from segviz.paragraphs.candidates import Candidates
from segviz.paragraphs.corrected import Corrected
from segviz.paragraphs.model import default_model
from segviz.paragraphs.truth import Truth
from segviz.ui.paragraphs.controls import Choices
from segviz.ui.workspace.texts import current_work

_CURVE_OFFSETS = [step / 10 for step in range(-40, 41)]


@dataclass(frozen=True)
class Analysis:
    """One model's paragraphs.

    Attributes:
        truth: None unless they are scored against the text's own.
        corrected: The person's, if they differ from these.
    """

    found: Paragraphs
    candidates: Candidates
    truth: Truth | None
    corrected: Corrected | None = None

    @property
    def shown(self) -> Paragraphs:
        return self.corrected.paragraphs if self.corrected else self.found

    def curve(self, truth: Truth) -> dict[float, Tally]:
        """Return the tally at each offset."""
        return ui.remember(
            ("paragraph curve", self.candidates),
            lambda: {x: truth.tally(self.candidates.ends(x)) for x in _CURVE_OFFSETS},
        )


def analyse(document: Document, model: Model, choices: Choices) -> Analysis:
    with st.spinner("Finding paragraphs… The first run also compiles the model."):
        found, candidates, truth = analysed(document, model, current_work().paragraph_settings)
    return Analysis(found, candidates, truth if choices.marked and truth.can_score else None)


def with_corrections(analysis: Analysis) -> Analysis:
    """Add the current text's corrections to the analysis by its own model."""
    controller = ui.current()
    if not controller.work.breaks:
        return analysis
    found, own = analysis.found, as_corrected(controller)
    key = ("corrected paragraphs", analysis.candidates, found.offset, tuple(own.ends))
    corrected = ui.remember(key, lambda: Corrected.of(found, own))
    return replace(analysis, corrected=corrected if corrected.cuts or corrected.joins else None)


def as_corrected(controller: Controller) -> Paragraphs:
    """Return a text's paragraphs as they stand now, corrections included. Safe in any thread."""
    work = controller.work
    if work.breaks:
        result = controller.shown("breaks")
        return Paragraphs(result.document, result.levels[0])
    document, settings = work.document, work.paragraph_settings
    model = model_for(document, settings, controller.means()) or default_model(document)
    return analysed(document, model, settings)[0]
