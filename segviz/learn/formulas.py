r"""Formulas, set as MathML, which browsers draw with no library and no font to fetch.

The notation is a little of TeX's: `_`, `^`, braces, `\frac{…}{…}` and `\text{…}`, with symbols
written as themselves. `\tint{green}{…}` colours a part. Only our own formulas are read this way;
a word from a text goes into a term's label.
"""

import re
from collections import deque
from functools import cache

from segviz.learn.markup import Html, on_demand, tag

_TOKEN = re.compile(r"\\t(?:ext|int)\{[^}]*\}|\\frac|[A-Za-z]+|\d+(?:\.\d+)?|\S")
_SCRIPTS = {"_": "msub", "^": "msup"}
_UPRIGHT = "ΓΔθφ"


def formula(*parts: str) -> Html:
    """Return a line of notation and `term`s, which may wrap between any two."""
    return tag("div.equation", *(p if isinstance(p, Html) else typeset(p) for p in parts))


def term(notation: str, color: str, label: str, value: str = "") -> Html:
    """Return part of a formula in `color`, above its name and, on demand, its value."""
    name = tag("span.label", label, on_demand(" ", value) if value else "")
    return tag(f"span.term.{color}", tag("span.face", typeset(notation)), name)


@cache
def typeset(notation: str) -> Html:
    return tag("math", *_row(deque(_TOKEN.findall(notation))), displaystyle="true")


def _row(tokens: deque[str]) -> list[Html]:
    """Read up to a closing brace, or the end."""
    row: list[Html] = []
    while tokens and tokens[0] != "}":
        if tokens[0] in _SCRIPTS:
            name = _SCRIPTS[tokens.popleft()]
            row[-1] = tag(name, row[-1], _atom(tokens))
        else:
            row.append(_atom(tokens))
    return row


def _atom(tokens: deque[str]) -> Html:
    token = tokens.popleft()
    command, _, argument = token.removesuffix("}").partition("{")
    if token == "{":
        inside = _row(tokens)
        tokens.popleft()
        return tag("mrow", *inside)
    if command == r"\frac":
        return tag("mfrac", _atom(tokens), _atom(tokens))
    if command == r"\tint":
        return tag(f"mrow.tint.{argument}", _atom(tokens))
    if command == r"\text":
        return tag("mtext", argument.replace(" ", "\N{NO-BREAK SPACE}"))
    if token[0].isdigit():
        return tag("mn", token)
    if token.isalpha():
        return tag(
            "mi.word" if len(token) > 1 else "mi" if token in _UPRIGHT else "mi.letter", token
        )
    if token in "()[]⟨⟩‖|′*":
        return tag("mo", token, stretchy="false", lspace="0", rspace="0")
    # Browsers space an operator by its place in the row, and a row here may start with one.
    return tag("mo", token, form="infix", largeop="false")
