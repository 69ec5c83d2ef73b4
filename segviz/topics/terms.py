"""Scores of a user's own, as the settings hold them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from uuid import uuid4

from numpy.typing import ArrayLike

from segviz.arrays import Ints
from segviz.core.document import Document
from segviz.core.wording import listed
from segviz.errors import InputError
from segviz.topics.scoring.model import CUES, LENGTH_PRIOR, MEANING, WORDS

Score = Callable[[Document, int, Ints, Ints], ArrayLike]
"""From a document, a level, and spans' starts and exclusive ends: what each span adds."""

_TAKEN_NAMES = (WORDS, LENGTH_PRIOR, CUES, MEANING, "total")


class Terms(Mapping[str, Score]):
    """Functions by name, unchanging and hashable.

    Nobody can tell whether a function still gives what it gave before: a variable that it reads
    may have changed. So each `Terms` with functions equals only itself and its copies, and no cache
    takes one's fit for another's.

    Attributes:
        missing: The names of terms whose functions a saved file could not hold.
    """

    def __init__(self, scores: object = None, missing: Iterable[str] = ()) -> None:
        scores = {} if scores is None else scores
        if not isinstance(scores, Mapping):
            raise InputError("The terms have no names. Give terms={'mine': score}.")
        self._scores: dict[str, Score] = dict(scores)
        self.missing = tuple(missing)
        self._key = (uuid4() if scores else None, self.missing)
        for name in self.names:
            _check_name(name)
        for name, score in scores.items():
            if not callable(score):
                raise InputError(
                    f"The term “{name}” is of type {type(score).__name__}, not a function. "
                    "Give a function score(document, level, starts, ends)."
                )

    @classmethod
    def of(cls, given: object) -> "Terms":
        return given if isinstance(given, Terms) else cls(given)

    def renewed(self) -> "Terms":
        """Return the same terms, with no claim to the fits that were made with them so far."""
        return Terms(self._scores, self.missing)

    @property
    def names(self) -> tuple[str, ...]:
        """Every term's name, the missing ones' too."""
        return (*self._scores, *self.missing)

    def __getitem__(self, name: str) -> Score:
        return self._scores[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Terms) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        missing = f", missing={self.missing}" if self.missing else ""
        return f"Terms({self._scores}{missing})"


def named(names: Iterable[str]) -> str:
    """Return 'term “a”' or 'terms “a” and “b”'."""
    quoted = [f"“{name}”" for name in names]
    return f"{'term' if len(quoted) == 1 else 'terms'} {listed(quoted)}"


def missing_note(names: tuple[str, ...]) -> str:
    return (
        f"The code of the {named(names)} is missing, since a saved analysis holds only a term's "
        "name. Explanations and new fits do without it. In Python, give it again with "
        "segviz.refit(result, terms=...)."
    )


def _check_name(name: object) -> None:
    if not isinstance(name, str) or not name.strip() or not name.isprintable():
        raise InputError(f"A term's name is {name!r}. Give one line of text, such as 'mine'.")
    if name.strip().lower() in _TAKEN_NAMES:
        raise InputError(f"The term “{name}” has the name of a built-in part. Choose another name.")
