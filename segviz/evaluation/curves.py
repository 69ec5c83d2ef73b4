"""Precision against recall, as the threshold on a system's per-gap scores falls."""

from dataclasses import dataclass

import numpy as np

from segviz.evaluation.clock import cuts_of, sentence_starts
from segviz.evaluation.records import Evaluation, Text
from segviz.metrics.boundaries import count_pairs
from segviz.metrics.clock import milliseconds

_THRESHOLDS = 80


@dataclass(frozen=True)
class Curve:
    """All gaps of the common texts that have scores, pooled. The highest threshold is first.

    Attributes:
        own: The recall and precision of the system's own cuts, on the same texts.
    """

    thresholds: list[float]
    recall: list[float]
    precision: list[float]
    own: tuple[float, float]
    documents: int


def precision_recall(evaluation: Evaluation, method: str, depth: int | None = None) -> Curve | None:
    """Cut wherever the score reaches a threshold, and pair the cuts as F1 does.

    Without a `depth`, each text counts at the finest level on which all systems are scored.
    Returns None if there are no scores, or no boundaries to find.
    """
    seconds, offset = evaluation.tolerance_seconds, 0
    tolerance = evaluation.tolerance if seconds is None else milliseconds(seconds)
    texts: list[tuple[np.ndarray, ...]] = []
    for text in _with_scores(evaluation, method, depth):
        prediction = text.predictions[method]
        finest = min(len(text.reference), *(len(each.levels) for each in text.predictions.values()))
        if prediction.scores:
            level = depth or finest
            places, true = _places(text, level, on_clock=seconds is not None)
            own_cuts = np.sort(places[np.array(prediction.levels[-level][:-1], int) - 1])
            order = np.argsort(places, kind="stable")
            sides = (offset + each for each in (true, own_cuts, places[order]))
            texts.append((*sides, np.array(prediction.scores)[order]))
            offset += np.r_[places, true].max() + tolerance + 1  # So that no pair spans two texts.
    if not any(len(parts[0]) for parts in texts):
        return None
    expected, found, gaps, scores = map(np.concatenate, zip(*texts, strict=True))

    # Recall can rise only at a gap near a boundary, so only those need pairing.
    first, last = np.searchsorted(expected, [gaps - tolerance, gaps + tolerance + 1])
    near_gaps, near_scores = gaps[last > first], scores[last > first]
    thresholds = np.unique(near_scores)
    chosen = np.linspace(len(thresholds) - 1, 0, min(len(thresholds), _THRESHOLDS))
    thresholds = thresholds[chosen.round().astype(int)]
    hits = np.array(
        [count_pairs(expected, near_gaps[near_scores >= t], tolerance) for t in thresholds]
    )
    cuts = np.array([(scores >= threshold).sum() for threshold in thresholds])
    own = count_pairs(expected, found, tolerance)
    return Curve(
        thresholds.tolist(),
        (hits / len(expected)).tolist(),
        (hits / cuts).tolist(),
        (own / len(expected), own / max(len(found), 1)),
        len(texts),
    )


def _with_scores(evaluation: Evaluation, method: str, depth: int | None) -> list[Text]:
    """Return the texts that have the method's scores, and those of every other system with any."""
    common = evaluation.common(depth)
    names: dict[str, set[str]] = {}
    for system, levels in common.covered(depth).items():
        answers = {name: common.texts[name].predictions.get(system) for name, _ in levels}
        if scored := {name for name, answer in answers.items() if answer and answer.scores}:
            names[system] = scored
    if method not in names:
        return []
    kept = set.intersection(*names.values()) or names[method]
    return [text for name, text in common.texts.items() if name in kept]


def _places(text: Text, depth: int, on_clock: bool) -> tuple[np.ndarray, np.ndarray]:
    """Return where every gap and every true boundary is: in sentences, or in milliseconds."""
    if not on_clock:
        ends = text.reference[-depth]
        return np.arange(1, ends[-1]), np.array(ends[:-1], int)
    true = cuts_of(text.document, text.reference, text.reference_times)[-depth]
    gaps = [milliseconds(start) for start in sentence_starts(text.document)[1:]]
    return np.array(gaps, int), np.array([cut.place for cut in true], int)
