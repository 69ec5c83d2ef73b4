"""The document in a saved analysis or a saved reference."""

from dataclasses import replace

import msgspec

from segviz.core.document import Document
from segviz.readers.decoding import without_surrogates
from segviz.readers.transcripts.whisper import is_json
from segviz.storage.document import SavedText, document_of, naming_damage, parse


def recognises(text: str, hinted: bool) -> bool:
    return is_json(text, hinted) and '"format_version"' in text


def read(text: str) -> Document:
    """Return a saved analysis's document alone. A saved reference has no more than that."""
    with naming_damage():
        saved = parse(text.encode())
        document = document_of(msgspec.convert(saved, SavedText))
    notes = () if saved.get("is_reference") else ("its settings and result left out",)
    return replace(document, text=without_surrogates(document.text), notes=notes)
