"""One text and everything that a person has done with it."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from segviz.core.document import Document
from segviz.core.reference import with_reference
from segviz.core.segmentation import Segmentation
from segviz.topics.result import Result, Suggested
from segviz.topics.settings import Settings

Version = TypeVar("Version")

_MAX_UNDOS = 200


@dataclass(frozen=True)
class History(Generic[Version]):
    """The versions of something that is edited. `present` is None until it first is."""

    present: Version | None = None
    past: tuple[Version | None, ...] = ()
    future: tuple[Version | None, ...] = ()

    def then(self, version: Version | None) -> "History[Version]":
        return History(version, (*self.past, self.present)[-_MAX_UNDOS:])

    def undone(self) -> "History[Version]":
        if not self.past:
            return self
        return History(self.past[-1], self.past[:-1], (self.present, *self.future))

    def redone(self) -> "History[Version]":
        if not self.future:
            return self
        return History(self.future[0], (*self.past, self.present), self.future[1:])


@dataclass(frozen=True)
class Outline:
    """A person's outline, and what it takes to repeat the fit that it came from.

    Attributes:
        around: The segmentation whose edits that fit kept. None for a fit from nothing.
    """

    segmentation: Segmentation
    settings: Settings
    around: Segmentation | None = None


@dataclass(frozen=True)
class ParagraphSettings:
    """`length` 0 leaves it to the model."""

    model: str = "bundled"
    length: float = 0.0
    offset: float = 0.0


@dataclass(frozen=True, eq=False)
class Work:
    """A text with its settings and edits.

    Attributes:
        key: The same whenever this text is opened again.
        original: The document as it was read.
        language: The person's choice; None if it was detected.
        settings: None until the text has some of its own.
        reference: The reference as corrected on Compare.
        breaks: The paragraphs as corrected, as one level.
        shows_paragraphs: Explore's switch; None until the text has its own.
        opened: The saved analysis that it came from, whose fit need not be repeated.
        suggested: The titles that a language model wrote for it.
    """

    key: str
    name: str
    original: Document
    language: str | None = None
    settings: Settings | None = None
    paragraph_settings: ParagraphSettings | None = None
    outline: History[Outline] = field(default_factory=History)
    reference: History[Segmentation] = field(default_factory=History)
    breaks: History[Segmentation] = field(default_factory=History)
    shows_paragraphs: bool | None = None
    opened: Result | None = None
    suggested: Suggested = field(default_factory=dict)

    @classmethod
    def of(cls, document: Document) -> "Work":
        """Start on a text. One without a name goes by its opening words."""
        opening = " ".join(document.text[:200].split()[:6])[:48]
        parts = [document.name, document.text, document.sentences, document.reference]
        return cls(key_of(json.dumps(parts).encode()), document.name or f"{opening}…", document)

    @cached_property
    def document(self) -> Document:
        """The document with its reference as it stands now."""
        reference = self.reference.present
        return with_reference(self.original, reference) if reference else self.original

    @property
    def is_edited(self) -> bool:
        """Whether it holds anything to keep, all of which is placed by its sentences."""
        histories = (self.outline, self.reference, self.breaks)
        return bool(self.suggested) or any(each.present for each in histories)


def key_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
