"""A language model's titles on a result."""

from copy import copy
from itertools import pairwise

from segviz.topics.result import Result, Suggested


def suggested_for(result: Result) -> Suggested:
    """Return the titles whose segments still have exactly the sentences that the model read."""
    spans = {span for ends in result.levels for span in pairwise([0, *ends])}
    return {span: title for span, title in result.suggested.items() if span in spans}


def with_suggested(result: Result, titles: Suggested) -> Result:
    """Return the result with these titles in place of any that it has."""
    if titles == result.suggested:
        return result
    titled = copy(result)  # Unlike `replace`, this keeps a gamma that was saved or swept already.
    vars(titled)["suggested"] = dict(titles)
    return titled
