"""The Compare page: its options, and one module per view."""

from segviz.ui.compare import corpus, editor, error_table, scores, settings_map
from segviz.ui.compare.address import read_address
from segviz.ui.compare.corrections import corrections_switch
from segviz.ui.compare.options import scored_text
from segviz.ui.compare.sidebar import options_controls
from segviz.ui.compare.views import view_control
from segviz.ui.shell.charts import wait_for_pandas

VIEWS = {
    "scores": scores.show,
    "errors": error_table.show_for_text,
    "reference": editor.show,
    "map": settings_map.show,
    "corpus": corpus.show,
}

__all__ = [
    "VIEWS",
    "corrections_switch",
    "options_controls",
    "read_address",
    "scored_text",
    "view_control",
]

wait_for_pandas()
