"""Rebuild the weights of `guided` and `semantic`: python -m benchmarks.train_topics CORPORA_PATH

Cue weights are trained on whole documents. The few numbers on top of them (two strengths, the
calibrations and the default length) are then chosen on results from cues that were trained
without the document in hand.
"""

import argparse
import json
import sys
from dataclasses import asdict, replace
from itertools import product
from pathlib import Path

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from benchmarks.cue_training import Example, train_cues
from benchmarks.topic_corpora import FOLDS, Case, by_corpus, load
from segviz.arrays import Floats
from segviz.text.words import tokens_of
from segviz.topics import METHODS, Result, Settings, fit
from segviz.topics.scoring.learned import SHIPPED_FILE, Calibration, Learned, Tuning

# Cue strengths, then meaning strengths. Stronger cues score a little better on the corpora, but
# can outvote a plain change of subject.
STRENGTHS = {"guided": ((0.3, 0.4), (0.0,)), "semantic": ((0.9, 1.5), (40.0, 80.0))}
TEMPERATURES = (0.5, 1.0, 2.0)
_RAW = Calibration(1.0, 1.0, 0.0)


class Trainer:
    """Gives one method's `Tuning` for any held-out fold, sharing the work between folds."""

    def __init__(self, method: str, cases: list[Case]) -> None:
        self.method, self.cases = method, cases
        self.examples = [
            Example.of(case, "embedding_model" in METHODS[method].accepts) for case in cases
        ]
        self.cues = [
            train_cues([example for example in self.examples if example.case.fold != fold])
            for fold in range(FOLDS)
        ]
        self.scores = {
            strengths: {case: case.score(self._fit(case, strengths).levels) for case in cases}
            for strengths in product(*STRENGTHS[method])
        }
        self.raw: dict[tuple[object, ...], dict[Case, tuple[Floats, Floats]]] = {}

    def tuning(self, held_out: int | None) -> Tuning:
        """Return weights that owe nothing to the labels of fold `held_out`."""
        cases = [case for case in self.cases if case.fold != held_out]

        def cost(strengths: tuple[float, float]) -> float:
            means = by_corpus((case, self.scores[strengths][case]) for case in cases)["mean"]
            return float(means[0] - means[1])

        strengths = min(self.scores, key=cost)
        cues = train_cues(self.examples) if held_out is None else self.cues[held_out]
        calibrations = (self._calibration(cases, strengths, on) for on in (True, False))
        return Tuning(cues, *strengths, *calibrations)

    def _fit(
        self, case: Case, strengths: tuple[float, float], cues: bool = True, raw: Calibration = _RAW
    ) -> Result:
        learned = Learned({self.method: Tuning(self.cues[case.fold], *strengths, raw, raw)}, 1.0)
        return fit(case.document, Settings(self.method, case.durations, cues=cues), learned=learned)

    def _calibration(
        self, cases: list[Case], strengths: tuple[float, float], cues: bool
    ) -> Calibration:
        options = []
        for temperature in TEMPERATURES:
            key = (strengths, cues, temperature)
            if key not in self.raw:
                raw = replace(_RAW, temperature=temperature)
                self.raw[key] = {
                    case: chances_and_hits(case, self._fit(case, strengths, cues, raw))
                    for case in self.cases
                }
            chances, hits = np.hstack([self.raw[key][case] for case in cases])
            odds = logit(chances)[:, None]
            platt = LogisticRegression().fit(odds, hits)
            slope, intercept = round(platt.coef_[0, 0], 3), round(platt.intercept_[0], 3)
            loss = log_loss(hits, platt.predict_proba(odds))
            options.append((loss, Calibration(temperature, float(slope), float(intercept))))
        return min(options, key=lambda option: option[0])[1]


def chances_and_hits(case: Case, result: Result) -> tuple[Floats, Floats]:
    """Return each boundary's chance, and whether its level has a true one within a sentence."""
    assert result.probabilities is not None
    hits = [
        any(abs(cut - true) <= 1 for true in reference[:-1])
        for ends, reference in zip(result.levels, case.reference, strict=True)
        for cut in ends[:-1]
    ]
    return np.concatenate(result.probabilities), np.array(hits, dtype=float)


def topics_per_cube_root(cases: list[Case]) -> float:
    def log_ratio(case: Case) -> Floats:
        return np.log([len(case.reference[-1]) / len(tokens_of(case.document)) ** (1 / 3)])

    return round(float(np.exp(by_corpus((case, log_ratio(case)) for case in cases)["mean"][0])), 3)


def learn(cases: list[Case], held_out: list[int | None]) -> list[Learned]:
    """Return one `Learned` per entry of `held_out`. None holds nothing out."""
    tunings = {}
    for method in STRENGTHS:
        print(f"Training {method}", file=sys.stderr)
        trainer = Trainer(method, cases)
        tunings[method] = [trainer.tuning(fold) for fold in held_out]
    return [
        Learned(
            {method: each[index] for method, each in tunings.items()},
            topics_per_cube_root([case for case in cases if case.fold != fold]),
        )
        for index, fold in enumerate(held_out)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds topics/")
    (learned,) = learn(load(parser.parse_args().corpora), [None])
    stored = json.dumps(asdict(learned), ensure_ascii=False, separators=(",", ":"))
    SHIPPED_FILE.write_text(stored + "\n", encoding="utf-8")
    print(f"Wrote {SHIPPED_FILE.name}: {SHIPPED_FILE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
