"""Finding a text's sentences in a new version, which may split them differently."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise, takewhile
from statistics import median_low

from segviz.core.carrying import Alignment
from segviz.core.document import Document, Span
from segviz.text.word_pairs import REACH, matched_words

# In scripts without spaces, each character stands for a word.
_UNSPACED = r"\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")


def aligned(old: Document, new: Document) -> Alignment:
    """Compare the words of two versions, whatever their case and punctuation."""
    before, after = old.sentence_texts(), new.sentence_texts()
    head = _shared_count(before, after)
    tail = _shared_count(reversed(before[head:]), reversed(after[head:]))
    old_end, new_end = len(before) - tail, len(after) - tail
    spans = {each: (each, each + 1) for each in range(head)}
    for each, (start, end) in _found(before[head:old_end], after[head:new_end]).items():
        spans[head + each] = (head + start, head + end)
    spans |= {old_end + each: (new_end + each, new_end + each + 1) for each in range(tail)}

    gaps: list[int | None] = [None] * len(before)
    marks = list(zip(_marked_gaps(old), _marked_gaps(new), strict=True))
    reached = 0
    for each in sorted(spans, key=spans.__getitem__):
        start, end = spans[each]
        gaps[each] = min(_opening(each, range(reached, start + 1), marks) or start, len(after) - 1)
        reached = max(reached, end)
    return Alignment(old, new, gaps)


def _shared_count(first: Iterable[str], second: Iterable[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))


def _marked_gaps(document: Document) -> list[set[int]]:
    """Return the gaps with a heading, and those between paragraphs."""
    return [{*(document.reference or [[]])[0]}, {*(document.paragraphs or ())}]


def _opening(sentence: int, room: range, marks: list[tuple[set[int], set[int]]]) -> int | None:
    """New sentences between two sections join the first, unless they follow the second's mark."""
    for old_gaps, new_gaps in marks:
        if sentence in old_gaps and (shared := new_gaps.intersection(room)):
            return max(shared)
    return None


def _found(before: list[str], after: list[str]) -> dict[int, Span]:
    """Return the new gaps around each old sentence of which half the words or more are left."""
    (old_words, old_edges), (new_words, new_edges) = _words(before), _words(after)
    matches = matched_words(old_words, new_words)
    extents = {}
    for each, (start, end) in enumerate(pairwise(old_edges)):
        places = [matches[word] for word in range(start, end) if word in matches]
        middle = median_low(places or [0])
        near = [place for place in places if abs(place - middle) <= end - start + REACH]
        if 2 * len(near) >= end - start:
            extents[each] = (min(near), max(near) + 1)
    spans, reached = {}, 0
    for each in sorted(extents, key=extents.__getitem__):
        first, last = extents[each]
        gap = bisect_right(new_edges, first) - 1
        # Words that were added at a sentence's start belong to it.
        start = gap if new_edges[gap] >= reached else _nearest(new_edges, first)
        spans[each], reached = (start, max(start, bisect_left(new_edges, last))), last
    return spans


def _words(sentences: list[str]) -> tuple[list[str], list[int]]:
    """Return the words, and how many of them come before each gap."""
    split = [_WORD.findall(sentence.casefold()) or [sentence] for sentence in sentences]
    return [word for words in split for word in words], [0, *accumulate(map(len, split))]


def _nearest(edges: Sequence[int], word: int) -> int:
    after = bisect_right(edges, word)
    return after - 1 if word - edges[after - 1] <= edges[after] - word else after
