"""The scores of a corpus, and their means with bootstrap intervals."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import InitVar, dataclass, field, replace
from functools import cached_property
from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from segviz.core.document import Document
from segviz.core.error_notes import text_key
from segviz.core.levels import Levels
from segviz.errors import InputError
from segviz.evaluation.predictions import Prediction
from segviz.evaluation.significance import sign_flip_p
from segviz.metrics.annotators import Agreement, agreement

if TYPE_CHECKING:
    from segviz.evaluation.boundaries import Boundary

Unit = Literal["sentences", "words"]

NO_BOUNDARIES = "no boundaries"
"""The baseline that every table shows, because Pk and WindowDiff reward cutting too little."""

ANNOTATORS = "annotators"
"""A text's further references, scored against its first: the ceiling for any method."""

METRICS = {
    "pk": "Pk",
    "window_diff": "WindowDiff",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "similarity": "Similarity",
    "segments": "Segments",
    "reference_segments": "In reference",
}
"""The fields of `Score` that can be averaged, with the names to show."""

PENALTIES = ("pk", "window_diff")
"""The metrics for which lower is better."""

TRUE_LENGTHS, TRUE_HEADINGS = "true lengths", "true headings"
"""What a method can be given of the reference that it is scored against."""

_RESAMPLES = 2000


def row_label(name: str, given: str) -> str:
    """Name a row of a table or a figure, with what it was given of the reference."""
    return f"{name} ({given})" if given else name


@dataclass(frozen=True)
class Score:
    """One method on one level of one document.

    Attributes:
        depth: 1 is the coarsest level. Counting from there lets documents with one level and
            with two share a table.
        window: The k of `pk` and `window_diff`, in the evaluation's unit.
        similarity: Fournier's boundary similarity.
        given: `TRUE_LENGTHS` or `TRUE_HEADINGS`; empty if the method had nothing of the reference.
        tolerance_seconds: How far off a boundary could be, if it was scored on the clock.
    """

    document: str
    method: str
    depth: int
    sentences: int
    window: int
    pk: float
    window_diff: float
    precision: float
    recall: float
    f1: float
    similarity: float
    segments: int
    reference_segments: int
    given: str = ""
    tolerance_seconds: float | None = None


@dataclass(frozen=True)
class Failure:
    """Why a document was not scored: by one method, or by any if `method` is None."""

    document: str
    method: str | None
    reason: str

    def __str__(self) -> str:
        return f"{self.document}{f' ({self.method})' if self.method else ''}: {self.reason}"


