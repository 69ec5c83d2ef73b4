"""The table of exports that the library, the command line and the pages all read."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from segviz.errors import InputError
from segviz.export import chapters, feeds, markdown, outline, tables
from segviz.readers.files import as_path
from segviz.storage import analysis
from segviz.topics.result import Result


@dataclass(frozen=True)
class Export:
    """One way to take a result away.

    Attributes:
        extension: Without the dot.
        render: Returns the file's text. Raises `InputError`, with the reason, unless `applies`.
        applies: Whether the result holds what this export shows.
        shows_one_level: Whether `render` and `notes` take the level to show, after the result.
        notes: Returns sentences on what the person should know of the file.
    """

    label: str
    extension: str
    mime: str
    render: Callable[..., str]
    applies: Callable[[Result], bool] = lambda result: True
    shows_one_level: bool = False
    notes: Callable[..., list[str]] = lambda *arguments: []


def _report(result: Result) -> str:
    """The import waits, to keep Plotly out of the library."""
    from segviz.export import report

    return report.render(result)


def _has_times(result: Result) -> bool:
    return result.document.times is not None


def _has_gamma(result: Result) -> bool:
    return result.trace.gamma is not None


def _for_feeds(label: str, extension: str, mime: str, render: Callable[..., str]) -> Export:
    return Export(label, extension, mime, render, _has_times, True, feeds.notes)


EXPORTS = {
    "outline": Export("Outline", "txt", "text/plain", outline.render),
    "summary": Export(
        "Outline with key sentences",
        "txt",
        "text/plain",
        partial(outline.render, with_key_sentences=True),
    ),
    "markdown": Export("Markdown with headings", "md", "text/markdown", markdown.render),
    "html": Export("Report (HTML)", "html", "text/html", _report),
    "chapters": Export(
        "Chapters (list)",
        "txt",
        "text/plain",
        chapters.as_list,
        _has_times,
        True,
        chapters.list_notes,
    ),
    "vtt": Export("Chapters (WebVTT)", "vtt", "text/vtt", chapters.as_webvtt, _has_times, True),
    "csv": Export("Segments (CSV)", "csv", "text/csv", tables.segments_csv),
    "gamma": Export("Word levels, gamma (CSV)", "csv", "text/csv", tables.gamma_csv, _has_gamma),
    "json": Export("Whole analysis (JSON)", "json", "application/json", analysis.to_json),
    "podcast": _for_feeds("Podcasting 2.0", "json", "application/json+chapters", feeds.as_podcast),
    "podlove": _for_feeds("Podlove", "xml", "application/xml", feeds.as_podlove),
    "ffmetadata": _for_feeds("FFmpeg metadata", "ffmeta", "text/plain", feeds.as_ffmetadata),
}
_OTHER_SPELLINGS = {"htm": "html", "markdown": "md", "psc": "xml", "ffmetadata": "ffmeta"}
# Under one of these names, a file of text would only fail to open.
_NOT_WRITTEN = {"pdf", "doc", "docx", "xls", "xlsx", "png", "jpg", "svg", "srt"}


def exported(result: Result, name: str, level: int | None = None) -> tuple[str, list[str]]:
    """Return the text of an export, and the notes on it. `level` is the chapters' level."""
    export = EXPORTS[name]
    if level is not None and not export.shows_one_level:
        raise InputError(f"The format {name} has every level. Choose one only for chapters.")
    arguments = (result,) if level is None else (result, level)
    return export.render(*arguments), export.notes(*arguments)


def text_extension(path: str | Path, cure: str) -> str:
    """Return the path's extension, or refuse one that promises something other than text."""
    extension = as_path(path).suffix[1:].lower()
    if extension in _NOT_WRITTEN:
        raise InputError(f"segviz does not write .{extension} files. {cure}")
    return _OTHER_SPELLINGS.get(extension, extension)


def format_of(path: str | Path, otherwise: str) -> str:
    """Name the first export that has the path's extension."""
    known = ", ".join(dict.fromkeys(f".{each.extension}" for each in EXPORTS.values()))
    extension = text_extension(path, f"Choose from {known}.")
    return next((name for name, each in EXPORTS.items() if each.extension == extension), otherwise)
