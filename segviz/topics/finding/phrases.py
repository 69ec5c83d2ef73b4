"""Where a text says a word or a phrase."""

from bisect import bisect_right
from typing import NamedTuple

from segviz.core.cache import cached
from segviz.core.document import Span
from segviz.errors import InputError
from segviz.text.matching import Haystack
from segviz.topics.result import Result, check_result


class Match(NamedTuple):
    """`span` is offsets into `Document.text`, and `sentence` is the one in which it starts."""

    sentence: int
    span: Span


def find(result: Result, query: str) -> list[Match]:
    """Return every place that has these words, in any case, accents or line breaks.

    A match starts at the start of a word, and may end inside one. The query is never a pattern.
    """
    check_result(result)
    if not isinstance(query, str):
        raise InputError(f"The query is a {type(query).__name__}. Give the words as one string.")
    document = result.document
    haystack = cached(("haystack", document.text), lambda: Haystack.of(document.text))
    ends = [end for _, end in document.sentences]
    return [Match(bisect_right(ends, span[0]), span) for span in haystack.find(query)]
