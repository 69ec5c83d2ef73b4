"""The terms of Equations 2 and 3 for each token, in sweeps from equal shares."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.core.wording import listed
from segviz.learn.claims import leaders
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.excerpts import Needs
from segviz.learn.formulas import formula, term
from segviz.learn.lesson import Lesson, Question
from segviz.learn.markup import Html, join, number, on_demand, tag
from segviz.learn.setting import CITY, nested_fit
from segviz.learn.shapes import LEVEL_NAMES, Scale, lane, leaning, sentence, shares
from segviz.topics import Result
from segviz.topics.inference.gamma import Layout, sweep

SWEEPS = (1, 2, 10)


@dataclass(frozen=True)
class Term:
    """One level's part in one token's update.

    Attributes:
        same_word: The sum of gamma over the word's other tokens in this level's segment.
        any_word: The same over all the other tokens there.
        weight: β (α + same_word) / (Wα + any_word), which normalises to the new gamma.
    """

    same_word: float
    any_word: float
    weight: float


@dataclass(frozen=True, eq=False)
class Sweep:
    """Gamma before and after one pass over the tokens, and `terms[token][level]`."""

    number: int
    before: Floats
    after: Floats
    terms: tuple[tuple[Term, ...], ...]


@dataclass(frozen=True)
class Gamma:
    """Sweeps under the boundaries and alpha of `result`. `total_alpha` is Wα."""

    result: Result
    alpha: float
    total_alpha: float
    sweeps: tuple[Sweep, ...]


def study(document: Document) -> Gamma:
    result = nested_fit(document)
    last = result.steps[-1]
    layout = Layout.of(result.tokens, result.levels)
    equal = np.full_like(last.gamma, 1 / last.gamma.shape[1])
    sweeps = []
    for times in SWEEPS:
        before = sweep(layout, equal, last.alpha, times - 1)
        after = sweep(layout, before, last.alpha)
        # A sweep updates in place, so a token sees the new rows of the tokens before it.
        terms = (
            _terms(layout, np.vstack([after[:token], before[token:]]), token, last.alpha)
            for token in range(len(before))
        )
        sweeps.append(Sweep(times, before, after, tuple(terms)))
    return Gamma(result, last.alpha, last.alpha * layout.vocabulary_size, tuple(sweeps))


def _terms(layout: Layout, gamma: Floats, token: int, alpha: float) -> tuple[Term, ...]:
    others = gamma.copy()
    others[token] = 0.0
    counts, totals = layout.counts(others)
    same, every = counts[layout.slots[token]], totals[layout.segments[token]]
    weights = (alpha + same) / (alpha * layout.vocabulary_size + every) / gamma.shape[1]
    return tuple(map(Term, same.tolist(), every.tolist(), weights.tolist()))


def deck(study: Gamma) -> Deck:
    result = study.result
    spans = zip(result.tokens.starts.tolist(), result.tokens.ends.tolist(), strict=True)
    words = [result.document.text[start:end] for start, end in spans]
    rule, tracks = _formula(), []
    for each in study.sweeps:
        old, new = (
            [_token(token, words[token], row) for token, row in enumerate(gamma.tolist())]
            for gamma in (each.before, each.after)
        )
        frames = [
            Frame(
                join(
                    _text(study, token, new[: token + 1] + old[token + 1 :]),
                    _bars(study, each, token),
                ),
                rule,
                _caption(each, token, word),
                seconds=0.5,
                label=word,
            )
            for token, word in enumerate(words)
        ]
        tracks.append(Track(str(each.number), frames, result.settings))
    return Deck("Token", tracks, "Sweep", "settings")


def _token(token: int, written: str, gamma: list[float]) -> Html:
    return tag(f"span.shared.{leaning(gamma)}", written, style=shares(gamma), data_frame=token)


def _text(study: Gamma, chosen: int, marks: list[Html]) -> Html:
    """Return the text in nested boxes, with each token's gamma at this moment under it."""
    result = study.result
    tokens, words = result.tokens, result.tokens.words.tolist()

    def dress(token: int, _: str) -> str:
        if token == chosen:
            return tag("span.token.now", marks[token], aria_current="true")
        return (
            tag("span.token.pink", marks[token]) if words[token] == words[chosen] else marks[token]
        )

    def nest(level: int, start: int, end: int) -> Html:
        if level == 0:
            lines = (sentence(result.document, tokens, n, dress) for n in range(start, end))
            inside = [tag("div.inline", line) for line in lines]
        else:
            ends = [each for each in result.levels[level - 1] if start < each <= end]
            inside = [nest(level - 1, a, b) for a, b in pairwise([start, *ends])]
        is_above = tokens.sentence_starts[start] <= chosen < tokens.sentence_starts[end]
        return tag(f"div.nest.level-{level}.{'above' * bool(is_above)}", *inside)

    return nest(2, 0, tokens.sentence_count)


def _bars(study: Gamma, sweep: Sweep, token: int) -> Html:
    """Return each box's prediction as a share of the three: the token's new gamma."""
    lanes = []
    for level, (part, share) in enumerate(zip(sweep.terms[token], sweep.after[token], strict=True)):
        worked = on_demand(
            f"⅓ × ({study.alpha:g} + {number(part.same_word, 2)}) / "
            f"({study.total_alpha:g} + {number(part.any_word, 2)}) = {number(part.weight, 4)}, "
            f"so γ = {number(share, 2)}"
        )
        bar = Scale(0, 1).bar(0, share, f"level-{level}")
        lanes.append(lane(LEVEL_NAMES[level], bar, worked, kind="meter"))
    return tag("div.meters", *lanes)


def _formula() -> Html:
    return formula(
        *(term(f"γ_{{t{n + 1}}}", f"level-{n}", name) for n, name in enumerate(LEVEL_NAMES)),
        r"\text{  each in proportion to  } β_ℓ",
        r"\frac{α + \tint{pink}{∑_{\text{same word}} γ_{t′ℓ}}}{W α + ∑_{\text{any word}} γ_{t′ℓ}}",
    )


def _caption(sweep: Sweep, token: int, word: str) -> str:
    best = [LEVEL_NAMES[level] for level in leaders(sweep.after[token].tolist(), 2)]
    if len(best) > 1:
        return f"The {listed(best)} boxes predict this “{word}” equally well, so they tie."
    return f"The {best[0]} box predicts this “{word}” best, so it takes the largest share."


LESSON = Lesson(
    name="Gamma",
    title="Which level explains a word?",
    source="Eisenstein (2009), section 4.2, Equations 2 and 3",
    idea=(
        "Hold the boundaries still, and take one token (one use of a word) out. Each box "
        "above it predicts that word from the tokens it has left. The token's new gamma (γ) "
        "is in proportion to those predictions.",
        "A sweep does this for every token in turn. Here all start with equal shares.",
    ),
    symbols="β_{ℓ} is a level's share beforehand, the same for all. The sums run over the other "
    "tokens t′ of one box. The text has W different words.",
    task="Press Play, or click a word. Then look at a later sweep.",
    question=Question(
        "All three boxes above “bus” hold its five other uses. Why does the smallest win?",
        "At first the same count is divided by a smaller total. Each “bus” then counts "
        "for more in that box, so its lead grows from sweep to sweep.",
    ),
    general_question=Question(
        "If all three boxes hold every use of a word, which one predicts it best?",
        "With equal shares, the one with the fewest tokens: the same count is divided by a "
        "smaller total. A lead then tends to feed itself.",
    ),
    text=CITY,
    needs=Needs(4, 16),
    study=study,
    draw=deck,
)
