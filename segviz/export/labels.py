"""What the exports call a segment, and when and by whom it was spoken."""

from segviz.core.document import Document
from segviz.core.wording import one_line
from segviz.topics.explanation.outline import Segment


def title(segment: Segment) -> str:
    """Return the outline number and the title."""
    return f"{segment.number} {one_line(segment.title)}".rstrip()


def remarks(segment: Segment) -> list[str]:
    """Return a segment's note, line by line, and then its tags."""
    tags = [f"Tags: {', '.join(segment.tags)}"] if segment.tags else []
    return [*filter(None, map(one_line, segment.note.splitlines())), *tags]


def speakers(document: Document, segment: Segment) -> str:
    """List who speaks in a segment, in order of first speaking. A name may hold a comma."""
    names = (document.speakers or [])[segment.start : segment.end]
    return " / ".join(one_line(name) for name in dict.fromkeys(names) if name)
