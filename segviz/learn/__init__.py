"""The lessons, each on its own text or on a lecturer's."""

from segviz.learn.course import LESSONS
from segviz.learn.lesson import Lesson
from segviz.learn.preparing import Prepared, prepare, text_for

__all__ = ["LESSONS", "Lesson", "Prepared", "prepare", "text_for"]
