"""HTML that escapes by default: no word of a text is ever read as markup."""

import re
from functools import cache

from markupsafe import Markup, escape

Html = Markup
"""Finished markup. Any other string is text, and is escaped when it is put into a tag."""


def join(*parts: str) -> Html:
    return Html().join(parts)


def tag(name: str, *children: str, **attributes: object) -> Html:
    """Return an element. `name` may list classes, as in "div.lane.lit"; None drops an attribute."""
    name, written = _name_and_classes(name)
    for key, value in attributes.items():
        if value is not None:
            written += f' {key.replace("_", "-")}="{escape(str(value))}"'
    return Html(f"<{name}{written}>{join(*children)}</{name}>")


@cache  # A deck repeats a few dozen names tens of thousands of times.
def _name_and_classes(dotted: str) -> tuple[str, str]:
    name, *classes = filter(None, dotted.split("."))
    return name, f' class="{escape(" ".join(classes))}"' if classes else ""


def scripted(text: str) -> Html:
    """Set `_{…}` as a subscript and `^{…}` as a superscript."""
    escaped = str(escape(text))  # On `Html`, `re.sub` would escape the new tags too.
    with_subscripts = re.sub(r"_\{([^}]*)\}", r"<sub>\1</sub>", escaped)
    return Html(re.sub(r"\^\{([^}]*)\}", r"<sup>\1</sup>", with_subscripts))


def number(value: float, digits: int = 1, signed: bool = False) -> str:
    """Write a number with a true minus sign, and never as −0."""
    return f"{value:{'+' * signed}z.{digits}f}".replace("-", "−")


def on_demand(*text: str, **attributes: object) -> Html:
    """Return numbers that stay hidden until the reader asks for them."""
    return tag("b.n", *text, **attributes)
