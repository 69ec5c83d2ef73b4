"""The numbered outline as plain text."""

from segviz.core.document import Document
from segviz.core.wording import clock
from segviz.export import labels
from segviz.topics import Result, Segment, outline


def render(result: Result) -> str:
    """Return one line per segment, indented under its parent, with any note and tags below it."""
    lines = []
    for segment in outline(result):
        indent = "  " * (len(result.levels) - 1 - segment.level)
        title = labels.title(segment)
        lines.append(f"{indent}{title}  ({_place(result.document, segment)})\n")
        lines += [f"{indent}  > {remark}\n" for remark in labels.remarks(segment)]
    return "".join(lines)


def _place(document: Document, segment: Segment) -> str:
    first, last = segment.start + 1, segment.end
    parts = [
        clock(document.times[segment.start][0]) if document.times else "",
        f"sentence {first}" if first == last else f"sentences {first}-{last}",
        labels.speakers(document, segment),
    ]
    return "; ".join(filter(None, parts))
