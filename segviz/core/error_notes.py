"""What a person writes on a system's errors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from segviz.core.document import Document


class ErrorKey(NamedTuple):
    """Names an error across visits. `text` is a `text_key`, so a file may be renamed."""

    text: str
    method: str
    depth: int
    gap: int


def text_key(document: Document) -> str:
    """The same for the same words and sentence count, whatever the file's name or layout."""
    words = "".join(document.text.split())
    return sha256(f"{len(document.sentences)} {words}".encode(errors="replace")).hexdigest()[:16]


@dataclass(frozen=True)
class Note:
    tags: tuple[str, ...] = ()
    text: str = ""

    def edited(self, before: "Note", after: "Note") -> "Note":
        """Return this note with an edit that was made on another version of it, `before`.

        The tags and lines that the edit added are added, and those that it removed are removed.
        """
        tags = _edited(self.tags, before.tags, after.tags)
        lines = _edited(*(n.text.split("\n") if n.text else [] for n in (self, before, after)))
        return Note(tuple(tags), "\n".join(lines))


NO_NOTE = Note()
Notes = Mapping[ErrorKey, Note]


def _edited(now: Sequence[str], before: Sequence[str], after: Sequence[str]) -> list[str]:
    if now == before:
        return list(after)
    kept = [each for each in now if each in after or each not in before]
    return kept + [each for each in after if each not in before and each not in now]
