"""A run of sentences as the features see it: words and marks, and none of its whitespace."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from sys import intern

import numpy as np

from segviz.arrays import Ints
from segviz.core.document import Document
from segviz.core.stopping import checkpoint
from segviz.paragraphs.quotes import Speech, find_speech
from segviz.text import tokenize
from segviz.text.stopwords import stop_words_for

# Scripts without spaces get a word for each two characters, which keeps lengths comparable.
_UNSPACED = "\u0e00-\u0eff\u3040-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]{{1,2}}|[^\W_{_UNSPACED}]+")
_BLOCK = 10_000
"""In sentences."""


@dataclass(frozen=True, eq=False, repr=False)
class Passage:
    """The N sentences between two headings.

    Attributes:
        sentences: Their text, with single spaces.
        words: Each one's words, in lower case.
        lengths: Each one's number of words, shape (N,).
        capitals: How many of them, after the first, begin with a capital.
        speech: Each one's quotation state.
        stems: The numbers of the T content words' stems, in order, from 0; shape (T,).
        stem_starts: Sentence i owns stems `stem_starts[i]` to `stem_starts[i + 1] - 1`.
        turns: The gaps at which another speaker begins.
        language: The text's ISO 639-1 code.
    """

    sentences: list[str]
    words: list[tuple[str, ...]]
    lengths: Ints
    capitals: Ints
    speech: list[Speech]
    stems: Ints
    stem_starts: Ints
    turns: list[int]
    language: str

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def stop_words(self) -> frozenset[str]:
        """The language's function words."""
        return stop_words_for(self.language)

    @property
    def style(self) -> str:
        """Whether people talk here. Narration between speeches breaks more often than an essay."""
        share = sum(speech.shape.startswith("“") for speech in self.speech) / (len(self) + 10)
        return "dialogue" if share > 0.16 else "some dialogue" if share > 0.04 else "prose"


def section_ends(document: Document) -> list[int]:
    """Return the exclusive ends of the runs of sentences between headings."""
    starts = {heading.sentence for heading in document.headings}
    return sorted(starts - {0} | {len(document.sentences)})


def block_gaps(document: Document) -> set[int]:
    """Return the gaps before and after each list, table and block of code."""
    edges = {at for block in document.blocks for at in (block.start, block.end)}
    for before, block in pairwise(document.blocks):
        between = document.text[before.end : block.start]
        if between.isspace() and between.count("\n") == 1:
            edges -= {before.end, block.start}
    spans = enumerate(pairwise(document.sentences if edges else ()), 1)
    return {gap for gap, ((_, end), (start, _)) in spans if edges & {*range(end, start + 1)}}


def given_gaps(document: Document) -> set[int]:
    """Return the gaps that break whatever a model says: at headings, blocks and new speakers."""
    gaps = {*section_ends(document), *block_gaps(document), *turns(document.speakers or ())}
    return gaps - {len(document.sentences)}


def turns(speakers: Sequence[str]) -> list[int]:
    """Return the gaps at which another speaker begins."""
    pairs = enumerate(pairwise(speakers), 1)
    return [gap for gap, (before, after) in pairs if after and before != after]


def split_passages(document: Document) -> list[Passage]:
    """Return one passage per section. Each is judged alone, as if it were the whole text."""
    stems, stem_starts = _stems(document)
    passages = []
    for start, end in pairwise([0, *section_ends(document)]):
        sentences = [" ".join(document.text[a:b].split()) for a, b in document.sentences[start:end]]
        words, lengths, capitals = [], [], []
        for sentence in sentences:
            checkpoint()
            written = words_of(sentence)
            # One string for each spelling, or a long text's words take hundreds of megabytes.
            words.append(tuple(map(intern, " ".join(written).lower().split())))
            lengths.append(len(written))
            capitals.append(sum(word[0].isupper() for word in written[1:]))
        edges = stem_starts[start : end + 1]
        passages.append(
            Passage(
                sentences,
                words,
                np.array(lengths, np.int64),
                np.array(capitals, np.int64),
                find_speech(sentences),
                np.unique(stems[edges[0] : edges[-1]], return_inverse=True)[1],
                edges - edges[0],
                turns((document.speakers or [])[start:end]),
                document.language,
            )
        )
    return passages


def _stems(document: Document) -> tuple[Ints, Ints]:
    """Return `Tokens.words` and `sentence_starts`, found in blocks to save memory."""
    numbers: dict[str, int] = {}
    stems, sizes = [], []
    for first in range(0, len(document.sentences), _BLOCK):
        spans = document.sentences[first : first + _BLOCK + 1]
        start, end = spans[0][0], spans[_BLOCK][0] if len(spans) > _BLOCK else len(document.text)
        moved = [(a - start, b - start) for a, b in spans[:_BLOCK]]
        tokens = tokenize(Document(document.text[start:end], moved, language=document.language))
        own = [numbers.setdefault(stem, len(numbers)) for stem in tokens.vocabulary]
        stems.append(np.array(own, np.int32)[tokens.words])
        sizes.append(np.diff(tokens.sentence_starts))
    return np.concatenate(stems), np.append(0, np.cumsum(np.concatenate(sizes)))


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)
