"""Paragraph accuracy and speed: python -m benchmarks.paragraphs CORPORA [--bundled-only]

Every method has one setting per language, chosen on `train/` alone. A section's paragraphs are
joined before its sentences are split, and a break inside a sentence counts as a miss.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks import paragraph_rules
from benchmarks.paragraph_corpus import documents, genre, training_folds
from segviz.core.document import Document
from segviz.metrics.boundaries import Tally
from segviz.paragraphs import Model, find_paragraphs, rivals
from segviz.paragraphs.decoder import decode
from segviz.paragraphs.features import extract
from segviz.paragraphs.model import TRAINED_LANGUAGES, shipped_model
from segviz.paragraphs.passage import section_ends
from segviz.paragraphs.training import fit
from segviz.paragraphs.truth import Truth, hide_breaks

Method = Callable[[Document], list[int]]

COLUMNS = (
    "same book",
    "same author",
    "en fiction",
    "en non-fiction",
    "en modern",
    "de fiction",
    "de non-fiction",
    "de modern",
)
DEFAULT = "Semi-Markov (the default)"
BOOK_WORDS = 100_000


def held_out_texts(corpora: Path, language: str) -> Iterator[tuple[str, Truth]]:
    """Yield each test text with its column."""
    for document in documents(corpora, language, "test"):
        yield f"{language} {genre(document)}", hide_breaks(document)
    for column in COLUMNS[:2] if language == "en" else ():
        for document in documents(corpora, language, f"test-{column.replace(' ', '-')}"):
            yield column, hide_breaks(document)


def bundled_methods(language: str) -> Iterator[tuple[str, Method]]:
    yield DEFAULT, partial(_with_model, None)
    yield "Semi-Markov, slides' features", partial(_with_model, shipped_model(language, "slides"))
    yield "Semi-Markov, neutral fallback", partial(_with_model, shipped_model(""))
    yield "Per-sentence SVM", partial(_with_model, shipped_model(language, "svm"))
    yield "Quotation-mark rule", paragraph_rules.quotation_rule
    yield "Every sentence", paragraph_rules.every_sentence


def trained_methods(corpora: Path, language: str) -> Iterator[tuple[str, Method]]:
    """Train the rivals that are not bundled, on the default's features."""
    folds = training_folds(corpora, language)
    labels = {
        "logistic": "Logistic regression",
        "perceptron": "Averaged perceptron",
        "stumps": "Boosted stumps",
    }
    for name, label in labels.items():
        yield label, partial(_with_classifier, rivals.train_classifier(name, folds))
    # These two take the default's C, which saves six slow runs each. The offset is their own.
    train = partial(fit, choices=[shipped_model(language).training["c"]])
    chain, _ = train([[rivals.chained(text) for text in fold] for fold in folds])
    yield "First-order chain", partial(_with_chain, chain)
    weights, _ = train(training_folds(corpora, language, kernel="polynomial"))
    yield (
        "Semi-Markov, polynomial kernel",
        partial(_with_model, Model(weights, kernel="polynomial")),
    )


def _with_model(model: Model | None, document: Document) -> list[int]:
    return find_paragraphs(document, model=model).ends


def _with_classifier(classifier: rivals.Classifier, document: Document) -> list[int]:
    return classifier.ends(extract(document))


def _with_chain(weights: dict[str, float], document: Document) -> list[int]:
    table, ends = extract(document), [0]
    for end in section_ends(document):
        start = ends[-1]
        section = rivals.as_chain(table.part(start, end))
        ends += [start + own for own in decode(section.scores(section.weights_from(weights))).ends]
    return ends[1:]


def seconds_for_a_book(corpora: Path) -> float:
    """Time raw text to paragraphs, warm: the best of three runs."""
    books = (document.text.split() for document in documents(corpora, "en", "train"))
    text = " ".join(next(words for words in books if len(words) >= BOOK_WORDS)[:BOOK_WORDS])
    times = []
    for _ in range(3):
        start = time.perf_counter()
        find_paragraphs(text)
        times.append(time.perf_counter() - start)
    return min(times)


def _print_table(title: str, rows: dict[str, list[str]]) -> None:
    print(f"\n| {title} | {' | '.join(COLUMNS)} |\n|---|{'--:|' * len(COLUMNS)}")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds paragraphs/")
    parser.add_argument("--bundled-only", action="store_true", help="train no rivals (quick)")
    args = parser.parse_args()
    tallies: dict[str, dict[str, Tally]] = {}
    for language in TRAINED_LANGUAGES:
        texts = list(held_out_texts(args.corpora, language))
        trained = () if args.bundled_only else trained_methods(args.corpora, language)
        for name, method in [*bundled_methods(language), *trained]:
            row = tallies.setdefault(name, dict.fromkeys(COLUMNS, Tally()))
            for column, truth in texts:
                row[column] += truth.tally(method(truth.document))

    def cells(name: str, measure: str, scale: int = 100, digits: int = 1) -> list[str]:
        return [f"{scale * getattr(t, measure):.{digits}f}" for t in tallies[name].values()]

    _print_table("F1", {name: cells(name, "f1") for name in tallies})
    _print_table("Breaks found per true break", {n: cells(n, "ratio", 1, 2) for n in tallies})
    details = {
        name.capitalize(): cells(DEFAULT, name) for name in ("precision", "recall", "accuracy")
    }
    details["True breaks at a sentence end"] = cells("Every sentence", "recall")
    _print_table("The default, in percent", details)
    print(f"\n{BOOK_WORDS:,} words take {seconds_for_a_book(args.corpora):.2f} s, warm.")


if __name__ == "__main__":
    main()
