"""Undo and redo, for one of the things of a text that can be edited."""

from dataclasses import replace
from typing import Any, NamedTuple

from segviz.controller import corrections
from segviz.errors import InputError
from segviz.storage.work import Work

_MAX_UNDOS = 200
_MAX_CHARACTERS = 20_000_000
"""Each correction keeps a whole earlier text, so in a long book fewer can be undone."""


class Step(NamedTuple):
    """The values to go back to. For a correction, `left` is the work as it left it."""

    values: dict[str, Any]
    left: Work | None = None


class History:
    """Earlier and later values of some fields of a `Work`."""

    def __init__(self, fields: tuple[str, ...]) -> None:
        self._fields, self._gesture = fields, ""
        self.past: list[Step] = []
        self.future: list[Step] = []

    def record(self, before: Work, after: Work, gesture: str = "") -> None:
        """Note a change, unless it is none or only goes on with the last gesture."""
        if _values(before, self._fields) == _values(after, self._fields):
            return
        if not self._goes_on(gesture):
            self._remember(Step(_values(before, self._fields)))
        self.future, self._gesture = [], gesture

    def record_correction(self, before: Work, after: Work) -> None:
        self._remember(Step(_values(before, corrections.FIELDS), after))
        self.future, self._gesture = [], ""

    def start_of(self, gesture: str, work: Work) -> Work:
        """Return the work as it was when this gesture began."""
        return replace(work, **self.past[-1].values) if self._goes_on(gesture) else work

    def earlier(self, field: str) -> list[Any]:
        """Return the values that a field has had, the latest first."""
        return [step.values[field] for step in reversed(self.past)]

    def undone(self, work: Work) -> Work:
        return self._step(work, self.past, self.future, "undo")

    def redone(self, work: Work) -> Work:
        return self._step(work, self.future, self.past, "redo")

    def _remember(self, step: Step) -> None:
        self.past = [*self.past, step][-_MAX_UNDOS:]
        sizes = [len(each.left.original.text) if each.left else 0 for each in self.past]
        while sum(sizes) > _MAX_CHARACTERS:
            del sizes[0], self.past[0]

    def _step(self, work: Work, source: list[Step], target: list[Step], name: str) -> Work:
        if not source:
            raise InputError(f"There is nothing to {name}.")
        self._gesture = ""
        values, left = source.pop()
        after = replace(work, **values)
        if left:
            after = corrections.with_later_work(after, left, work)
        target.append(Step(_values(work, tuple(values)), after if left else None))
        return after

    def _goes_on(self, gesture: str) -> bool:
        return bool(gesture) and gesture == self._gesture


def _values(work: Work, fields: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(work, name) for name in fields}
