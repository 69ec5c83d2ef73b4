"""Undo and redo, for one of the things of a text that can be edited."""

from dataclasses import replace
from typing import Any

from segviz.errors import InputError
from segviz.storage.work import Work

_MAX_UNDOS = 200


class History:
    """Earlier and later values of some fields of a `Work`."""

    def __init__(self, fields: tuple[str, ...]) -> None:
        self._fields, self._gesture = fields, ""
        self.past: list[dict[str, Any]] = []
        self.future: list[dict[str, Any]] = []

    def record(self, before: Work, after: Work, gesture: str = "") -> None:
        """Note a change, unless it is none or only goes on with the last gesture."""
        if self._values(before) == self._values(after):
            return
        if not self._goes_on(gesture):
            self.past = [*self.past, self._values(before)][-_MAX_UNDOS:]
        self.future, self._gesture = [], gesture

    def start_of(self, gesture: str, work: Work) -> Work:
        """Return the work as it was when this gesture began."""
        return replace(work, **self.past[-1]) if self._goes_on(gesture) else work

    def undone(self, work: Work) -> Work:
        return self._step(work, self.past, self.future, "undo")

    def redone(self, work: Work) -> Work:
        return self._step(work, self.future, self.past, "redo")

    def _step(self, work: Work, source: list[Any], target: list[Any], name: str) -> Work:
        if not source:
            raise InputError(f"There is nothing to {name}.")
        self._gesture = ""
        target.append(self._values(work))
        return replace(work, **source.pop())

    def _goes_on(self, gesture: str) -> bool:
        return bool(gesture) and gesture == self._gesture

    def _values(self, work: Work) -> dict[str, Any]:
        return {name: getattr(work, name) for name in self._fields}
