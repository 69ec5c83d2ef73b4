"""Lesson 4: the tables B and A of the first search of Algorithm 1, and greedy search on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.lesson import Lesson
from segviz.learn.markup import Html, added, equation, join, maths, number, row, table, tag
from segviz.learn.setting import durations_for, plain_settings
from segviz.learn.shapes import LEVEL_NAMES, box, lane, percent
from segviz.topics import Settings, fit
from segviz.topics.explanation.evidence import model_of
from segviz.topics.inference.alpha import PAPER_START
from segviz.topics.scoring.spans import word_scores
from segviz.topics.search.grid import Grid
from segviz.topics.search.nested import best_levels, best_scores, fold, trace

Span = tuple[int, int]
"""The paper's u and v: sentences u to v - 1."""


@dataclass(frozen=True)
class SpanScore:
    """A cell of B: `value` is `words` plus `prior`."""

    words: float
    prior: float
    value: float


@dataclass(frozen=True)
class Option:
    """One t of the recurrence: B(l)[t, v], A(l-1)[t, v] and A(l)[u, t]."""

    start: int
    own: float
    finer: float
    earlier: float

    @property
    def total(self) -> float:
        return self.own + self.finer + self.earlier


@dataclass(frozen=True)
class BestScore:
    """A cell of A, and the options of which it is the maximum."""

    value: float
    options: tuple[Option, ...]

    @property
    def winner(self) -> Option:
        return max(self.options, key=lambda option: option.total)


@dataclass(frozen=True)
class Answer:
    """A nested segmentation, and the sum of its cells of B at each level."""

    levels: Levels
    scores: tuple[float, ...]

    @property
    def total(self) -> float:
        return sum(self.scores)


@dataclass(frozen=True)
class Search:
    """Two levels' tables, finest first, each in the order in which its cells can be filled.

    The top level of `best` has only the row u = 0, since nothing reads the others.
    """

    document: Document
    settings: Settings
    spans: tuple[dict[Span, SpanScore], ...]
    best: tuple[dict[Span, BestScore], ...]
    joint: Answer
    greedy: Answer


def study(document: Document) -> Search:
    settings = plain_settings("hierbayes", durations_for(document, 3, 2), alpha=PAPER_START)
    result = fit(document, settings)
    gamma = next(step.gamma for step in result.steps if step.kind == "gamma")
    model = model_of(result)
    count = len(document.sentences)
    grid = Grid.full(count)
    tables, spans = [], []
    for level in (0, 1):
        table = model.table(level, grid, gamma[:, level], PAPER_START)
        words, prior = word_scores(result.tokens, gamma[:, level], PAPER_START, grid), grid.zeros()
        model.prior.add_to(prior, level, grid)
        tables.append(table)
        spans.append(
            {
                (u, v): SpanScore(_cell(words, u, v), _cell(prior, u, v), _cell(table, u, v))
                for u, v in combinations(range(count + 1), 2)
            }
        )
    fine = _best(tables[0], range(count), spans[0], {})
    coarse = _best(fold(tables[1], grid, tables[0], grid, 0.0), range(1), spans[1], fine)
    joint = best_levels(tables, [grid, grid])
    # Tracing tables that were never folded is greedy search: each level sees only its own scores.
    greedy = trace(tables, [grid, grid], [0.0, 0.0])
    answers = (_answer(levels, spans) for levels in (joint, greedy))
    return Search(document, settings, tuple(spans), (fine, coarse), *answers)


def _cell(table: Floats, start: int, end: int) -> float:
    return float(table[start, end - start - 1])


def _best(
    folded: Floats, starts: range, spans: dict[Span, SpanScore], finer: dict[Span, BestScore]
) -> dict[Span, BestScore]:
    cells = {}
    for u in starts:
        row = best_scores(folded, u).tolist()
        for v in range(u + 1, len(row)):
            options = (
                Option(t, spans[t, v].value, finer[t, v].value if finer else 0.0, row[t])
                for t in range(u, v)
            )
            cells[u, v] = BestScore(row[v], tuple(options))
    return cells


def _answer(levels: Levels, spans: list[dict[Span, SpanScore]]) -> Answer:
    scores = (
        sum(table[span].value for span in pairwise([0, *ends]))
        for table, ends in zip(spans, levels, strict=True)
    )
    return Answer(levels, tuple(scores))


