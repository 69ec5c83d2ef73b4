from functools import cache

import pytest

from segviz.learn import LESSONS


@pytest.fixture(scope="session")
def study():
    """Return a lesson's record for its default text, by the lesson's name."""

    @cache
    def by_name(name):
        lesson = LESSONS[name]
        return lesson.study(lesson.read(lesson.text))

    return by_name
