"""Refuse arguments of the wrong kind, naming the cause and the cure."""

from collections.abc import Iterable
from numbers import Integral

from segviz.errors import InputError


def check_index(name: str, value: object, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        cure = f"Give a whole number from {low} to {high}." if low <= high else "This has none."
        raise InputError(f"There is no {name} {value!r}. {cure}")


def check_whole_number(value: object, name: str, least: int) -> int:
    """Return `value` as an int, or refuse it."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"The {name} is {value!r}. Give a whole number of {least} or more.")
    return int(value)


def check_strings(given: object, name: str) -> tuple[str, ...]:
    """Return a list of strings as a tuple. One string is refused: it would be read as letters."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        strings = tuple(given)
        if all(isinstance(each, str) for each in strings):
            return strings
    raise InputError(f"The {name} are {given!r}. Give a list of words.")
