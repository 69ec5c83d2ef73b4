"""Precision, recall and F1 on the clock, as papers on chaptering score recordings."""

from collections.abc import Iterable
from numbers import Real

from segviz.errors import InputError
from segviz.metrics.boundaries import BoundaryScores, paired_scores

_LATEST_SECONDS = 10**9


def time_scores(
    reference: Iterable[float], hypothesis: Iterable[float], tolerance_seconds: float
) -> BoundaryScores:
    """Score boundaries given in seconds, paired one to one within the tolerance.

    Zero opens the recording, so it is no boundary.
    """
    expected, found = (
        sorted(milliseconds(time) for time in times if check_seconds(time, "time") > 0)
        for times in (reference, hypothesis)
    )
    tolerance = milliseconds(check_seconds(tolerance_seconds, "tolerance"))
    return paired_scores(expected, found, tolerance)


def milliseconds(seconds: float) -> int:
    """Times are compared as whole numbers, since in floats 20.1 - 5.1 is more than 15."""
    return round(seconds * 1000)


def check_seconds(value: object, name: str) -> float:
    """Return `value` as a float, or refuse it."""
    if (
        isinstance(value, Real)
        and not isinstance(value, bool)
        and 0 <= float(value) < _LATEST_SECONDS
    ):
        return float(value)
    raise InputError(f"The {name} is {value!r:.40}. Give a number of seconds, 0 or more.")
