"""What a method saw and did on the way to its answer."""

from dataclasses import dataclass, field
from typing import Literal

from segviz.arrays import Floats
from segviz.core.levels import Levels
from segviz.text.tokens import Tokens
from segviz.topics.search.counts import target_count

StepKind = Literal["start", "gamma", "alpha", "segment"]
StopReason = Literal["settled", "cycle", "round limit", "too few words", "one pass", "not fitted"]


@dataclass(frozen=True, eq=False)
class Step:
    """The state of the ascent after one line of Algorithm 1.

    Attributes:
        round: 0 before the loop, then 1, 2, ...
        kind: What this step updated. Steps that leave gamma alone share one array.
        levels: The boundaries.
        gamma: Shape (T, levels + 1); the last column is the whole document. Rows sum to one.
        alpha: The Dirichlet parameter.
        objective: The bound plus the log priors, comparable across the steps of one fit.
        summary: One plain sentence on what the step did.
    """

    round: int
    kind: StepKind
    levels: Levels = field(repr=False)
    gamma: Floats = field(repr=False)
    alpha: float
    objective: float
    summary: str


@dataclass(frozen=True, eq=False)
class Trace:
    """One fit, as it ended. Later edits leave it alone.

    Attributes:
        durations: The durations used: the given ones, or those chosen from the text.
        levels: The boundaries that the method gave.
        tokens: The modelled tokens, one per row of `gamma`.
        gamma: Shape (T, levels + 1); None for baselines.
        alpha: The final Dirichlet parameter; None for baselines.
        steps: The ascent's history; empty for baselines.
        stop_reason: Why the fit ended.
        exact: Whether the search covered every segmentation that the settings allow.
        bonuses: Per level, the score per boundary that held the count at sentences / duration.
        probabilities: Per level and internal boundary (`levels[l][:-1]`), the calibrated chance
            that a person would cut within one sentence of it. None if the method gives none.
        notes: Sentences for the user, such as why there is only one segment.
    """

    durations: tuple[float, ...]
    levels: Levels
    tokens: Tokens = field(repr=False)
    gamma: Floats | None = field(default=None, repr=False)
    alpha: float | None = None
    steps: list[Step] = field(default_factory=list, repr=False)
    stop_reason: StopReason = "one pass"
    exact: bool = True
    bonuses: tuple[float, ...] = field(default=(), repr=False)
    probabilities: list[list[float]] | None = field(default=None, repr=False)
    notes: tuple[str, ...] = ()

    @property
    def collapsed_level(self) -> int | None:
        """The finest level that has one segment, though its duration leaves room for more."""
        for level, (ends, duration) in enumerate(zip(self.levels, self.durations, strict=True)):
            if len(ends) == 1 < target_count(self.tokens.sentence_count, duration):
                return level
        return None

    @classmethod
    def unfitted(cls, levels: Levels, tokens: Tokens) -> "Trace":
        """Stand in for a fit behind levels that came from elsewhere."""
        durations = tuple(ends[-1] / len(ends) for ends in levels)
        return cls(durations, levels, tokens, stop_reason="not fitted")
