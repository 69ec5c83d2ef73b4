"""The paragraph breaks in the editor, and the text as corrected there."""

from dataclasses import replace
from functools import partial

import numpy as np

from segviz import ui
from segviz.core import edits
from segviz.core.document import Document
from segviz.core.segmentation import Segmentation
from segviz.figures.palette import PARAGRAPH_COLOR
from segviz.figures.viewer import Level
from segviz.paragraphs import Paragraphs
from segviz.paragraphs.corrections import corrected
from segviz.paragraphs.truth import same_gaps
from segviz.topics.result import unfitted
from segviz.ui.editing import Subject
from segviz.ui.paragraphs.analysis import Analysis
from segviz.ui.shell.viewer import load_plotly, viewer
from segviz.ui.workspace.texts import change_work, current_work


def as_corrected(analysis: Analysis, document: Document) -> Paragraphs:
    """Return the model's paragraphs with the visitor's corrections, and keep them for Explore."""
    history = current_work().breaks
    if history.present is None:
        return analysis.found
    breaks = _breaks(analysis, document)
    if breaks != history.present:  # A setting has moved the model's own.
        change_work(breaks=replace(history, present=breaks))
    return replace(analysis.found, document=document, ends=breaks.levels[0])


def edit_view(analysis: Analysis, document: Document) -> None:
    load_plotly()

    def commit(edited: Segmentation) -> None:
        change_work(breaks=current_work().breaks.then(edited))

    latest = partial(_breaks, analysis, document)
    viewer(
        Subject(
            "breaks",
            "paragraph breaks",
            # Without its own paragraphs, which would pass for breaks.
            unfitted(replace(document, paragraphs=None), latest()),
            (Level.named("paragraph", PARAGRAPH_COLOR),),
            latest,
            commit,
            release=lambda: commit(edits.release(latest())),
            help=lambda level, start, end: _help(analysis, document, latest(), start, end),
            can_write=False,
        )
    )


def _gaps(analysis: Analysis, document: Document) -> dict[int, int]:
    """The model reads the text without its line breaks, which can split it differently."""
    flat = analysis.found.document
    return ui.remember(
        ("same gaps", flat.digest, document.digest), lambda: same_gaps(flat, document)
    )


def _breaks(analysis: Analysis, document: Document) -> Segmentation:
    return corrected(analysis.found, _gaps(analysis, document), current_work().breaks.present)


def _help(
    analysis: Analysis, document: Document, breaks: Segmentation, start: int, end: int
) -> tuple[int | None, list[tuple[int, float]]]:
    """Rank places by the margin with which the model would break there."""
    margins, gaps = analysis.candidates.margins(analysis.found.offset), _gaps(analysis, document)
    by_gap = {
        gaps[gap]: float(m) for gap, m in enumerate(margins) if gap in gaps and np.isfinite(m)
    }

    def ranked(low: int, high: int) -> list[int]:
        return sorted(by_gap.keys() & range(low + 1, high), key=lambda gap: -by_gap[gap])

    others = ranked(*breaks.neighbours(0, start)) if start in by_gap else []
    nearby = [(gap, by_gap[gap] - by_gap[start]) for gap in others if gap != start]
    return next(iter(ranked(start, end)), None), nearby[:3]
