"""`Document` -> `Tokens`: sentences, words and languages."""

from importlib import import_module
from typing import Any

from segviz.text.languages import LANGUAGES, is_right_to_left
from segviz.text.words import tokenize

__all__ = ["LANGUAGES", "is_right_to_left", "tokenize"]


def __getattr__(name: str) -> Any:
    # The docs teach `describe` here. It loads late, because the readers import this package.
    if name == "describe":
        return import_module("segviz.readers").describe
    raise AttributeError(f"module 'segviz.text' has no attribute {name!r}")
