"""The lines and headings of any document -> `Draft`."""

from collections.abc import Callable

from segviz.core.notes import SetAsideNote
from segviz.readers.draft import Draft, Title
from segviz.readers.prose.boilerplate import without_boilerplate, without_gutenberg
from segviz.readers.prose.headings import with_headings
from segviz.readers.prose.layout import Line, Part, stack
from segviz.readers.transcripts.embedded import or_transcript
from segviz.text import limits

Arrangement = Callable[[list[Line], Draft], None]


def draft_of(parts: list[Part], arrangement: Arrangement = stack) -> Draft:
    """Return a document's draft, or that of the transcript which it holds."""
    draft = Draft()
    kept = add_parts(parts, arrangement, draft)
    found = or_transcript(draft, kept)
    if found is not draft:
        found.notes += [note for note in draft.notes if isinstance(note, SetAsideNote)]
    return found


def add_parts(parts: list[Part], arrangement: Arrangement, draft: Draft) -> list[Part]:
    """Find the unmarked headings, set boilerplate aside, and add and return the rest."""
    limits.check(len(parts), limits.MAX_FILLED_LINES, "paragraphs or lines of text")
    parts = without_boilerplate(with_headings(without_gutenberg(parts, draft), draft), draft)
    lines: list[Line] = []
    titles: list[Title] = []
    for part in parts:
        if isinstance(part, Title):
            titles.append(part)
            continue
        if titles:
            part.titles, part.gap, titles = tuple(titles), "\n\n", []
        lines.append(part)
    if lines:
        arrangement(lines, draft)
    for title in titles:
        draft.add_title(title)
    return parts
