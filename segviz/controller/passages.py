"""Searching all of one person's texts for a phrase."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from segviz.controller.open_texts import OpenTexts
from segviz.core.document import Span
from segviz.core.wording import clock, one_line
from segviz.figures.finding import Kind, Passage, TextMatches
from segviz.storage.index import Index
from segviz.storage.writing import with_headings
from segviz.text.matching import find_in_each, fold, occurrences

_CONTEXT = 60
"""How many characters a passage shows on either side of its match."""


class _Piece(NamedTuple):
    """A short string to search. Matches that start past `reach` belong to the next piece."""

    sentence: int
    kind: Kind
    text: str
    reach: int


@dataclass
class _Scan:
    """What one text's folded copy showed.

    Attributes:
        sentences: As in the index.
        runs: For the sentences in which the first matches start, the one in which they end.
        pieces: What is still to be searched as it is written.
    """

    count: int
    sentences: NDArray[np.void]
    runs: dict[int, int]
    pieces: list[_Piece]


def search(
    texts: OpenTexts, query: str, most: int = 3, only: str | None = None
) -> list[TextMatches]:
    """Return the texts that have a phrase, those with the most matches first.

    Titles, notes and tags come before the text's own passages.

    Args:
        most: How many passages to give for each text.
        only: The id of one text, to ask for more of its passages.
    """
    needle, names, index = fold(query), texts.names(), texts.index()
    ids = [text_id for text_id in names if needle and only in (None, text_id)]
    scans = _scans(index, ids, needle, most)
    spans = iter(find_in_each([p.text for scan in scans.values() for p in scan.pieces], query))
    found = []
    for text_id, scan in scans.items():
        hits = [(p, span) for p in scan.pieces for span in next(spans) if span[0] < p.reach]
        if count := scan.count + sum(piece.kind != "text" for piece, _ in hits):
            passages = [_passage(scan, piece, span) for piece, span in hits[:most]]
            found.append(TextMatches(text_id, names[text_id], count, passages))
    return sorted(found, key=lambda each: -each.count)


def _scans(index: Index, ids: list[str], needle: str, most: int) -> dict[str, _Scan]:
    writing, scans = dict(index.writing(ids)), {}
    for text_id, folded in index.folded(ids):
        sentences, firsts = folded.sentences, list(islice(occurrences(folded.text, needle), most))
        edges = np.add.outer(firsts, [0, len(needle) - 1])
        runs = dict((sentences["folded"].searchsorted(edges, "right") - 1).tolist())
        written = with_headings(writing.get(text_id, []), folded.headings)
        pieces = [_Piece(*each, len(each.text)) for each in written]
        scans[text_id] = _Scan(folded.text.count(needle), sentences, runs, pieces)
    for text_id, text in index.texts([key for key, scan in scans.items() if scan.runs]):
        scans[text_id].pieces += _sentence_pieces(scans[text_id], text)
    return scans


def _sentence_pieces(scan: _Scan, text: str) -> Iterator[_Piece]:
    starts = np.append(scan.sentences["text"], len(text))
    for first, last in scan.runs.items():
        start, following, end = starts[[first, first + 1, last + 1]].tolist()
        yield _Piece(first, "text", text[start:end], following - start)


def _passage(scan: _Scan, piece: _Piece, span: Span) -> Passage:
    start, end = span
    before, after = _spaced(piece.text[:start]).lstrip(), _spaced(piece.text[end:]).rstrip()
    if len(before) > _CONTEXT:
        before = "…" + before[-_CONTEXT:].split(" ", 1)[-1]
    if len(after) > _CONTEXT:
        after = (after[:_CONTEXT].rpartition(" ")[0] or after[:_CONTEXT]) + "…"
    sentence = min(piece.sentence, len(scan.sentences) - 1)  # A heading may close the text.
    seconds = scan.sentences["seconds"].item(sentence)
    place = "" if math.isnan(seconds) else clock(seconds)
    return Passage(sentence, before, one_line(piece.text[start:end]), after, place, piece.kind)


def _spaced(text: str) -> str:
    return re.sub(r"\s+", " ", text)
