"""Comparisons for captions. A difference too small for the numbers on screen is no difference."""

from collections.abc import Sequence


def leaders(values: Sequence[float], digits: int) -> list[int]:
    """Return the places of the values that are highest when written with `digits` decimals."""
    # Sums that are equal on paper differ in their last bits, and must not round apart.
    written = [round(round(float(value), 9), digits) for value in values]
    return [place for place, value in enumerate(written) if value == max(written)]


def by_sign(value: float, digits: int, above: str, zero: str, below: str) -> str:
    """Return the words for the sign that `value` has when written with `digits` decimals."""
    written = round(float(value), digits)
    return above if written > 0 else below if written < 0 else zero
