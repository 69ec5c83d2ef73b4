"""Rebuild the bundled paragraph models: python -m benchmarks.paragraph_weights CORPORA

Reads only `train/`, and prints what cross-validation by author chose for each model.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import segviz.paragraphs
from benchmarks.paragraph_corpus import highest_ratio, training_folds
from segviz.paragraphs import Model
from segviz.paragraphs.model import LENGTH_PENALTY, TRAINED_LANGUAGES, shipped_name
from segviz.paragraphs.rivals import train_classifier
from segviz.paragraphs.training import fit, pruned
from segviz.storage.files import write_whole

WEIGHTS = Path(segviz.paragraphs.__file__).parent / "weights"


def rebuild(corpora: Path, language: str) -> None:
    """Rebuild one language's models; "" stands for the language-neutral ones."""
    features = "rich" if language else "neutral"
    folds = training_folds(corpora, language, features)
    limit = highest_ratio(language)
    weights, training = fit(folds, highest_ratio=limit)
    save(Model(weights, features, language=language, training=training), "")
    weights = pruned(train_classifier("svm", folds, limit).named_weights(), folds)
    save(Model(weights, features, structure="per-sentence", language=language), "svm")
    if language:
        weights, training = fit(training_folds(corpora, language, "slides"), highest_ratio=limit)
        save(Model(weights, "slides", language=language, training=training), "slides")


def save(model: Model, variant: str) -> None:
    if model.structure == "semi-markov":
        model = replace(model, length_penalty=LENGTH_PENALTY)
    name, data = shipped_name(model.language, variant), model.to_bytes()
    write_whole(WEIGHTS / name, data)
    print(f"| {name} | {len(data) / 1000:.0f} kB | {model.training or ''} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds paragraphs/")
    corpora = parser.parse_args().corpora
    print("| file | size | training |\n|---|--:|---|")
    for language in (*TRAINED_LANGUAGES, ""):
        rebuild(corpora, language)


if __name__ == "__main__":
    main()
