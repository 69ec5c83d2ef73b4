"""A text with its sentences, and whatever else its file told us."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from segviz.core.cache import digest_of
from segviz.core.levels import Levels

Span = tuple[int, int]
"""Start and exclusive end, in code points of `Document.text`."""


@dataclass(frozen=True)
class Heading:
    """A title that stood before sentence number `sentence`. Depth 1 is the coarsest.

    For a title that closes the text, `sentence` is the sentence count.
    """

    sentence: int
    depth: int
    title: str


@dataclass(frozen=True)
class Block:
    """A list item, a table row or code, at `text[start:end]`. Paragraph output keeps its lines.

    Attributes:
        kind: "item", "row" or "code".
        mark: The markup that the text leaves out: an item's indent and bullet, the ruling under
            a row, or the fence that opens the code.
    """

    start: int
    end: int
    kind: str
    mark: str = ""


@dataclass(frozen=True)
class Document:
    """A text ready to segment.

    Attributes:
        text: The readable text. Markup, headings, times and speakers' names are not in it,
            so no model can see them.
        sentences: Offsets into `text`, in order. They cover every non-space character once.
        language: An ISO 639-1 code.
        reference: Levels from headings, marker lines or a person's edits.
        headings: The titles taken out of the text.
        paragraphs: Exclusive sentence ends of the text's own paragraphs, if it has several.
        times: Start and end of each sentence in seconds, for transcripts.
        speakers: Who said each sentence; "" where the file does not say.
        name: The file's name, without its folder.
        format: The name of the reader that understood the file.
        encoding: How its bytes were decoded; "" if it arrived as a string or is not text.
        notes: What was dropped or guessed, each a short phrase.
        blocks: Where the text is not running prose, in order.
        pages: The first and last page of each sentence, counted from 1, for PDFs.
        other_language: For subtitles in two languages, the code of the one that was left out.
    """

    text: str = field(repr=False)
    sentences: list[Span] = field(repr=False)
    language: str = "en"
    reference: Levels | None = field(default=None, repr=False)
    headings: tuple[Heading, ...] = field(default=(), repr=False)
    paragraphs: list[int] | None = field(default=None, repr=False)
    times: list[tuple[float, float]] | None = field(default=None, repr=False)
    speakers: list[str] | None = field(default=None, repr=False)
    name: str = ""
    format: str = "text"
    encoding: str = ""
    notes: tuple[str, ...] = ()
    blocks: tuple[Block, ...] = field(default=(), repr=False)
    pages: list[tuple[int, int]] | None = field(default=None, repr=False)
    other_language: str | None = field(default=None, repr=False)

    @cached_property
    def digest(self) -> str:
        """Identify everything that a model can see: not the name, headings or reference."""
        seen = (self.sentences, self.language, self.paragraphs, self.times, self.speakers)
        return digest_of(self.text, *seen)

    def passage(self, start: int, end: int) -> str:
        """Return the text of sentences `start` to `end - 1`."""
        return self.text[self.sentences[start][0] : self.sentences[end - 1][1]]

    def page_range(self, start: int, end: int) -> tuple[int, int] | None:
        """Return the first and last page of sentences `start` to `end - 1`, if there are pages."""
        return (self.pages[start][0], self.pages[end - 1][1]) if self.pages else None

    def sentence_texts(self) -> list[str]:
        """Return each sentence as written."""
        return [self.text[start:end] for start, end in self.sentences]


def cover(sentences: list[Span], text: str) -> bool:
    """Say whether the sentences hold every non-space character of the text once, in order."""
    gaps = pairwise([(0, 0), *sentences, (len(text), 0)])
    return (
        len(sentences) > 0
        and all(start < end for start, end in sentences)
        and all(end <= start and not text[end:start].strip() for (_, end), (start, _) in gaps)
    )
