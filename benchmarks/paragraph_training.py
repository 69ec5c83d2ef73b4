"""Rebuild the networks that read writing: python -m benchmarks.paragraph_training CORPORA

Needs PyTorch. They learn from the prose of `sections/open/`, less the held-out tenth, and see no
text of `paragraphs/`. So the max-margin learner meets them on text that is new to them, as it will
be in use. Run `benchmarks.paragraph_weights` afterwards.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import nn

from benchmarks.paragraph_network import Gaps, Network, stacked
from benchmarks.paragraph_prose import prose
from segviz.arrays import Ints
from segviz.paragraphs.features import dialogue, written
from segviz.paragraphs.features.cohesion import cohesion
from segviz.paragraphs.features.network import numbered, split_tokens
from segviz.paragraphs.features.overlap import find_overlap
from segviz.paragraphs.passage import section_ends, split_passages
from segviz.paragraphs.truth import Truth, hide_breaks

WORDS = {"en": 2000, "de": 1000}
KINDS = 100
"""How many stand-ins for rare tokens are told apart."""
NETWORKS, EPOCHS, WINDOW, BATCH_SENTENCES = 2, 4, 32, 768
DROPOUT, WORD_DROPOUT = 0.15, 0.08


@dataclass(frozen=True)
class Passages(Gaps):
    """Gaps that are divided into passages of `sizes` sentences."""

    sizes: list[int]


def common_tokens(texts: Iterable[Truth]) -> list[str]:
    """Return the words that most documents use, and the commonest kinds of the other tokens."""
    users: dict[str, Counter[str]] = defaultdict(Counter)
    spellings = Counter[str]()
    for text in texts:
        own = set(split_tokens(text.document.text))
        spellings.update(sorted(own))
        words = {token.lower() for token in own if not token[0].isdigit()}
        users[text.document.language].update(sorted(words))
    common = {word for each, size in WORDS.items() for word, _ in users[each].most_common(size)}
    kinds = Counter[str]()
    for token, count in spellings.items():
        kinds[written.kind_of(token)] += count * (token.lower() not in common)
    return sorted(common) + [kind for kind, _ in kinds.most_common(KINDS)]


def gather(texts: Iterable[Truth], numbers: Mapping[str, int]) -> Passages:
    rows = []
    for text in texts:
        bounds = pairwise([0, *section_ends(text.document)])
        for (start, end), passage in zip(bounds, split_passages(text.document), strict=True):
            if len(passage) > 1:
                measures = dict(cohesion(passage, find_overlap(passage.stems, passage.stem_starts)))
                context = dialogue.contexts(passage)
                seen = written.inputs_of(passage, context, measures.values(), numbers)
                breaks = np.isin(np.arange(start, end), list(text.breaks))
                rows.append((seen.shape, seen.repeats.astype(np.float16), seen.tokens, breaks))
    shape, repeats, tokens, labels = (
        torch.tensor(np.concatenate(c)) for c in zip(*rows, strict=True)
    )
    return Passages(shape, repeats, tokens, labels, [len(row[0]) for row in rows])


def batches(sizes: Sequence[int], random: np.random.Generator) -> Iterator[Ints]:
    """Yield an epoch's rows, in runs of one length that never cross from passage to passage."""
    starts = defaultdict(list)
    for first, size in zip(np.cumsum(sizes) - sizes, sizes, strict=True):
        length = min(size, WINDOW)
        runs = np.arange(round(size / length)) * length + random.integers(-length // 2, length // 2)
        starts[length].extend(first + np.clip(runs, 0, size - length))
    found = [
        some[:, None] + np.arange(length)
        for length, own in starts.items()
        for some in np.array_split(
            random.permutation(own), len(own) * length // BATCH_SENTENCES + 1
        )
    ]
    return (found[number] for number in random.permutation(len(found)))


def train(gaps: Passages, vocabulary: int, seed: int) -> Network:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    measures = gaps.shape.shape[1] + gaps.repeats.shape[1]
    network = Network(measures, vocabulary, DROPOUT, WORD_DROPOUT)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    steps = [torch.tensor(rows) for _ in range(EPOCHS) for rows in batches(gaps.sizes, random)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, len(steps), pct_start=0.1)
    is_choice = torch.ones(len(gaps.breaks))
    is_choice[np.cumsum(gaps.sizes) - gaps.sizes] = 0
    for rows in steps:
        log_odds = network(gaps.shape[rows], gaps.repeats[rows].float(), gaps.tokens[rows].long())
        loss = nn.functional.binary_cross_entropy_with_logits(
            log_odds, gaps.breaks[rows].float(), is_choice[rows], reduction="sum"
        )
        optimiser.zero_grad()
        (loss / BATCH_SENTENCES).backward()
        optimiser.step()
        schedule.step()
    return network.eval()


def rebuild(gaps: Passages, vocabulary: list[str]) -> None:
    torch.set_num_threads(1)
    arrays = stacked([train(gaps, len(vocabulary), seed) for seed in range(NETWORKS)])
    file = Path(written.__file__).with_name(written.FILE)
    np.savez_compressed(file, vocabulary=vocabulary, **arrays)
    print(f"Trained on {len(gaps.breaks):,} sentences with {int(gaps.breaks.sum()):,} breaks.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder with paragraphs/ and sections/")
    corpora = parser.parse_args().corpora
    texts = [
        hide_breaks(document)
        for language in written.LANGUAGES
        for _, is_held_out, document in prose(corpora, language)
        if not is_held_out
    ]
    vocabulary = common_tokens(texts)
    rebuild(gather(texts, numbered(vocabulary)), vocabulary)


if __name__ == "__main__":
    main()
