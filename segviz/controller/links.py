"""A text and its settings as the parameters of a URL."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from segviz.core.levels import MAX_LEVELS
from segviz.samples import SAMPLES
from segviz.storage.work import ParagraphSettings, Work
from segviz.topics import METHODS, Settings
from segviz.topics.settings import ALPHA_RANGE

MAX_SEED = 2**53 - 1
"""The largest whole number that a browser holds exactly."""


Page = Literal["explore", "compare", "paragraphs"]
OFFSET_REACH = 2.0


def text_parameters(work: Work) -> dict[str, str | None]:
    """Name a text. An edited sample gets both names, so that its link works for others too."""
    is_sample = work.origin in SAMPLES
    return {
        "sample": work.origin if is_sample else None,
        "text": work.id if work.is_edited or not is_sample else None,
        "language": work.language,
    }


def parameters_of(work: Work, page: Page) -> dict[str, str | None]:
    """Spell a text and those of its settings that a page shows."""
    if page == "paragraphs":
        return text_parameters(work) | _paragraph_parameters(work.paragraph_settings)
    is_shown = work.shows_paragraphs and page == "explore"
    switch = {"paragraphs": "true" if is_shown else None}
    return text_parameters(work) | to_parameters(work.settings) | switch


def fields_of(parameters: Mapping[str, str], page: Page) -> dict[str, Any]:
    """Return the fields of a `Work` that a page's link sets. What it leaves out is the default."""
    if page == "paragraphs":
        return {"paragraph_settings": _paragraph_settings(parameters)}
    fields: dict[str, Any] = {"settings": from_parameters(parameters)}
    if page == "explore":
        fields["shows_paragraphs"] = parameters.get("paragraphs", "").lower() == "true"
    return fields


def fields_for(work: Work, fields: Mapping[str, Any]) -> dict[str, Any]:
    """Return a link's fields for a text that is here. No link can name its terms, so they stay."""
    if "settings" not in fields:
        return dict(fields)
    return {**fields, "settings": replace(fields["settings"], terms=work.settings.terms)}


def _paragraph_parameters(settings: ParagraphSettings) -> dict[str, str | None]:
    return {
        "model": {"bundled": None, "slides": "slides", "own": settings.model_key}[settings.model],
        "length": f"{settings.length:g}" if settings.length else None,
        "offset": f"{settings.offset:g}" if settings.offset else None,
    }


def _paragraph_settings(parameters: Mapping[str, str]) -> ParagraphSettings:
    values: dict[str, Any] = {}
    if (model := parameters.get("model", "")) == "slides":
        values["model"] = model
    elif re.fullmatch("[0-9a-f]{16}", model):
        values |= {"model": "own", "model_key": model}
    for name, low, high in (("length", 1, 1000), ("offset", -OFFSET_REACH, OFFSET_REACH)):
        with suppress(KeyError, ValueError):
            values[name] = _within(float(parameters[name]), low, high)
    return ParagraphSettings(**values)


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
    "max_words": _whole,
    "min_seconds": lambda text: _within(float(text), 0, 1e6),
    "keep_headings": _yes_or_no,
}
