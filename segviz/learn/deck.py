"""A deck holds every state of a lesson, so that moving its control needs no trip to the server."""

from dataclasses import dataclass
from typing import Literal

from segviz.core.document import Document
from segviz.learn.markup import Html
from segviz.topics import Settings


@dataclass(frozen=True)
class Offer:
    """A button beside a caption, which leads to a frame of another track."""

    label: str
    track: int
    frame: int


@dataclass(frozen=True)
class Frame:
    """One position of the slider.

    Attributes:
        picture: An element with `data-frame` moves the slider there when clicked or dragged over.
            The one with `aria-current` is kept in view.
        caption: A sentence or two on what the picture shows.
        seconds: How long Play stays here.
        label: The slider's value in words, if it is more than a step's number.
        settings: Its own, where the slider moves a setting of the track's.
    """

    picture: Html
    formula: Html
    caption: str
    seconds: float = 1.5
    label: str = ""
    settings: Settings | None = None
    offer: Offer | None = None


@dataclass(frozen=True)
class Track:
    """The frames of one stage, run or setting.

    Attributes:
        settings: What another page needs in order to show the same thing.
        document: The text that goes to that page, if it is not the lesson's own.
    """

    label: str
    frames: list[Frame]
    settings: Settings | None = None
    document: Document | None = None


@dataclass(frozen=True)
class Deck:
    """A slider over frames and, if there are several tracks, a `chooser` among them.

    Attributes:
        kind: How the tracks relate. "runs" are each played from their start. "stages" follow one
            another, under one slider. "settings" share the slider's position.
        start: The track that opens, on its first frame.
    """

    slider: str
    tracks: list[Track]
    chooser: str = ""
    kind: Literal["runs", "stages", "settings"] = "runs"
    start: int = 0
