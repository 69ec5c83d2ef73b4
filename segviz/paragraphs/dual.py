"""Max-margin training in the dual, by block-coordinate Frank-Wolfe (Lacoste-Julien et al. 2013).

The slides' primal is ½‖w‖² + C Σᵢ maxᵧ [Δ(yᵢ, y) - ⟨w, φ(xᵢ, yᵢ) - φ(xᵢ, y)⟩]. Its dual holds
one distribution αᵢ over segmentations per example, and w = C Σᵢ E[φ(xᵢ, yᵢ) - φ(xᵢ, y)]. Only
each example's share of w and its expected cost are stored. An update finds the worst violation
by loss-augmented decoding and moves αᵢ towards it by the exactly optimal amount.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.stopping import checkpoint
from segviz.paragraphs.decoder import DECISIVE, Decoding, Scores, cost, decode_with_cost
from segviz.paragraphs.table import FeatureTable


@dataclass(frozen=True, eq=False)
class Example:
    """A text's features with its true paragraph ends.

    Attributes:
        barred: Gaps, none of them a true break, where no competing segmentation may break.
        sentences: Their text, for showing the example.
    """

    table: FeatureTable
    ends: list[int]
    barred: Sequence[int] = ()
    sentences: Sequence[str] = ()

    def barriers(self) -> Floats:
        """Return what to add to each gap's score to keep the barred ones unbroken."""
        barriers = np.zeros(len(self.table))
        barriers[list(self.barred)] = -DECISIVE
        return barriers


@dataclass(frozen=True, eq=False, repr=False)
class TrainingStep:
    """The state after one pass over the examples. With one example, that is one update.

    Attributes:
        number: Passes done, from 1.
        names: The features, in the order of `weights`.
        weights: w after the pass.
        guesses: Each example's loss-augmented segmentation, which the pass moved w away from.
        step_sizes: How far each example's dual variables moved towards that guess, from 0 to 1.
        primal: The objective at `weights`. The optimum is no higher.
        dual: The dual objective. It never falls, and the optimum is no lower.
        rivals: Each example's most violating segmentation at `weights`.
        slacks: ξ, by how much each violates the margin. The primal is ½‖w‖² + C Σ ξ.
    """

    number: int
    names: list[str]
    weights: Floats
    guesses: list[list[int]]
    step_sizes: list[float]
    primal: float
    dual: float
    rivals: list[list[int]]
    slacks: list[float]

    @property
    def gap(self) -> float:
        """The duality gap: at most how far `primal` is from the optimum."""
        return self.primal - self.dual

    def named_weights(self) -> dict[str, float]:
        return dict(zip(self.names, self.weights.tolist(), strict=True))


class _Block:
    """One example's dual variables. `columns` places its features among everyone's."""

    def __init__(self, example: Example, columns: Ints, c: float) -> None:
        self.table, self.ends, self.columns = example.table, example.ends, columns
        self.c = c
        self.barriers = example.barriers()
        self.truth = self.table.joint(self.ends)
        self.share = np.zeros(len(columns))
        self.expected_cost = 0.0

    def _worst(self, own: Floats) -> Decoding:
        return decode_with_cost(self.table.scores(own).shifted(self.barriers), self.ends)

    def violation(self, weights: Floats) -> tuple[list[int], float]:
        """Return the most violating segmentation, and the slack that it needs."""
        own = weights[self.columns]
        worst = self._worst(own)
        return worst.ends, worst.score - float(own @ self.truth)

    def update(self, weights: Floats) -> tuple[list[int], float]:
        """Take one Frank-Wolfe step, changing `weights` in place."""
        own = weights[self.columns]
        guess = self._worst(own).ends
        direction = self.c * (self.truth - self.table.joint(guess)) - self.share
        extra_cost = self.c * cost(self.ends, guess) - self.expected_cost
        slope, curvature = extra_cost - float(direction @ own), float(direction @ direction)
        size = min(max(slope / curvature, 0.0), 1.0) if curvature else float(slope > 0)
        self.share += size * direction
        self.expected_cost += size * extra_cost
        weights[self.columns] = own + size * direction
        return guess, size


def worst_at_start(example: Example) -> Decoding:
    """Return the most violating segmentation at w = 0, where its score is its cost."""
    nothing = np.zeros((len(example.table), 1))
    return decode_with_cost(
        Scores(example.barriers(), nothing, example.table.longest), example.ends
    )


def train_steps(
    examples: Sequence[Example],
    c: float = 1.0,
    *,
    tolerance: float = 0.01,
    max_passes: int = 100,
    seed: int = 0,
) -> Iterator[TrainingStep]:
    """Yield the state after each pass, until the gap is under `tolerance` times the primal.

    Args:
        examples: No true paragraph may be longer than its table allows.
        c: The slides' C. Larger values fit the examples more closely.
    """
    numbers: dict[str, int] = {}
    blocks = []
    for example in examples:
        checkpoint()
        columns = [numbers.setdefault(name, len(numbers)) for name in example.table.names]
        blocks.append(_Block(example, np.array(columns, np.int64), c))
    names, weights = list(numbers), np.zeros(len(numbers))
    random = np.random.default_rng(seed)
    for number in range(1, max_passes + 1):
        updates = {i: blocks[i].update(weights) for i in random.permutation(len(blocks)).tolist()}
        guesses, sizes = zip(*(updates[i] for i in range(len(blocks))), strict=True)
        penalty = float(weights @ weights) / 2
        violations = [block.violation(weights) for block in blocks]
        rivals, slacks = [ends for ends, _ in violations], [slack for _, slack in violations]
        primal = penalty + c * sum(slacks)
        dual = sum(block.expected_cost for block in blocks) - penalty
        yield TrainingStep(
            number, names, weights.copy(), list(guesses), list(sizes), primal, dual, rivals, slacks
        )
        if primal - dual <= tolerance * primal:
            return
