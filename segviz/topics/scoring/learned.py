"""The few numbers of `guided` and `semantic` that were tuned on labelled texts, on top of the cues.

They are one record so that the benchmark can swap in a version that has not seen the text in hand.
`python -m benchmarks.train_topics` rebuilds the shipped file.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

SHIPPED_FILE = Path(__file__).with_name("learned.json")


@dataclass(frozen=True)
class Calibration:
    """Turns scores into chances; see `probabilities`."""

    temperature: float
    slope: float
    intercept: float


@dataclass(frozen=True)
class Tuning:
    """One method's numbers.

    Attributes:
        cue_strength: The cue score's weight, per unit of `model.noise_scale`.
        meaning_strength: The weight of the embedding term.
    """

    cue_strength: float
    meaning_strength: float
    with_cues: Calibration
    without_cues: Calibration


@dataclass(frozen=True)
class Learned:
    """`methods` go by name. The other two set the durations when none are given."""

    methods: dict[str, Tuning]
    topics_per_cube_root: float
    chapters_per_root_minute: float


@cache
def shipped() -> Learned:
    return msgspec.json.decode(SHIPPED_FILE.read_bytes(), type=Learned)
