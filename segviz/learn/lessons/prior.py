"""How the count of segments answers to d, under the paper's prior and under `guided`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.core.wording import counted
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.excerpts import Needs
from segviz.learn.formulas import formula, term
from segviz.learn.lesson import Lesson, Question
from segviz.learn.markup import Html, join, number, on_demand, tag
from segviz.learn.setting import plain_settings
from segviz.learn.shapes import Scale, across, at, box, lane, percent, swatch
from segviz.topics import Result, fit, outline
from segviz.topics.explanation.evidence import model_of
from segviz.topics.inference.alpha import PAPER_START
from segviz.topics.scoring.model import LENGTH_PRIOR
from segviz.topics.scoring.spans import word_scores
from segviz.topics.search.counts import target_count
from segviz.topics.search.grid import Grid

DURATIONS = (3.0, 4.0, 6.0, 8.0, 12.0)
_HEADROOM = 1.1


@dataclass(frozen=True)
class Trial:
    """One fit with a single level, and what was at stake at each gap from 1 on.

    Attributes:
        gains: What the words gain from a boundary there, the other boundaries staying put.
        prices: What the length prior, less any bonus, charges for it. A cut needs gain > price.
    """

    result: Result
    gains: tuple[float, ...]
    prices: tuple[float, ...]

    @property
    def count(self) -> int:
        return len(self.result.levels[0])


@dataclass(frozen=True)
class Duration:
    """The three fits for one d: the paper's with alpha `fixed` or `learned`, and `guided`."""

    sentences: float
    tokens: float
    asked: int
    fixed: Trial
    learned: Trial
    guided: Trial


@dataclass(frozen=True)
class Prior:
    durations: tuple[Duration, ...]


def study(document: Document) -> Prior:
    count = len(document.sentences)
    return Prior(tuple(_duration(document, d) for d in DURATIONS if d <= count))


def _duration(document: Document, duration: float) -> Duration:
    fixed, learned, guided = (
        _trial(fit(document, plain_settings(method, (duration,), alpha=alpha)))
        for method, alpha in (("hierbayes", PAPER_START), ("hierbayes", None), ("guided", None))
    )
    count = len(document.sentences)
    in_tokens = max(1.0, duration * len(fixed.result.tokens) / count)
    return Duration(duration, in_tokens, target_count(count, duration), fixed, learned, guided)


def _trial(result: Result) -> Trial:
    tokens, last, ends = result.tokens, result.steps[-1], result.levels[0]
    grid = Grid.full(tokens.sentence_count)
    words = word_scores(tokens, last.gamma[:, 0], last.alpha, grid)
    lengths = grid.zeros() + sum(result.bonuses)
    model = model_of(result)
    model.terms[LENGTH_PRIOR].add_to(lengths, 0, grid)
    gaps = range(1, tokens.sentence_count)
    return Trial(
        result,
        gains=tuple(_gain(words, ends, gap) for gap in gaps),
        prices=tuple(-_gain(lengths, ends, gap) for gap in gaps),
    )


def _gain(table: Floats, ends: list[int], gap: int) -> float:
    start = max((end for end in ends if end < gap), default=0)
    end = min(end for end in ends if end > gap)
    apart = table[start, gap - start - 1] + table[gap, end - gap - 1]
    return float(apart - table[start, end - start - 1])


def deck(study: Prior) -> Deck:
    durations = study.durations
    scale = _scale(durations)
    frames = []
    for each in durations:
        picture = join(
            _key(),
            _request(each),
            _stakes("The paper, α\N{NO-BREAK SPACE}held", each.fixed, scale),
            _stakes("The paper, α\N{NO-BREAK SPACE}learned", each.learned, scale),
            _stakes("Guided", each.guided, scale),
        )
        label, settings = f"d = {each.sentences:g} sentences", each.guided.result.settings
        frames.append(Frame(picture, _formula(each), _caption(each), 2.5, label, settings))
    return Deck("Expected length (d)", [Track("", frames)])


def _scale(durations: tuple[Duration, ...]) -> Scale:
    """Return one scale for all rows. Guided's price can dwarf every gain, so it is left out."""
    papers = [trial for each in durations for trial in (each.fixed, each.learned)]
    gains = (gain for trial in (*papers, *(d.guided for d in durations)) for gain in trial.gains)
    prices = (price for trial in papers for price in trial.prices)
    return Scale.of(_HEADROOM * value for value in (*gains, *prices))


def _key() -> Html:
    return tag(
        "div.key.right",
        tag("span.legend", "All rows have one scale."),
        swatch("green", "words' gain"),
        swatch("purple.flat", "price"),
        swatch("purple.flat.beyond", "price off the scale"),
    )


def _request(duration: Duration) -> Html:
    asked = duration.asked
    boxes = (box(n, n + 1, asked, "unknown") for n in range(asked))
    return lane(f"asked for {asked}", *boxes, kind="slim.gliding")