_NAMES = ("B^{(1)}", "B^{(2)}", "A^{(1)}", "A^{(2)}")
_TITLES = ("one subtopic", "one topic", "best subtopics", "best topics")
_FIRST_A = 2

Cell = tuple[int, Span]
"""An index into `_NAMES`, and a place in that table."""


@dataclass(frozen=True)
class _View:
    """Cells up to `filled` are shown (None: all), some are `marked`, and `lanes` lie below."""

    lanes: str
    filled: Cell | None = None
    marked: Mapping[Cell, str] = field(default_factory=dict)


def deck(study: Search) -> Deck:
    tracks = []
    for level, cells in enumerate(study.spans):
        frames = [_span_frame(study, level, span) for span in cells]
        tracks.append(Track(_NAMES[level], frames, seconds_per_frame=0.45))
    for level, best in enumerate(study.best):
        frames = [_best_frame(study, level, span) for span in best]
        tracks.append(Track(_NAMES[_FIRST_A + level], frames, seconds_per_frame=0.9 + level))
    tracks += [Track("Way back", _way_back(study), -1, 2.5), Track("Greedy", _greedy(study), -1, 3)]
    return Deck("Step", tracks, "Stage", start=_FIRST_A + 1, plays=True)


def _frame(study: Search, view: _View, formula: Html, caption: str) -> Frame:
    grids = [_grid(study, index, view) for index in range(len(_NAMES))]
    tables = tag("div.grids", *grids)
    texts = study.document.sentence_texts()
    ticks = (
        tag("span.tick", str(n), style=f"left:{percent(n / len(texts))}")
        for n in range(len(texts) + 1)
    )
    picture = join(
        tables,
        tag("div.spans", view.lanes),
        lane("", *ticks, kind="bare.thin"),
        tag("div.sentences", *(tag("span", text, title=text) for text in texts)),
    )
    return Frame("", picture, formula, caption, study.settings)


def _grid(study: Search, index: int, view: _View) -> Html:
    tables: list[Mapping[Span, SpanScore | BestScore]] = [*study.spans, *study.best]
    cells, ends = tables[index], range(1, len(study.document.sentences) + 1)

    def cell(span: Span) -> Html:
        if span not in cells:
            return tag("td")
        is_filled = view.filled is None or (index, span) <= view.filled
        kind = view.marked.get((index, span), "")
        value = cells[span].value
        digits = 0 if abs(value) >= 100 and index <= _FIRST_A else 1  # Those tables are narrow.
        return tag(f"td.cell.{kind}", number(value, digits) if is_filled else "")

    rows = (
        tag("tr", tag("th", str(u)), *(cell((u, v)) for v in ends))
        for u in sorted({u for u, _ in cells})
    )
    title = tag("div.title", tag("b", maths(_NAMES[index])), " ", _TITLES[index])
    body = table(("u\\v", *map(str, ends)), rows, "grid")
    return tag(f"div.level-{index % 2}", title, body)


def _boxes(study: Search, topics: Sequence[Span], subtopics: Sequence[Span], by: str = "") -> Html:
    count, names = len(study.document.sentences), [f"{by} {name}" for name in LEVEL_NAMES]
    lanes = (
        lane("", *(box(u, v, count, level, names[level]) for u, v in spans), kind="bare.slim")
        for level, spans in ((1, topics), (0, subtopics))
    )
    return join(*lanes)


def _path(study: Search, level: int, span: Span) -> list[Span]:
    """Return the segments that a cell of A stands for, last first."""
    u, v = span
    if u == v:
        return []
    t = study.best[level][span].winner.start
    return [(t, v), *_path(study, level, (u, t))]


def _span_frame(study: Search, level: int, span: Span) -> Frame:
    cell, name = study.spans[level][span], f"{_NAMES[level]}{list(span)}"
    lanes = _boxes(study, [span] * level, [span] * (1 - level))
    rule = "B^{(ℓ)}[u, v] = log p_{dcm}(the span's words, each counted γ_{tℓ} times) + length prior"
    formula = join(
        equation(maths(rule)),
        equation(maths(name), f" = {added([cell.words, cell.prior])} = ", _bold(cell.value)),
    )
    caption = f"The span from {span[0]} to {span[1]}, scored as one {LEVEL_NAMES[level]}."
    return _frame(study, _View(lanes, (level, span), {(level, span): "now"}), formula, caption)


