"""HTML that escapes by default, and formulas set in it: no word meets LaTeX or Markdown."""

import html
import re
from collections.abc import Iterable

_SCRIPT = re.compile(r"([_^])\{([^}]*)\}")


class Html(str):
    """Finished markup. Any other string is text, and is escaped when it is put into a tag."""


def join(*parts: str) -> Html:
    return Html("".join(part if isinstance(part, Html) else html.escape(part) for part in parts))


def tag(name: str, *children: str, **attributes: object) -> Html:
    """Return an element. `name` may list classes, as in "div.lane.lit"; None drops an attribute."""
    name, *classes = name.split(".")
    attributes["class"] = " ".join(filter(None, classes)) or None
    written = "".join(
        f' {key.replace("_", "-")}="{html.escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Html(f"<{name}{written}>{join(*children)}</{name}>")


def maths(text: str) -> Html:
    """Set `_{…}` as a subscript and `^{…}` as a superscript."""

    def script(match: re.Match[str]) -> str:
        name = "sub" if match[1] == "_" else "sup"
        return f"<{name}>{match[2]}</{name}>"

    return Html(_SCRIPT.sub(script, html.escape(text)))


def fraction(above: str, below: str) -> Html:
    return tag("span.fraction", tag("span", above), tag("span", below))


def equation(*parts: str) -> Html:
    return tag("div.equation", *parts)


def number(value: float, digits: int = 1, signed: bool = False) -> str:
    """Write a number with a true minus sign, and never as −0."""
    return f"{value:{'+' * signed}z.{digits}f}".replace("-", "−")


def added(values: Iterable[float], digits: int = 1) -> str:
    """Write a sum, such as "−1.5 + 2.0 − 0.3"."""
    first, *rest = values
    signed = (number(value, digits, signed=True) for value in rest)
    return " ".join([number(first, digits), *(f"{text[0]} {text[1:]}" for text in signed)])


def row(heading: str, *cells: str, kind: str = "") -> Html:
    return tag(f"tr.{kind}", tag("th", heading), *(tag("td", cell) for cell in cells))


def table(headings: Iterable[str], rows: Iterable[str], kind: str = "terms") -> Html:
    head = tag("thead", tag("tr", *(tag("th", heading) for heading in headings)))
    return tag(f"table.{kind}", head, tag("tbody", *rows))
