"""The part of a lecturer's text that a lesson shows: the first that meets the lesson's needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from segviz.core.document import Document
from segviz.core.wording import counted
from segviz.errors import InputError
from segviz.text import tokenize

# Stop words and numbers take room in a picture too, though no model counts them.
_CHARACTERS_PER_TOKEN = 12.5


@dataclass(frozen=True)
class Needs:
    """What a lesson's picture can show.

    Attributes:
        fewest: The fewest sentences, and `most` the most.
        tokens: The most content words.
        paragraphs: Whether it needs a paragraph break. If not, it needs a word that repeats.
    """

    fewest: int
    most: int
    tokens: int = 200
    paragraphs: bool = False


@dataclass(frozen=True)
class Excerpt:
    """Sentences `start` to `end - 1` of a text that has `total`, as a document of their own."""

    document: Document
    start: int
    end: int
    total: int


def excerpt(document: Document, needs: Needs) -> Excerpt:
    """Return the first stretch that a lesson can show, or raise `InputError` to say why none."""
    total = len(document.sentences)
    if total < needs.fewest:
        raise InputError(
            f"It has {counted(total, 'sentence')}, and this lesson needs {needs.fewest}."
        )
    if needs.paragraphs and not document.paragraphs:
        raise InputError(
            "It has only one paragraph, and this lesson learns from the breaks. "
            "Leave a blank line between paragraphs."
        )
    stretches = list(_stretches(document, needs))
    if not stretches:
        raise InputError(
            f"Its sentences are too long: this lesson needs {needs.fewest} in a row that have "
            f"at most {needs.tokens} content words between them. Split some."
        )
    if needs.paragraphs:
        start, end = _with_a_break(document, stretches, needs.fewest)
    else:
        start, end = _with_a_repeat(document, stretches)
    return Excerpt(_cut(document, start, end), start, end, total)


def as_plain_text(document: Document) -> str:
    """Return a file's text as it would be pasted, with a blank line between paragraphs."""
    spans = pairwise([0, *(document.paragraphs or [len(document.sentences)])])
    return "\n\n".join(document.passage(start, end) for start, end in spans)


def _stretches(document: Document, needs: Needs) -> Iterator[tuple[int, int]]:
    """Yield the longest stretch that fits from each sentence on, if it is long enough."""
    tokens_before = tokenize(document).sentence_starts
    firsts, lasts = np.array(document.sentences).T
    by_tokens = np.searchsorted(tokens_before, tokens_before[:-1] + needs.tokens, "right") - 1
    by_size = np.searchsorted(lasts, firsts + needs.tokens * _CHARACTERS_PER_TOKEN, "right")
    for start, end in enumerate(np.minimum(by_tokens, by_size).tolist()):
        if end - start >= needs.fewest:
            yield start, min(end, start + needs.most)


def _with_a_repeat(document: Document, stretches: list[tuple[int, int]]) -> tuple[int, int]:
    tokens = tokenize(document)
    for start, end in stretches:
        words = tokens.words[tokens.sentence_starts[start] : tokens.sentence_starts[end]]
        if len(set(words.tolist())) < len(words):
            return start, end
    raise InputError(
        "No word occurs twice within a few sentences, apart from stop words such as “the”, so "
        "there is no cohesion to show. Repeat a few nouns."
    )


def _with_a_break(
    document: Document, stretches: list[tuple[int, int]], fewest: int
) -> tuple[int, int]:
    """Prefer whole paragraphs, since the lessons learn from their lengths."""
    edges = {0, *(document.paragraphs or ())}
    for start, end in stretches:
        ends = sorted(edges.intersection(range(start + 1, end + 1)))
        if start in edges and len(ends) > 1 and ends[-1] - start >= fewest:
            return start, ends[-1]
    for start, end in stretches:
        if edges.intersection(range(start + 1, (start + end) // 2 + 1)):
            return start, end
    for start, end in stretches:  # The only breaks are near the end.
        if edges.intersection(range(start + 1, end)):
            return start, end
    raise InputError("The sentences around its paragraph breaks are too long to show. Split some.")


def _cut(document: Document, start: int, end: int) -> Document:
    if end - start == len(document.sentences):
        return document
    offset = document.sentences[start][0]
    sentences = [(first - offset, last - offset) for first, last in document.sentences[start:end]]
    breaks = [gap - start for gap in document.paragraphs or () if start < gap < end]
    paragraphs = [*breaks, end - start] if breaks else None
    return Document(
        document.passage(start, end), sentences, document.language, paragraphs=paragraphs
    )
