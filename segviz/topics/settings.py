"""The request: every choice that can change a result, and the checks that need no text."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np

from segviz.core.checks import check_strings, check_whole_number
from segviz.core.levels import MAX_LEVELS
from segviz.errors import InputError
from segviz.topics.terms import Terms

ALPHA_RANGE = (1e-4, 100.0)

LIMIT_NAMES = {
    "counts": "exact number of sections (counts)",
    "min_length": "fewest sentences in a section (min_length)",
    "max_length": "most sentences in a section (max_length)",
    "max_words": "most words in a section (max_words)",
    "min_seconds": "fewest seconds in a section (min_seconds)",
    "keep_headings": "file's headings (keep_headings)",
}
"""For messages: the words on the page, then the argument's name."""

Alpha = float | Literal["auto", "learn"] | None


@dataclass(frozen=True)
class Settings:
    """Every choice that can change a result.

    Attributes:
        method: A key of `METHODS`.
        durations: Expected segment lengths in sentences, finest first. None chooses them.
        alpha: A number, "auto" (scaled to the text), "learn", or None for the method's own way.
        seed: Seeds the random gamma and the random start.
        start: The first segmentation. None is the method's own way.
        stop_words: Words to leave out, besides the language's.
        cues: Whether `guided` and `semantic` add the learned boundary-cue score.
        at_paragraphs: Whether `guided` and `semantic` cut only at the text's own paragraph
            breaks. None does so when there are enough of them.
        exact: Whether to search every segmentation. None does so when the text is short enough.
        own_count: Whether the greedy methods and `c99` choose their own segment count.
        embedding_model: For `semantic`, a Hugging Face name or a folder. None goes by language.
        counts: Exactly how many segments each level has, finest first, in place of `durations`.
        min_length: The fewest sentences in a segment of the finest level.
        max_length: The most sentences in one.
        min_seconds: The shortest time that one may last, for timed texts.
        keep_headings: Whether the file's headings stay, as boundaries with their titles.
        max_words: The most words in a segment of the finest level, unless it is a single sentence.
        terms: Scores of one's own, as {name: score(document, level, starts, ends)}.
    """

    method: str = "guided"
    durations: tuple[float, ...] | None = None
    alpha: Alpha = None
    seed: int = 0
    start: Literal["equal", "random"] | None = None
    stop_words: tuple[str, ...] = ()
    cues: bool = True
    at_paragraphs: bool | None = None
    exact: bool | None = None
    own_count: bool = False
    embedding_model: str | None = None
    counts: tuple[int, ...] | None = None
    min_length: int | None = None
    max_length: int | None = None
    min_seconds: float | None = None
    keep_headings: bool = False
    max_words: int | None = None
    terms: Terms = field(default_factory=Terms)

    def __post_init__(self) -> None:
        # Settings are keys of caches, and a dict could be neither hashed nor trusted to stay.
        object.__setattr__(self, "terms", Terms.of(self.terms))


def changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """Return the settings with some replaced. New counts displace durations, and the reverse."""
    known = vars(settings)
    if unknown := sorted(changes.keys() - known):
        raise InputError(f"There is no setting {unknown[0]!r}. Choose from: {', '.join(known)}.")
    if changes.get("counts") is not None or changes.get("durations") is not None:
        settings = replace(settings, counts=None, durations=None)
    return replace(settings, **changes)


