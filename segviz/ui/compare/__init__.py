"""The Compare page: its options, and one module per view."""

from segviz.ui.compare import corpus, editor, errors, scores, settings_map
from segviz.ui.compare.options import options_controls, read_address, view_control

VIEWS = {
    "scores": scores.show,
    "errors": errors.show,
    "reference": editor.show,
    "map": settings_map.show,
    "corpus": corpus.show,
}

__all__ = ["VIEWS", "options_controls", "read_address", "view_control"]
