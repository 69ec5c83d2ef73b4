"""The document in a saved analysis or a saved reference."""

import re
from dataclasses import replace

import msgspec

from segviz.core.document import Document
from segviz.readers.decoding import without_surrogates
from segviz.readers.transcripts.whisper import is_json
from segviz.storage.document import SavedText, document_of, naming_damage, parse


def recognises(text: str, hinted: bool) -> bool:
    """A recogniser's JSON may name its version too, but has no list of sentences' offsets."""
    if not (is_json(text, hinted) and '"format_version"' in text):
        return False
    return '"sentences"' in text or not re.search('"(?:segments|utterances|words|results)"', text)


def read(text: str) -> Document:
    """Return a saved analysis's document alone. A saved reference has no more than that."""
    with naming_damage():
        saved = parse(text.encode())
        document = document_of(msgspec.convert(saved, SavedText))
    notes = () if saved.get("is_reference") else ("its settings and result left out",)
    return replace(document, text=without_surrogates(document.text), notes=notes)
