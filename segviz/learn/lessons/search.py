"""The hierarchical search of section 4.1, as tables that fill in and a path traced back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.formulas import formula, term
from segviz.learn.lesson import Lesson
from segviz.learn.markup import Html, join, number, on_demand, scripted, tag
from segviz.learn.search_tables import Answer, Option, Search, Span, study
from segviz.learn.shapes import (
    LEVEL_NAMES,
    Arc,
    Scale,
    across,
    arcs,
    box,
    cards,
    lane,
    nodes,
    weighted_arcs,
)

_B1, _B2, _A1, _A2 = range(4)
_TITLES = (
    "B^{(1)} as one subtopic",
    "B^{(2)} as one topic",
    "A^{(1)} best subtopics",
    "A^{(2)} best topics",
)

Cell = tuple[int, Span]
"""One of the four tables, and a place in it."""


@dataclass(frozen=True)
class _View:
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


def deck(study: Search) -> Deck:
    stages = {
        "Spans": [_span_frame(study, span) for span in study.spans[0]],
        "Subtopics": [_best_frame(study, 0, span) for span in study.best[0]],
        "Topics": [frame for span in study.best[1] for frame in _trials(study, span)],
        "Way back": _way_back(study),
        "Greedy": _greedy(study),
    }
    tracks = [Track(name, frames, study.settings) for name, frames in stages.items()]
    return Deck("Step", tracks, "Stage", "stages")


def _span_frame(study: Search, span: Span) -> Frame:
    cells = [table[span] for table in study.spans]
    rule = formula(
        term("B^{(1)}[u, v]", "level-0", "subtopic", number(cells[0].value)),
        term("B^{(2)}[u, v]", "level-1", "topic", number(cells[1].value)),
        r"\text{ each} =",
        term("log p_{dcm}(∑_t γ_{tℓ} x_t)", "green", "its words", _pair(c.words for c in cells)),
        "+",
        term("log p(v − u)", "pink", "its length", _pair(c.prior for c in cells)),
    )
    lanes = _lanes(study, [Arc(*span, "pink")], _boxes(study, 1, [span]), _boxes(study, 0, [span]))
    marked = {(_B1, span): "used.level-0", (_B2, span): "used.level-1"}
    view = _View(lanes, {_B1: span, _B2: span}, marked, dict.fromkeys(range(*span), "green"))
    caption = f"Score every span as one segment, at each level: here, from {span[0]} to {span[1]}."
    return Frame(_picture(study, view), rule, caption, 0.35)


def _pair(values: Iterable[float]) -> str:
    return ", ".join(map(number, values))


def _trials(study: Search, span: Span) -> list[Frame]:
    """Try each start of the last topic in turn, and then keep the best."""
    options = study.best[1][span].options
    tried = [_best_frame(study, 1, span, option) for option in options if len(options) > 1]
    return [*tried, _best_frame(study, 1, span)]


def _best_frame(study: Search, level: int, span: Span, trial: Option | None = None) -> Frame:
    cell, (u, v), table = study.best[level][span], span, _A1 + level
    option, color, name = trial or cell.winner, f"level-{level}", LEVEL_NAMES[level]
    t, count = option.start, len(study.document.sentences)
    drawn = weighted_arcs(v, {each.start: each.total for each in cell.options}, f"{color}.faint")
    drawn[t - u] = Arc(t, v, color, drawn[t - u].weight, drawn[t - u].value)
    last = _boxes(study, level, [(t, v)])
    last += [box(u, t, count, "purple", "looked up")] * (t > u)
    marked = {
        (level, (t, v)): f"used.{color}",
        (table, (u, t)): "used.purple",
        (table, span): "now",
    }
    if level:
        marked[_A1, (t, v)] = "used.level-0"
    rows = (last, _boxes(study, 0, study.path(0, t, v))) if level else ([], last)
    lanes = _lanes(study, drawn[: t - u + 1] if trial else drawn, *rows)
    picture = _picture(study, _View(lanes, {table: (u, v - 1) if trial else span}, marked))
    if trial:
        caption = f"Up to {v}, try a last topic from {t}. Its terms are in the ringed cells."
    else:
        caption = f"From {u} to {v}, the best last {name} starts at {t}: the thickest arc."
    return Frame(picture, _recurrence(level, option), caption, 0.9 if level else 0.6)


def _recurrence(level: int, option: Option) -> Html:
    own = f"^{{({level + 1})}}"
    finer = term("A^{(1)}[t, v]", "level-0", "its subtopics", number(option.finer))
    return formula(
        term(f"A{own}[u, v]", "plain", "the best division", number(option.total)),
        "= max_t",
        term(f"B{own}[t, v]", f"level-{level}", f"last {LEVEL_NAMES[level]}", number(option.own)),
        *("+", finer) * level,
        "+",
        term(f"A{own}[u, t]", "purple", "all before it", number(option.earlier)),
    )


def _way_back(study: Search) -> list[Frame]:
    topics = study.path(1, 0, len(study.document.sentences))
    steps = [(1, 0, topic) for topic in topics]
    steps += [(0, topic[0], part) for topic in topics for part in study.path(0, *topic)]
    found: tuple[list[Span], list[Span]] = ([], [])
    marked: dict[Cell, str] = {}
    drawn, frames = [], []
    for level, u, (t, v) in steps:
        found[level].append((t, v))
        drawn.append(Arc(t, v, f"level-{level}", 1.0 if level else 0.4))
        marked[level, (t, v)] = marked[_A1 + level, (u, v)] = f"used.level-{level}"
        lanes = _lanes(study, drawn, _boxes(study, 1, found[1]), _boxes(study, 0, found[0]))
        rest = {(_A1 + level, (u, v)): "now", (_A1 + level, (u, t)): "used.purple"}
        caption = f"This cell chose {t}, so a {LEVEL_NAMES[level]} runs from {t} to {v}."
        caption += f" Go on from {t}." * (t > u)
        rule = _recurrence(level, study.best[level][u, v].winner)
        frames.append(Frame(_picture(study, _View(lanes, {}, marked | rest)), rule, caption, 2.2))
    return frames


def _greedy(study: Search) -> list[Frame]:
    greedy, joint = study.greedy, study.joint
    verdict = (
        "On this text the joint search gives the same answer."
        if greedy.levels == joint.levels
        else "The joint search gives up a little on the topics, and wins more on the subtopics."
    )
    steps = (
        (greedy, (1,), "Greedy search first picks the topics that score best by themselves."),
        (greedy, (1, 0), "It then finds the best subtopics inside them, and never looks back."),
        (joint, (1, 0), verdict),
    )
    frames, shown = [], {}
    for answer, levels, caption in steps:
        spans = {n: list(pairwise([0, *answer.levels[n]])) * (n in levels) for n in (1, 0)}
        by = "joint" if answer is joint else "greedy"
        rows = (lane(by * n, *_boxes(study, n, spans[n]), kind="thin") for n in spans)
        shown[by] = tag("div", *rows)
        marked = {(n, span): f"used.level-{n}" for n in spans for span in spans[n]}
        view = _View(tag("div.answers", *shown.values()), {}, marked)
        frames.append(Frame(_picture(study, view), _total(by, answer), caption, 3))
    return frames


def _total(by: str, answer: Answer) -> Html:
    return formula(
        term(r"\text{score}", "plain", by, number(answer.total)),
        "=",
        term("∑ B^{(2)}[u, v]", "level-1", "its topics", number(answer.scores[1])),
        "+",
        term("∑ B^{(1)}[u, v]", "level-0", "its subtopics", number(answer.scores[0])),
    )


def _boxes(study: Search, level: int, spans: Sequence[Span]) -> list[Html]:
    return [box(u, v, len(study.document.sentences), f"level-{level}") for u, v in spans]


def _lanes(study: Search, drawn: list[Arc], topics: list[Html], subtopics: list[Html]) -> Html:
    return join(
        arcs("", drawn, len(study.document.sentences), "grow"),
        lane("topic", *topics, kind="thin"),
        lane("subtopic", *subtopics, kind="thin"),
    )


def _picture(study: Search, view: _View) -> Html:
    count = len(study.document.sentences)
    ends = range(1, count + 1)
    tables = []
    for table in (_B1, _B2, _A1):
        parts = [tag("span.edge", "u\\v"), *(tag("span.edge", str(v)) for v in ends)]
        for u in range(count):
            parts += [tag("span.edge", str(u)), *[tag("span")] * u]
            parts += _cells(study, view, table, [(u, v) for v in ends[u:]])
        grid = tag("div.grid", *parts, style=f"--count:{count}")
        tables.append(tag(f"div.level-{table % 2}", tag("b.title", scripted(_TITLES[table])), grid))
    top = _cells(study, view, _A2, [(0, v) for v in ends])
    return join(
        tag("div.grids", *tables),
        lane(tag("b.title", scripted(_TITLES[_A2])), *top, kind="top-row.level-1"),
        view.lanes,
        nodes("", count, {}),
        cards(study.document, view.sentences),
    )


def _cells(study: Search, view: _View, table: int, spans: list[Span]) -> list[Html]:
    level, cells = table % 2, []
    shades = Scale.of(study.cohesion(level, *span) for span in study.spans[level])
    for span in spans:
        kind = f"div.cell.{view.marked.get((table, span), '')}"
        if not view.knows(table, span):
            cells.append(tag(kind))
        elif table < _A1:
            shade = f"--shade:{shades.share(study.cohesion(level, *span)):.2f}"
            value = _value(study.spans[level][span].value)
            cells.append(tag(f"{kind}.shaded", value, style=shade))
        else:
            value = _value(study.best[level][span].value)
            cells.append(tag(kind, _miniature(study, level, span), value))
    return cells


def _value(value: float) -> Html:
    return on_demand(number(value, 0 if abs(value) >= 100 else 1))  # The cells are narrow.


def _miniature(study: Search, level: int, span: Span) -> Html:
    """Return the division that a cell of A stands for, at its own level and the one below."""
    parts = [(level, part) for part in study.path(level, *span)]
    if level:
        parts += [(0, part) for _, topic in parts for part in study.path(0, *topic)]
    start, end = span
    marks = (
        tag(f"i.level-{n}", style=across(u - start, v - start, end - start)) for n, (u, v) in parts
    )
    return tag("span.miniature", *marks)


# Model-written, to show this one effect clearly.
TEXT = """\
Roses, with their thorns and petals, love garden soil.
Rose petals fall past the thorns onto the garden soil.
That garden soil also grows apples, pears and plums.
In the kitchen, apples, pears and plums meet knife and oven.
Onions for soup go from the kitchen knife to the oven.
After the knife and the oven, onion soup fills the kitchen.
"""


LESSON = Lesson(
    name="Search",
    title="Searching all levels at once",
    source="Eisenstein (2009), section 4.1",
    idea=(
        "B[u, v] scores the span from u to v as one segment. A[u, v] is the best score for "
        "dividing it: try each start t of the last segment, and look up the rest.",
        "A topic's score includes its best subtopics, so both levels are chosen together. "
        "Greedy search fixes the topics first.",
    ),
    symbols="Level (1) is subtopics and (2) is topics. A stronger colour in B is a more "
    "cohesive span. A cell of A shows its best division. γ and α stay fixed.",
    task="Press Play: the tables fill, and the answer is traced back.",
    question="Greedy search's topics score higher. Why does it lose?",
    answer="Its topic boundary, between garden and kitchen, splits the two sentences on "
    "fruit. That costs the subtopics more than the topics gained.",
    text=TEXT,
    sentences=(3, 7),
    study=study,
    draw=deck,
    link="compare",
    methods=("hierbayes", "greedy-bayes"),
)
