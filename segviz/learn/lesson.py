"""What a lesson consists of, and which texts it can show."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from segviz.core.document import Document
from segviz.errors import InputError
from segviz.learn.deck import Deck
from segviz.readers import read_text
from segviz.text import tokenize

MAX_CHARACTERS = 2_500
MAX_TOKENS = 200


@dataclass(frozen=True)
class Lesson:
    """One idea, and the text on which it is shown.

    Attributes:
        name: A word or two, for a list of lessons.
        title: The idea as a heading.
        source: Where the papers treat it.
        idea: A few sentences, in paragraphs. `_{…}` and `^{…}` are subscripts and superscripts.
        symbols: What the formula's letters stand for.
        task: What to move, and what to look for.
        question: Something to think about, with its `answer` for the default text.
        text: The default text.
        sentences: The fewest and the most sentences that the picture can show.
        study: Computes the lesson's numbers.
        draw: Turns them into finished frames, which the browser only has to switch between.
        link: The page in which to go on, and for Compare the `methods` to show there.
    """

    name: str
    title: str
    source: str
    idea: tuple[str, ...]
    symbols: str
    task: str
    question: str
    answer: str
    text: str
    sentences: tuple[int, int]
    study: Callable[[Document], Any]
    draw: Callable[[Any], Deck]
    link: str = "explore"
    methods: tuple[str, ...] = ()

    def read(self, text: str) -> Document:
        """Return `text` as a document, or raise `InputError` if this lesson cannot show it."""
        if len(text) > MAX_CHARACTERS:
            raise InputError(
                f"The text has {len(text):,} characters, and a lesson takes up to "
                f"{MAX_CHARACTERS:,}. Shorten it, or paste it into Explore."
            )
        # Detection loads a model, for which a first visit should not wait.
        document = read_text(text, "en" if text == self.text else None)
        count, (fewest, most) = len(document.sentences), self.sentences
        if not fewest <= count <= most:
            raise InputError(
                f"This lesson takes {fewest} to {most} sentences, and the text has {count}. "
                f"{'Add' if count < fewest else 'Remove'} some."
            )
        words = tokenize(document).words
        if len(words) > MAX_TOKENS:
            raise InputError(
                f"The text has {len(words):,} content words, and a lesson takes up to "
                f"{MAX_TOKENS}. Shorten its sentences."
            )
        if len(np.unique(words)) == len(words):
            raise InputError(
                "No word occurs twice, apart from stop words such as “the”, so there is no "
                "cohesion to show. Repeat a few nouns."
            )
        return document
