"""Why this boundary: the score of cutting against not cutting, split into its parts."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln

from segviz.arrays import Floats
from segviz.core.cache import cached
from segviz.core.checks import check_index
from segviz.text.tokens import Tokens
from segviz.topics.explanation.keywords import spelling
from segviz.topics.explanation.support import THRESHOLD, contrast, is_supported
from segviz.topics.inference.alpha import scaled_alpha
from segviz.topics.inference.gamma import Layout, bound
from segviz.topics.methods import method_named
from segviz.topics.result import Result, check_result
from segviz.topics.scoring.cues.score import USUAL, CueTerm
from segviz.topics.scoring.model import CUES, LENGTH_PRIOR, WORDS, Model, allowed_total
from segviz.topics.search.grid import Grid
from segviz.topics.settings import checked
from segviz.topics.task import Task

_CUES_SHOWN = 6
_ROUNDING = 1e-5


@dataclass(frozen=True)
class WordEvidence:
    """One word's share of the words' evidence. Positive argues for the cut.

    `word` is as written. `tokens` indexes `Result.tokens`: its occurrences in the segments
    that the cut affects.
    """

    word: str
    score: float
    tokens: tuple[int, ...]


@dataclass(frozen=True)
class Evidence:
    """The score of cutting before sentence `gap` at `level`, minus the score of not cutting.

    Attributes:
        gap: From 1 to sentences - 1.
        level: 0 is the finest.
        is_cut: Whether the result cuts there.
        changed_levels: The levels at which the two segmentations differ.
        start: First sentence of the widest segment affected.
        end: Its exclusive end.
        parts: Named terms that add up to `total`: "words" and "length prior", and where the
            method has them "cues" and "meaning". The user's terms follow. One of those is
            infinite if it forbids a span on one side alone.
        words: Each word's share, strongest first. The shares add up to `parts["words"]`.
        cues: The strongest cues as (what was found, score), then "all else". They add up to
            `parts["cues"]`.
        supported: Whether the words on the two sides differ by more than chance.
        contrast: By how many standard deviations they differ.
        missing: The terms that are not among the parts, since a saved file lacks their code.
    """

    gap: int
    level: int
    is_cut: bool
    changed_levels: tuple[int, ...]
    start: int
    end: int
    parts: dict[str, float]
    words: tuple[WordEvidence, ...]
    cues: tuple[tuple[str, float], ...]
    supported: bool
    contrast: float = 0.0
    missing: tuple[str, ...] = ()

    @property
    def total(self) -> float:
        return sum(self.parts.values())


def model_of(result: Result) -> Model:
    """Return the model that scores a result's boundaries. It never downloads anything."""
    method = method_named(result.settings.method)
    task = Task(result.document, checked(result.settings), result.durations, result.tokens)
    method.check_explainable(task)
    return method.model(task)


def alpha_of(result: Result, model: Model) -> float:
    """Return the result's alpha, or the one that `guided` would take if it has none."""
    return result.alpha or scaled_alpha(result.tokens, result.durations[0], model.vocabulary_size)


def is_outdated(result: Result) -> bool:
    """Return whether a saved fit was made with other weights, priors or terms than these."""

    def differs() -> bool:
        model, last = model_of(result), result.steps[-1]
        words = bound(
            Layout.of(result.tokens, last.levels, model.vocabulary_size), last.gamma, last.alpha
        )
        rest = last.objective - words - model.terms_total(last.levels)
        # A learned alpha's prior is in the objective too.
        return min(abs(rest), abs(rest + last.alpha)) > _ROUNDING * abs(last.objective)

    if not result.steps:
        return False
    if result.settings.terms:  # They may return something else at any time.
        return differs()
    key = ("outdated", result.document.digest, result.settings, result.steps[-1].objective)
    return cached(key, differs)


def explain(result: Result, gap: int, level: int) -> Evidence:
    """Compare cutting before sentence `gap` at `level` with not cutting there.

    Gamma, alpha and all other gaps stay fixed. A cut brings the finer cuts that it needs, and a
    removal takes the coarser ones with it. The length prior includes the level's bonus.
    A baseline's boundaries are scored by the words, at weight 1, and a log-normal prior alone.
    """
    check_result(result)
    check_index("gap", gap, 1, result.tokens.sentence_count - 1)
    check_index("level", level, 0, len(result.levels) - 1)
    return explain_all(result, [(gap, level)])[0]


def explain_all(
    result: Result, places: list[tuple[int, int]], each_way: int | None = None
) -> list[Evidence]:
    """Explain each pair of a gap and a level. `each_way` limits the words for and against."""
    model = model_of(result)
    return [_evidence(result, model, gap, level, each_way) for gap, level in places]


