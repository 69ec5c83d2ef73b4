"""What a lesson consists of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from segviz.core.document import Document
from segviz.learn.deck import Deck
from segviz.learn.excerpts import Needs


@dataclass(frozen=True)
class Question:
    """Something to think about, and the answer that is hidden under it."""

    asked: str
    answer: str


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
        question: About the default text. All the other words must hold for any text.
        general_question: Takes its place on a lecturer's text.
        text: The default text.
        needs: What the picture can show, which decides the excerpt of a lecturer's text.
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
    question: Question
    general_question: Question
    text: str
    needs: Needs
    study: Callable[[Document], Any]
    draw: Callable[[Any], Deck]
    link: str = "explore"
    methods: tuple[str, ...] = ()
