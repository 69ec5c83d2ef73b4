"""The hierarchical search of section 4.1, as tables that fill in and a path traced back."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from segviz.learn.claims import leaders
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.excerpts import Needs
from segviz.learn.formulas import formula, term
from segviz.learn.lesson import Lesson, Question
from segviz.learn.markup import Html, join, number, tag
from segviz.learn.search_picture import A1, B1, B2, Cell, Picture, View
from segviz.learn.search_tables import Answer, BestScore, Option, Search, Span, study
from segviz.learn.shapes import (
    LEVEL_NAMES,
    Arc,
    arcs,
    box,
    lane,
    weighted_arcs,
)


def deck(study: Search) -> Deck:
    picture = Picture(study)
    stages = {
        "Spans": [_span_frame(picture, span) for span in study.spans[0]],
        "Subtopics": [_best_frame(picture, 0, span) for span in study.best[0]],
        "Topics": [frame for span in study.best[1] for frame in _trials(picture, span)],
        "Way back": _way_back(picture),
        "Greedy": _greedy(picture),
    }
    tracks = [Track(name, frames, study.settings) for name, frames in stages.items()]
    return Deck("Step", tracks, "Stage", "stages")


def _span_frame(picture: Picture, span: Span) -> Frame:
    study = picture.search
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
    marked = {(B1, span): "used.level-0", (B2, span): "used.level-1"}
    view = View(lanes, {B1: span, B2: span}, marked, dict.fromkeys(range(*span), "green"))
    caption = f"Score every span as one segment, at each level: here, from {span[0]} to {span[1]}."
    return Frame(picture.of(view), rule, caption, 0.35)


def _pair(values: Iterable[float]) -> str:
    return ", ".join(map(number, values))


def _trials(picture: Picture, span: Span) -> list[Frame]:
    """Try each start of the last topic in turn, and then keep the best."""
    options = picture.search.best[1][span].options
    tried = [_best_frame(picture, 1, span, option) for option in options if len(options) > 1]
    return [*tried, _best_frame(picture, 1, span)]


def _best_frame(picture: Picture, level: int, span: Span, trial: Option | None = None) -> Frame:
    study = picture.search
    cell, (u, v), table = study.best[level][span], span, A1 + level
    option, color, name = trial or cell.winner, f"level-{level}", LEVEL_NAMES[level]
    t, count = option.start, picture.count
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
        marked[A1, (t, v)] = "used.level-0"
    rows = (last, _boxes(study, 0, study.path(0, t, v))) if level else ([], last)
    lanes = _lanes(study, drawn[: t - u + 1] if trial else drawn, *rows)
    shown = picture.of(View(lanes, {table: (u, v - 1) if trial else span}, marked))
    if trial:
        caption = f"Up to {v}, try a last topic from {t}. Its terms are in the ringed cells."
    else:
        caption = f"From {u} to {v}, {_choice(cell, name)}"
    return Frame(shown, _recurrence(level, option), caption, 0.9 if level else 0.6)


def _choice(cell: BestScore, name: str) -> str:
    start, tied = cell.winner.start, len(leaders([each.total for each in cell.options], 1))
    if len(cell.options) == 1:
        return f"there is room for only one {name}."
    if tied > 1:
        return f"{tied} starts of the last {name} tie as the thickest arcs. Keep {start}."
    return f"the best last {name} starts at {start}: the thickest arc."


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


def _way_back(picture: Picture) -> list[Frame]:
    study = picture.search
    topics = study.path(1, 0, picture.count)
    steps = [(1, 0, topic) for topic in topics]
    steps += [(0, topic[0], part) for topic in topics for part in study.path(0, *topic)]
    found: tuple[list[Span], list[Span]] = ([], [])
    marked: dict[Cell, str] = {}
    drawn, frames = [], []
    for level, u, (t, v) in steps:
        found[level].append((t, v))
        drawn.append(Arc(t, v, f"level-{level}", 1.0 if level else 0.4))
        marked[level, (t, v)] = marked[A1 + level, (u, v)] = f"used.level-{level}"
        lanes = _lanes(study, drawn, _boxes(study, 1, found[1]), _boxes(study, 0, found[0]))
        rest = {(A1 + level, (u, v)): "now", (A1 + level, (u, t)): "used.purple"}
        caption = f"This cell chose {t}, so a {LEVEL_NAMES[level]} runs from {t} to {v}."
        caption += f" Go on from {t}." * (t > u)
        rule = _recurrence(level, study.best[level][u, v].winner)
        frames.append(Frame(picture.of(View(lanes, {}, marked | rest)), rule, caption, 2.2))
    return frames


def _greedy(picture: Picture) -> list[Frame]:
    study = picture.search
    greedy, joint = study.greedy, study.joint
    steps = (
        (greedy, (1,), "Greedy search first picks the topics that score best by themselves."),
        (greedy, (1, 0), "It then finds the best subtopics inside them, and never looks back."),
        (joint, (1, 0), _verdict(greedy, joint)),
    )
    frames, shown = [], {}
    for answer, levels, caption in steps:
        spans = {n: list(pairwise([0, *answer.levels[n]])) * (n in levels) for n in (1, 0)}
        by = "joint" if answer is joint else "greedy"
        rows = (lane(by * n, *_boxes(study, n, spans[n]), kind="thin") for n in spans)
        shown[by] = tag("div", *rows)
        marked = {(n, span): f"used.level-{n}" for n in spans for span in spans[n]}
        view = View(tag("div.answers", *shown.values()), {}, marked)
        frames.append(Frame(picture.of(view), _total(by, answer), caption, 3))
    return frames


def _verdict(greedy: Answer, joint: Answer) -> str:
    if greedy.levels == joint.levels:
        return "On this text the joint search gives the same answer."
    if len(leaders([greedy.total, joint.total], 1)) > 1:
        return "The joint search gives another answer, which ties with this one."
    if len(leaders([greedy.scores[1], joint.scores[1]], 1)) > 1:
        return "The joint search ties on the topics, and wins on the subtopics."
    return "The joint search loses on the topics, and wins more on the subtopics."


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
    question=Question(
        "Greedy search's topics score higher. Why does it lose?",
        "Its topic boundary, between garden and kitchen, splits the two sentences on "
        "fruit. That costs the subtopics more than the topics gained.",
    ),
    general_question=Question(
        "Can greedy search ever score higher than the joint search?",
        "No. Its answer is one of those among which the joint search takes the best. It can "
        "only win on the topics alone.",
    ),
    text=TEXT,
    needs=Needs(3, 7),
    study=study,
    draw=deck,
    link="compare",
    methods=("hierbayes", "greedy-bayes"),
)
