"""Algorithm 1 from several starts, sweep by sweep, with each step's objective in parts."""

from dataclasses import dataclass
from typing import Any

from segviz.core.document import Document
from segviz.learn.deck import Deck, Frame, Offer, Track
from segviz.learn.excerpts import Needs
from segviz.learn.formulas import formula, term
from segviz.learn.lesson import Lesson, Question
from segviz.learn.markup import Html, join, number, tag
from segviz.learn.setting import durations_for, plain_settings
from segviz.learn.shapes import LEVEL_NAMES, plot
from segviz.learn.words import Word, clearest, repeated_words, word_pyramid, word_row
from segviz.topics import Result, Step, fit
from segviz.topics.explanation import replay
from segviz.topics.explanation.evidence import model_of
from segviz.topics.inference.alpha import PAPER_START
from segviz.topics.inference.gamma import Layout, bound

RUNS: dict[str, dict[str, Any]] = {
    "As in the paper": {},
    "Random cuts": {"start": "random"},
    "Random, α held": {"start": "random", "alpha": PAPER_START},
}
CURE = "Equal, α held"
"""One more run, where another ends in one segment: with the first of these α that avoids it."""
_HELD_ALPHAS = (PAPER_START, 0.03, 0.01, 0.3)
_SWEEPS_SHOWN = 3
_MOST_ROWS = 10


@dataclass(frozen=True)
class Moment:
    """A state of the ascent, and the parts of its objective. `alpha_prior` is 0 if α is held."""

    step: Step
    bound: float
    length_prior: float
    alpha_prior: float


@dataclass(frozen=True)
class Run:
    result: Result
    moments: tuple[Moment, ...]

    @property
    def learns_alpha(self) -> bool:
        return self.result.settings.alpha is None


@dataclass(frozen=True)
class Loop:
    """The runs by name, and the words that have a row: the same in each, to compare them."""

    runs: dict[str, Run]
    words: list[Word]


def study(document: Document) -> Loop:
    results = {name: _fit(document, **settings) for name, settings in RUNS.items()}
    if any(len(result.levels[0]) == 1 for result in results.values()):
        held = (_fit(document, alpha=alpha) for alpha in _HELD_ALPHAS)
        if cured := next((result for result in held if len(result.levels[0]) > 1), None):
            results[CURE] = cured
    words = _rows(max(results.values(), key=lambda result: len(result.levels[0])))
    return Loop({name: _run(result, words) for name, result in results.items()}, words)


def _fit(document: Document, **settings: Any) -> Result:
    return fit(document, plain_settings("hierbayes", durations_for(document, 6, 3), **settings))


def _rows(result: Result) -> list[Word]:
    """Return each box's clearest word, and the commonest others while there is room."""
    words = repeated_words(result)
    first = sorted(clearest(result, words), key=lambda word: -word.level)
    ranked = dict.fromkeys([*first, *sorted(words, key=lambda word: -len(word.tokens))])
    return sorted(list(ranked)[:_MOST_ROWS], key=lambda word: (-word.level, word.tokens))


def _run(result: Result, words: list[Word]) -> Run:
    model = model_of(result)
    shown = replay.Shown([token for word in words for token in word.tokens], LEVEL_NAMES)
    moments = (
        Moment(
            step,
            bound(Layout.of(result.tokens, step.levels), step.gamma, step.alpha),
            model.terms_total(step.levels),
            -step.alpha if result.settings.alpha is None else 0.0,
        )
        for step in replay.frames(result, _SWEEPS_SHOWN, shown)
    )
    return Run(result, tuple(moments))


_LINES = {
    "start": ("grey", "Start"),
    "gamma": ("green", "Estimate γ"),
    "alpha": ("pink", "Estimate α"),
    "segment": ("purple", "Segment"),
    "return": ("grey", "Same cuts? Stop"),
}
_ENDINGS = {
    "cycle": "These boundaries were seen in an earlier round, so the loop stops.",
    "round limit": "The boundaries still move, but the rounds have run out.",
}
_SETTLED = "The search gave back the boundaries that it was given, so the loop ends."


def deck(study: Loop) -> Deck:
    offer = None
    if cure := study.runs.get(CURE):
        last = len(cure.moments)
        offer = Offer(f"Hold α at {cure.result.alpha:g}", list(study.runs).index(CURE), last)
    # One scale for all runs, so that a held α looks as low as it is.
    top = max(moment.step.alpha for run in study.runs.values() for moment in run.moments)
    tracks = [
        Track(name, _frames(run, study.words, offer, top), run.result.settings)
        for name, run in study.runs.items()
    ]
    return Deck("Step", tracks, "Start")


