"""Rebuild the titles' rankers from `sections/open/`: python -m benchmarks.title_training CORPORA"""

import argparse
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.section_corpora import load
from benchmarks.title_networks import fitted, save
from benchmarks.titles import chapters, stems
from segviz.arrays import Ints
from segviz.core.document import Document
from segviz.text.words import tokenize
from segviz.topics.titles import features
from segviz.topics.titles.ranking import word_chances

# The most sentences taken from each. Speech gets more, since it most needs titles.
_SENTENCES = {
    "bitcoin_timed": 40_000,
    "bitcoin_talks": 70_000,
    "optech": 15_000,
    "qmsum_train": 25_000,
    "changelog_paragraphs": 30_000,
    "openstax": 30_000,
    "blog_18f": 10_000,
    "papers": 8_000,
    "guides_en": 6_000,
    "wikipedia_en": 15_000,
    "wikipedia_de": 30_000,
    "guides_de": 2_000,
    "guides_fr": 7_000,
    "guides_es": 6_000,
    "openstax_es": 8_000,
    "guides_zh": 8_000,
}
_KNOWN_STEMS = {"en": 7000, "de": 5000}
_FEWEST_SENTENCES = 4


@dataclass(frozen=True)
class Example:
    """A document, its sections' edges, and the stems of their titles."""

    corpus: str
    document: Document
    edges: Ints
    titles: list[set[str]]


def examples_of(corpora: Path) -> list[Example]:
    examples = []
    for corpus, room in _SENTENCES.items():
        for titled in load(corpora, "open", corpus):
            if room <= 0:
                break
            if not titled.is_held_out:
                document, (ends, titles) = titled.document(), chapters(titled)
                true = [stems(title, document.language) for title in titles]
                examples.append(Example(corpus, document, np.array([0, *ends]), true))
                room -= len(document.sentences)
    return examples


def save_usage(examples: list[Example], language: str) -> None:
    """Save how common each stem is over all genres, and how much more so in speech."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    passages: Counter[str] = Counter()
    for example in (each for each in examples if each.document.language == language):
        tokens = tokenize(example.document)
        for start in range(0, len(tokens), features.PASSAGE_TOKENS):
            held = set(tokens.words[start : start + features.PASSAGE_TOKENS].tolist())
            found[example.corpus].update(tokens.vocabulary[word] for word in held)
            passages[example.corpus] += 1
    keys = sorted(set().union(*found.values()))
    rates = np.log1p([[1000 * found[c][key] / passages[c] for c in found] for key in keys])
    # The median keeps one corpus's subject, such as "bitcoin", from passing for a common word.
    common = np.median(rates, axis=1)
    is_speech = np.isin(list(found), ["changelog_paragraphs", "qmsum_train"])
    spoken = rates[:, is_speech].min(axis=1) if is_speech.any() else common
    kept = np.sort(np.argsort(-common, kind="stable")[: _KNOWN_STEMS[language]])
    usage = np.rint(10 * np.column_stack([common, spoken - common])).astype(np.int8)
    save(f"usage-{language}", [keys[row] for row in kept], usage=usage[kept])


def titled_words(example: Example, material: features.Material) -> tuple[np.ndarray, np.ndarray]:
    """Mark the words that are in their section's title, and the sections worth learning from."""
    words = material.words
    index = {stem: number for number, stem in enumerate(words.vocabulary)}
    hits, is_useful = np.zeros(len(words.stems), bool), []
    for (start, end), title in zip(pairwise(example.edges), example.titles, strict=True):
        own = slice(words.firsts[start], words.firsts[end])
        hits[own] = np.isin(words.stems[own], [index[stem] for stem in title if stem in index])
        is_useful.append(end - start >= _FEWEST_SENTENCES and hits[own].any())
    return hits, np.array(is_useful)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds sections/")
    examples = examples_of(parser.parse_args().corpora)
    for language in _KNOWN_STEMS:
        save_usage(examples, language)
    prepared, rows, targets = [], [], []
    for example in (each for each in examples if any(each.titles)):
        material = features.material_of(example.document)
        if len(material.phrases.ids):
            hits, is_useful = titled_words(example, material)
            groups = features.stem_groups(material, example.edges)
            prepared.append((example, material, groups, hits, is_useful))
            rows.append(groups.rows[is_useful[groups.segments]])
            targets.append(hits[material.places[groups.starts]][is_useful[groups.segments]])
    save("words", **vars(fitted(np.vstack(rows), np.hstack(targets), 48, is_classifier=True)))

    rows, targets = [], []
    for example, material, stem_groups, hits, is_useful in prepared:
        chances = word_chances(material, stem_groups)
        groups = features.phrase_groups(material, example.edges, chances)
        span = material.phrases.first[groups.starts], material.phrases.last[groups.starts]
        sizes = features.span_sums(material.words.stems >= 0, *span)
        sizes += np.array([len(title) for title in example.titles])[groups.segments]
        rows.append(groups.rows[is_useful[groups.segments]])
        targets.append((2 * features.span_sums(hits, *span) / sizes)[is_useful[groups.segments]])
    # In percent, since the learner's steps are too coarse for small targets.
    percents = 100 * np.hstack(targets).astype(np.float32)
    save("phrases", **vars(fitted(np.vstack(rows), percents, 24, is_classifier=False)))
    print(f"Learned from {sum(each[-1].sum() for each in prepared):,} titles.")


if __name__ == "__main__":
    main()
