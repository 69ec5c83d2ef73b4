"""Tune what stands on top of the cue networks: python -m benchmarks.train_topics CORPORA_PATH

Two strengths, the calibrations and the default counts are chosen on the seven topic corpora and,
for `guided`, on English documents of `sections/open/`. The networks were trained on none of them.
"""

import argparse
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path

import msgspec
import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from benchmarks import section_corpora
from benchmarks.topic_corpora import Case, by_corpus, held_out, load
from segviz.arrays import Floats
from segviz.text.words import tokens_of
from segviz.topics import Result, Settings, fit
from segviz.topics.durations import minutes_spoken
from segviz.topics.scoring.learned import SHIPPED_FILE, Calibration, Learned, Tuning

# Cue strengths, then meaning strengths.
STRENGTHS = {"guided": ((0.9, 1.3, 1.8), (0.0,)), "semantic": ((2.5, 3.5), (40.0, 80.0))}
TEMPERATURES = {True: (2.0, 4.0), False: (0.5, 1.0)}
"""With cues and without."""

_ALSO_TUNED_ON = ("bitcoin_talks", "bitcoin_timed", "optech", "openstax", "papers", "blog_18f")
_RAW = Calibration(1.0, 1.0, 0.0)


class Trainer:
    """Gives one method's `Tuning` for any held-out fold, sharing the work between folds."""

    def __init__(self, method: str, cases: list[Case]) -> None:
        self.method, self.cases = method, cases
        options = list(product(*STRENGTHS[method]))
        self.scores = {
            (case, each): case.score(self._fit(case, each).levels)
            for case in cases
            for each in options
        }
        self.options = options
        self.raw: dict[tuple[object, ...], dict[Case, tuple[Floats, Floats]]] = {}

    def tuning(self, fold: int | None) -> Tuning:
        """Return numbers that owe nothing to the labels of `fold`."""
        cases = [case for case in self.cases if case.fold != fold]

        def cost(strengths: tuple[float, float]) -> float:
            means = by_corpus((case, self.scores[case, strengths]) for case in cases)["mean"]
            return float(means[0] - means[1])

        strengths = min(self.options, key=cost)
        calibrations = (self._calibration(cases, strengths, on) for on in (True, False))
        return Tuning(*strengths, *calibrations)

    def _fit(
        self, case: Case, strengths: tuple[float, float], cues: bool = True, raw: Calibration = _RAW
    ) -> Result:
        learned = Learned({self.method: Tuning(*strengths, raw, raw)}, 1.0, 1.0)
        return fit(case.document, Settings(self.method, case.durations, cues=cues), learned=learned)

    def _calibration(
        self, cases: list[Case], strengths: tuple[float, float], cues: bool
    ) -> Calibration:
        options = []
        for temperature in TEMPERATURES[cues]:
            key = (strengths if cues else strengths[1], cues, temperature)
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


def chapters_per_root_minute(corpora: Path) -> float:
    """Return the median over the open recordings that have chapters."""
    ratios = []
    for each in section_corpora.load(corpora, "open", "bitcoin_timed"):
        document = each.document()
        if document.reference and (minutes := minutes_spoken(document, tokens_of(document))):
            ratios.append(len(document.reference[0]) / minutes**0.5)
    return round(float(np.median(ratios)), 2)


def learn(corpora: Path, cases: list[Case], folds: list[int | None]) -> list[Learned]:
    """Return one `Learned` for each fold that is to be held out. None holds nothing out."""
    tunings, chapters = {}, chapters_per_root_minute(corpora)
    for method, more in (("guided", held_out(corpora, _ALSO_TUNED_ON)), ("semantic", [])):
        print(f"Tuning {method}", file=sys.stderr)
        trainer = Trainer(method, cases + more)
        tunings[method] = [trainer.tuning(fold) for fold in folds]
    return [
        Learned(
            {method: each[index] for method, each in tunings.items()},
            topics_per_cube_root([case for case in cases if case.fold != fold]),
            chapters,
        )
        for index, fold in enumerate(folds)
    ]


def save(learned: Learned) -> None:
    SHIPPED_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(learned)) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds topics/ and sections/")
    corpora = parser.parse_args().corpora
    save(*learn(corpora, load(corpora), [None]))
    print(f"Wrote {SHIPPED_FILE.name}")


if __name__ == "__main__":
    main()
