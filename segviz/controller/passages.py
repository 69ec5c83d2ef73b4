"""Searching all of one person's texts for a phrase."""

import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from segviz.controller.open_texts import OpenTexts
from segviz.core.document import Span
from segviz.core.wording import clock, one_line
from segviz.figures.finding import Kind, Passage, TextMatches
from segviz.storage.index import Folded
from segviz.storage.writing import Writing, with_headings
from segviz.text.matching import find_in_each, fold, occurrences

_CONTEXT = 60
"""How many characters a passage shows on either side of its match."""


class _Piece(NamedTuple):
    """A short string to search. Matches that start past `reach` belong to the next piece."""

    sentence: int
    kind: Kind
    text: str
    reach: int
    seconds: float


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
    writing, counts, pieces = dict(index.writing(ids)), {}, {}
    for text_id, folded in index.folded(ids):
        counts[text_id] = count = folded.text.count(needle)
        pieces[text_id] = [
            *_written_pieces(folded, writing.get(text_id, [])),
            *_sentence_pieces(folded, needle, min(most, count)),
        ]
    spans = iter(find_in_each([piece.text for own in pieces.values() for piece in own], query))
    found = []
    for text_id, own in pieces.items():
        hits = [(piece, span) for piece in own for span in next(spans) if span[0] < piece.reach]
        if count := counts[text_id] + sum(piece.kind != "text" for piece, _ in hits):
            passages = [_passage(piece, span) for piece, span in hits[:most]]
            found.append(TextMatches(text_id, names[text_id], count, passages))
    return sorted(found, key=lambda each: -each.count)


def _written_pieces(folded: Folded, writing: list[Writing]) -> Iterator[_Piece]:
    times = folded.sentences["seconds"]
    for start, kind, text in with_headings(writing, folded.headings):
        sentence = min(start, len(times) - 1)  # A heading may close the text.
        yield _Piece(sentence, kind, text, len(text), times.item(sentence))


def _sentence_pieces(folded: Folded, needle: str, most: int) -> Iterator[_Piece]:
    """Yield the sentences in which the first matches start, with any that those run on into."""
    sentences, firsts = folded.sentences, list(islice(occurrences(folded.text, needle), most))
    edges = np.add.outer(firsts, [0, len(needle) - 1])
    for first, last in dict(
        (sentences["folded"].searchsorted(edges, "right") - 1).tolist()
    ).items():
        _, start, end, seconds = sentences.item(first)
        text = folded.original(start, sentences["end"].item(last))
        yield _Piece(first, "text", text, end - start, seconds)


def _passage(piece: _Piece, span: Span) -> Passage:
    start, end = span
    before, after = _spaced(piece.text[:start]).lstrip(), _spaced(piece.text[end:]).rstrip()
    if len(before) > _CONTEXT:
        before = "…" + before[-_CONTEXT:].split(" ", 1)[-1]
    if len(after) > _CONTEXT:
        after = (after[:_CONTEXT].rpartition(" ")[0] or after[:_CONTEXT]) + "…"
    place = "" if math.isnan(piece.seconds) else clock(piece.seconds)
    return Passage(
        piece.sentence, before, one_line(piece.text[start:end]), after, place, piece.kind
    )


def _spaced(text: str) -> str:
    return re.sub(r"\s+", " ", text)
