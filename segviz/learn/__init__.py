"""The lessons, in order, by their names in the URL. tests/learn checks what they claim."""

from segviz.learn.lesson import MAX_CHARACTERS, Lesson
from segviz.learn.lessons import cohesion, gamma, loop, paragraphs, prior, score, search

LESSONS = {
    "cohesion": cohesion.LESSON,
    "score": score.LESSON,
    "prior": prior.LESSON,
    "search": search.LESSON,
    "gamma": gamma.LESSON,
    "loop": loop.LESSON,
    "paragraphs": paragraphs.LESSON,
}

__all__ = ["LESSONS", "MAX_CHARACTERS", "Lesson"]
