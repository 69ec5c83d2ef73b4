"""The four tables of the hierarchical search, drawn above the text as far as they are filled."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from segviz.learn.markup import Html, join, number, on_demand, scripted, tag
from segviz.learn.search_tables import Search, Span
from segviz.learn.shapes import Scale, across, cards, lane, nodes

B1, B2, A1, A2 = range(4)
_TITLES = (
    "B^{(1)} as one subtopic",
    "B^{(2)} as one topic",
    "A^{(1)} best subtopics",
    "A^{(2)} best topics",
)

Cell = tuple[int, Span]
"""One of the four tables, and a place in it."""


@dataclass(frozen=True)
class View:
    """What a frame shows.

    Attributes:
        lanes: The arcs and boxes between the tables and the text.
        filled: By table, the last cell that is known. The tables before these are full, and those
            after them empty. If there is none, all are full.
        marked: The classes of some cells, and `sentences` those of some sentences.
    """

    lanes: Html
    filled: Mapping[int, Span] = field(default_factory=dict)
    marked: Mapping[Cell, str] = field(default_factory=dict)
    sentences: Mapping[int, str] = field(default_factory=dict)

    def knows(self, table: int, span: Span) -> bool:
        if table in self.filled:
            return span <= self.filled[table]
        return table < min(self.filled, default=len(_TITLES))


class Picture:
    """Draws views of one search. What a cell holds never changes, so it is drawn only once."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.count = len(search.document.sentences)
        self._contents: dict[Cell, tuple[Html, str | None]] = {}
        for level, spans in enumerate(search.spans):
            shades = Scale.of(search.cohesion(level, *span) for span in spans)
            for span, cell in spans.items():
                shade = f"--shade:{shades.share(search.cohesion(level, *span)):.2f}"
                self._contents[B1 + level, span] = _value(cell.value), shade
            for span, best in search.best[level].items():
                division = join(_miniature(search, level, span), _value(best.value))
                self._contents[A1 + level, span] = division, None

    def of(self, view: View) -> Html:
        top = (self._cell(view, A2, (0, v + 1)) for v in range(self.count))
        return join(
            tag("div.grids", *(self._table(view, table) for table in (B1, B2, A1))),
            lane(tag("b.title", scripted(_TITLES[A2])), *top, kind="top-row"),
            view.lanes,
            nodes("", self.count, {}),
            cards(self.search.document, view.sentences),
        )

    def _table(self, view: View, table: int) -> Html:
        ends = range(1, self.count + 1)
        parts = [tag("span.edge", "u\\v"), *(tag("span.edge", str(v)) for v in ends)]
        for u in range(self.count):
            parts += [tag("span.edge", str(u)), *[tag("span")] * u]
            parts += [self._cell(view, table, (u, v)) for v in ends[u:]]
        grid = tag("div.grid", *parts, style=f"--count:{self.count}")
        return tag(f"div.level-{table % 2}", tag("b.title", scripted(_TITLES[table])), grid)

    def _cell(self, view: View, table: int, span: Span) -> Html:
        content, shade = self._contents[table, span] if view.knows(table, span) else ("", None)
        return tag(f"div.cell.{view.marked.get((table, span), '')}", content, style=shade)


def _value(value: float) -> Html:
    return on_demand(number(value, 0 if abs(value) >= 100 else 1))  # The cells are narrow.


def _miniature(search: Search, level: int, span: Span) -> Html:
    """Return the division that a cell of A stands for, at its own level and the one below."""
    parts = [(level, part) for part in search.path(level, *span)]
    if level:
        parts += [(0, part) for _, topic in parts for part in search.path(0, *topic)]
    start, end = span
    marks = (
        tag(f"i.level-{n}", style=across(u - start, v - start, end - start)) for n, (u, v) in parts
    )
    return tag("span.miniature", *marks)
