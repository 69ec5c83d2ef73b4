"""Pieces that several lessons draw. Places are shares of the width, so text keeps its size."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from segviz.core.document import Document
from segviz.learn.claims import leaders
from segviz.learn.markup import Html, join, number, on_demand, tag
from segviz.text.tokens import Tokens

LEVEL_NAMES = ("subtopic", "topic", "whole text")


def percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def across(start: float, end: float, count: float) -> str:
    """Return the style of something that runs from `start` to `end`, out of `count`."""
    return f"left:{percent(start / count)};width:{percent((end - start) / count)}"


def at(place: float, count: float = 1) -> str:
    return f"left:{percent(place / count)}"


def lane(label: str, *marks: str, kind: str = "", **attributes: object) -> Html:
    """Return a labelled row on which `marks` are placed from left to right."""
    return tag(f"div.lane.{kind}", tag("span.name", label), tag("span.axis", *marks), **attributes)


def box(start: float, end: float, count: int, kind: str, *label: str) -> Html:
    """Return the box of sentences `start` to `end - 1`, out of `count`."""
    return tag(f"span.box.{kind}", *label, style=across(start, end, count))


def pyramid(bars: Sequence[tuple[int, int, int, str]], kind: str = "") -> Html:
    """List bars, as level, start, end and label, for the browser to draw on the lanes' axis."""

    def row(level: int) -> Html:
        own = (
            tag("span", label, data_start=start, data_end=end)
            for bar_level, start, end, label in bars
            if bar_level == level
        )
        return tag("div", *own, data_name=LEVEL_NAMES[level], data_color=f"level-{level}")

    return tag(f"div.pyramid.{kind}", row(2), row(1), row(0))


def cards(document: Document, kinds: Mapping[int, str] | None = None) -> Html:
    """Return the sentences side by side, on the lanes' axis. `kinds` has classes for some."""
    texts, kinds = document.sentence_texts(), kinds or {}
    parts = (
        tag(f"span.card.{kinds.get(n, '')}", tag("span", text), title=text)
        for n, text in enumerate(texts)
    )
    return lane("", *parts, kind="cards")


def nodes(label: str, count: int, kinds: Mapping[int, str]) -> Html:
    """Return the numbered gaps, from 0 to `count`."""
    marks = (
        tag(f"span.node.{kinds.get(n, '')}", str(n), style=at(n, count)) for n in range(count + 1)
    )
    return lane(label, *marks, kind="nodes")


@dataclass(frozen=True)
class Arc:
    """A segment, drawn from gap to gap. `weight`, from 0 to 1, sets its thickness."""

    start: int
    end: int
    kind: str
    weight: float = 0.6
    value: str = ""


def weighted_arcs(end: int, totals: Mapping[int, float], color: str, digits: int = 1) -> list[Arc]:
    """Return an arc to `end` from each start in `totals`, thicker the higher its total."""
    low, high = min(totals.values()), max(totals.values())
    return [
        Arc(start, end, color, (total - low) / (high - low or 1.0), number(total, digits))
        for start, total in totals.items()
    ]


def arcs(label: str, drawn: Iterable[Arc], count: int, kind: str = "") -> Html:
    """Return a lane of arcs. A longer one is higher, so that none hides another."""
    marks = (
        tag(
            f"span.arc.{arc.kind}",
            on_demand(arc.value) if arc.value else "",
            style=f"{across(arc.start, arc.end, count)};--weight:{arc.weight:.2f};"
            f"height:{percent(((arc.end - arc.start) / count) ** 0.7)}",
        )
        for arc in drawn
    )
    return lane(label, *marks, kind=f"arcs.{kind}")


@dataclass(frozen=True)
class Scale:
    """A range of values that includes zero, and holds still from frame to frame."""

    low: float
    high: float

    @classmethod
    def of(cls, values: Iterable[float]) -> "Scale":
        values = [0.0, *values]
        return cls(min(values), max(max(values), min(values) + 1e-6))

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)

    def bar(self, start: float, end: float, kind: str) -> Html:
        """Return a bar that lies from one value to another."""
        low, high = sorted((self.share(start), self.share(end)))
        return tag(f"i.bar.{kind}", style=across(low, high, 1))

    def column(self, start: float, end: float, place: str, kind: str, value: str = "") -> Html:
        """Return a bar that stands from one value to another. `place` is from `across`."""
        low, high = sorted((self.share(start), self.share(end)))
        return tag(
            f"i.column.{kind}.{'down' * bool(end < start)}",
            on_demand(value) if value else "",
            style=f"{place};bottom:{percent(low)};height:{percent(high - low)}",
        )

    def rule(self, value: float = 0.0, kind: str = "zero", place: str = "left:0") -> Html:
        """Return a level line at `value`."""
        return tag(f"i.rule.{kind}", style=f"{place};bottom:{percent(self.share(value))}")


def plot(
    title: str,
    curves: Mapping[str, Sequence[float]],
    index: int,
    digits: int = 1,
    scale: tuple[float, float] | None = None,
) -> Html:
    """Return curves, by their colours, drawn up to the point `index`. `scale` is low and high."""
    low, high = scale or (min(map(min, curves.values())), max(map(max, curves.values())))
    lines, dots = [], []
    for color, values in curves.items():
        last = max(len(values) - 1, 1)
        points = [(n / last, (high - y) / (high - low or 1.0)) for n, y in enumerate(values)]
        written = " ".join(f"{x:.3f},{y:.3f}" for x, y in points[: index + 1])
        lines.append(tag(f"polyline.{color}", points=written))
        x, y = points[index]
        dots.append(tag(f"i.dot.{color}", style=f"{at(x)};top:{percent(y)}"))
    area = tag(
        "div.plot",
        tag("svg", *lines, viewBox="0 0 1 1", preserveAspectRatio="none", aria_hidden="true"),
        *dots,
        tag("span.high", on_demand(number(high, digits))),
        tag("span.low", on_demand(number(low, digits))),
    )
    return tag("div.chart", tag("div.key", title), area)


def swatch(color: str, label: str) -> Html:
    return tag("span.legend", tag(f"i.swatch.{color}"), label)


def shares(gamma: Sequence[float]) -> str:
    """Return the style that divides a mark or a word among the three levels."""
    return f"--a:{gamma[0]:.0%};--b:{gamma[0] + gamma[1]:.0%}"


def leaning(gamma: Sequence[float], digits: int = 2) -> str:
    """Return the colour of the level with the largest share, or none in a tie."""
    first, *others = leaders(gamma, digits)
    return "" if others else f"level-{first}"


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
