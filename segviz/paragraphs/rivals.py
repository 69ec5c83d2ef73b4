"""The slides' rivals on the semi-Markov model's own features.

The per-sentence classifiers need scikit-learn, which the `rivals` extra installs.
"""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from segviz.arrays import Bools, Floats
from segviz.errors import InputError
from segviz.paragraphs.dual import Example
from segviz.paragraphs.examples import Labelled, rival_share
from segviz.paragraphs.features.slides import CONSTANT
from segviz.paragraphs.table import FeatureTable
from segviz.paragraphs.training import Sweep, add_to_sweep, best_offset
from segviz.paragraphs.truth import compare

CLASSIFIERS = {
    "svm": (0.01, 0.03, 0.1),
    "logistic": (0.1, 0.3, 1.0),
    "perceptron": (1, 3, 10),
    "stumps": (200,),
}
"""The settings tried for each: C, C, passes, and rounds of boosting."""

_STUMP_FEATURES = 400
_SHARES_BROKEN = np.linspace(0.1, 0.6, 51)


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    """Judges each gap by itself, and breaks where `decide` is above `threshold`."""

    names: dict[str, int]
    decide: Callable[[csr_array], Floats]
    linear: Floats | None
    threshold: float = 0.0

    def scores(self, table: FeatureTable) -> Floats:
        return self.decide(_aligned(table, self.names)) - self.threshold

    def ends(self, table: FeatureTable) -> list[int]:
        return _ends_above(self.scores(table), 0.0)

    def named_weights(self) -> dict[str, float]:
        """Return a linear classifier's weights, as a `Model` holds them."""
        if self.linear is None:
            raise InputError("Boosted stumps have no weights. Choose a linear classifier.")
        weights = dict(zip(self.names, self.linear.tolist(), strict=True))
        return weights | {CONSTANT: weights[CONSTANT] - self.threshold}


def as_chain(table: FeatureTable) -> FeatureTable:
    """Turn a table into that of a first-order chain over the labels "break" and "no break".

    A chain adds one weight for each pair of neighbouring labels. Given the text's length, the
    numbers of breaks and of one-sentence paragraphs fix all four counts. So the chain is the
    semi-Markov model with that one paragraph feature, and no limit on length.
    """
    count, known = table.gaps.shape
    names = [*table.names, "a break follows a break", "no break follows a break"]
    gaps = csr_array((table.gaps.data, table.gaps.indices, table.gaps.indptr), (count, known + 2))
    return FeatureTable(names, gaps, np.tile([[known], [known + 1]], (count, 1, 1)), count)


def chained(text: Labelled) -> Labelled:
    return replace(text, sections=[Example(as_chain(s.table), s.ends) for s in text.sections])


def train_classifier(name: str, folds: Sequence[Sequence[Labelled]]) -> Classifier:
    """Train one of `CLASSIFIERS`, choosing its setting and threshold as `training.fit` does."""
    names: dict[str, int] = {}
    for section in (section for fold in folds for text in fold for section in text.sections):
        for feature in section.table.names:
            names.setdefault(feature, len(names))
    data = [[_gaps(text, names) for text in fold] for fold in folds]
    trials = []
    for setting in CLASSIFIERS[name]:
        scored = []
        for held_out, fold in enumerate(folds):
            used = [text for number, some in enumerate(data) if number != held_out for text in some]
            decide = _fit(name, setting, used, names).decide
            for text, (features, breaks, _) in zip(fold, data[held_out], strict=True):
                if text.kind:
                    scored.append((text.kind, np.append(0, decide(features)), np.append(0, breaks)))
        # The classifiers' scales differ, so thresholds are taken from their own scores.
        thresholds = np.quantile(np.concatenate([s for _, s, _ in scored]), 1 - _SHARES_BROKEN)
        sweep: Sweep = {}
        for kind, scores, labels in scored:
            truth = _ends_above(labels, 0.5)
            add_to_sweep(sweep, kind, [compare(truth, _ends_above(scores, t)) for t in thresholds])
        place, merit = best_offset(sweep)
        trials.append((merit, setting, float(thresholds[place])))
    _, setting, threshold = max(trials)
    everything = [text for fold in data for text in fold]
    return replace(_fit(name, setting, everything, names), threshold=threshold)


def _ends_above(scores: Floats, threshold: float) -> list[int]:
    return [*(np.flatnonzero(scores[1:] > threshold) + 1).tolist(), len(scores)]


def _aligned(table: FeatureTable, names: dict[str, int]) -> csr_array:
    """Renumber a table's columns by `names`, dropping the features that are not there."""
    columns = np.array([names.get(name, -1) for name in table.names], np.int32)[table.gaps.indices]
    values = table.gaps.data * (columns >= 0)
    parts = (values, np.maximum(columns, 0), table.gaps.indptr.astype(np.int32))
    return csr_array(parts, (len(table), len(names)))


def _gaps(text: Labelled, names: dict[str, int]) -> tuple[csr_array, Bools, Floats]:
    """Return each gap's features, label, and the weight that `examples.balanced` would give it."""
    features = vstack([_aligned(section.table, names)[1:] for section in text.sections], "csr")
    breaks = np.concatenate([np.isin(np.arange(1, len(s.table)), s.ends) for s in text.sections])
    return features, breaks, np.where(breaks, 1.0, rival_share(text.sections))


def _fit(
    name: str,
    setting: float,
    texts: Sequence[tuple[csr_array, Bools, Floats]],
    names: dict[str, int],
) -> Classifier:
    features = vstack([text[0] for text in texts], "csr")
    breaks, weights = np.concatenate([t[1] for t in texts]), np.concatenate([t[2] for t in texts])
    learner = _learner(name, setting)
    if name == "stumps":
        common = np.argsort(-np.bincount(features.indices), kind="stable")[:_STUMP_FEATURES]
        learner.fit(features[:, common].toarray(), breaks, weights)
        return Classifier(names, lambda x: learner.decision_function(x[:, common].toarray()), None)
    with warnings.catch_warnings():
        # The perceptron is stopped after a set number of passes on purpose.
        warnings.filterwarnings("ignore", "Maximum number of iteration")
        learner.fit(features, breaks, sample_weight=weights)
    linear = learner.coef_[0]
    return Classifier(names, lambda x: x @ linear, linear)


def _learner(name: str, setting: float) -> Any:
    try:
        from sklearn import ensemble, linear_model, svm
    except ImportError:
        raise InputError(
            "The rivals need scikit-learn. In segviz's folder: pip install '.[rivals]'"
        ) from None
    shared = {"fit_intercept": False, "random_state": 0}
    if name == "svm":
        return svm.LinearSVC(C=setting, loss="hinge", tol=0.01, max_iter=10_000, **shared)
    if name == "logistic":
        return linear_model.LogisticRegression(C=setting, solver="liblinear", dual=True, **shared)
    if name == "perceptron":
        rule = {"loss": "perceptron", "penalty": None, "learning_rate": "constant", "eta0": 1.0}
        return linear_model.SGDClassifier(max_iter=setting, average=True, **rule, **shared)
    return ensemble.HistGradientBoostingClassifier(
        max_depth=1, max_iter=setting, learning_rate=0.3, early_stopping=False, random_state=0
    )
