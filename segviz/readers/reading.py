"""Files, bytes, pastes and lists of sentences -> `Document`."""

import os
from dataclasses import replace
from pathlib import PurePath, PureWindowsPath

import numpy as np

from segviz.core.document import Document, cover
from segviz.core.wording import counted
from segviz.errors import InputError
from segviz.readers.assembly import assemble
from segviz.readers.decoding import decode, tidy, without_surrogates
from segviz.readers.draft import Draft
from segviz.readers.files import PathLike, read_file
from segviz.readers.formats import BINARY_READERS, LABELS, PLAIN_TEXT, TEXT_READERS
from segviz.readers.reader import Content, Reader
from segviz.readers.refusals import refuse_large_file, refuse_other_markup
from segviz.readers.transcripts.clock import note_stamps
from segviz.readers.transcripts.formats import SPEECH_DATA
from segviz.text import limits
from segviz.text.languages import LANGUAGES, language_code, sample
from segviz.text.unspaced import has_unspaced, without_word_spaces

# A paste counts as the first. These may begin like any other format, and are still text.
_ALWAYS_TEXT = ("txt", "text", "md", "markdown", "mdx", "log")
_DATA_FORMATS = ("analysis", "html", *(reader.name for reader in SPEECH_DATA))


def read(path: PathLike, language: str | None = None) -> Document:
    """Read a file of any supported format.

    Args:
        language: A code such as "de". None detects it.
    """
    return read_bytes(read_file(path), os.fspath(path), language)


def read_bytes(data: bytes, name: str = "", language: str | None = None) -> Document:
    """Read a file's bytes. The content decides the format; `name` is only a hint."""
    refuse_large_file(data)
    name = without_surrogates(PureWindowsPath(name).name)  # This class knows both separators.
    extension = PurePath(name).suffix[1:].lower()
    for reader in BINARY_READERS:
        if reader.recognises(data, extension in reader.extensions):
            return replace(_read_with(reader, data, language), name=name)
    text, encoding = decode(data)
    notes: tuple[str, ...] = () if encoding.startswith("UTF") else ("encoding guessed",)
    notes += ("unreadable bytes shown as \ufffd",) * ("\ufffd" in text)
    document = _read_string(text, extension, language)
    return replace(document, name=name, encoding=encoding, notes=notes + document.notes)


def read_text(text: str, language: str | None = None) -> Document:
    """Read pasted text, in any of the formats that are text."""
    limits.check(len(text), limits.MAX_FILE_BYTES, "characters")
    return _read_string(text, "txt", language)


def as_document(source: str | list[str] | Document, language: str | None = None) -> Document:
    """Return raw text, sentences already split (kept as given) or a document, as a document."""
    if isinstance(source, Document):
        _check_parts(source)
        return source if language is None else replace(source, language=language_code(language))
    if isinstance(source, str):
        return read_text(source, language)
    if hasattr(source, "__array__") and np.ndim(source) == 1:  # An array or a table's column.
        source = list(source)
    if isinstance(source, list | tuple):
        return replace(assemble(_given_sentences(source), language), format="sentences")
    cure = "Give a string, a list of sentences, or segviz.read(path) for a file."
    raise InputError(f"Cannot segment a value of type {type(source).__name__}. {cure}")


def describe(document: Document) -> str:
    """Say in one line what was understood, and what was dropped or guessed."""
    facts = [
        LABELS.get(document.format, document.format),
        document.encoding,
        "other language" if document.language == "und" else LANGUAGES.get(document.language),
        counted(len(document.sentences), "sentence"),
    ]
    if document.paragraphs:
        facts.append(counted(len(document.paragraphs), "paragraph"))
    if document.speakers:
        facts.append(counted(len(set(document.speakers) - {""}), "speaker"))
    if document.reference:
        facts.append(f"reference on {counted(len(document.reference), 'level')}")
    return " · ".join(filter(None, [*facts, *document.notes]))


def _read_string(text: str, extension: str, language: str | None) -> Document:
    text = tidy(text)
    reader = next(r for r in TEXT_READERS if r.recognises(text, extension in r.extensions))
    if reader.name in ("markdown", "transcript", "text"):
        refuse_other_markup(text, extension)
    if reader is PLAIN_TEXT and has_unspaced(sample(text)):
        (text,) = without_word_spaces([text])
    try:
        return _read_with(reader, text, language)
    except InputError:
        if extension not in _ALWAYS_TEXT or reader.name not in _DATA_FORMATS:
            raise
    document = _read_with(PLAIN_TEXT, text, language)
    note = f"read as plain text, though it starts like {reader.label}"
    return replace(document, notes=(note, *document.notes))


def _read_with(reader: Reader[Content], content: Content, language: str | None) -> Document:
    found = reader.read(content)
    if isinstance(found, Draft) and found.sentences is None:
        note_stamps(found)
    document = (
        assemble(found, language) if isinstance(found, Draft) else as_document(found, language)
    )
    return replace(document, format=reader.name)


def _check_parts(document: Document) -> None:
    """A caller may have built or cut the document, and compiled code does not check bounds."""
    count = len(document.sentences)
    columns = (document.times, document.speakers, document.pages)
    if not (
        cover(document.sentences, document.text)
        and all(column is None or len(column) == count for column in columns)
        and all(0 < end <= count for end in document.paragraphs or ())
        and all(0 <= heading.sentence <= count for heading in document.headings)
    ):
        raise InputError(
            "The Document's sentences do not fit its text or its other fields. To segment a "
            "part of a text, give a list, such as document.sentence_texts()[:50]."
        )


def _given_sentences(sentences: list[str]) -> Draft:
    limits.check(len(sentences), limits.MAX_SENTENCES, "sentences")
    draft = Draft()
    for index, sentence in enumerate(sentences):
        if not isinstance(sentence, str):
            kind = type(sentence).__name__
            raise InputError(f"The sentence at index {index} is of type {kind}. Give strings.")
        if not sentence.strip():
            raise InputError(f"The sentence at index {index} is empty. Remove it from the list.")
        draft.add_sentence(without_surrogates(sentence), " ")
    return draft
