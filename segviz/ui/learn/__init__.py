"""The parts of the Learn page: moving between lessons, editing their text, and the board."""

from segviz.ui.learn.boards import board, prepare
from segviz.ui.learn.download import download_menu
from segviz.ui.learn.editor import text_editor
from segviz.ui.learn.edits import warn_if_unsaved
from segviz.ui.learn.navigation import current_lesson, header

__all__ = [
    "board",
    "current_lesson",
    "download_menu",
    "header",
    "prepare",
    "text_editor",
    "warn_if_unsaved",
]
