"""The rows of `segviz evaluate`: each `--method` is [LABEL=]METHOD[:SETTING=VALUE]..."""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from segviz.cli.arguments import parse_alpha, parse_counts, parse_durations
from segviz.errors import InputError
from segviz.evaluation.rows import own_settings, settings_read, spell_value
from segviz.topics import Settings
from segviz.topics.methods import method_named

_BEFORE_A_SETTING = re.compile(r":(?=[\w-]+=)")  # Any other colon may be part of a path.


def _switch(text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise argparse.ArgumentTypeError(f"{text!r} is not true or false")
    return text.lower() == "true"


_PARSERS: dict[str, Callable[[str], object]] = {
    "durations": parse_durations,
    "counts": parse_counts,
    "alpha": parse_alpha,
    "start": str,
    "embedding_model": str,
    "stop_words": lambda text: tuple(text.split(",")),
    "min_seconds": float,
    **dict.fromkeys(("seed", "min_length", "max_length", "max_words"), int),
    **dict.fromkeys(("cues", "at_paragraphs", "exact", "own_count", "keep_headings"), _switch),
}


@dataclass(frozen=True)
class _Row:
    typed: str
    label: str
    method: str
    settings: dict[str, Any]


def parse_rows(texts: Sequence[str], shared: dict[str, Any]) -> dict[str, Settings]:
    """Return each row's label and settings. Its own settings win over the `shared` flags."""
    rows = [_row(text) for text in dict.fromkeys(texts)]
    uses = Counter(row.method for row in rows if not row.label)
    methods = {}
    for row in rows:
        label = row.label or (row.method if uses[row.method] == 1 else row.typed)
        if label in methods:
            raise InputError(f"Two methods have the label {label!r}. Give each its own.")
        methods[label] = Settings(row.method, **(shared | row.settings))
    return methods


def shared_alpha_notes(methods: dict[str, Settings], alpha: object) -> list[str]:
    """Say so if `--alpha` reached several rows, since it is often meant for one."""
    reached = [label for label, each in methods.items() if own_settings(each).get("alpha") == alpha]
    if alpha is None or len(reached) < 2:
        return []
    example = f"--method {methods[reached[0]].method}:alpha={spell_value(alpha)}"
    return [f"--alpha applies to each of {', '.join(reached)}. For one alone, write {example}."]


def _row(text: str) -> _Row:
    head, *pairs = _BEFORE_A_SETTING.split(text)
    label, _, method = head.rpartition("=")
    if ":" in method:
        raise InputError(f"A setting in {text!r} has no value. Write it as in guided:alpha=0.1.")
    method_named(method)
    known = sorted(settings_read(method) & _PARSERS.keys())
    settings = {}
    for pair in pairs:
        name, _, value = pair.partition("=")
        if (name := name.replace("-", "_")) not in known:
            raise InputError(
                f"The method {method} has no setting {name!r}. Choose from: {', '.join(known)}."
            )
        try:
            settings[name] = _PARSERS[name](value)
        except argparse.ArgumentTypeError as error:
            raise InputError(f"In --method {text}, {error}.") from None
        except ValueError:
            kind = "whole number" if _PARSERS[name] is int else "number"
            raise InputError(f"In --method {text}, {value!r} is not a {kind}.") from None
    return _Row(text, label, method, settings)
