"""The numbered outline as plain text."""

from segviz.core.document import Document
from segviz.core.wording import clock
from segviz.export import labels
from segviz.topics import Result, Segment


def render(result: Result, with_key_sentences: bool = False) -> str:
    """Return one line per entry, indented under its parent, with any note and tags below it."""
    lines = []
    for segment in labels.entries(result):
        indent = "  " * (len(result.levels) - 1 - segment.level)
        title = labels.title(segment)
        lines.append(f"{indent}{title}  ({_place(result.document, segment)})\n")
        if with_key_sentences:
            lines.append(f"{indent}  “{labels.key_sentence(result.document, segment)}”\n")
        lines += [f"{indent}  > {remark}\n" for remark in labels.remarks(segment)]
    return "".join(lines)


def _place(document: Document, segment: Segment) -> str:
    first, last = segment.start + 1, segment.end
    parts = [
        clock(document.times[segment.start][0]) if document.times else "",
        labels.pages(segment),
        f"sentence {first}" if first == last else f"sentences {first}-{last}",
        labels.speakers(document, segment),
    ]
    return "; ".join(filter(None, parts))
