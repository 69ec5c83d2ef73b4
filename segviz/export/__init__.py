"""`Result` -> outline, Markdown, CSV, chapters, HTML report, and JSON that opens again."""

from segviz.export.files import load, save
from segviz.export.formats import EXPORTS
from segviz.storage.analysis import from_json, is_analysis

__all__ = ["EXPORTS", "from_json", "is_analysis", "load", "save"]
