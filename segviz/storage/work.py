"""One text and everything that a person has done with it."""

import hashlib
import secrets
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from segviz.core.document import Document
from segviz.core.reference import with_reference
from segviz.core.segmentation import Segmentation
from segviz.topics.result import Result, Suggested
from segviz.topics.settings import Settings
from segviz.topics.titles.retitled import with_suggested

LESSON = "lesson"
"""The origin of a text that a lesson opened."""


@dataclass(frozen=True)
class Outline:
    """A person's outline, and what it takes to repeat the fit that it came from.

    Attributes:
        kept: The segmentation whose edits that fit kept. None for a fit from nothing.
    """

    segmentation: Segmentation
    settings: Settings
    kept: Segmentation | None = None


@dataclass(frozen=True)
class ParagraphSettings:
    """`length` 0 leaves it to the model. `model_key` says which of the person's own it is."""

    model: Literal["bundled", "slides", "own"] = "bundled"
    length: float = 0.0
    offset: float = 0.0
    model_key: str = ""


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True, eq=False)
class Work:
    """A text with its settings and edits.

    Attributes:
        original: The document as it was read.
        id: Drawn at random when the text is added.
        origin: A sample's name, or `LESSON`. "" for a text that the person gave.
        language: The person's choice; None if it was detected.
        outline: None until the person edits it, like the next two.
        reference: The reference as corrected on Compare.
        breaks: The paragraphs as corrected, as one level.
        shows_paragraphs: Whether Explore sets the text in the model's paragraphs.
        opened: The saved analysis that it came from, whose fit need not be repeated.
        suggested: The titles that a language model wrote for it.
    """

    name: str
    original: Document
    id: str = field(default_factory=new_id)
    origin: str = ""
    language: str | None = None
    settings: Settings = field(default_factory=Settings)
    paragraph_settings: ParagraphSettings = field(default_factory=ParagraphSettings)
    outline: Outline | None = None
    reference: Segmentation | None = None
    breaks: Segmentation | None = None
    shows_paragraphs: bool = False
    opened: Result | None = None
    suggested: Suggested = field(default_factory=dict)

    @classmethod
    def of(cls, document: Document) -> "Work":
        """Start on a text. One without a name goes by its opening words."""
        opening = " ".join(document.text[:200].split()[:6])[:48]
        return cls(document.name or f"{opening}…", document)

    @classmethod
    def on(cls, result: Result) -> "Work":
        """Go on from a result, with its edits. Its fit is not repeated."""
        return replace(
            cls.of(result.document),
            settings=result.settings,
            outline=Outline(result.segmentation, result.settings),
            opened=with_suggested(result, {}),
            suggested=result.suggested,
        )

    @cached_property
    def document(self) -> Document:
        """The document with its reference as it stands now."""
        return with_reference(self.original, self.reference) if self.reference else self.original

    @property
    def is_edited(self) -> bool:
        """Whether it holds anything to keep, all of which is placed by its sentences."""
        return bool(self.outline or self.reference or self.breaks or self.suggested)

    @property
    def is_own(self) -> bool:
        """Whether it is among the person's texts. A sample or a lesson's joins them once edited."""
        return self.is_edited or not self.origin


def key_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
