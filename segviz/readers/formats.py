"""The table of formats. The first reader that recognises the content reads it."""

from typing import Any

from segviz.readers import analysis, pdf
from segviz.readers.prose import docx, epub, html, markdown, markers, odt, plain
from segviz.readers.reader import Reader
from segviz.readers.transcripts.formats import SPEECH_DATA, TRANSCRIPT

BINARY_READERS: tuple[Reader[bytes], ...] = (
    Reader("pdf", "PDF", ("pdf",), pdf.recognises, pdf.read),
    Reader("epub", "EPUB", ("epub",), epub.recognises, epub.read),
    Reader("odt", "OpenDocument text", ("odt",), odt.recognises, odt.read),
    Reader("docx", "Word document", ("docx",), docx.recognises, docx.read),
)
PLAIN_TEXT = Reader("text", "Plain text", ("txt", "text"), plain.recognises, plain.read)
TEXT_READERS: tuple[Reader[str], ...] = (
    Reader("analysis", "Saved analysis", ("json",), analysis.recognises, analysis.read),
    *SPEECH_DATA,
    Reader("html", "HTML", ("html", "htm", "xhtml"), html.recognises, html.read),
    Reader("markers", "Text with marker lines", ("ref",), markers.recognises, markers.read),
    Reader("markdown", "Markdown", ("md", "markdown", "mdx"), markdown.recognises, markdown.read),
    TRANSCRIPT,
    PLAIN_TEXT,
)
_READERS: tuple[Reader[Any], ...] = (*TEXT_READERS, *BINARY_READERS)
LABELS = {"sentences": "List of sentences"} | {reader.name: reader.label for reader in _READERS}
EXTENSIONS = tuple(sorted({extension for reader in _READERS for extension in reader.extensions}))