def _frames(run: Run, words: list[Word], cure: Offer | None, top_alpha: float) -> list[Frame]:
    result, frames = run.result, []
    objectives = [moment.step.objective for moment in run.moments]
    alphas = [moment.step.alpha for moment in run.moments]
    for index, moment in enumerate(run.moments):
        step = moment.step
        state = join(
            tag("div.part.purple", word_pyramid(result, step)),
            tag("div.part.green", *(word_row(result, w, step.levels, step.gamma) for w in words)),
            tag(
                "div.panels",
                plot("Objective", {"blue": objectives}, index, 0),
                plot("α", {"pink": alphas}, index, 2, (0, top_alpha)),
            ),
        )
        caption = f"Round {step.round}. " * bool(step.round) + step.summary
        seconds = 1.1 if step.kind == "gamma" else 2.4
        offer = cure if len(step.levels[0]) == 1 == len(result.levels[0]) else None
        picture = join(_flow(run, step.kind), state)
        frames.append(Frame(picture, _formula(moment), caption, seconds, offer=offer))
    picture = join(_flow(run, "return"), state)
    return [*frames, Frame(picture, _formula(moment), _ending(result, cure), offer=offer)]


def _ending(result: Result, cure: Offer | None) -> str:
    if len(result.levels[0]) > 1:
        return _ENDINGS.get(result.stop_reason, _SETTLED)
    ending = f"The loop ends with one segment: at α = {result.alpha:.2g}, no cut pays its price."
    return ending if cure else f"{ending} Holding α low does not help: try a longer text."


def _flow(run: Run, lit: str) -> Html:
    steps = [
        tag(
            f"span.step.{color}.{'skipped' * (name == 'alpha' and not run.learns_alpha)}",
            text,
            aria_current="step" if name == lit else None,
        )
        for name, (color, text) in _LINES.items()
    ]
    return tag("div.flow", steps[0], tag("span.repeat", tag("span.key", "repeat"), *steps[1:]))


def _formula(moment: Moment) -> Html:
    alpha = term("log p(α)", "pink", "smoothing", number(moment.alpha_prior))
    return formula(
        term(r"\text{objective}", "blue", "what the loop climbs", number(moment.step.objective)),
        "=",
        term(r"\text{bound on }log p(w | y, α)", "green", "the words", number(moment.bound)),
        "+",
        term("log p(y)", "purple", "the boundaries", number(moment.length_prior)),
        *("+", alpha) * bool(moment.alpha_prior),
    )


# Model-written, with repeats enough for the paper's own settings to find both levels.
TEXT = """\
Cows are the big animals of the farm, and the cows give milk.
Feed a cow, and the cow gives milk; feed the cows more for more milk.
These animals turn feed into milk, cow by cow.
Milk from the cows is the first milk sold by the farm.
No animal gives more milk than a cow, and no animal needs more feed than a cow.
Hens are small animals, and the hens lay eggs.
Feed a hen, and the hen lays an egg; feed the hens more for more eggs.
The farm counts these animals hen by hen, and the eggs egg by egg.
Wheat is a crop for good soil, and wheat gives flour.
The soil grows the wheat, and the wheat crop becomes flour, white flour.
More wheat means more flour, so the farm sows wheat for flour in that soil.
Apples are a crop for poor soil, and apples give cider.
The soil grows the apples, and the apple crop becomes cider, dry cider.
The farm presses apple after apple for cider.
Sweet apples make strong cider, whatever the soil or the crop.
The last apples of the crop make the last cider.
Customers bring money to the shop, and the shop puts bread on its shelves.
The shop bakes bread, and customers pay money for the bread in the shop.
Bread brings customers to the farm shop, and bread brings the shop money.
Customers sleep in tents, and each tent has a pitch.
A pitch for a tent costs money, and a big tent needs a big pitch.
The farm takes money from customers, tent by tent and pitch by pitch.
Customers without money fold their tents, and the pitch awaits the next tent.
"""


LESSON = Lesson(
    name="Loop",
    title="The whole loop",
    source="Eisenstein (2009), section 4.4, Algorithm 1",
    idea=(
        "Gamma needs boundaries, and the search needs gamma. So the loop takes turns, until "
        "the boundaries repeat. The dots' colours start as noise, and each round sorts "
        "them to suit its boundaries.",
        "The paper starts from equal widths, and learns α as it goes.",
    ),
    symbols="w is the text and y a segmentation. The bound is every box's word score, plus the "
    "prior and entropy of γ. A row shows one word's uses.",
    task="Press Play. Then try the other starts.",
    question=Question(
        "Why do the random cuts end with no subtopics?",
        "Their boxes mix words, so α is learned too high for small segments to pay. With α "
        "held low, this same start finds them all.",
    ),
    general_question=Question(
        "Why can learning α leave a short text in one segment?",
        "Where few words repeat, α is learned high. Every box then expects all words about "
        "equally, so no cut gains enough to pay its price.",
    ),
    text=TEXT,
    needs=Needs(6, 36, tokens=600),
    study=study,
    draw=deck,
)
