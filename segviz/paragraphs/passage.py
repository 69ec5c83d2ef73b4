"""A run of sentences as the features see it: words and marks, and none of its whitespace."""

import re
from dataclasses import dataclass
from itertools import pairwise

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


@dataclass(frozen=True, eq=False, repr=False)
class Passage:
    """The N sentences between two headings.

    Attributes:
        sentences: Their text, with single spaces.
        written: Each one's words as written.
        words: The same in lower case.
        lengths: Each one's number of words, shape (N,).
        speech: Each one's quotation state.
        stems: The numbers of the T content words' stems, in order, from 0; shape (T,).
        stem_starts: Sentence i owns stems `stem_starts[i]` to `stem_starts[i + 1] - 1`.
        stop_words: The language's function words.
    """

    sentences: list[str]
    written: list[list[str]]
    words: list[list[str]]
    lengths: Ints
    speech: list[Speech]
    stems: Ints
    stem_starts: Ints
    stop_words: frozenset[str]

    def __len__(self) -> int:
        return len(self.sentences)

    @property
    def style(self) -> str:
        """Whether people talk here. Narration between speeches breaks more often than an essay."""
        share = sum(speech.shape.startswith("“") for speech in self.speech) / (len(self) + 10)
        return "dialogue" if share > 0.16 else "some dialogue" if share > 0.04 else "prose"


def section_ends(document: Document) -> list[int]:
    """Return the exclusive ends of the runs of sentences between headings."""
    starts = {heading.sentence for heading in document.headings}
    return sorted(starts - {0} | {len(document.sentences)})


def split_passages(document: Document) -> list[Passage]:
    """Return one passage per section. Each is judged alone, as if it were the whole text."""
    tokens = tokenize(document)
    texts = [" ".join(text.split()) for text in document.sentence_texts()]
    passages = []
    for start, end in pairwise([0, *section_ends(document)]):
        checkpoint()
        sentences = texts[start:end]
        written = [words_of(sentence) for sentence in sentences]
        checkpoint()
        edges = tokens.sentence_starts[start : end + 1]
        passages.append(
            Passage(
                sentences,
                written,
                [" ".join(words).lower().split() for words in written],
                np.array([len(words) for words in written], np.int64),
                find_speech(sentences),
                np.unique(tokens.words[edges[0] : edges[-1]], return_inverse=True)[1],
                edges - edges[0],
                stop_words_for(document.language),
            )
        )
    return passages


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)
