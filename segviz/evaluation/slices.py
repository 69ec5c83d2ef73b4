"""Where a system fails: its share of errors among the boundaries of one kind of place."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from segviz.core.wording import depth_label
from segviz.evaluation.boundaries import Boundary
from segviz.evaluation.records import Estimate, Evaluation
from segviz.topics.explanation.support import THRESHOLD

Side = Literal["miss", "false cut"]
SIDES: dict[Side, str] = {
    "miss": "Share of the reference's boundaries missed",
    "false cut": "Share of the system's cuts that are false",
}

INTERVAL_NOTE = (
    "Boundaries are pooled over texts. Each 95% interval spans both Wilson's and a bootstrap over "
    "texts. A near miss counts as found."
)

_RESAMPLES = 2000
_Z = 1.96


@dataclass(frozen=True)
class Aspect:
    """One way to slice. `index` gives a boundary's place in `labels`, or None if it has none."""

    title: str
    labels: tuple[str, ...]
    index: Callable[[Boundary], int | None]


ASPECTS = {
    "length": Aspect(
        "Segment length",
        ("1 to 3 sentences", "4 to 7", "8 to 15", "16 to 31", "32 to 63", "64 or more"),
        lambda boundary: bisect_right((4, 8, 16, 32, 64), boundary.length),
    ),
    "position": Aspect(
        "Position",
        ("First fifth", "Second fifth", "Middle fifth", "Fourth fifth", "Last fifth"),
        lambda boundary: int(5 * boundary.position),
    ),
    "shift": Aspect(
        "Lexical shift",
        ("None (under 1σ)", "Weak (1 to 3.3σ)", "Clear (3.3 to 6σ)", "Strong (6σ or more)"),
        lambda boundary: bisect_right((1, THRESHOLD, 6), boundary.shift),
    ),
    "level": Aspect(
        "Level",
        (*map(depth_label, (1, 2, 3)), "Finer levels"),
        lambda boundary: min(boundary.depth, 4) - 1,
    ),
    "speaker": Aspect(
        "Speaker", ("Same speaker", "Speaker changes"), lambda boundary: boundary.speaker_change
    ),
}


@dataclass(frozen=True)
class Slice:
    """`errors` of one method's `total` boundaries went wrong. `index` is the label's."""

    aspect: str
    index: int
    method: str
    errors: int
    total: int
    rate: Estimate

    @property
    def label(self) -> str:
        return ASPECTS[self.aspect].labels[self.index]


def slices(boundaries: Iterable[Boundary], side: Side) -> list[Slice]:
    """Return the rate of misses or of false cuts in every slice that has any boundary."""
    boundaries = list(boundaries)
    other = "false cut" if side == "miss" else "miss"
    counted = [boundary for boundary in boundaries if boundary.kind != other]
    columns = {name: n for n, name in enumerate(dict.fromkeys(b.document for b in counted))}
    methods = list(dict.fromkeys(boundary.method for boundary in boundaries))
    found = []
    for name, aspect in ASPECTS.items():
        tally = Counter((aspect.index(b), b.method, b.kind == side, b.document) for b in counted)
        cells: dict[tuple[int, str], np.ndarray] = defaultdict(lambda: np.zeros((2, len(columns))))
        for (index, method, is_error, document), count in tally.items():
            if index is not None:
                cells[int(index), method][:, columns[document]] += (count * is_error, count)
        for index, method in sorted(cells, key=lambda key: (key[0], methods.index(key[1]))):
            cell = cells[index, method]
            errors, totals = cell[:, cell[1] > 0]
            rate = _rate(errors, totals)
            found.append(Slice(name, index, method, int(errors.sum()), int(totals.sum()), rate))
    return found


def common_slices(evaluation: Evaluation, side: Side, depth: int | None) -> list[Slice]:
    """Return the slices of the common texts, without those by level if there is only one level."""
    order = {method: place for place, method in enumerate(evaluation.methods)}
    boundaries = (b for b in evaluation.common(depth).boundaries if depth in (None, b.depth))
    found = slices(sorted(boundaries, key=lambda boundary: order[boundary.method]), side)
    has_levels = len({each.index for each in found if each.aspect == "level"}) > 1
    return [each for each in found if has_levels or each.aspect != "level"]


def _rate(errors: np.ndarray, totals: np.ndarray) -> Estimate:
    """Pool the documents' counts, and take the wider of two 95% intervals on each side.

    Errors cluster in documents, which a bootstrap over documents allows for. Wilson's interval
    does not, but it stays open where there are few documents or no errors.
    """
    count, total = len(totals), totals.sum()
    rate = errors.sum() / total
    centre = (rate + _Z**2 / (2 * total)) / (1 + _Z**2 / total)
    half = _Z * np.sqrt(rate * (1 - rate) / total + _Z**2 / (4 * total**2)) / (1 + _Z**2 / total)
    # Documents with equal counts are drawn together, so a large corpus costs little.
    kinds, sizes = np.unique([errors, totals], axis=1, return_counts=True)
    drawn = np.random.default_rng(0).multinomial(count, sizes / count, _RESAMPLES) @ kinds.T
    low, high = np.percentile(drawn[:, 0] / drawn[:, 1], [2.5, 97.5])
    low, high = max(0.0, min(low, centre - half)), min(1.0, max(high, centre + half))
    return Estimate(float(rate), float(low), float(high), count)