def _best_frame(study: Search, level: int, span: Span) -> Frame:
    index, (u, v) = _FIRST_A + level, span
    t = study.best[level][span].winner.start
    marked = {(level, (t, v)): "used", (index, (u, t)): "used"}
    if level:
        marked[_FIRST_A, (t, v)] = "used"
    topics = _path(study, 1, span) if level else []
    subtopics = [part for parent in topics or [span] for part in _path(study, 0, parent)]
    view = _View(_boxes(study, topics, subtopics), (index, span), marked | {(index, span): "now"})
    caption = (
        f"From {u} to {v}, the best last {LEVEL_NAMES[level]} starts at t = {t}. "
        "Its terms are the dashed cells."
    )
    return _frame(study, view, _options(study, level, span), caption)


def _options(study: Search, level: int, span: Span) -> Html:
    cell, (u, v), name = study.best[level][span], span, _NAMES[_FIRST_A + level]
    terms = {"own": f"{_NAMES[level]}[t, {v}]", "finer": f"+ {_NAMES[_FIRST_A]}[t, {v}]"}
    if level == 0:
        del terms["finer"]
    terms["earlier"] = f"+ {name}[{u}, t]"
    rows = [
        row(maths(label), *(number(getattr(option, term)) for option in cell.options))
        for term, label in terms.items()
    ]
    totals = (
        tag("b.winner" if option is cell.winner else "span", number(option.total))
        for option in cell.options
    )
    rows.append(row(maths(f"{name}[{u}, {v}] = max of"), *totals, kind="total"))
    return table(("", *(f"t = {option.start}" for option in cell.options)), rows)


def _way_back(study: Search) -> list[Frame]:
    topics = _path(study, 1, (0, len(study.document.sentences)))
    steps = [(1, 0, topic) for topic in topics]
    steps += [(0, topic[0], part) for topic in topics for part in _path(study, 0, topic)]
    found: tuple[list[Span], list[Span]] = ([], [])
    marked: dict[Cell, str] = {}
    frames = []
    for level, u, (t, v) in steps:
        found[level].append((t, v))
        marked[level, (t, v)] = "used"
        view = _View(
            _boxes(study, found[1], found[0]), None, marked | {(_FIRST_A + level, (u, v)): "now"}
        )
        rest = f" Go on from {t}." if t > u else ""
        caption = f"This cell chose t = {t}, so a {LEVEL_NAMES[level]} runs from {t} to {v}.{rest}"
        frames.append(_frame(study, view, _options(study, level, (u, v)), caption))
    return frames


def _greedy(study: Search) -> list[Frame]:
    greedy, joint = study.greedy, study.joint
    loss = number(joint.total - greedy.total)
    verdict = (
        "On this text the joint search gives the same answer."
        if greedy.levels == joint.levels
        else f"The joint search scores {loss} more on the same tables."
    )
    steps = (
        (greedy, (1,), "Greedy search first picks the topics that score best by themselves."),
        (greedy, (1, 0), "It then finds the best subtopics inside them, and never looks back."),
        (joint, (1, 0), verdict),
    )
    frames, lanes = [], {}
    for answer, levels, caption in steps:
        spans = [list(pairwise([0, *answer.levels[n]])) if n in levels else [] for n in (1, 0)]
        marked = {(level, span): "used" for level in levels for span in spans[1 - level]}
        rows = [_answer_lanes("Greedy", greedy, len(levels) > 1)]
        rows += [_answer_lanes("Joint", joint, True)] * (answer is joint)
        formula = table(
            ("", *map(maths, ("topics: Σ B^{(2)}", "+ subtopics: Σ B^{(1)}")), "= total"), rows
        )
        by = "joint" if answer is joint else "greedy"
        lanes[by] = _boxes(study, spans[0], spans[1], by)
        frames.append(_frame(study, _View(join(*lanes.values()), None, marked), formula, caption))
    return frames


def _answer_lanes(name: str, answer: Answer, is_whole: bool) -> Html:
    cuts = ", ".join(map(str, answer.levels[1][:-1]))
    rest = (number(answer.scores[0]), _bold(answer.total)) if is_whole else ("", "")
    label = f"{name}, topics cut at {cuts}" if cuts else f"{name}, one topic"
    return row(label, number(answer.scores[1]), *rest)


def _bold(value: float) -> Html:
    return tag("b", number(value))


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
    symbols="Level (1) is subtopics and (2) is topics. p_{dcm} is the score of lesson 2, with "
    "each word weighted by its γ at that level. γ and α stay fixed during the search.",
    task="Take the six stages in order, and press Play in each.",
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