def _stakes(title: str, trial: Trial, scale: Scale) -> Html:
    """Return each gap's gain against its price, over the segments that result."""
    ends, marks = trial.result.levels[0], []
    for gap, (gain, price) in enumerate(zip(trial.gains, trial.prices, strict=True), 1):
        kind = "green" if gap in ends else "green.faint"
        place = across(gap - 0.28, gap + 0.28, ends[-1])
        marks.append(scale.column(0, gain, place, kind))
        within = min(max(price, scale.low), scale.high)
        kind = "purple" if within == price else "purple.beyond"
        marks.append(scale.rule(within, kind, across(gap - 0.5, gap + 0.5, ends[-1])))
    boxes = (
        box(s.start, s.end, ends[-1], "level-0", *s.keywords[:1]) for s in outline(trial.result)
    )
    name = join(title, on_demand(f" (α = {trial.result.alpha:.2g})"))
    return join(
        lane(name, scale.rule(), *marks, *_figures(trial, scale), kind="grow.stakes"),
        lane(tag("b", f"found {trial.count}"), *boxes, kind="slim.gliding"),
    )


def _figures(trial: Trial, scale: Scale) -> Iterator[Html]:
    """Yield each boundary's gain, over its bar. Neighbours take turns on two lines."""
    ends = trial.result.levels[0]
    for _, run in groupby(enumerate(ends[:-1]), key=lambda pair: pair[1] - pair[0]):
        gains = {gap: trial.gains[gap - 1] for _, gap in run}
        top = percent(scale.share(max(0.0, *gains.values())))
        for turn, (gap, gain) in enumerate(gains.items()):
            style = f"{at(gap, ends[-1])};bottom:calc({top} + {turn % 2}em)"
            yield tag("span.stake", on_demand(number(gain)), style=style)


def _formula(duration: Duration) -> Html:
    price = f"{number(duration.fixed.prices[0])}, at d = {number(duration.tokens, 0)} tokens"
    return formula(
        r"\text{Cut where }",
        term(
            r"log \frac{p(\text{left}) p(\text{right})}{p(\text{both})}", "green", "the words' gain"
        ),
        ">",
        term(r"log \frac{1 − r}{r}", "purple", "the paper's price", price),
        r"\text{ with }r = 1 / d",
    )


def _caption(duration: Duration) -> str:
    learned = duration.learned
    caption = (
        f"This d asks for {counted(duration.asked, 'segment')}. The paper finds "
        f"{duration.fixed.count}, or {learned.count} with α learned. Guided finds "
        f"{duration.guided.count}."
    )
    if learned.count == 1 < duration.fixed.count:
        caption += (
            f" The learned α went to {learned.result.alpha:.2g}, and no gain beats the price."
        )
    return caption


# Model-written, to show this one effect clearly.
TEXT = """\
The island ferry leaves the pier, and another ferry takes its place at the pier.
Passengers queue on the pier for the ferry, and the ferry loads the passengers.
In winter one ferry sails, and passengers wait on the pier for that ferry.
A storm keeps the ferry at the pier, and the passengers off the ferry.
Sheep graze the hills, and the sheep grow wool, a coarse grey wool.
Farmers shear sheep after sheep, and sell the wool.
Old sheep give less wool, so farmers keep young sheep for wool.
Farmers say that island sheep are small sheep with warm wool.
The school has nine pupils, and the pupils share one teacher.
Older pupils help younger pupils while the teacher runs the school.
The teacher walks pupils to school, and pupils bring the teacher lunch.
At twelve, pupils leave the school and the teacher to the other pupils.
A lighthouse lamp warns ships, and ships steer by the lamp.
The lighthouse lamp once burned oil, and the lamp guided whaling ships.
Today the lamp is electric, and ships see the lighthouse lamp for miles.
In fog the lamp fades, and ships miss both lighthouse and lamp.
Puffins dig burrows on the island, one burrow to a pair of puffins.
Puffin chicks hatch in the burrows, and the puffins feed the chicks.
Volunteers count puffins and chicks, burrow by burrow.
By August the puffins and the puffin chicks have left the burrows.
The shop bakes bread, and customers smell the bread outside the shop.
Customers come to the shop for bread, brown bread above all.
When the bread is gone, the shop promises customers more bread.
On Sunday the shop is shut, and customers eat stale bread from the shop.
"""


LESSON = Lesson(
    name="Prior",
    title="Asking for a segment length",
    source="Eisenstein (2009), sections 3.2, 4.3 and 6",
    idea=(
        "A boundary is placed where the words' gain beats the prior's price. The paper's "
        "price grows only with the log of the expected length d, so its hold is weak.",
        "Guided, segviz's own method, prefers lengths near d, and tunes the price until the "
        "count fits, even if that cuts a topic in two.",
    ),
    symbols="r is the chance of a boundary after each token (each use of a word). There is one "
    "level here.",
    task="Move d, and compare the three rows with the request.",
    question=Question(
        "Why does learning α lose half of the six topics at d = 12?",
        "The loop starts from segments of length d. Long ones mix topics, so α is learned "
        "higher, and a higher α shrinks every gain.",
    ),
    general_question=Question(
        "If d doubles, how much more does a boundary cost in the paper?",
        "Only about log 2, which is 0.7. That tips a gap whose gain is close to the price, and "
        "no other.",
    ),
    text=TEXT,
    needs=Needs(6, 36, tokens=600),
    study=study,
    draw=deck,
    link="compare",
    methods=("guided", "hierbayes"),
)