def _evidence(result: Result, model: Model, gap: int, level: int, each_way: int | None) -> Evidence:
    tokens, levels = result.tokens, result.levels
    height = sum(gap in ends for ends in levels)
    is_cut = level < height
    changed = range(level, height) if is_cut else range(height, level + 1)

    parts = dict.fromkeys([WORDS, *model.terms], 0.0)
    shares = np.zeros(len(tokens.vocabulary))
    alpha, size = alpha_of(result, model), model.vocabulary_size or len(tokens.vocabulary)
    forbid_cut, forbid_join = set(), set()
    for each in changed:
        start, end = neighbours(levels[each], gap)
        weights = None if result.gamma is None else result.gamma[:, each]
        shares += word_shares(tokens, weights, alpha, size, start, gap, end)
        apart = model.term_scores(each, Grid.of([start, gap, end], band=1))
        together = model.term_scores(each, Grid.of([start, end]))
        for name in apart:
            parts[name] += allowed_total(apart[name]) - allowed_total(together[name])
        forbid_cut |= {name for name in model.own if apart[name].min() == -np.inf}
        forbid_join |= {name for name in model.own if together[name].min() == -np.inf}
        parts[LENGTH_PRIOR] += result.bonuses[each] if result.bonuses else 0.0
    parts[WORDS] = float(shares.sum())
    if not (forbid_cut and forbid_join):  # An edit can leave both forbidden.
        parts |= dict.fromkeys(forbid_cut, -np.inf) | dict.fromkeys(forbid_join, np.inf)

    start, end = neighbours(levels[changed[-1]], gap)
    difference = contrast(tokens, gap, *neighbours(levels[level], gap))
    return Evidence(
        gap=int(gap),
        level=int(level),
        is_cut=is_cut,
        changed_levels=tuple(changed),
        start=start,
        end=end,
        parts=parts,
        words=_ranked_words(result, shares, start, end, each_way),
        cues=_strongest_cues(model, gap, changed),
        supported=difference >= THRESHOLD,
        contrast=difference,
        missing=result.settings.terms.missing,
    )


def supported(result: Result) -> list[list[bool]]:
    """Say for each internal boundary whether its words change by more than chance."""
    return [
        [is_supported(result.tokens, gap, *neighbours(ends, gap)) for gap in ends[:-1]]
        for ends in result.levels
    ]


def neighbours(ends: list[int], gap: int) -> tuple[int, int]:
    """Return the nearest boundaries before and after a gap, the gap itself aside."""
    before = bisect_left(ends, gap)
    return (ends[before - 1] if before else 0), ends[bisect_right(ends, gap)]


def _strongest_cues(model: Model, gap: int, levels: range) -> tuple[tuple[str, float], ...]:
    term = model.extras.get(CUES)
    if not isinstance(term, CueTerm):
        return ()
    reasons = term.reasons(gap, levels)
    usual = reasons.pop(USUAL, 0.0)
    ranked = sorted(reasons.items(), key=lambda reason: -abs(reason[1]))
    rest = usual + sum(score for _, score in ranked[_CUES_SHOWN:])
    return (*ranked[:_CUES_SHOWN], ("all else", rest))


def word_shares(
    tokens: Tokens, weights: Floats | None, alpha: float, size: int, start: int, gap: int, end: int
) -> Floats:
    """Split log p_dcm(left) + log p_dcm(right) - log p_dcm(both) among the words.

    Equation 1's factor for a word only ever argues against a cut, and its normaliser for one.
    Each segment's normaliser is therefore shared among its tokens by weight, so that a word
    kept to one side argues for the cut and a word on both sides against it.

    Args:
        weights: What each token counts as: one column of gamma, or None for 1.
        size: The vocabulary's size in Equation 1.
    """

    def shares(first: int, last: int) -> Floats:
        span = slice(tokens.sentence_starts[first], tokens.sentence_starts[last])
        own = None if weights is None else weights[span]
        counts = np.bincount(tokens.words[span], own, minlength=len(tokens.vocabulary))
        total = counts.sum()
        if total == 0:
            return np.zeros(len(counts))
        normaliser = gammaln(alpha * size) - gammaln(alpha * size + total)
        return gammaln(counts + alpha) - gammaln(alpha) + normaliser * counts / total

    return shares(start, gap) + shares(gap, end) - shares(start, end)


def _ranked_words(
    result: Result, shares: Floats, start: int, end: int, each_way: int | None
) -> tuple[WordEvidence, ...]:
    first, last = result.tokens.sentence_starts[[start, end]]
    by_word = first + np.argsort(result.tokens.words[first:last], kind="stable")
    words, edges = np.unique(result.tokens.words[by_word], return_index=True)
    edges, kept = np.append(edges, len(by_word)), np.arange(len(words))
    if each_way:
        ways = (np.argsort(sign * shares[words], kind="stable")[:each_way] for sign in (1, -1))
        kept = np.union1d(*ways)
    found = []
    for at in kept:
        places = by_word[edges[at] : edges[at + 1]]
        score = float(shares[words[at]])
        found.append(WordEvidence(spelling(result, places), score, tuple(places.tolist())))
    return tuple(sorted(found, key=lambda word: -abs(word.score)))
