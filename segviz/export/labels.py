"""Which segments the exports list, what they call one, and by whom it was spoken."""

from dataclasses import replace

from segviz.core.document import Document
from segviz.core.wording import one_line
from segviz.topics import Result, Segment, outline


def entries(result: Result) -> list[Segment]:
    """Return the outline, less each only child that has no written title of its own.

    Its note and tags go to its parent.
    """
    kept: list[Segment] = []
    for segment in outline(result):
        above = kept[-1] if kept and kept[-1].span == segment.span else None
        if above and (segment.titled_by == "method" or segment.title == above.title):
            note = "\n".join(dict.fromkeys(filter(None, (above.note, segment.note))))
            tags = tuple(dict.fromkeys(above.tags + segment.tags))
            kept[-1] = replace(above, note=note, tags=tags)
        else:
            kept.append(segment)
    return kept


def title(segment: Segment) -> str:
    """Return the outline number and the title."""
    return f"{segment.number} {one_line(segment.title)}".rstrip()


def remarks(segment: Segment) -> list[str]:
    """Return a segment's note, line by line, and then its tags."""
    tags = [f"Tags: {', '.join(segment.tags)}"] if segment.tags else []
    return [*filter(None, map(one_line, segment.note.splitlines())), *tags]


def key_sentence(document: Document, segment: Segment) -> str:
    return one_line(document.passage(segment.key_sentence, segment.key_sentence + 1))


def pages(segment: Segment) -> str:
    """Return "p. 3" or "pp. 3-5", or "" for a text without pages."""
    if not segment.pages:
        return ""
    first, last = segment.pages
    return f"p. {first}" if first == last else f"pp. {first}-{last}"


def speakers(document: Document, segment: Segment) -> str:
    """List who speaks in a segment, in order of first speaking. A name may hold a comma."""
    names = (document.speakers or [])[segment.start : segment.end]
    return " / ".join(one_line(name) for name in dict.fromkeys(names) if name)
