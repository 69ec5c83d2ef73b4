"""The saved form of a document, with which every saved analysis and reference begins.

The readers import this module, so it imports nothing else from `storage`.
"""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

import msgspec

from segviz.core.document import Block, Document, Heading, cover
from segviz.core.levels import Levels, check_levels
from segviz.errors import InputError
from segviz.text import limits
from segviz.text.languages import detect_language

FORMAT_VERSION = 2
"""The version that is written, and the newest that can be read."""

# Parsed, a bracket or a comma costs about a hundred times its byte. A text may be all commas.
MAX_VALUES = 2 * limits.MAX_CHARACTERS

Whole = Annotated[int, msgspec.Meta(ge=0, lt=2**62)]
# Past 2**53 milliseconds a time is no longer exact.
Seconds = Annotated[float, msgspec.Meta(ge=0, le=9e12)]


class Damage(Exception):
    """The file is not what its format says."""


class SavedHeading(msgspec.Struct):
    sentence: Whole
    depth: Whole
    title: str


class SavedBlock(msgspec.Struct):
    start: Whole
    end: Whole
    kind: Literal["item", "row", "code"]
    mark: str


class SavedDocument(msgspec.Struct):
    language: str | None = None
    headings: list[SavedHeading] = []
    paragraphs: list[Whole] | None = None
    times: list[tuple[Seconds, Seconds]] | None = None
    speakers: list[str] | None = None
    name: str = ""
    format: str = "text"
    encoding: str = ""
    notes: tuple[str, ...] = ()
    blocks: list[SavedBlock] | msgspec.UnsetType = msgspec.UNSET
    pages: list[tuple[Whole, Whole]] | msgspec.UnsetType | None = msgspec.UNSET
    other_language: str | msgspec.UnsetType | None = msgspec.UNSET


class SavedText(msgspec.Struct, kw_only=True):
    """The keys that every version has."""

    format_version: int
    text: str
    sentences: list[tuple[Whole, Whole]]
    reference: list[list[Whole]] | None = None
    document: SavedDocument = msgspec.field(default_factory=SavedDocument)


class _Versioned(msgspec.Struct):
    format_version: Annotated[int, msgspec.Meta(ge=1)]


def parse(data: bytes) -> dict[str, Any]:
    """Return the file's JSON object, if it is in a version that can be read."""
    if len(data) > MAX_VALUES:
        limits.check(sum(data.count(mark) for mark in (b",", b"[", b"{")), MAX_VALUES, "values")
    try:
        # Unlike msgspec's parser, this one takes the UTF-16 that some shells make of output.
        saved = json.loads(data)
    except RecursionError:
        raise Damage("it nests too deeply") from None
    except ValueError:
        if data[-100:].rstrip(b" \t\r\n\0").endswith(b"}"):
            raise Damage("it is not valid JSON") from None
        raise InputError("The saved analysis is truncated JSON. Copy or save it again.") from None
    if (version := msgspec.convert(saved, _Versioned).format_version) > FORMAT_VERSION:
        raise InputError(
            f"The analysis has format version {version}, from a newer segviz; "
            f"this one reads up to version {FORMAT_VERSION}. Upgrade segviz to open it."
        )
    return saved


def saved_text(document: Document) -> SavedText:
    details = msgspec.convert(msgspec.to_builtins(document, enc_hook=plain), SavedDocument)
    details.blocks = details.blocks or msgspec.UNSET
    details.pages = details.pages or msgspec.UNSET
    details.other_language = details.other_language or msgspec.UNSET
    return SavedText(
        format_version=FORMAT_VERSION,
        text=document.text,
        sentences=document.sentences,
        reference=document.reference,
        document=details,
    )


def document_of(saved: SavedText) -> Document:
    """Return the document, checked: the compiled kernels index arrays without checking bounds."""
    details, count = saved.document, len(saved.sentences)
    limits.check(len(saved.text), limits.MAX_CHARACTERS, "characters")
    limits.check(count, limits.MAX_SENTENCES, "sentences")
    require(cover(saved.sentences, saved.text), "sentences do not cover the text in order")
    language = detect_language(saved.text) if details.language is None else details.language
    require(re.fullmatch("[a-z]{2,3}", language), "language is not a language code")
    if saved.reference is not None:
        require_levels("reference", saved.reference, count)
    if details.paragraphs is not None:
        require_levels("paragraphs", [details.paragraphs], count)
    require(all(h.sentence <= count for h in details.headings), "headings stand outside the text")
    pages = details.pages or None
    columns = {"times": details.times, "speakers": details.speakers, "pages": pages}
    for name, values in columns.items():
        require(values is None or len(values) == count, f"{name} are not one per sentence")
    require(all(start <= end for start, end in details.times or ()), "times run backwards")
    require(all(0 < first <= last for first, last in pages or ()), "pages run backwards")
    blocks = tuple(Block(b.start, b.end, b.kind, b.mark) for b in details.blocks or ())
    edges = [*(at for b in blocks for at in (b.start, b.end)), len(saved.text)]
    require(edges == sorted(edges), "blocks overlap or stand outside the text")
    fields: dict[str, Any] = msgspec.structs.asdict(details) | {
        "language": language,
        "headings": tuple(Heading(h.sentence, h.depth, h.title) for h in details.headings),
        "blocks": blocks,
        "pages": pages,
        "other_language": details.other_language or None,
    }
    return Document(saved.text, saved.sentences, reference=saved.reference, **fields)


def plain(value: Any) -> Any:
    """Turn a note that has a kind, or a caller's NumPy number, into Python's own type."""
    return str(value) if isinstance(value, str) else value.item()


def require(condition: object, problem: str) -> None:
    if not condition:
        raise Damage(problem)


def require_levels(key: str, levels: Levels, sentence_count: int) -> None:
    with blaming(key):
        check_levels(levels, "segmentation", sentence_count)


@contextmanager
def blaming(key: str) -> Iterator[None]:
    """Turn a refusal of a value into damage at `key`. Its cure, meant for a caller, is dropped."""
    try:
        yield
    except InputError as error:
        raise Damage(f"{key}: {str(error).partition('. ')[0]}") from None


@contextmanager
def naming_damage() -> Iterator[None]:
    try:
        yield
    except (Damage, msgspec.ValidationError, UnicodeError) as error:
        raise InputError(
            f"The saved analysis is damaged: {error}. Save it again from the original text."
        ) from None
