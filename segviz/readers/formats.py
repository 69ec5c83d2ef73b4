"""The table of formats. The first reader that recognises the content reads it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from segviz.core.document import Document
from segviz.readers import analysis
from segviz.readers.draft import Draft
from segviz.readers.prose import docx, html, markdown, markers, pdf, plain
from segviz.readers.transcripts import captions, transcript, whisper

Content = TypeVar("Content", str, bytes)


@dataclass(frozen=True)
class Reader(Generic[Content]):
    """One format.

    Attributes:
        name: Its value in `Document.format`.
        recognises: Takes the content, and whether the file has one of `extensions`.
        read: Gives a draft to be split into sentences, or a document if the file holds one.
    """

    name: str
    label: str
    extensions: tuple[str, ...]
    recognises: Callable[[Content, bool], bool]
    read: Callable[[Content], Draft | Document]


BINARY_READERS: tuple[Reader[bytes], ...] = (
    Reader("pdf", "PDF", ("pdf",), pdf.recognises, pdf.read),
    Reader("docx", "Word document", ("docx",), docx.recognises, docx.read),
)
PLAIN_TEXT = Reader("text", "Plain text", ("txt", "text"), plain.recognises, plain.read)
TEXT_READERS: tuple[Reader[str], ...] = (
    Reader("analysis", "Saved analysis", ("json",), analysis.recognises, analysis.read),
    Reader("whisper", "Whisper JSON", ("json",), whisper.is_json, whisper.read_whisper),
    Reader("vtt", "WebVTT", ("vtt",), captions.is_webvtt, captions.read),
    Reader("srt", "SRT subtitles", ("srt", "sbv"), captions.is_srt, captions.read),
    Reader("html", "HTML", ("html", "htm", "xhtml"), html.recognises, html.read),
    Reader("markers", "Text with marker lines", ("ref",), markers.recognises, markers.read),
    Reader("markdown", "Markdown", ("md", "markdown"), markdown.recognises, markdown.read),
    Reader("transcript", "Transcript", (), transcript.recognises, transcript.read),
    PLAIN_TEXT,
)
_READERS: tuple[Reader[Any], ...] = (*TEXT_READERS, *BINARY_READERS)
LABELS = {"sentences": "List of sentences"} | {reader.name: reader.label for reader in _READERS}
EXTENSIONS = tuple(sorted({extension for reader in _READERS for extension in reader.extensions}))
