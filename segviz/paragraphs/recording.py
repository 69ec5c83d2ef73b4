"""One run of training, pass by pass, small enough to keep: what the picture of training shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from segviz.paragraphs.decoder import cost
from segviz.paragraphs.dual import Example, TrainingStep, worst_at_start

_MOST_EXAMPLES = 24


@dataclass(frozen=True)
class Violation:
    """An example's truth yᵢ against its most violating segmentation y, at some weights.

    Attributes:
        rival: y.
        wanted: Δ(yᵢ, y), the margin by which the truth ought to win.
        slack: ξᵢ, how much of that margin is lacking.
    """

    rival: list[int]
    wanted: int
    slack: float

    @property
    def lead(self) -> float:
        """⟨w, φ(xᵢ, yᵢ) - φ(xᵢ, y)⟩, the margin by which the truth does win."""
        return self.wanted - self.slack


@dataclass(frozen=True)
class Frame:
    """The objectives over all the examples, and the violation of each one that is followed."""

    primal: float
    dual: float
    violations: list[Violation]


@dataclass(frozen=True)
class Followed:
    """An example without its features. `place` counts from 0 among all those of the run."""

    place: int
    sentences: Sequence[str]
    ends: list[int]
    barred: Sequence[int]


@dataclass(frozen=True, repr=False)
class Recording:
    """A run so far, on examples spread evenly over all `total`. Frame n is after n passes."""

    total: int
    followed: list[Followed]
    frames: list[Frame]

    @classmethod
    def start(cls, examples: Sequence[Example], c: float) -> "Recording":
        """Record w = 0, where no segmentation leads and the dual is 0."""
        total = len(examples)
        places = np.linspace(0, total - 1, min(total, _MOST_EXAMPLES)).round().astype(int).tolist()
        followed = [
            Followed(i, examples[i].sentences, examples[i].ends, examples[i].barred) for i in places
        ]
        worst = [worst_at_start(example) for example in examples]
        slacks = [each.score for each in worst]
        violations = _violations(followed, [each.ends for each in worst], slacks)
        return cls(total, followed, [Frame(c * sum(slacks), 0.0, violations)])

    def then(self, step: TrainingStep) -> "Recording":
        frame = Frame(step.primal, step.dual, _violations(self.followed, step.rivals, step.slacks))
        return replace(self, frames=[*self.frames, frame])


def _violations(
    followed: Sequence[Followed], rivals: Sequence[list[int]], slacks: Sequence[float]
) -> list[Violation]:
    return [
        Violation(rivals[each.place], cost(each.ends, rivals[each.place]), slacks[each.place])
        for each in followed
    ]
