"""What a slider does, as web/effect.js draws it: the prior and the fit at each of its positions."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from segviz.figures.browser import pack
from segviz.topics import METHODS, Result, Settings
from segviz.topics.units import durations_used

_CURVE_POINTS = 96
_ROWS_BY_SENTENCES = ((600, 20), (3000, 12), (float("inf"), 6))


def positions_part(
    result: Result, level: int, positions: Mapping[str, Settings]
) -> list[dict[str, Any]]:
    """Return each position's expected length at `level`, and the prior's curve if there is one.

    A curve runs from one sentence to the whole text, evenly in log length.
    """
    lengths = np.geomspace(1, len(result.document.sentences), _CURVE_POINTS)
    found = []
    for label, settings in positions.items():
        method, durations = METHODS[settings.method], durations_used(result.document, settings)
        shown: dict[str, Any] = {"label": label, "duration": durations[level]}
        if method.iterative:
            curve = method.prior(result.tokens, durations).curve(level, lengths)
            shown["curve"] = pack(np.rint(255 * curve), "u1")
        found.append(shown)
    return found


def worth_fitting(labels: Sequence[str], sentence_count: int) -> list[str]:
    """Return evenly spaced positions from end to end: the longer the text, the fewer."""
    rows = next(rows for limit, rows in _ROWS_BY_SENTENCES if sentence_count <= limit)
    places = np.linspace(0, len(labels) - 1, min(rows, len(labels)))
    return [labels[round(place)] for place in places]
