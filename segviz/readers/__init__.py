"""Bytes or a paste -> `Document`. One file a format, under prose/ and transcripts/."""

from segviz.readers.formats import EXTENSIONS
from segviz.readers.reading import as_document, describe, read, read_bytes, read_text

__all__ = ["EXTENSIONS", "as_document", "describe", "read", "read_bytes", "read_text"]
