"""Why there is, or is not, a break at a gap."""

import re
from dataclasses import dataclass

import numpy as np

from segviz.paragraphs.candidates import Candidates

Contributions = list[tuple[str, float]]
"""Features by name, each with its weight times its value."""

OVERLONG = "paragraphs far over the length setting"

# A feature belongs to the first theme whose pattern is found in its kind.
_THEMES = {
    "Your settings": "^offset|length setting",
    "Breaks nearby": "^nearby",
    "Pairs of measures": "^product",
    "The paragraphs as wholes": "paragraph",
    "Opening words": "first word|first two|second word|early word|opening words",
    "Quotes and speakers": "quote|speech|speaker|narrated|^gap",
    "Punctuation": "mark|^sign|^end of|character|capitalised",
    "Other words": "^word |^last word|^wording",
    "Sentence lengths": "length|^words (before|after|in the)|entropy",
    "Place in the text": "position|since the|until the|section",
    "Starting score": "^any break",
    "Repeated words": "",
}


@dataclass(frozen=True)
class Reasons:
    """What the best paragraphs with a break at `gap` have over the best without one.

    Attributes:
        forced: The gap is at a heading or the like, where the model has no say.
        contributions: Each feature's weight times value, strongest first; positive is for a break.
            They add up to `margin`.
    """

    gap: int
    forced: bool
    contributions: Contributions

    @property
    def margin(self) -> float:
        return sum(contribution for _, contribution in self.contributions)


def by_theme(contributions: Contributions) -> dict[str, Contributions]:
    """Group contributions, since a gap has about a hundred and many say much the same."""
    themes: dict[str, Contributions] = {}
    for name, contribution in contributions:
        kind = name.partition(":")[0]
        theme = next(theme for theme, pattern in _THEMES.items() if re.search(pattern, kind))
        themes.setdefault(theme, []).append((name, contribution))
    return themes


def strongest_first(contributions: dict[str, float]) -> Contributions:
    """Sort contributions, and drop those that are only rounding."""
    nonzero = [item for item in contributions.items() if abs(item[1]) > 1e-12]
    return sorted(nonzero, key=lambda item: -abs(item[1]))


def explain_gap(candidates: Candidates, offset: float, gap: int) -> Reasons:
    """Split the margin of the break before sentence `gap` into the features' contributions."""
    if gap in candidates.forced:
        return Reasons(gap, True, [])
    table, weights = candidates.table, candidates.weights
    own = slice(*table.gaps.indptr[gap : gap + 2])
    pairs = zip(table.gaps.indices[own].tolist(), table.gaps.data[own].tolist(), strict=True)
    contributions = {table.names[column]: value * float(weights[column]) for column, value in pairs}
    contributions["offset and length setting"] = offset
    if not candidates.per_sentence:
        contributions |= _contributions_of_paragraphs(candidates, offset, gap)
    return Reasons(gap, False, strongest_first(contributions))


def _contributions_of_paragraphs(
    candidates: Candidates, offset: float, gap: int
) -> dict[str, float]:
    """Decode with the break and without it, and compare all else that differs."""
    table, scores = candidates.table, candidates.scores.shifted(offset)
    broken, joined = (candidates.ends_with(offset, gap, is_break) for is_break in (True, False))
    change = (table.of_paragraphs(broken) - table.of_paragraphs(joined)) * candidates.weights
    contributions: dict[str, float] = {}
    for column in np.flatnonzero(change).tolist():
        kind = table.names[column].partition(":")[0]
        contributions[kind] = contributions.get(kind, 0.0) + float(change[column])
    gained, lost = set(broken) - set(joined) - {gap}, set(joined) - set(broken)
    moved = scores.gaps[list(gained)].sum() - scores.gaps[list(lost)].sum()
    return contributions | {
        "nearby breaks that would move": float(moved),
        OVERLONG: scores.excess_of(joined) - scores.excess_of(broken),
    }
