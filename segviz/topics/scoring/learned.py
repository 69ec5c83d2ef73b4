"""Everything in `guided` and `semantic` that was trained or tuned on labelled texts.

It is one record so that the benchmark can swap in a version that has not seen the text in hand.
`python -m benchmarks.train_topics` rebuilds the shipped file.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from segviz.topics.scoring.cues.score import CueWeights

SHIPPED_FILE = Path(__file__).with_name("learned.json")


@dataclass(frozen=True)
class Calibration:
    """Turns scores into chances; see `probabilities`."""

    temperature: float
    slope: float
    intercept: float


@dataclass(frozen=True)
class Tuning:
    """One method's learned parts.

    Attributes:
        cue_strength: The cue score's weight, per unit of `model.noise_scale`.
        meaning_strength: The weight of the embedding term.
    """

    cues: CueWeights
    cue_strength: float
    meaning_strength: float
    with_cues: Calibration
    without_cues: Calibration


@dataclass(frozen=True)
class Learned:
    """`methods` go by name. `topics_per_cube_root` sets the durations when none are given."""

    methods: dict[str, Tuning]
    topics_per_cube_root: float


@cache
def shipped() -> Learned:
    stored = json.loads(SHIPPED_FILE.read_text(encoding="utf-8"))
    methods = {
        name: Tuning(
            CueWeights(**parts["cues"]),
            parts["cue_strength"],
            parts["meaning_strength"],
            Calibration(**parts["with_cues"]),
            Calibration(**parts["without_cues"]),
        )
        for name, parts in stored["methods"].items()
    }
    return Learned(methods, stored["topics_per_cube_root"])
