"""What a reader builds: readable text with its structure, before its sentences are known."""

from bisect import bisect_right
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from segviz.core.document import Block, Span
from segviz.core.levels import Levels
from segviz.core.notes import SetAsideNote
from segviz.core.wording import counted
from segviz.text import limits

_LONGEST_BOUND_LIST = 500
"""How many characters of a list stay in one sentence with its lead-in."""
_LONGEST_WHOLE_ROW = 200


class Start(Enum):
    """What a piece of text begins."""

    NOTHING = auto()
    SENTENCE = auto()
    PARAGRAPH = auto()


class Title(NamedTuple):
    """A heading. Depth 1 is the coarsest."""

    depth: int
    text: str


class Timing(NamedTuple):
    """When the text from `offset` to `offset + length` was spoken, in seconds."""

    offset: int
    length: int
    start: float
    end: float


@dataclass
class Draft:
    """Text gathered piece by piece. Positions are character offsets.

    Attributes:
        cuts: Where a sentence must start.
        breaks: Where a paragraph starts.
        whole: Stretches inside which no sentence may start: code, or a lead-in and its list.
        blocks: The list items, table rows and code.
        titles: Each heading, and where the text under it starts.
        timings: When each caption was spoken.
        turns: Where each speaker starts, and who it is.
        pages: Where each page of a PDF starts, and its number.
        sentences: Set if the input gave its sentences; nothing is split then.
        reference: Set if the input gave its levels; otherwise they come from `titles`.
        language: Set if the input named its language reliably.
        other_language: The code of the language that was left out, if the input has two.
        translation: The same input in that language.
    """

    parts: list[str] = field(default_factory=list)
    length: int = 0
    cuts: list[int] = field(default_factory=list)
    breaks: list[int] = field(default_factory=list)
    whole: list[Span] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    titles: list[tuple[int, Title]] = field(default_factory=list)
    timings: list[Timing] = field(default_factory=list)
    turns: list[tuple[int, str]] = field(default_factory=list)
    pages: list[tuple[int, int]] = field(default_factory=list)
    sentences: list[Span] | None = None
    reference: Levels | None = None
    language: str | None = None
    other_language: str | None = None
    translation: "Draft | None" = None
    notes: list[str] = field(default_factory=list)
    _has_text: bool = False
    _lead_in: int | None = None

    def add(
        self, text: str, gap: str = "\n\n", start: Start = Start.PARAGRAPH, is_item: bool = False
    ) -> Span:
        """Append a piece after `gap`, and return where it stands.

        Args:
            is_item: The piece is a list item or a table row, so it stays with a lead-in.
        """
        if start is not Start.NOTHING:
            self._note_lead_in(is_item, gap)
        if self._has_text:
            self.add_space(gap)
        self._has_text = True
        first = self.length
        self.parts.append(text)
        self.length += len(text)
        limits.check(self.length, limits.MAX_CHARACTERS, "characters")
        if start is not Start.NOTHING:
            self.cuts.append(first)
            limits.check(len(self.cuts) - len(self.whole), limits.MAX_SENTENCES, "sentences")
        if start is Start.PARAGRAPH:
            self.breaks.append(first)
        if is_item and "|" in text and len(text) <= _LONGEST_WHOLE_ROW:
            self.whole.append((first, self.length))
        if self._lead_in is not None and self.length - self._lead_in <= _LONGEST_BOUND_LIST:
            self.whole.append((self._lead_in, self.length))
        return first, self.length

    def add_space(self, space: str) -> None:
        """Append white space."""
        self.parts.append(space)
        self.length += len(space)

    def add_sentence(self, text: str, gap: str) -> None:
        """Append a sentence that is to be kept as given."""
        if self.sentences is None:
            self.sentences = []
        self.sentences.append(self.add(text, gap, Start.NOTHING))
        limits.check(len(self.sentences), limits.MAX_SENTENCES, "sentences")

    def add_code(self, code: str, fence: str) -> None:
        """Append a block that stays whole."""
        self.whole.append(self.add(code, is_item=True))
        self.blocks.append(Block(*self.whole[-1], "code", fence))
        self._lead_in = None

    def add_title(self, title: Title) -> None:
        """Record a heading over the text that comes next."""
        self.titles.append((self.length, title))
        self._lead_in = None

    def note(self, count: int, thing: str, fate: str = "") -> None:
        """Record, say, "2 page headers dropped", unless the count is zero."""
        if count:
            self.notes.append(f"{counted(count, thing)} {fate}".rstrip())

    def set_aside(self, what: str) -> None:
        """Record, once, that something around the text was left out."""
        if (note := SetAsideNote(f"{what} set aside")) not in self.notes:
            self.notes.append(note)

    def pages_of(self, sentences: list[Span]) -> list[tuple[int, int]] | None:
        """Return the first and last page of each sentence, if the text has pages."""
        if not self.pages:
            return None
        starts, numbers = zip(*self.pages, strict=True)

        def page_at(offset: int) -> int:
            return numbers[bisect_right(starts, offset, lo=1) - 1]

        return [(page_at(start), page_at(end - 1)) for start, end in sentences]

    def _note_lead_in(self, is_item: bool, gap: str) -> None:
        under_title = bool(self.titles) and self.titles[-1][0] == self.length
        if not is_item:
            self._lead_in = None
        elif self.parts and self.parts[-1].endswith((":", "：")) and not under_title:
            self._lead_in = self.length - 1
            self.whole.append((self._lead_in, self.length + len(gap) + 1))
