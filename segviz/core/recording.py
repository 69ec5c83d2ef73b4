"""How a transcript's clock relates to that of its recording, which chapters count by."""

from segviz.core.document import Document
from segviz.errors import InputError

HOUR = 3600
_LONGEST_LEAD_IN_OF_AN_EDIT = 300


def require_times(document: Document) -> list[tuple[float, float]]:
    """Return the sentences' times, or refuse a text that has none."""
    if document.times is None:
        raise InputError(
            "Chapters need times, and this text has none. "
            "Give a timed transcript, such as SRT, WebVTT or Whisper JSON."
        )
    return document.times


def recording_start(first_words: float) -> float:
    """Return the time on a transcript's clock at which its recording seems to begin.

    A video editor's clock starts at 1:00:00, and anything later looks like a time of day.
    """
    if first_words < HOUR:
        return 0
    return HOUR if first_words < HOUR + _LONGEST_LEAD_IN_OF_AN_EDIT else first_words
