"""The durations that a request comes to: in sentences, numbers of sections, or minutes."""

from dataclasses import replace

from segviz.core.document import Document
from segviz.core.levels import MAX_LEVELS
from segviz.topics.durations import durations_for, suggest_durations, within_limits
from segviz.topics.scoring.learned import shipped
from segviz.topics.search.constraints import Constraints
from segviz.topics.search.counts import target_count
from segviz.topics.settings import Settings

# Sections of fewer sentences than this, on average, are not worth dividing.
_SHORTEST_TO_DIVIDE = 12


def durations_used(document: Document, settings: Settings) -> tuple[float, ...]:
    """Return the durations that a fit with these settings uses, without fitting."""
    durations = durations_for(document, settings, shipped())
    is_given = settings.durations or settings.counts
    return durations if is_given else _within_limits(document, settings, durations)


def durations_for_levels(
    document: Document, settings: Settings, level_count: int
) -> tuple[float, ...]:
    """Suggest durations for `level_count` levels. Kept headings set those of the coarsest ones."""
    durations = suggest_durations(document, level_count)
    if settings.keep_headings and document.reference:
        means = [round(len(document.sentences) / len(ends), 2) for ends in document.reference]
        # With too few levels, the deeper headings all go to the finest.
        kept = [means[0], *means[1:][max(0, len(means) - level_count) :]]
        for suggested in reversed(durations[: level_count - len(kept)]):
            kept.insert(0, max(1.0, min(suggested, round(kept[0] / 2, 1))))
        durations = tuple(kept)
    elif settings.durations or settings.counts:
        # Topics keep the length that was asked for, and the other levels their ratio to it.
        given = durations_used(document, settings)
        scale = given[len(given) // 2] / durations[level_count // 2]
        length = len(document.sentences)
        durations = tuple(min(max(1.0, round(scale * each, 2)), length) for each in durations)
    return _within_limits(document, settings, durations)


def durations_under_headings(document: Document, settings: Settings) -> tuple[float, ...] | None:
    """Return durations with one level below the headings. None leaves the choice to the fit."""
    headings = document.reference or []
    if not 0 < len(headings) < MAX_LEVELS:
        return None
    kept = replace(settings, keep_headings=True, durations=None, counts=None)
    shortest = max(_SHORTEST_TO_DIVIDE, 2 * (settings.min_length or 0))
    is_short = len(document.sentences) < shortest * len(headings[0])
    if is_short or len(durations_used(document, kept)) > len(headings):
        return None
    return durations_for_levels(document, kept, len(headings) + 1)


def counts_of(document: Document, durations: tuple[float, ...]) -> tuple[int, ...]:
    """Return how many sections the durations ask for at each level."""
    return tuple(target_count(len(document.sentences), duration) for duration in durations)


def pace_of(document: Document) -> float | None:
    """Return the minutes that a sentence takes on average, pauses included; None if untimed."""
    if not document.times:
        return None
    seconds = document.times[-1][1] - document.times[0][0]
    return seconds / 60 / len(document.sentences) if seconds > 0 else None


def minutes_of(duration: float, pace: float) -> float:
    """Return a duration in minutes, to the nearest tenth and never zero."""
    return max(0.1, round(duration * pace, 1))


def duration_of(minutes: float, pace: float) -> float:
    """Return the sentences that fill `minutes`, precisely enough for `minutes_of` to undo it."""
    return max(1.0, round(minutes / pace, 2))


def _within_limits(
    document: Document, settings: Settings, durations: tuple[float, ...]
) -> tuple[float, ...]:
    free = Constraints(len(document.sentences), kept=(), headings=(), forbidden=())
    return within_limits(durations, free.with_lengths(document, settings))
