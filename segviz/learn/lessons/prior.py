"""Lesson 3: how the count of segments answers to d, under the paper's prior and under `guided`."""

from collections.abc import Iterable
from dataclasses import dataclass

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.core.wording import counted
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.lesson import Lesson
from segviz.learn.markup import Html, join, number, row, table, tag
from segviz.learn.setting import plain_settings
from segviz.learn.shapes import box, lane, percent
from segviz.topics import Result, fit, outline
from segviz.topics.explanation.evidence import model_of
from segviz.topics.inference.alpha import PAPER_START
from segviz.topics.scoring.spans import word_scores
from segviz.topics.search.counts import target_count
from segviz.topics.search.grid import Grid

DURATIONS = (3.0, 4.0, 6.0, 8.0, 12.0)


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

    @property
    def alphas(self) -> list[float]:
        """Alpha at the start, and after each time that it was learned."""
        return [step.alpha for step in self.result.steps if step.kind in ("start", "alpha")]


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
    model.prior.add_to(lengths, 0, grid)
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


_ALPHAS_SHOWN = 4


def deck(study: Prior) -> Deck:
    frames = [
        Frame(
            f"{duration.sentences:g} sentences",
            _picture(study, duration),
            _formula(duration),
            f"This d asks for {counted(duration.asked, 'segment')}. The paper's prior gives "
            f"{duration.fixed.count}, or {duration.learned.count} with α learned. Guided gives "
            f"{duration.guided.count}.",
            duration.guided.result.settings,
        )
        for duration in study.durations
    ]
    return Deck("Expected length (d)", [Track("", frames, start=len(frames) // 2)])


def _picture(study: Prior, chosen: Duration) -> Html:
    durations = study.durations

    def counts(label: str, values: Iterable[float]) -> Html:
        cells = (
            tag("span.now" if each is chosen else "span", f"{value:g}", data_frame=index)
            for index, (each, value) in enumerate(zip(durations, values, strict=True))
        )
        return tag("div.key", label, tag("div.counts", *cells))

    def method(title: str, trials: list[Trial], top: float) -> Html:
        trial = trials[durations.index(chosen)]
        largest = tag("span.key", f" largest gain {number(max(trial.gains))}")
        stakes = tag("div", tag("b.title", title, largest), _stakes(trial, top))
        return tag("div.trial", stakes, counts("Segments found", (each.count for each in trials)))

    fixed, learned = [each.fixed for each in durations], [each.learned for each in durations]
    guided = [each.guided for each in durations]
    key = (tag("i.swatch.good"), " words' gain at each gap", tag("i.swatch.price"), " its price")
    asked = counts("Asked for, as d grows", (each.asked for each in durations))
    return join(
        tag("div.trial", tag("div.key", *key), asked),
        method(f"The paper, α held at {fixed[0].alphas[0]:g}", fixed, _top(fixed + learned)),
        method("The paper, α learned", learned, _top(fixed + learned)),
        method("Guided", guided, _top(guided)),
    )


def _top(trials: list[Trial]) -> float:
    """Return the end of a scale that holds still while d moves."""
    return max(1.0, *(max(*trial.gains, *trial.prices) for trial in trials))


def _stakes(trial: Trial, top: float) -> Html:
    ends = trial.result.levels[0]
    marks = []
    for gap, (gain, price) in enumerate(zip(trial.gains, trial.prices, strict=True), 1):
        left = f"left:{percent(gap / ends[-1])};width:{percent(1 / ends[-1])}"
        kind = "i.column.good" if gap in ends else "i.column"
        marks.append(tag(kind, style=f"{left};height:{percent(max(gain, 0) / top)}"))
        marks.append(tag("i.price", style=f"{left};bottom:{percent(max(price, 0) / top)}"))
    boxes = (box(s.start, s.end, ends[-1], 0, *s.keywords[:1]) for s in outline(trial.result))
    return join(lane("", *marks, kind="bare.tall"), lane("", *boxes, kind="bare.slim"))


def _formula(duration: Duration) -> Html:
    alphas = [f"{alpha:.2g}" for alpha in duration.learned.alphas]
    if len(alphas) > _ALPHAS_SHOWN:
        alphas[_ALPHAS_SHOWN - 1 : -1] = ["…"]
    guided = duration.guided.result
    count = len(guided.document.sentences)
    price = (
        f"log(1 − r) − log r = {number(duration.fixed.prices[0])}, "
        f"where r = 1 / d = 1 / {number(duration.tokens)} tokens"
    )
    bonus = (
        f"log-normal prior − bonus; a bonus of {number(guided.bonuses[0])} aims at "
        f"N / d = {count} / {duration.sentences:g} segments; α = {guided.alpha:.2g}"
    )
    rows = (
        row("The paper's price", price),
        row("Learned α, by round", " → ".join(alphas)),
        row("Guided's price", bonus),
    )
    return table((), rows, "terms.left")


# Model-written, to show this one effect clearly.
TEXT = """\
The ferry reaches the island twice a day in summer.
In winter the ferry sails only when the wind allows.
Passengers wait for it in a wooden hut beside the pier.
The pier was rebuilt after a storm tore away its planks.
Most families on the island keep a few sheep.
The sheep graze on seaweed when the grass runs short.
Their wool is coarse, grey and very warm.
A small mill spins the wool into yarn for export.
The school has nine pupils and a single teacher.
Older pupils help the younger ones with reading.
On Fridays the teacher holds lessons on the beach.
At twelve, children leave for a boarding school on the mainland.
A lighthouse stands on the northern cliff.
Its lamp once burned whale oil and needed three keepers.
Today the lamp is electric and runs by itself.
The keepers left, and their cottage became a hostel.
Thousands of puffins nest on the island each spring.
The birds dig burrows in the soft turf.
Volunteers count the burrows and weigh the chicks.
By August the puffins and their chicks have gone to sea.
The only shop doubles as the post office.
It stocks flour, tinned fruit, rope and batteries.
Anything else must be ordered a week ahead by post.
On Saturday evenings the shop turns into a pub.
"""


LESSON = Lesson(
    name="Prior",
    title="Asking for a segment length",
    source="Eisenstein (2009), sections 3.2, 4.3 and 6",
    idea=(
        "A boundary is placed where the words' gain beats the prior's price. The paper's "
        "price grows only with the log of the expected length d, so d changes little.",
        "Learning α can be worse: α grows until no gain is left. Guided, segviz's own method, "
        "scales α to the text, prefers lengths near d, and tunes a bonus until the count fits.",
    ),
    symbols="r is the chance of a boundary after each token (each use of a word). The text "
    "has N sentences. There is one level here, below the whole text.",
    task="Move d, and compare the three counts.",
    question="Why does the learned α grow on this text?",
    answer="Most words occur once, which looks like an even distribution: a large α. That "
    "shrinks the gains, segments merge, and longer segments push α higher still.",
    text=TEXT,
    sentences=(6, 36),
    study=study,
    draw=deck,
    link="compare",
    methods=("guided", "hierbayes"),
)
