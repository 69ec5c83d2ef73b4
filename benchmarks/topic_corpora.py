"""The seven topic corpora, their folds, and how a segmentation of them is scored."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

import segviz
from benchmarks import section_corpora
from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.evaluation.comparison import Comparison, mean_durations, reference_levels

SEVEN = ("clinical", "wiki", "wiki_long", "ami", "qmsum", "lectures_ai", "lectures_physics_asr")
FOLDS = 5


@dataclass(frozen=True, eq=False)
class Case:
    """One document, with its two coarsest reference levels."""

    corpus: str
    document: Document
    reference: Levels
    fold: int

    @property
    def durations(self) -> tuple[float, ...]:
        return mean_durations(self.reference)

    def score(self, levels: Levels) -> Floats:
        """Return WindowDiff, F1, segments per true segment and Pk, averaged over the levels."""
        scores = Comparison(self.document, "", self.reference, levels).scores
        rows = [(s.window_diff, s.f1, s.segments / s.reference_segments, s.pk) for s in scores]
        return np.mean(rows, axis=0)


def load(corpora: Path, names: Iterable[str] = SEVEN) -> list[Case]:
    cases = []
    for corpus in names:
        files = sorted((corpora / "topics" / corpus).glob("*.txt"))
        if not files:
            raise SystemExit(f"There are no files in {corpora / 'topics' / corpus}.")
        # The meetings of one AMI series share their speakers, so they share a fold.
        groups = [file.stem[:-1] if corpus == "ami" else file.stem for file in files]
        for file, group in zip(files, groups, strict=True):
            document = segviz.read(file, "en")
            fold = sorted(set(groups)).index(group) % FOLDS
            cases.append(Case(corpus, document, reference_levels(document), fold))
    return cases


def held_out(corpora: Path, names: Iterable[str], most: int = 20) -> list[Case]:
    """Return documents of the open section corpora that the cue networks were not trained on."""
    cases = []
    for corpus in names:
        every = section_corpora.load(corpora, "open", corpus)
        documents = (each.document() for each in every if each.is_held_out or "guides" in corpus)
        divided = (each for each in documents if each.reference and each.reference[0][1:])
        cases += [Case(corpus, each, reference_levels(each), -1) for each in islice(divided, most)]
    return cases


def by_corpus(scores: Iterable[tuple[Case, Floats]]) -> dict[str, Floats]:
    """Average each corpus's documents. "mean" weighs the corpora equally."""
    grouped = defaultdict(list)
    for case, score in scores:
        grouped[case.corpus].append(score)
    means = {corpus: np.mean(rows, axis=0) for corpus, rows in grouped.items()}
    return means | {"mean": np.mean(list(means.values()), axis=0)}
