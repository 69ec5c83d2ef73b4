"""Rebuild the bundled paragraph models: python -m benchmarks.paragraph_weights CORPORA

Reads only `train/`, and prints what cross-validation by author chose for each model.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import segviz.paragraphs
from benchmarks.paragraph_corpus import training_folds
from segviz.paragraphs import Model
from segviz.paragraphs.features import FEATURE_SETS
from segviz.paragraphs.model import LENGTH_PENALTY, TRAINED_LANGUAGES, shipped_name
from segviz.paragraphs.rivals import train_classifier
from segviz.paragraphs.training import C_CHOICES, OFFSETS, fit, pruned
from segviz.storage.files import write_whole

WEIGHTS = Path(segviz.paragraphs.__file__).parent / "weights"
RICH_C = 0.03
"""On held-out authors, 0.1 scores lower, and 0.01 breaks German dialogue far more often."""


def rebuild(corpora: Path, language: str, features: str) -> None:
    """Rebuild the models of a language and feature set; "" stands for the language-neutral ones."""
    folds = training_folds(corpora, language, features)
    choices = [RICH_C] if features == "rich" else C_CHOICES
    # Four novelists cannot settle an offset: like runs chose from -0.2 to 0.
    offsets = [0.0] if (language, features) == ("de", "rich") else OFFSETS
    weights, training = fit(folds, choices, offsets=offsets)
    model = Model(weights, features, language=language, training=training)
    if features == "slides":
        save(model, "slides")
    else:
        save(model, "")
        weights = pruned(train_classifier("svm", folds).named_weights(), folds)
        save(Model(weights, features, structure="per-sentence", language=language), "svm")


def save(model: Model, variant: str) -> None:
    if model.structure == "semi-markov":
        model = replace(model, length_penalty=LENGTH_PENALTY)
    name, data = shipped_name(model.language, variant), model.to_bytes()
    write_whole(WEIGHTS / name, data)
    print(f"| {name} | {len(data) / 1000:.0f} kB | {model.training or ''} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds paragraphs/")
    parser.add_argument("--features", choices=FEATURE_SETS, help="only the models of this set")
    args = parser.parse_args()
    print("| file | size | training |\n|---|--:|---|")
    for features in [args.features] if args.features else FEATURE_SETS:
        for language in ("",) if features == "neutral" else TRAINED_LANGUAGES:
            rebuild(args.corpora, language, features)


if __name__ == "__main__":
    main()
