"""Each row's own settings: which of them are not the default, and how a caption says so."""

import json
from collections.abc import Mapping
from dataclasses import fields

from segviz.topics import METHODS, Settings
from segviz.topics.terms import named

Changes = dict[str, object]


def settings_read(method: str) -> frozenset[str]:
    """Return the names of the settings that can change a method's answer."""
    return METHODS[method].accepts | {"durations", "stop_words"}


def own_settings(settings: Settings) -> Changes:
    """Return the settings that are not the default, among those that the method reads."""
    read, default = settings_read(settings.method), Settings()
    return {
        each.name: tuple(value) if each.name == "terms" else value
        for each in fields(Settings)
        if each.name in read
        and (value := getattr(settings, each.name)) != getattr(default, each.name)
    }


def spell_settings(changes: Mapping[str, object]) -> str:
    """Spell settings under the names that `Settings` and `--method` take. Nothing is rounded."""
    return ", ".join(
        f"the {named(value)}" if name == "terms" else f"{name}={spell_value(value)}"  # type: ignore[arg-type]
        for name, value in changes.items()
    )


def spell_value(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(spell_value, value))
    return value if isinstance(value, str) else json.dumps(value).removesuffix(".0")


def recorded(methods: Mapping[str, object]) -> dict[str, Changes]:
    """Return `own_settings` for each row that segviz runs, and its method if the label hides it."""
    return {
        label: ({} if label == each.method else {"method": each.method}) | own_settings(each)
        for label, each in methods.items()
        if isinstance(each, Settings)
    }
