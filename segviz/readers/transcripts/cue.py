"""The record that every format of speech is read into."""

from dataclasses import dataclass

from segviz.readers.draft import Title


@dataclass(slots=True)
class Cue:
    """A stretch of speech. One with no words lends its time, speaker or title to the next.

    Attributes:
        speaker: Empty if the last one goes on.
        is_damaged: It had a time that could not be read.
        style: The name of a caption's style and layer.
        code: A block of code that stands here, and its fence.
    """

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str = ""
    title: Title | None = None
    opens_paragraph: bool = False
    is_damaged: bool = False
    style: str = ""
    code: tuple[str, str] | None = None

    @property
    def opens_turn(self) -> bool:
        return self.start is not None or bool(self.speaker)

    @property
    def is_ended(self) -> bool:
        """Whether its words end a sentence."""
        return self.text.rstrip('"”’)').endswith(tuple(".!?…。！？"))


Caption = tuple[Cue, list[Cue]]
"""A caption as it was written, with its times, and the words of each of its lines."""
