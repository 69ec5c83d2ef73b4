"""A result that carries a language model's titles."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from segviz.topics.result import Result

Suggested = Mapping[tuple[int, int], str]
"""Titles by their segment's start and end."""


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Retitled(Result):
    """The titles lie beside the segmentation, so they are no edit and pin no boundary.

    Each holds for as long as a segment has exactly the sentences that it was written for.
    """

    suggested: Suggested

    def __init__(self, *values: Any, suggested: Suggested, **fields: Any) -> None:
        super().__init__(*values, **fields)
        vars(self)["suggested"] = dict(suggested)


def suggested_for(result: Result) -> Suggested:
    return result.suggested if isinstance(result, Retitled) else {}


def with_suggested(result: Result, titles: Suggested) -> Result:
    """Return the result with these titles added to any that it has."""
    if not titles:
        return result
    return Retitled(
        result.document,
        result.settings,
        segmentation=result.segmentation,
        trace=result.trace,
        suggested={**suggested_for(result), **titles},
    )
