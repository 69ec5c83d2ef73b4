"""`Result` -> outline, Markdown, CSV, chapters, HTML report, and JSON that opens again."""

from segviz.export.files import load, save
from segviz.export.formats import EXPORTS

__all__ = ["EXPORTS", "load", "save"]
