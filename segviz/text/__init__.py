"""`Document` -> `Tokens`: sentences, words and languages."""

from importlib import import_module
from typing import Any

from segviz.core.document import Document
from segviz.text.languages import LANGUAGES, is_right_to_left
from segviz.text.tokens import Tokens
from segviz.text.words import tokenize

# Released under this name, and at home in `segviz.readers`.
_READING = ("EXTENSIONS", "as_document", "describe", "read", "read_bytes", "read_text")

__all__ = ["LANGUAGES", "Document", "Tokens", "is_right_to_left", "tokenize"]
__all__ += _READING


def __getattr__(name: str) -> Any:
    if name in _READING:
        return getattr(import_module("segviz.readers"), name)
    raise AttributeError(f"module 'segviz.text' has no attribute {name!r}")
