"""How often related sections are the right ones: python -m benchmarks.related CORPORA_PATH

Each text is divided at its published headings. A section whose heading four or more texts use is
looked up in the other texts, and one of its three nearest is right if it has the same heading.

Such headings mostly name a role, like "closing" or "History". So the rows marked "dealt" ask for a
subject instead: the articles' sections are dealt at random into new texts, and a section is right
if it came from the same article.
"""

import argparse
import random
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

import segviz
from benchmarks.topic_corpora import load
from segviz.core.document import Document
from segviz.evaluation.report import markdown_table

NEAREST, FEWEST_TEXTS = 3, 4
DEALT_FROM_EACH, DEALT_TO_EACH = 5, 10


@dataclass(frozen=True)
class Labelled:
    """A text with one level of sections, and each section's label."""

    result: segviz.Result
    labels: list[str]


def under_headings(document: Document) -> Labelled:
    assert document.reference
    ends = document.reference[0]
    headings = {heading.sentence: heading.title.lower() for heading in document.headings}
    labels = [headings.get(start, "") for start in [0, *ends[:-1]]]
    return Labelled(segviz.from_levels(document, [ends]), labels)


def dealt(documents: list[Document]) -> list[Labelled]:
    chance, sections = random.Random(0), list[tuple[str, list[str]]]()
    for document in documents:
        assert document.reference
        spans, sentences = list(pairwise([0, *document.reference[0]])), document.sentence_texts()
        chosen = chance.sample(spans, min(DEALT_FROM_EACH, len(spans)))
        sections += [(document.name, sentences[start:end]) for start, end in chosen]
    chance.shuffle(sections)
    texts = []
    for first in range(0, len(sections), DEALT_TO_EACH):
        names, parts = zip(*sections[first : first + DEALT_TO_EACH], strict=True)
        sentences, ends = [each for part in parts for each in part], accumulate(map(len, parts))
        texts.append(Labelled(segviz.from_levels(sentences, [list(ends)], "en"), list(names)))
    return texts


def precisions(texts: list[Labelled]) -> list[tuple[float, float, float]]:
    """Return, for each section that is looked up, the precision of chance, tf-idf and `related`."""
    uses = Counter(label for text in texts for label in set(text.labels))
    labels_of = {text.result: text.labels for text in texts}
    sections = [(text.result, index) for text in texts for index in range(len(text.labels))]
    labels = np.array([labels_of[result][index] for result, index in sections])
    vectors = TfidfVectorizer(analyzer=_stems, sublinear_tf=True).fit_transform(sections)
    cosines, rows = (vectors @ vectors.T).toarray(), []
    for (result, index), label, row in zip(sections, labels, cosines, strict=True):
        if label and uses[label] >= FEWEST_TEXTS:
            elsewhere = np.array([other is not result for other, _ in sections])
            is_right = labels[elsewhere] == label
            others = [other for other in labels_of if other is not result]
            found = segviz.related(result, str(index + 1), others, NEAREST)
            hits = sum(labels_of[f.result][int(f.segment.number) - 1] == label for f in found)
            plain = is_right[np.argsort(-row[elsewhere])[:NEAREST]].mean()
            rows.append((is_right.mean(), plain, hits / NEAREST))
    return rows


def _stems(section: tuple[segviz.Result, int]) -> list[str]:
    result, index = section
    tokens = result.tokens
    first, last = tokens.sentence_starts[[0, *result.levels[0]][index : index + 2]]
    return [tokens.vocabulary[word] for word in tokens.words[first:last]]


def measure(corpora: Path) -> str:
    rows = []
    for corpus in ("ami", "wiki", "wiki_long"):
        documents = [case.document for case in load(corpora, [corpus])]
        tasks = {f"`{corpus}`": list(map(under_headings, documents))}
        if corpus != "ami":  # Its meetings all have one subject.
            tasks[f"`{corpus}`, dealt"] = dealt(documents)
        for name, texts in tasks.items():
            scores = np.array(precisions(texts))
            error = scores[:, -1].std() / np.sqrt(len(scores))
            means = [f"{mean:.2f}" for mean in scores.mean(axis=0)]
            rows.append([name, str(len(scores)), *means, f"{error:.2f}"])
    return markdown_table(["", "Sections", "Chance", "tf-idf", "`related`", "Its error"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds topics/")
    print(measure(parser.parse_args().corpora))


if __name__ == "__main__":
    main()
