"""Train the network that ends English windows: python -m benchmarks.window_training CORPORA_PATH

It sees the open corpora without case or punctuation, and learns where their sentences ended.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from benchmarks.section_corpora import load
from segviz.text.clause_ends import ENDING, REACH, WEIGHTS, contexts, row_of

CORPORA = ("changelog_paragraphs", "bitcoin_talks", "ami_train", "openstax", "wikipedia_en")
SENTENCE_END, CLAUSE_END = 1.0, 0.3
"""The targets. A comma is a worse place than a full stop, and better than none."""

_WORD = re.compile(r"(\w+(?:['’.,]\w+)*)(\W*)")
_WORDS_PER_CORPUS = 1_500_000
_WORDS, _ENDINGS, _WIDTH, _UNITS = 3000, 150, 12, 48
_PASSES, _BATCH = 3, 1024


def stripped(sentences: Iterable[str]) -> tuple[list[str], list[float]]:
    """Return the words as a recogniser writes them, and the kind of end after each."""
    words, ends = list[str](), list[float]()
    for sentence in sentences:
        for word, after in _WORD.findall(sentence.lower().replace("’", "'")):
            words.append(word)
            ends.append(CLAUSE_END if re.search("[,;:—.!?]", after) else 0.0)
        ends[-1:] = [SENTENCE_END] * bool(ends)
    return words, ends


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds sections/")
    corpora = parser.parse_args().corpora
    words, ends = list[str](), list[float]()
    for name in CORPORA:
        documents = (each for each in load(corpora, "open", name) if not each.is_held_out)
        more = stripped(unit["text"] for each in documents for unit in each.stored["units"])
        words += more[0][:_WORDS_PER_CORPUS]
        ends += more[1][:_WORDS_PER_CORPUS]
    counts = Counter(words)
    common = [word for word, _ in counts.most_common(_WORDS)]
    endings = Counter(f"-{word[-ENDING:]}" for word in sorted(counts.keys() - common))
    known = ["", *common, *(ending for ending, _ in endings.most_common(_ENDINGS))]
    rows = {word: row for row, word in enumerate(known)}
    numbers = {word: row_of(word, rows) for word in counts}
    around = contexts(np.array([numbers[word] for word in words]))
    weights = _trained(around, np.array(ends[:-1], np.float32), len(known))
    weights["words"] = np.frombuffer("\n".join(known).encode(), np.uint8)
    np.savez_compressed(WEIGHTS, allow_pickle=False, **weights)
    print(f"Trained on {len(words):,} words")


def _trained(around: np.ndarray, targets: np.ndarray, size: int) -> dict[str, np.ndarray]:
    import torch
    from torch import nn

    torch.manual_seed(0)
    torch.set_num_threads(1)
    vectors = nn.Embedding(size, _WIDTH)
    nn.init.normal_(vectors.weight, std=0.1)
    hidden, output = nn.Linear(2 * REACH * _WIDTH, _UNITS), nn.Linear(_UNITS, 1)
    network = nn.Sequential(vectors, nn.Flatten(), hidden, nn.ReLU(), output, nn.Flatten(0))
    rng, count = np.random.default_rng(0), len(targets)
    orders = (rng.permutation(count) for _ in range(_PASSES))
    batches = [batch for order in orders for batch in np.array_split(order, count // _BATCH)]
    optimiser = torch.optim.AdamW(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=len(batches))
    for batch in batches:
        odds, wanted = network(torch.from_numpy(around[batch])), torch.from_numpy(targets[batch])
        optimiser.zero_grad()
        torch.autograd.backward(nn.functional.binary_cross_entropy_with_logits(odds, wanted))
        optimiser.step()
        schedule.step()
    weights = {
        "vectors": vectors.weight,
        "hidden": hidden.weight.T,
        "hidden_bias": hidden.bias,
        "output": output.weight[0],
        "output_bias": output.bias,
    }
    return {name: each.detach().numpy().astype(np.float16) for name, each in weights.items()}


if __name__ == "__main__":
    main()
