"""The topic settings that all pages share, and their spelling in the URL."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from segviz.core.levels import MAX_LEVELS
from segviz.topics import METHODS, Settings
from segviz.topics.settings import ALPHA_RANGE, changed
from segviz.ui.shell import address
from segviz.ui.shell.state import state
from segviz.ui.workspace.texts import keep_choices

MAX_SEED = 2**53 - 1
"""The largest whole number that a browser holds exactly."""


def current_settings() -> Settings:
    """Return the visitor's settings, and show them in the URL. Call it after `text_source`."""
    if arrival := address.take(*_PARSERS):
        set_settings(from_parameters(arrival))
        if not state().runs:
            state().texts.linked = state().choices.topics
    keep_choices()
    settings = state().choices.topics
    address.show(to_parameters(settings))
    return settings


def ignore_link() -> None:
    """Let a text's saved settings win over those of a URL, which may be older."""
    address.take(*_PARSERS, "model", "length", "offset", "paragraphs")


def put_off_link() -> None:
    """The link's text is missing, so its lengths wait for the first text given."""
    linked = from_parameters(address.take(*_PARSERS))
    lengths = ("durations", "counts", "min_length", "max_length", "min_seconds")
    set_settings(changed(linked, dict.fromkeys(lengths)))
    state().texts.linked = linked if linked != Settings() else None


def set_settings(settings: Settings) -> None:
    """Replace the settings on every page. Safe in a callback."""
    visit = state()
    visit.choices, visit.texts.linked = replace(visit.choices, topics=settings), None


def change_settings(**changes: Any) -> None:
    """Change some fields of the settings. Safe in a callback."""
    set_settings(changed(state().choices.topics, changes))


def to_parameters(settings: Settings) -> dict[str, str | None]:
    """Spell each setting for the URL; None for those at their default."""
    values = {name: getattr(settings, name) for name in _PARSERS}
    return {
        name: None if value == getattr(Settings(), name) else _spell(value)
        for name, value in values.items()
    }


def from_parameters(parameters: Mapping[str, str]) -> Settings:
    """Read settings from a URL. One that makes no sense keeps its default."""
    values = {}
    for name, parse in _PARSERS.items():
        with suppress(KeyError, ValueError):
            if parameters[name]:
                values[name] = parse(parameters[name])
    if "counts" in values:
        values.pop("durations", None)
    return Settings(**values)


def _spell(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_spell, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _within(value: float, low: float, high: float) -> float:
    if not low <= value <= high:
        raise ValueError(value)
    return value


def _durations(text: str) -> tuple[float, ...]:
    return tuple(sorted(_within(float(part), 1, 1e6) for part in text.split(",")[:MAX_LEVELS]))


def _counts(text: str) -> tuple[int, ...]:
    return tuple(sorted(map(_whole, text.split(",")[:MAX_LEVELS]), reverse=True))


def _whole(text: str) -> int:
    return int(_within(int(text), 1, 1e6))


def _alpha(text: str) -> float | str:
    return text if text in ("auto", "learn") else _within(float(text), *ALPHA_RANGE)


def _one_of(*choices: str) -> Callable[[str], str]:
    return lambda text: choices[choices.index(text)]


_yes_or_no = {"yes": True, "no": False}.__getitem__

_PARSERS: dict[str, Callable[[str], Any]] = {
    "method": _one_of(*METHODS),
    "durations": _durations,
    "alpha": _alpha,
    "seed": lambda text: _within(int(text), 0, MAX_SEED),
    "start": _one_of("equal", "random"),
    "stop_words": lambda text: tuple(filter(None, text.split(","))),
    "cues": _yes_or_no,
    "at_paragraphs": _yes_or_no,
    "exact": _yes_or_no,
    "own_count": _yes_or_no,
    "embedding_model": str,
    "counts": _counts,
    "min_length": _whole,
    "max_length": _whole,
    "min_seconds": lambda text: _within(float(text), 0, 1e6),
    "keep_headings": _yes_or_no,
}
