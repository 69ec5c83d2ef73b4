from functools import cache

import pytest

from segviz.learn import LESSONS
from segviz.readers import read_text


@pytest.fixture(scope="session")
def study():
    """Return a lesson's record for its default text, by the lesson's name."""

    @cache
    def by_name(name):
        lesson = LESSONS[name]
        return lesson.study(read_text(lesson.text, "en"))

    return by_name
