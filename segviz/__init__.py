"""Nested topics and paragraphs of a text. docs/library.md lists the public interface."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from segviz.controller.results import workspace
    from segviz.core.document import Document
    from segviz.errors import InputError
    from segviz.evaluation import evaluate
    from segviz.export import load, save
    from segviz.metrics import pk, window_diff
    from segviz.notebook import view
    from segviz.paragraphs import Paragraphs, find_paragraphs
    from segviz.readers import read
    from segviz.topics import (
        Result,
        explain,
        find,
        from_levels,
        outline,
        refit,
        related,
        revise,
        segment,
    )
    from segviz.topics.chapters import from_chapters

__all__ = [
    "Document",
    "InputError",
    "Paragraphs",
    "Result",
    "evaluate",
    "explain",
    "find",
    "find_paragraphs",
    "from_chapters",
    "from_levels",
    "load",
    "outline",
    "pk",
    "read",
    "refit",
    "related",
    "revise",
    "save",
    "segment",
    "view",
    "window_diff",
    "workspace",
]

# Searched in order of import cost, on first use, so that `segviz --help` does not wait for numba.
_HOMES = (
    "errors",
    "core.document",
    "readers",
    "metrics",
    "topics",
    "topics.chapters",
    "paragraphs",
    "evaluation",
    "export",
    "controller.results",
    "notebook",
)


def __getattr__(name: str) -> Any:
    if name in __all__:
        for home in _HOMES:
            module = import_module(f"segviz.{home}")
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module 'segviz' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
