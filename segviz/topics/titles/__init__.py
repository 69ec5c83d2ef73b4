"""Titles for segments: phrases of the text itself, or what a language model suggests."""

from segviz.topics.titles.language_model import retitle

__all__ = ["retitle"]
