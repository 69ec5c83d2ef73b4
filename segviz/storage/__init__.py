"""What is saved, and how every released version of it opens again."""

from segviz.storage.analysis import from_json, is_analysis, to_json

__all__ = ["from_json", "is_analysis", "to_json"]
