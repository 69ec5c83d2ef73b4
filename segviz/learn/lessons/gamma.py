"""Lesson 5: the terms of Equations 2 and 3 for each token, in sweeps from equal shares."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.lesson import Lesson
from segviz.learn.markup import Html, fraction, join, maths, number, row, table, tag
from segviz.learn.setting import CITY, nested_fit
from segviz.learn.shapes import LEVEL_NAMES, sentence, shares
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
    # The first use of the most local word: its other uses still have equal shares.
    most_local = result.tokens.words[study.sweeps[-1].after[:, 0].argmax()]
    start = result.tokens.words.tolist().index(most_local)
    tracks = []
    for each in study.sweeps:
        bars = [[shares(row) for row in gamma.tolist()] for gamma in (each.before, each.after)]
        frames = [
            Frame(
                word,
                _text(study, token, bars[1][: token + 1] + bars[0][token + 1 :]),
                _formula(study, each, token),
                _caption(each, token, word),
                result.settings,
            )
            for token, word in enumerate(words)
        ]
        tracks.append(Track(str(each.number), frames, start))
    return Deck("Token", tracks, "Sweep")


def _text(study: Gamma, chosen: int, bars: list[Html]) -> Html:
    """Return the text in nested boxes, with each token's gamma at this moment under it."""
    result = study.result
    tokens, words = result.tokens, result.tokens.words.tolist()

    def dress(token: int, written: str) -> str:
        kind = "now" if token == chosen else "peer" if words[token] == words[chosen] else ""
        return tag(f"span.token.{kind}", written, bars[token], data_frame=token)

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


def _formula(study: Gamma, sweep: Sweep, token: int) -> Html:
    rows = []
    for level, term in enumerate(sweep.terms[token]):
        ratio = (
            f"⅓ × ({study.alpha:g} + {number(term.same_word, 2)}) / "
            f"({study.total_alpha:g} + {number(term.any_word, 2)})"
        )
        old, new = (number(gamma[token, level], 2) for gamma in (sweep.before, sweep.after))
        name = tag(f"span.term.level-{level}", LEVEL_NAMES[level])
        rows.append(row(name, ratio, number(term.weight, 4), join(f"{old} → ", tag("b", new))))
    rule = fraction("α + Σ γ of this word's other tokens", "Wα + Σ γ of all other tokens")
    return table(
        ("In the box of", join(maths("β_{ℓ} × "), rule), "= weight", "γ = its share"), rows
    )


def _caption(sweep: Sweep, token: int, word: str) -> str:
    level = int(sweep.after[token].argmax())
    return (
        f"The {LEVEL_NAMES[level]} box predicts this “{word}” best, and takes "
        f"{sweep.after[token, level]:.0%} of it. The bar under each word is its γ."
    )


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
    symbols="β_{ℓ} is a level's share beforehand, the same for all. The sums run over one box, "
    "using γ at its level. The text has W different words.",
    task="Click a word in the text. Then look at a later sweep.",
    question="All three boxes above “bus” hold its five other uses. Why does the smallest win?",
    answer="At first the same count is divided by a smaller total. Each “bus” then counts "
    "for more in that box, so its lead grows from sweep to sweep.",
    text=CITY,
    sentences=(4, 16),
    study=study,
    draw=deck,
)
