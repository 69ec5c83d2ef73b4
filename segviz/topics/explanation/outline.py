"""The numbered outline, with each segment's title, keywords and key sentence."""

from dataclasses import dataclass, field
from itertools import pairwise

from segviz.core.checks import check_index
from segviz.core.document import Document, Span
from segviz.core.segmentation import Author, Section, Segmentation
from segviz.topics.explanation.key_sentences import key_sentences
from segviz.topics.explanation.keywords import keywords
from segviz.topics.result import Result, check_result
from segviz.topics.titles.choosing import automatic_titles


@dataclass(frozen=True)
class Segment:
    """One entry of the outline: sentences `start` to `end - 1` at `level` (0 is the finest).

    Attributes:
        title: The person's or the file's; otherwise an automatic one, made of its own phrases.
        span: The offsets of `text` in the document's text.
        times: When it starts and ends, in seconds. None for a text without times.
        parent: The number of the segment that holds it. None at the coarsest level.
        placed_by: Who put the boundary that opens it.
        key_sentence: The index in the document of the sentence that best says what it is about.
        path: Its ancestors' titles, coarsest first, and then its own.
        pages: Its first and last page in a PDF, counted from 1. None for any other text.
    """

    number: str
    level: int
    start: int
    end: int
    keywords: tuple[str, ...]
    title: str = ""
    note: str = ""
    tags: tuple[str, ...] = ()
    text: str = field(default="", repr=False)
    span: Span = (0, 0)
    times: tuple[float, float] | None = None
    parent: str | None = None
    placed_by: Author = "method"
    titled_by: Author = "method"
    key_sentence: int = 0
    path: tuple[str, ...] = ()
    pages: tuple[int, int] | None = None


def outline(result: Result, step: int | None = None) -> list[Segment]:
    """Return every segment in reading order, parents first. `step` indexes `result.steps`."""
    check_result(result)
    if step is not None:
        check_index("step", step, -len(result.steps), len(result.steps) - 1)
    document, current = result.document, result.segmentation
    shown = current if step is None else Segmentation.of(result.steps[step].levels)
    words, titles = keywords(result, step), automatic_titles(result, shown)
    keys = key_sentences(result, shown)
    segments: dict[str, Segment] = {}
    for level, ends in reversed(list(enumerate(shown.levels))):
        for index, (start, end) in enumerate(pairwise([0, *ends])):
            number = shown.numbers[level][index]
            parent = number.rpartition(".")[0] or None
            section = current.section_at(level, start) or Section(-1, start)
            title = section.title or titles[level][index]
            segments[number] = Segment(
                number,
                level,
                start,
                end,
                words[level][index],
                title=title,
                note=section.note,
                tags=section.tags,
                text=document.passage(start, end),
                span=(document.sentences[start][0], document.sentences[end - 1][1]),
                times=_times(document, start, end),
                pages=document.page_range(start, end),
                parent=parent,
                placed_by=section.placed_by,
                titled_by=section.titled_by,
                key_sentence=keys[level][index],
                path=(*segments[parent].path, title) if parent else (title,),
            )
    return sorted(segments.values(), key=lambda segment: (segment.start, -segment.level))


def _times(document: Document, start: int, end: int) -> tuple[float, float] | None:
    if not document.times:
        return None
    return document.times[start][0], max(finish for _, finish in document.times[start:end])
