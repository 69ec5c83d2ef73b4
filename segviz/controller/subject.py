"""What the three things of a text that can be edited have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from segviz.controller.protocol import Abilities
from segviz.core.segmentation import Segmentation
from segviz.figures.viewer import Level
from segviz.storage.work import Work
from segviz.topics import Result

Request = TypeVar("Request")
Places = tuple[int | None, list[tuple[int, float]]]
"""A section's best split, and other places for its boundary with what each would gain."""


@dataclass(frozen=True)
class Means:
    """What a fit may use besides the text.

    Attributes:
        agreed: The embedding models that the person agreed to download.
        load_model: Returns the file of one of their paragraph models.
        report: Hears what is being done, and the share of it that is, if known.
    """

    agreed: Container[str] = ()
    load_model: Callable[[str], bytes | None] = lambda key: None
    report: Callable[[str, float | None], None] = lambda label, share: None


@dataclass(frozen=True)
class Fit(Generic[Request]):
    """The model's answer to a request. `margins` say how much it wants a break at each gap."""

    request: Request
    result: Result
    margins: dict[int, float] = field(default_factory=dict)


class Subject(ABC, Generic[Request]):
    """The outline, the reference or the paragraph breaks. Only `fit` and `result` may be slow.

    Attributes:
        fields: Those of the `Work` that undo brings back.
    """

    fields: ClassVar[tuple[str, ...]]
    abilities: ClassVar[Abilities]

    @abstractmethod
    def request(self, work: Work) -> Request:
        """Return all that the fit depends on. An edit that needs no new fit leaves it equal."""

    @abstractmethod
    def fit(self, work: Work, means: Means) -> Fit[Request]: ...

    def adopted(self, work: Work, fit: Fit[Request]) -> Work:
        """Return the work with the model's new boundaries among the person's."""
        return work

    @abstractmethod
    def segmentation(self, work: Work, fit: Fit[Request] | None) -> Segmentation | None:
        """Return what to show, and what the next edit applies to. None until there is a fit."""

    @abstractmethod
    def result(self, work: Work, fit: Fit[Request] | None, shown: Segmentation) -> Result:
        """Return `shown` with as much of the fit as suits it."""

    @abstractmethod
    def edited(self, work: Work, fit: Fit[Request] | None, segmentation: Segmentation) -> Work: ...

    def released(self, work: Work, fit: Fit[Request] | None) -> Work:
        return work

    @abstractmethod
    def levels(self, count: int, scored: int) -> list[Level]:
        """Name and colour the levels. Compare scores the coarsest `scored` of a reference."""

    def places(self, fit: Fit[Request], result: Result, level: int, start: int, end: int) -> Places:
        return None, []
