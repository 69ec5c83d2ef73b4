"""A deck holds every state of a lesson, so that moving its control needs no trip to the server."""

from dataclasses import dataclass

from segviz.learn.markup import Html
from segviz.topics import Settings


@dataclass(frozen=True)
class Frame:
    """One position of the slider.

    Attributes:
        label: The slider's value, in words.
        picture: An element with `data-frame` moves the slider there when clicked or dragged over.
        caption: One sentence on what the numbers say.
        settings: What another page needs in order to show the same thing.
    """

    label: str
    picture: Html
    formula: Html
    caption: str
    settings: Settings | None = None


@dataclass(frozen=True)
class Track:
    """The frames of one stage, run or setting. It opens at the frame `start`."""

    label: str
    frames: list[Frame]
    start: int = -1
    seconds_per_frame: float = 1.5


@dataclass(frozen=True)
class Deck:
    """A slider over frames and, if there are several tracks, a `chooser` among them.

    If it `plays`, the frames are steps in time. If not, all tracks have the same positions.
    """

    slider: str
    tracks: list[Track]
    chooser: str = ""
    start: int = 0
    plays: bool = False
