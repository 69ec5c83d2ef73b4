"""The sliders of the lengths and of alpha: their stops, and the settings that a move asks for."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from segviz.controller.outline import settings_in_force
from segviz.controller.protocol import (
    Adjustment,
    Controls,
    KeepHeadings,
    SetAlpha,
    SetLevelCount,
    Slider,
    Unit,
)
from segviz.core.checks import check_index
from segviz.core.document import Document
from segviz.core.levels import MAX_LEVELS
from segviz.storage.work import Work
from segviz.topics import METHODS, Settings, units
from segviz.topics.settings import ALPHA_RANGE, changed, checked

Number = TypeVar("Number", bound=float)
Durations = tuple[float, ...]

# Lengths and alpha matter by ratio, so their sliders step through round numbers on a log scale.
_ROUND = (10, 12, 14, 16, 18, 20, 22, 25, 28, 32, 36, 40, 45, 50, 60, 70, 80, 90)
_LARGE = {number * 10**power for power in range(5) for number in _ROUND}
_SENTENCES = sorted({*range(2, 17), *_LARGE})
_COUNTS = sorted({*range(1, 41), *_LARGE})
_MINUTES = [0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 2.5, *range(3, 11), 12, 15, 20, 25, 30, 40, 45, 60]
_MINUTES += [90, 120, 180, 240]
_ALPHAS = [float(f"{digit}e{power}") for power in range(-4, 3) for digit in (1, 2, 3, 5, 7)]
USUAL_ALPHA = 0.1


def length_sliders(
    document: Document, settings: Settings, durations: Durations
) -> dict[Unit, list[Slider]]:
    """Return each level's slider in each unit that the text allows."""
    length = len(document.sentences)
    counts = settings.counts or units.counts_of(document, durations)
    sliders: dict[Unit, list[Slider]] = {
        "sentences": [_slider(_SENTENCES, 2, max(length, 4), each) for each in durations],
        "sections": [_slider(_COUNTS, 1, length, each) for each in counts],
    }
    if pace := units.pace_of(document):
        minutes = (units.minutes_of(each, pace) for each in durations)
        sliders["minutes"] = [_slider(_MINUTES, pace, pace * length, each) for each in minutes]
    return sliders


def alpha_slider(value: float) -> Slider:
    return _slider(_ALPHAS, *ALPHA_RANGE, value)


def controls(work: Work, durations: Durations, fitted_alpha: float | None) -> Controls:
    document, settings = work.document, settings_in_force(work)
    method = METHODS[settings.method]
    alpha = method.default_alpha if settings.alpha is None else settings.alpha
    value = alpha if isinstance(alpha, float | int) else fitted_alpha or USUAL_ALPHA
    return Controls(
        length_sliders(document, settings, durations),
        durations,
        settings.counts is not None,
        alpha_slider(value) if "alpha" in method.accepts else None,
        alpha if alpha == "auto" or alpha == "learn" else "set",
        work.shows_paragraphs,
        # While they are kept, they can always be let go.
        settings.keep_headings or (False if _can_keep_headings(document, settings) else None),
    )


def adjusted(
    document: Document, settings: Settings, durations: Durations, move: Adjustment
) -> Settings:
    """Return the settings after a move. `durations` are those that `settings` come to."""
    changes: dict[str, object]
    if isinstance(move, SetAlpha):
        is_usual = move.value == METHODS[settings.method].default_alpha
        changes = {"alpha": None if is_usual else move.value}
    elif isinstance(move, KeepHeadings):
        changes = _for_headings(document, settings, move.is_on)
    elif isinstance(move, SetLevelCount):
        check_index("number of levels", move.count, 1, MAX_LEVELS)
        durations = units.durations_for_levels(document, settings, move.count)
        counts = units.counts_of(document, durations)
        changes = {"counts": counts} if move.unit == "sections" else {"durations": durations}
    elif move.unit == "sections":
        counts = settings.counts or units.counts_of(document, durations)
        changes = {"counts": _in_order(counts, move.level, int(move.value), max, min)}
    else:
        pace = units.pace_of(document) if move.unit == "minutes" else None
        duration = units.duration_of(move.value, pace) if pace else move.value
        changes = {"durations": _in_order(durations, move.level, duration, min, max)}
    return checked(changed(settings, changes))


def as_before(work: Work, settings: Settings, earlier: Sequence[Settings]) -> Settings:
    """A number of levels comes back with its lengths, unless others were chosen since."""

    def shape(of: Settings) -> tuple[object, ...]:
        level_count = len(units.durations_used(work.document, of))
        return level_count, of.counts is None, of.keep_headings

    wanted = shape(settings)
    for later, before in pairwise([work.settings, *earlier]):
        if (later.durations, later.counts) == (before.durations, before.counts):
            continue
        if shape(later) == shape(before):
            break
        if shape(before) == wanted:
            return replace(settings, durations=before.durations, counts=before.counts)
    return settings


def _can_keep_headings(document: Document, settings: Settings) -> bool:
    return bool(document.reference) and "keep_headings" in METHODS[settings.method].accepts


def _for_headings(document: Document, settings: Settings, is_on: bool) -> dict[str, object]:
    """Lengths chosen without the headings in mind would put them at the wrong levels."""
    if is_on == settings.keep_headings or (is_on and not _can_keep_headings(document, settings)):
        return {}
    suited = units.durations_under_headings(document, settings)
    if is_on or settings.durations == suited:
        return {"keep_headings": is_on, "durations": suited if is_on else None, "counts": None}
    return {"keep_headings": False}


def _slider(stops: Sequence[float], low: float, high: float, value: float) -> Slider:
    within = [stop for stop in stops if low <= stop <= high]
    return Slider(within if len(within) > 1 else list(stops[:2]), value)


def _in_order(
    values: tuple[Number, ...],
    level: int,
    value: Number,
    finer: Callable[[Number, Number], Number],
    coarser: Callable[[Number, Number], Number],
) -> tuple[Number, ...]:
    """Set one level's value, and push the others as far as it takes to keep their order."""
    check_index("level", level, 0, len(values) - 1)
    return (
        *(finer(other, value) for other in values[:level]),
        value,
        *(coarser(other, value) for other in values[level + 1 :]),
    )
