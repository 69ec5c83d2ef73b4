"""Rebuild the fixed word vectors: python -m benchmarks.train_word_vectors CORPORA_PATH

MiniLM embeds the commonest spelling of each stem alone, and the main components are kept.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from benchmarks.section_corpora import load
from segviz.readers import as_document
from segviz.text.words import tokenize
from segviz.topics.scoring.embeddings import embed
from segviz.topics.scoring.word_vectors import SHIPPED_FILE

STEMS = 24_000
COMPONENTS = 96
_PASSAGE_SENTENCES = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds sections/")
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    documents: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    sentence_count = 0
    for each in load(parser.parse_args().corpora, "open"):
        if each.stored["language"] == "en":
            document = each.document()
            tokens = tokenize(document)
            sentence_count += tokens.sentence_count
            documents.update(tokens.vocabulary)
            _, firsts, counts = np.unique(tokens.words, return_index=True, return_counts=True)
            for stem, at, count in zip(tokens.vocabulary, firsts, counts.tolist(), strict=True):
                spellings[stem][document.text[tokens.starts[at] : tokens.ends[at]].lower()] += 1
                uses[stem] += count
    stems = [stem for stem, _ in documents.most_common() if stem.isalpha()][:STEMS]
    vectors = embed(as_document([spellings[stem].most_common(1)[0][0] for stem in stems], "en"))
    centred = vectors - vectors.mean(axis=0)
    reduced = centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :COMPONENTS]
    rarity = np.log1p(sentence_count / _PASSAGE_SENTENCES / np.array([uses[s] for s in stems]))
    reduced *= (np.minimum(rarity, 7.0) / np.linalg.norm(reduced, axis=1))[:, None]
    small = np.clip(np.rint(reduced * 31 / np.quantile(np.abs(reduced), 0.999)), -127, 127)
    np.savez_compressed(
        SHIPPED_FILE,
        stems=np.frombuffer(" ".join(stems).encode(), np.uint8),
        vectors=np.pad(small, ((0, 1), (0, 0))).astype(np.int8),
    )
    print(f"Wrote {SHIPPED_FILE.name}: {SHIPPED_FILE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
