"""Pieces that several lessons draw. Places are shares of the width, so text keeps its size."""

from collections.abc import Callable, Sequence

from segviz.core.document import Document
from segviz.learn.markup import Html, join, tag
from segviz.text.tokens import Tokens
from segviz.topics import Result, outline

LEVEL_NAMES = ("subtopic", "topic", "whole text")


def percent(share: float) -> str:
    return f"{100 * share:.2f}%"


def lane(label: str, *marks: str, kind: str = "", **attributes: object) -> Html:
    """Return a labelled row on which `marks` are placed from left to right."""
    return tag(f"div.lane.{kind}", tag("span.name", label), tag("span.axis", *marks), **attributes)


def box(start: float, end: float, count: int, level: int, *label: str, kind: str = "") -> Html:
    """Return the box of sentences `start` to `end - 1`, out of `count`."""
    place = f"left:{percent(start / count)};width:{percent((end - start) / count)}"
    return tag(f"span.box.level-{level}.{kind}", *label, style=place)


def pyramid(result: Result, step: int | None = None) -> Html:
    """Return a two-level fit's boxes, with their outline numbers and keywords."""
    count = len(result.document.sentences)
    boxes: list[list[str]] = [[], [], [box(0, count, count, 2)]]
    for part in outline(result, step):
        label = (tag("b", part.number), " " + ", ".join(part.keywords[: 2 + part.level]))
        boxes[part.level].append(box(part.start, part.end, count, part.level, *label))
    return join(*(lane(LEVEL_NAMES[level], *boxes[level]) for level in (2, 1, 0)))


def token_places(tokens: Tokens) -> list[float]:
    """Return the middle of each token as a share of the text, every sentence equally wide."""
    sizes = (tokens.sentence_starts[1:] - tokens.sentence_starts[:-1]).tolist()
    return [
        (n + (i + 0.5) / size) / len(sizes) for n, size in enumerate(sizes) for i in range(size)
    ]


def sentence(
    document: Document, tokens: Tokens, index: int, dress: Callable[[int, str], str]
) -> Html:
    """Return one sentence, with each modelled token replaced by `dress(token, as written)`."""
    position, end = document.sentences[index]
    parts = []
    for token in range(*tokens.sentence_starts[index : index + 2]):
        start, stop = max(position, int(tokens.starts[token])), int(tokens.ends[token])
        parts += [document.text[position:start], dress(token, document.text[start:stop])]
        position = stop
    return join(*parts, document.text[position:end], " ")


def shares(values: Sequence[float]) -> Html:
    """Return one bar, divided among the levels in proportion to `values`."""
    parts = (tag(f"i.level-{n}", style=f"flex:{value:.3f}") for n, value in enumerate(values))
    return tag("span.shares", *parts)


def signed_bar(value: float, low: float, high: float) -> Html:
    """Return a bar from zero to `value`, on a scale from `low` ≤ 0 to `high` ≥ 0."""
    reach = high - low or 1.0
    place = f"left:{percent((min(value, 0) - low) / reach)};width:{percent(abs(value) / reach)}"
    zero = tag("i.zero", style=f"left:{percent(-low / reach)}")
    return tag("span.signed", tag("i.good" if value > 0 else "i.bad", style=place), zero)