@dataclass(frozen=True)
class Estimate:
    """A mean over `documents`, and its 95% percentile bootstrap interval."""

    mean: float
    low: float
    high: float
    documents: int
    values: InitVar[Sequence[float]] = ()

    def __post_init__(self, values: Sequence[float]) -> None:
        vars(self)["_values"] = values

    @classmethod
    def of(cls, values: Sequence[float]) -> "Estimate":
        """Resample `values`, one per document. The seed is fixed, so a table can be reproduced."""
        array = np.asarray(values, dtype=float)
        random = np.random.default_rng(0)
        batches = (random.choice(array, (100, len(array))) for _ in range(_RESAMPLES // 100))
        means = np.concatenate([batch.mean(axis=1) for batch in batches])
        low, high = np.percentile(means, [2.5, 97.5])
        return cls(float(array.mean()), float(low), float(high), len(array), array.tolist())

    @cached_property
    def p_value(self) -> float:
        """For a difference: the two-sided p of a paired permutation test, not corrected."""
        return sign_flip_p(vars(self)["_values"])


@dataclass(frozen=True)
class Text:
    """A scored document, the scored levels of its reference, and each method's answer.

    Attributes:
        annotations: The other annotators' references.
        reference_times: The reference as it was given, if that was in times.
    """

    document: Document
    reference: Levels
    predictions: dict[str, Prediction]
    annotations: tuple[Prediction, ...] = ()
    reference_times: list[list[float]] | None = None

    @cached_property
    def unscored_levels(self) -> int:
        return len(set(map(tuple, self.document.reference or ()))) - len(self.reference)

    @cached_property
    def key(self) -> str:
        return text_key(self.document)


@dataclass(frozen=True)
class Evaluation:
    """Every score and boundary of one call of `evaluate`, and what could not be scored.

    Attributes:
        fitting: Sentences on the lengths and settings that segviz's methods were given, if any ran.
        settings: For each of those methods, the settings that are not the default.
        levels: How many of the coarsest levels were to be scored, if that is known.
        language: The language in which every file was read. None means that it was detected.
        corrections: How many corrections were made to the references before they were scored.
    """

    scores: list[Score] = field(repr=False)
    failures: list[Failure]
    unit: Unit
    tolerance: int
    boundaries: list["Boundary"] = field(default_factory=list, repr=False)
    texts: dict[str, Text] = field(default_factory=dict, repr=False, compare=False)
    fitting: str = field(default="", repr=False)
    settings: dict[str, dict[str, Any]] = field(default_factory=dict, repr=False)
    levels: int | None = field(default=None, repr=False)
    language: str | None = field(default=None, repr=False)
    corrections: int = field(default=0, repr=False)

    @property
    def terms(self) -> dict[str, tuple[str, ...]]:
        """The names of the user's terms, for each method that had any."""
        return {label: own["terms"] for label, own in self.settings.items() if "terms" in own}

    @cached_property
    def errors(self) -> list["Boundary"]:
        """Each missed, false or near boundary, by document, method, level and position."""
        return [boundary for boundary in self.boundaries if boundary.kind != "hit"]

    @property
    def methods(self) -> list[str]:
        """The methods that scored any document."""
        return list(dict.fromkeys(score.method for score in self.scores))

    @cached_property
    def systems(self) -> list[str]:
        """The methods but for the floor and the ceiling."""
        return [method for method in self.methods if method not in (NO_BOUNDARIES, ANNOTATORS)]

    @cached_property
    def given(self) -> dict[str, str]:
        """What each method was given of the reference, as in `Score.given`."""
        return {score.method: score.given for score in self.scores}

    @property
    def tolerance_seconds(self) -> float | None:
        """The tolerance on the clock. If there is one, `tolerance` was not used."""
        return self.scores[0].tolerance_seconds if self.scores else None

    @cached_property
    def agreement(self) -> dict[int, Agreement]:
        """For each depth, how far the references agree, over the texts that have several."""
        by_depth = defaultdict(list)
        for text in self.texts.values():
            for depth, ends in enumerate(reversed(text.reference), 1):
                deep = (each.levels for each in text.annotations if len(each.levels) >= depth)
                if others := [levels[-depth] for levels in deep]:
                    by_depth[depth].append([ends, *others])
        return {depth: agreement(by_depth[depth]) for depth in sorted(by_depth)}

    def heading(self, metric: str) -> str:
        """Name a metric's column or axis. On the clock, F1 carries its tolerance."""
        is_timed = self.tolerance_seconds is not None and metric == "f1"
        return f"F1 ±{self.tolerance_seconds:g} s" if is_timed else METRICS[metric]

    def label(self, method: str) -> str:
        return row_label(method, self.given[method])

    @property
    def depths(self) -> list[int]:
        return sorted({score.depth for score in self.scores})

    def covered(self, depth: int | None = None) -> dict[str, set[tuple[str, int]]]:
        """Return the (document, depth) pairs of each method that scored any at `depth`."""
        covered = defaultdict(set)
        for score in self.scores:
            if depth in (None, score.depth):
                covered[score.method].add((score.document, score.depth))
        return dict(covered)

    def common_levels(self, depth: int | None = None) -> set[tuple[str, int]]:
        """Return the pairs that all systems have. One that never reaches `depth` has no say."""
        covered = self.covered(depth)
        own = [covered[method] for method in self.systems if method in covered]
        return set.intersection(*own or covered.values()) if covered else set()

    def common(self, depth: int | None = None) -> "Evaluation":
        """Keep only `common_levels`, on which systems can be compared. If there are none, keep all.

        Tables and figures are made from this.
        """
        levels = self.common_levels(depth)
        if not levels:
            return self
        documents = {document for document, _ in levels}
        return replace(
            self,
            scores=[each for each in self.scores if (each.document, each.depth) in levels],
            boundaries=[each for each in self.boundaries if (each.document, each.depth) in levels],
            texts={name: text for name, text in self.texts.items() if name in documents},
        )

    def by_document(self, method: str, metric: str, depth: int | None = None) -> dict[str, float]:
        """Return each document's score at `depth`, or by default its mean over its levels."""
        return _by_document(self._by_level(method, metric, depth))

    def mean(self, method: str, metric: str, depth: int | None = None) -> Estimate:
        """Return the mean over documents, each counting once."""
        values = self.by_document(method, metric, depth)
        if not values:
            reasons = (f"{each}" for each in self.failures if each.method in (method, None))
            why = next(reasons, "See `methods` for those that were run.")
            raise InputError(f"{method!r} scored no document there. {why}")
        return Estimate.of(list(values.values()))

    def difference(
        self, method: str, other: str, metric: str, depth: int | None = None
    ) -> Estimate:
        """Return `method` minus `other`, paired over the documents and levels that both scored."""
        own, others = (self._by_level(name, metric, depth) for name in (method, other))
        shared = [level for level in own if level in others]
        if not shared:
            raise InputError(f"{method!r} and {other!r} scored no document in common.")
        first, second = (_by_document({key: side[key] for key in shared}) for side in (own, others))
        return Estimate.of([value - second[name] for name, value in first.items()])

    def _by_level(
        self, method: str, metric: str, depth: int | None
    ) -> dict[tuple[str, int], float]:
        if metric not in METRICS:
            raise InputError(f"There is no metric {metric!r}. Choose from {', '.join(METRICS)}.")
        values = defaultdict(list)  # One a level, but for several annotators.
        for score in self.scores:
            if score.method == method and depth in (None, score.depth):
                values[score.document, score.depth].append(getattr(score, metric))
        return {level: fmean(each) for level, each in values.items()}


def _by_document(by_level: dict[tuple[str, int], float]) -> dict[str, float]:
    values = defaultdict(list)
    for (document, _), value in by_level.items():
        values[document].append(value)
    return {document: fmean(levels) for document, levels in values.items()}
