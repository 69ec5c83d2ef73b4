"""The parts of the Paragraphs page: its controls, and its views."""

from segviz.ui.paragraphs.analysis import analyse, with_corrections
from segviz.ui.paragraphs.controls import paragraph_controls
from segviz.ui.paragraphs.playing import path_view
from segviz.ui.paragraphs.training import (
    collect_training,
    training_progress,
    training_view,
    unsaved_models,
)
from segviz.ui.paragraphs.views import comparison_view, headline, text_view
from segviz.ui.shell.charts import wait_for_pandas

__all__ = [
    "analyse",
    "collect_training",
    "comparison_view",
    "headline",
    "paragraph_controls",
    "path_view",
    "text_view",
    "training_progress",
    "training_view",
    "unsaved_models",
    "with_corrections",
]

wait_for_pandas()
