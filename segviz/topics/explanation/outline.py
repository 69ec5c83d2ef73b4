"""The numbered outline, with titles, and keywords from the words that each level explains."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice, pairwise

import numpy as np

from segviz.arrays import Ints
from segviz.core.checks import check_index
from segviz.core.document import Document, Span
from segviz.core.segmentation import Author, Section, Segmentation
from segviz.topics.explanation.everyday import everyday_stems
from segviz.topics.explanation.key_sentences import key_sentences
from segviz.topics.inference.gamma import Layout
from segviz.topics.result import Result, check_result
from segviz.topics.titles.choosing import automatic_titles

KEYWORDS = 5
# A word's spelling is the commonest among this many of its occurrences in the segment.
_SPELLINGS_SAMPLED = 7
# Words such as "thing" and "think" turn up in texts on any subject, and make poor labels.
_EVERYDAY_WEIGHT = 0.4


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


def spelling(result: Result, occurrences: Ints) -> str:
    """Return a word as it is most often written at these tokens, lower case winning ties."""
    tokens, text = result.tokens, result.document.text
    sample = occurrences[:_SPELLINGS_SAMPLED]
    spans = zip(tokens.starts[sample].tolist(), tokens.ends[sample].tolist(), strict=True)
    forms = [text[start:end] for start, end in spans]
    # A capital that only starts a sentence is not part of the word.
    counts = Counter(form.lower() if form.lower() in forms else form for form in forms)
    return max(counts, key=lambda form: (counts[form], form.islower()))


def keywords(result: Result, step: int | None = None) -> list[list[tuple[str, ...]]]:
    """Rank each segment's words by expected count at its level, times how special they are to it.

    There is a list per level, finest first. A baseline's tokens count equally at every level.
    """
    state = result if step is None else result.steps[step]
    tokens, levels, gamma = result.tokens, state.levels, state.gamma
    found: list[list[str]] = [[] for ends in levels for _ in ends]
    layout = Layout.of(tokens, levels)
    word_counts = np.bincount(tokens.words)
    everyday = everyday_stems(result.document.language)
    appeal = np.where([stem in everyday for stem in tokens.vocabulary], _EVERYDAY_WEIGHT, 1.0)
    for level in range(len(levels) if len(tokens) else 0):
        slots = layout.slots[:, level] - layout.slots[:, level].min()
        by_slot = np.argsort(slots, kind="stable")
        sizes = np.bincount(slots)
        edges = np.concatenate([[0], np.cumsum(sizes)])
        segment = layout.segments[by_slot[edges[:-1]], level]
        words = tokens.words[by_slot[edges[:-1]]]
        share = np.bincount(layout.segments[:, level])[segment] / len(tokens)
        explained = sizes if gamma is None else np.bincount(slots, gamma[:, level])
        # The 1 added to the expected count keeps words that occur once from leading.
        score = appeal[words] * explained * np.log1p(sizes / (word_counts[words] * share + 1.0))
        ranked = np.lexsort((-score, segment))
        rank = np.arange(len(ranked)) - np.searchsorted(segment[ranked], segment[ranked])
        for slot in ranked[rank < KEYWORDS].tolist():
            found[segment[slot]].append(spelling(result, by_slot[edges[slot] : edges[slot + 1]]))
    in_order = map(tuple, found)
    return [list(islice(in_order, len(ends))) for ends in levels]
