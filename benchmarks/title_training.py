"""Rebuild the titles' rankers from `sections/open/`: python -m benchmarks.title_training CORPORA

`words` learns from the authors' titles, and `phrases` from `title_labels.csv`, which is
model-labelled. A row there is a section, as sentences `start` to `end - 1` of a document, with
candidates that were judged good or bad as its title. Each is "offset+length" in the text.
"""

import argparse
import csv
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np

from benchmarks.section_corpora import load
from benchmarks.title_networks import fitted, save
from benchmarks.titles import chapters, stems
from segviz.arrays import Ints
from segviz.core.document import Document
from segviz.text.words import tokenize
from segviz.topics.titles import features
from segviz.topics.titles.material import material_of
from segviz.topics.titles.ranking import word_values

# The most sentences taken from each. Speech gets more, since it most needs titles.
_SENTENCES = {
    "bitcoin_timed": 40_000,
    "bitcoin_talks": 150_000,
    "optech": 40_000,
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
# Few stems are in a title, so most of the others can go.
_MISSES_KEPT = 0.2
# As shares of the shorter neighbour's sentences, of which only so many count.
_SHIFTS, _LONGEST_SHIFTED = (-0.2, 0.1), 40
_LABELS = Path(__file__).with_name("title_labels.csv")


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


def shifted(edges: Ints, random: np.random.Generator) -> Ints:
    """Move each boundary a little, as a method would, so that no first sentence is sure."""
    lengths = np.diff(edges).clip(max=_LONGEST_SHIFTED)
    shifts = random.uniform(*_SHIFTS, len(lengths) - 1) * np.minimum(lengths[:-1], lengths[1:])
    return edges + np.pad(np.rint(shifts).astype(np.int64), 1)


def save_words(examples: list[Example]) -> None:
    rows, targets, count, random = [], [], 0, np.random.default_rng(0)
    for example in (each for each in examples if any(each.titles)):
        material = material_of(example.document)
        if not len(material.phrases.ids):
            continue
        index = {stem: number for number, stem in enumerate(material.words.vocabulary)}
        titles = enumerate(example.titles)
        true = [k * len(index) + index[stem] for k, t in titles for stem in t if stem in index]
        for edges in (shifted(example.edges, random), example.edges):
            groups = features.stem_groups(material, edges)
            hits = np.isin(
                groups.segments * len(index) + material.places.stems[groups.starts], true
            )
            is_useful = np.bincount(groups.segments, hits, len(example.titles)) > 0
            is_useful &= np.diff(edges) >= _FEWEST_SENTENCES
            kept = is_useful[groups.segments] & (hits | (random.random(len(hits)) < _MISSES_KEPT))
            rows.append(groups.rows[kept])
            targets.append(hits[kept])
        count += is_useful.sum()
    network = fitted(
        np.vstack(rows), np.hstack(targets), units=32, passes=8, batch=1024, averaged=5
    )
    network.output_bias[:] += np.log(_MISSES_KEPT)
    save("words", **vars(network))
    print(f"Learned from {count:,} titles.")


def labelled(document: Document, sections: list[dict[str, str]]) -> list[tuple[np.ndarray, bool]]:
    """Return the features of each labelled candidate that is still a phrase, and if it is good."""
    material, found = material_of(document), []
    words, phrases = material.words, material.phrases
    cuts = [int(section[edge]) for section in sections for edge in ("start", "end")]
    edges = np.unique([0, *cuts, len(document.sentences)])
    values = word_values(material, features.stem_groups(material, edges))
    starts, ends = words.starts[phrases.first], words.written.ends[phrases.last]
    for section in sections:
        segment = int(np.searchsorted(edges, int(section["start"])))
        groups = features.phrase_groups(material, edges, values, only=segment)
        for use, row in zip(groups.members, np.repeat(groups.rows, groups.counts, 0), strict=True):
            name = f"{starts[use]}+{ends[use] - starts[use]}"
            found += [
                (row, key == "good") for key in ("good", "bad") if name in section[key].split()
            ]
    return found


def save_phrases(corpora: Path) -> None:
    with _LABELS.open(encoding="utf-8", newline="") as file:
        labels = sorted(csv.DictReader(file), key=lambda row: row["corpus"])
    found = []
    for corpus, rows in groupby(labels, lambda row: row["corpus"]):
        sections = defaultdict(list)
        for row in rows:
            sections[row["document"]].append(row)
        for titled in load(corpora, "open", corpus):
            if own := sections.get(titled.stored["name"]):
                found += labelled(titled.document(), own)
    candidates, is_good = map(np.array, zip(*found, strict=True))
    save(
        "phrases",
        **vars(fitted(candidates, is_good, units=24, passes=25, batch=128, decay=1, averaged=15)),
    )
    print(f"Learned from {len(found):,} labelled phrases of {len(labels):,} sections.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds sections/")
    corpora = parser.parse_args().corpora
    examples = examples_of(corpora)
    for language in _KNOWN_STEMS:
        save_usage(examples, language)
    save_words(examples)
    save_phrases(corpora)


if __name__ == "__main__":
    main()
