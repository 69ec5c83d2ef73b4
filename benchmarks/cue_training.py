"""Train the boundary-cue weights: logistic regression on every gap of the topic corpora."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from benchmarks.topic_corpora import Case
from segviz.arrays import Floats
from segviz.text.words import tokens_of
from segviz.topics.scoring.cues.content import PLACES, fingerprint
from segviz.topics.scoring.cues.score import CueFeatures, CueWeights
from segviz.topics.scoring.cues.wording import spell
from segviz.topics.scoring.embeddings import default_model, embed
from segviz.topics.scoring.meaning import directions, sentence_weights

# Only words common to all genres can be cues, so that the weights learn no subject matter.
VOCABULARY_SIZE = 500
FEWEST_DOCUMENTS = 5
INVERSE_PENALTY = 0.05
DENSE_SCALE = 0.2
CONTENT_SCALE = 3.0
DECIMALS = 3


@dataclass(frozen=True, eq=False)
class Example:
    """One document's features, computed once for all folds."""

    case: Case
    features: CueFeatures
    dense: dict[str, Floats]

    @classmethod
    def of(cls, case: Case, with_embeddings: bool) -> "Example":
        document, tokens = case.document, tokens_of(case.document)
        features = CueFeatures(document, tokens)
        if with_embeddings:
            vectors = embed(document)
            weighted = directions(vectors, sentence_weights(tokens))
            features = CueFeatures(document, tokens, weighted, vectors)
        return cls(case, features, dict(features.dense()))


def train_cues(examples: list[Example]) -> CueWeights:
    vocabulary = _common_words(examples)
    codes_per_template = len(vocabulary) * (len(vocabulary) + 1)
    names = [template.name for template in examples[0].features.wording(vocabulary)]
    wordings = [_wording_matrix(example, vocabulary, codes_per_template) for example in examples]
    used = np.concatenate([np.unique(matrix.indices) for matrix in wordings])
    columns = np.flatnonzero(np.bincount(used) >= FEWEST_DOCUMENTS)
    dense_rows = sparse.vstack([_dense_matrix(example) for example in examples])
    content_features = sparse.vstack([_content_matrix(example) for example in examples])
    design = sparse.hstack(
        [sparse.vstack(wordings, "csr")[:, columns], dense_rows, content_features], "csr"
    )
    labels, importance = _labels(examples)
    regression = LogisticRegression(C=INVERSE_PENALTY, max_iter=500)
    fitted = regression.fit(design, labels, importance).coef_[0]
    for_words, for_flow, for_gist = np.split(fitted, np.cumsum([len(columns), dense_rows.shape[1]]))

    wording: dict[str, dict[str, float]] = {name: {} for name in names}
    for column, weight in zip(columns.tolist(), for_words.round(DECIMALS).tolist(), strict=True):
        template, code = divmod(column, codes_per_template)
        wording[names[template]][spell(code, vocabulary)] = weight
    dense: dict[str, dict[str, float]] = defaultdict(dict)
    remaining = iter((DENSE_SCALE * for_flow).round(DECIMALS + 1).tolist())
    for style in examples[0].features.styles():
        for name in examples[0].dense:
            dense[name][style] = next(remaining)
    if not len(for_gist):
        return CueWeights(vocabulary, wording, dict(dense), {}, [])
    rows = (CONTENT_SCALE * for_gist).round(DECIMALS).reshape(len(PLACES), -1).tolist()
    known = fingerprint(default_model("en")).astype(float).round(DECIMALS).tolist()
    return CueWeights(vocabulary, wording, dict(dense), dict(zip(PLACES, rows, strict=True)), known)


def _common_words(examples: list[Example]) -> list[str]:
    """Rank words by the share of documents that use them, with each corpus counting equally."""
    sizes = Counter(example.case.corpus for example in examples)
    shares: dict[str, float] = defaultdict(float)
    for example in examples:
        for form in example.features.words.forms:
            shares[form] += 1 / sizes[example.case.corpus]
    return sorted(sorted(shares, key=lambda form: (-shares[form], form))[:VOCABULARY_SIZE])


def _wording_matrix(example: Example, vocabulary: list[str], width: int) -> sparse.csr_array:
    templates = list(example.features.wording(vocabulary))
    values = np.concatenate([np.full(len(each.gaps), each.value) for each in templates])
    rows = np.concatenate([each.gaps for each in templates])
    columns = np.concatenate([each.codes + i * width for i, each in enumerate(templates)])
    shape = (example.features.tokens.sentence_count, len(templates) * width)
    return sparse.csr_array((values, (rows, columns)), shape)


def _dense_matrix(example: Example) -> sparse.csr_array:
    """Repeat the features once per style, scaled by how far the text is of that style."""
    values = DENSE_SCALE * np.column_stack(list(example.dense.values()))
    shares = example.features.styles().values()
    return sparse.hstack([sparse.csr_array(share * values) for share in shares], "csr")


def _content_matrix(example: Example) -> sparse.csr_array:
    none = np.zeros((example.features.tokens.sentence_count, 0))
    return sparse.csr_array(
        CONTENT_SCALE * np.hstack([none, *dict(example.features.content_features()).values()])
    )


def _labels(examples: list[Example]) -> tuple[Floats, Floats]:
    """Label the gaps, and weigh them so that no corpus drowns the others."""
    boundaries: Counter[str] = Counter()
    for example in examples:
        boundaries[example.case.corpus] += len(example.case.reference[0]) - 1
    labels, importance = [], []
    for example in examples:
        ends = example.case.reference[0]
        is_cut = np.isin(np.arange(ends[-1]), ends)
        # A gap beside a boundary counts as a hit when scored, so it is no negative example.
        is_beside = (np.roll(is_cut, 1) | np.roll(is_cut, -1)) & ~is_cut
        weights = ~is_beside * (300 / boundaries[example.case.corpus]) ** 0.5
        weights[0] = 0.0
        labels.append(is_cut)
        importance.append(weights)
    return np.concatenate(labels), np.concatenate(importance)
