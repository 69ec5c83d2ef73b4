"""Correcting one sentence of a document, or a speaker's name. All else stays where it is."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import TypeVar

from segviz.core.carrying import Alignment
from segviz.core.checks import check_index
from segviz.core.document import Block, Document, Span
from segviz.core.wording import one_line
from segviz.errors import InputError
from segviz.text import limits
from segviz.text.sentences import find_cuts, spans_between

Value = TypeVar("Value")

_PIECE = re.compile(r"\s+|\S+")


def reworded(document: Document, sentence: int, wording: str) -> Alignment:
    """Replace a sentence by `wording`, which may be several sentences or none."""
    count = len(document.sentences)
    check_index("sentence", sentence, 0, count - 1)
    start, end = document.sentences[sentence] if wording.strip() else _removed(document, sentence)
    blocks = [each for each in document.blocks if each.start < end and start < each.end]
    change = _Change(document.text[start:end], wording.strip() if blocks else one_line(wording))
    is_code = any(each.kind == "code" for each in blocks)
    spans = spans_between(change.new, [] if is_code else change.new_cuts(document.language))
    text = document.text[:start] + change.new + document.text[end:]
    limits.check(len(text), limits.MAX_CHARACTERS, "characters")
    limits.check(count + len(spans) - 1, limits.MAX_SENTENCES, "sentences")
    growth = len(text) - len(document.text)

    def moved(offset: int, is_end: bool) -> int:
        if start <= offset <= end:
            return start + change.moved(offset - start, is_end)
        return offset if offset < start else offset + growth

    def gap(old: int) -> int:
        return old if old <= sentence else old + len(spans) - 1

    def ends(old: Sequence[int]) -> list[int]:
        return sorted({gap(each) for each in old} - {0})

    def spliced(column: list[Value], values: list[Value]) -> list[Value]:
        return [*column[:sentence], *values, *column[sentence + 1 :]]

    sentences = document.sentences[:sentence] + [(start + a, start + b) for a, b in spans]
    sentences += [(a + growth, b + growth) for a, b in document.sentences[sentence + 1 :]]
    paragraphs, times, speakers = ends(document.paragraphs or ()), document.times, document.speakers
    corrected = replace(
        document,
        text=text,
        sentences=sentences,
        reference=document.reference and [ends(level) for level in document.reference],
        headings=tuple(replace(each, sentence=gap(each.sentence)) for each in document.headings),
        paragraphs=paragraphs if len(paragraphs) > 1 else None,
        times=times and spliced(times, _shared_time(times, sentence, spans)),
        speakers=speakers and spliced(speakers, [speakers[sentence]] * len(spans)),
        pages=document.pages and spliced(document.pages, [document.pages[sentence]] * len(spans)),
        blocks=tuple(_moved_blocks(document.blocks, moved, text)),
    )
    gaps = [gap(each) if spans or each != sentence else None for each in range(count)]
    return Alignment(document, corrected, gaps)


def with_speaker(document: Document, sentence: int, name: str, is_everywhere: bool) -> Alignment:
    """Name the speaker of the turn that holds a sentence, or of all of that speaker's turns."""
    count = len(document.sentences)
    check_index("sentence", sentence, 0, count - 1)
    old = document.speakers or [""] * count
    others = [each for each in range(count) if old[each] != old[sentence]]
    start, end = 0, count
    if not is_everywhere:
        start = max((each + 1 for each in others if each < sentence), default=0)
        end = min((each for each in others if each > sentence), default=count)
    named = [one_line(name) if each == old[sentence] else each for each in old[start:end]]
    speakers = [*old[:start], *named, *old[end:]]
    corrected = replace(document, speakers=speakers if any(speakers) else None)
    return Alignment(document, corrected, range(count))


class _Change:
    """A wording compared with the one that it replaces, word by word."""

    def __init__(self, old: str, typed: str) -> None:
        before, after = _PIECE.findall(old), _PIECE.findall(typed)
        # Stripped, all spaces are alike.
        matcher = SequenceMatcher(None, [p.strip() for p in before], [p.strip() for p in after])
        shared = [
            (at + step, to + step)
            for at, to, size in matcher.get_matching_blocks()
            for step in range(size)
        ]
        if "\n" not in typed:  # A box of one line cannot give back a list's line breaks.
            for at, to in shared:
                after[to] = before[at]
        self.old, self.new = old, "".join(after)
        old_edges, new_edges = ([0, *accumulate(map(len, each))] for each in (before, after))
        self._edges = [(0, 0), (len(old), len(self.new))]
        self._edges += [(old_edges[a + n], new_edges[b + n]) for a, b in shared for n in (0, 1)]

    def moved(self, offset: int, is_end: bool) -> int:
        """Return the new offset of a span's start or end. Words added there fall inside it."""
        if is_end:
            nearest = min(old for old, _ in self._edges if old >= offset)
            return max(new for old, new in self._edges if old == nearest)
        nearest = max(old for old, _ in self._edges if old <= offset)
        return min(new for old, new in self._edges if old == nearest)

    def new_cuts(self, language: str) -> set[int]:
        """A sentence that came whole, though its punctuation could split it, stays whole there."""
        passed_over = {self.moved(cut, False) for cut in find_cuts(self.old, language)}
        return set(find_cuts(self.new, language)) - passed_over


def _removed(document: Document, sentence: int) -> Span:
    """Return a sentence with the space on one side. The side that breaks more lines stays."""
    spans, text = document.sentences, document.text
    if len(spans) == 1:
        raise InputError("That is the text's only sentence. To be rid of it, delete the text.")
    start, end = spans[sentence]
    if sentence == 0:
        return start, spans[1][0]
    before = spans[sentence - 1][1]
    if sentence == len(spans) - 1:
        return before, end
    after = spans[sentence + 1][0]
    is_break_before = text.count("\n", before, start) > text.count("\n", end, after)
    return (start, after) if is_break_before else (before, end)


def _shared_time(
    times: list[tuple[float, float]], sentence: int, spans: list[Span]
) -> list[tuple[float, float]]:
    """Share a sentence's time among its parts, by their lengths."""
    if len(spans) < 2:
        return [times[sentence]] * len(spans)
    start, end = times[sentence]
    # Where speech overlaps, no part may start later than the next sentence.
    latest = max(start, times[sentence + 1][0]) if sentence + 1 < len(times) else end
    inner = (start + (end - start) * offset / spans[-1][1] for offset, _ in spans[1:])
    return list(pairwise([start, *(max(start, min(round(t, 3), latest, end)) for t in inner), end]))


def _moved_blocks(
    blocks: Sequence[Block], moved: Callable[[int, bool], int], text: str
) -> Iterator[Block]:
    reached = 0
    for block in blocks:
        start = max(reached, moved(block.start, False))
        content = text[start : moved(block.end, True)]
        if content.strip():
            reached = start + len(content.rstrip())
            start += len(content) - len(content.lstrip("\n"))
            yield replace(block, start=start, end=reached)
