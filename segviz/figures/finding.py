"""What a search has found, and which sections are alike, as the viewer takes them."""

from typing import Literal

from segviz.figures.browser import Message, Record

Kind = Literal["text", "title", "note", "tag"]


class Passage(Record):
    """A match, with some of its sentence or note on either side.

    Attributes:
        sentence: Where it starts; for a title, a note or a tag, where its section does.
        place: That sentence's time on the clock. "" in a text without times.
    """

    sentence: int
    before: str
    match: str
    after: str
    place: str
    kind: Kind


class TextMatches(Record):
    """`text` is the text's id. `count` is of all its matches, and `passages` has the first ones."""

    text: str
    name: str
    count: int
    passages: list[Passage]


class Similar(Record):
    """A section of another text, whose id is `text`. The rest is as in `Related` and `Segment`."""

    text: str
    name: str
    number: str
    level: int
    start: int
    end: int
    title: str
    words: list[str]
    score: float


class Found(Message):
    query: str
    texts: list[TextMatches]


class LikeSection(Record):
    """`words` are those that it shares with the section asked about."""

    level: int
    start: int
    end: int
    words: tuple[str, ...]


class Alike(Message):
    """The sections of the open text that are most like the one from `start` to `end`."""

    level: int
    start: int
    end: int
    sections: list[LikeSection]


class AlikeElsewhere(Message):
    """The same for the person's other texts, if they have any."""

    level: int
    start: int
    end: int
    sections: list[Similar]
    has_others: bool


class Tags(Message):
    """Those in use in any of the person's texts, the commonest first."""

    tags: list[str]