def checked(settings: Settings) -> Settings:
    """Return the settings with plain Python types, or raise `InputError`."""
    if not isinstance(settings.seed, Integral) or settings.seed < 0:
        raise InputError(f"The seed is {settings.seed!r}. Give a whole number from 0 up.")
    if settings.start not in (None, "equal", "random"):
        raise InputError(f"The start is {settings.start!r}. Give 'equal', 'random' or None.")
    for name in ("cues", "at_paragraphs", "exact", "own_count", "keep_headings"):
        if getattr(settings, name) not in (None, True, False):
            raise InputError(f"{name} is {getattr(settings, name)!r}. Give True or False.")
    if settings.counts is not None and settings.durations is not None:
        raise InputError(
            "Both an exact number of sections (counts) and their lengths (durations) are set. "
            "Give only one."
        )
    min_length, max_length = _lengths(settings.min_length, settings.max_length)
    return replace(
        settings,
        durations=None if settings.durations is None else _durations(settings.durations),
        alpha=_alpha(settings.alpha),
        seed=int(settings.seed),
        cues=settings.cues is None or bool(settings.cues),
        own_count=bool(settings.own_count),
        at_paragraphs=None if settings.at_paragraphs is None else bool(settings.at_paragraphs),
        exact=None if settings.exact is None else bool(settings.exact),
        stop_words=check_strings(settings.stop_words, "stop words"),
        embedding_model=settings.embedding_model and str(settings.embedding_model),
        counts=None if settings.counts is None else _counts(settings.counts),
        min_length=min_length,
        max_length=max_length,
        min_seconds=_seconds(settings.min_seconds),
        keep_headings=bool(settings.keep_headings),
        max_words=_limit(settings.max_words, "max_words"),
    )


def _is_number(value: Any) -> bool:
    try:
        return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    except OverflowError:
        return False


def _durations(given: Any) -> tuple[float, ...]:
    values = _per_level(given, "durations", "lengths, such as [12, 50]")
    for value in values:
        if not _is_number(value) or value < 1:
            raise InputError(f"A duration is {value!r}. Give a number of sentences, at least 1.")
    durations = tuple(float(value) for value in values)
    for finer, coarser in pairwise(durations):
        if coarser < finer:
            raise InputError(
                f"The durations decrease, from {finer:g} to {coarser:g}. "
                "List them finest level first, such as 12, 50."
            )
    return durations


def _alpha(given: Any) -> Alpha:
    low, high = ALPHA_RANGE
    if given is None or (isinstance(given, str) and given in ("auto", "learn")):
        return given  # type: ignore[return-value]
    if not _is_number(given) or not low <= given <= high:
        raise InputError(
            f"Alpha is {given!r}. Give a number from {low:g} to {high:g}, 'auto' or 'learn'."
        )
    return float(given)


def _per_level(given: Any, name: str, example: str) -> list[Any]:
    if isinstance(given, str | bytes) or not np.iterable(given):
        raise InputError(f"The {name} are {given!r}. Give a list of {example}.")
    values = list(given)
    if not 1 <= len(values) <= MAX_LEVELS:
        raise InputError(
            f"There are {len(values)} {name}. Give one per level, for 1 to {MAX_LEVELS} levels."
        )
    return values


def _counts(given: Any) -> tuple[int, ...]:
    values = _per_level(given, "counts", "segment counts, such as [12, 4]")
    counts = tuple(check_whole_number(value, "count", least=1) for value in values)
    for finer, coarser in pairwise(counts):
        if coarser > finer:
            raise InputError(
                f"The counts increase, from {finer} to {coarser}. "
                "List them finest level first, such as 12, 4."
            )
    return counts


def _limit(given: Any, name: str) -> int | None:
    return None if given is None else check_whole_number(given, LIMIT_NAMES[name], least=1)


def _lengths(shortest: Any, longest: Any) -> tuple[int | None, int | None]:
    shortest, longest = _limit(shortest, "min_length"), _limit(longest, "max_length")
    if shortest and longest and shortest > longest:
        raise InputError(
            f"The {LIMIT_NAMES['min_length']} is {shortest:,}, which is above the "
            f"{LIMIT_NAMES['max_length']}, {longest:,}. Lower the first or raise the second."
        )
    return shortest, longest


def _seconds(given: Any) -> float | None:
    if given is not None and (not _is_number(given) or given < 0):
        raise InputError(
            f"The {LIMIT_NAMES['min_seconds']} is {given!r}. Give a number of seconds, 0 or more."
        )
    return None if given is None else float(given)
