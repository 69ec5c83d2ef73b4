"""The greedy wrapper: segment the whole text, then feed each segment to the segmenter again."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from segviz.core.levels import Levels
from segviz.core.stopping import checkpoint
from segviz.core.wording import level_counts
from segviz.errors import InputError
from segviz.text.tokens import Tokens
from segviz.topics.methods.method import Method, OnStep
from segviz.topics.search.constraints import Constraints
from segviz.topics.settings import Alpha
from segviz.topics.task import Task
from segviz.topics.trace import Trace


@dataclass(frozen=True)
class Request:
    """How finely to cut one passage.

    Attributes:
        duration: The expected segment length, in sentences.
        count: How many segments that makes here.
        own_count: Whether the segmenter should choose the count by its own rule instead.
        alpha: For a segmenter that has one.
        barred: Gaps of the passage at which it must not cut.
        is_strict: Whether `count` is to be met exactly.
    """

    duration: float
    count: int
    own_count: bool = False
    alpha: Alpha = None
    barred: frozenset[int] = frozenset()
    is_strict: bool = False


LinearSegmenter = Callable[[Tokens, Request], list[int]]
"""Returns a passage's exclusive ends. The passage has at least two sentences and one token."""


def equal_parts(tokens: Tokens, request: Request) -> list[int]:
    """Cut into `request.count` parts whose lengths differ by at most one sentence.

    A barred gap binds its two sentences into one.
    """
    ends = [end for end in range(1, tokens.sentence_count + 1) if end not in request.barred]
    count = min(request.count, len(ends))
    return [ends[part * len(ends) // count - 1] for part in range(1, count + 1)]


TOP_DOWN_LIMITS = frozenset({"counts", "keep_headings"})


@dataclass(frozen=True)
class Greedy(Method):
    """A linear segmenter, applied from the top down. A coarse cut is never reconsidered.

    Attributes:
        exact_sentences: The longest text that `split` searches exactly; None for any.
    """

    accepts: frozenset[str] = TOP_DOWN_LIMITS
    split: LinearSegmenter = equal_parts
    exact_sentences: int | None = None

    def run(self, task: Task, constraints: Constraints, on_step: OnStep | None) -> Trace:
        settings, length = task.settings, task.tokens.sentence_count
        is_strict = settings.counts is not None
        own_count = settings.own_count and "own_count" in self.accepts
        if is_strict and own_count:
            raise InputError(
                "The method cannot both choose its own count (own_count) and give an exact number "
                "of sections (counts). Drop one of them."
            )
        levels: Levels = [[length]]
        for level, duration in reversed(list(enumerate(task.durations))):
            barred = constraints.forbidden[level]
            request = Request(
                duration, task.targets[level], own_count, settings.alpha, barred, is_strict
            )
            parents = sorted({*levels[0], *constraints.required(level)})
            levels.insert(0, self._divide(task.tokens, parents, request))
        levels.pop()
        if is_strict and (found := [len(ends) for ends in levels]) != task.targets:
            raise InputError(
                f"The method {settings.method} finds {level_counts(found)} here, and cannot give "
                f"exactly {level_counts(task.targets)} (counts). Set lengths (durations) instead, "
                "or use the method guided."
            )
        exact = self.exact_sentences is None or length <= self.exact_sentences
        return Trace(task.durations, levels, task.tokens, exact=exact)

    def memory(self, task: Task) -> int:
        side = min(task.tokens.sentence_count, self.exact_sentences or 0)
        return super().memory(task) + 8 * side**2

    def _divide(self, tokens: Tokens, parent_ends: list[int], whole: Request) -> list[int]:
        """Share the whole text's count among the parents, and segment each by itself."""
        parents = list(pairwise([0, *parent_ends]))
        barred = [
            frozenset(g - start for g in whole.barred if start < g < end) for start, end in parents
        ]
        room = [end - start - len(gaps) for (start, end), gaps in zip(parents, barred, strict=True)]
        ends = []
        for index, count in enumerate(share_out(whole.count, room)):
            checkpoint()
            start, end = parents[index]
            if room[index] == 1 or (count == 1 and not whole.own_count):
                ends.append(end)
                continue
            passage = excerpt(tokens, start, end)
            split = self.split if len(passage) else equal_parts
            request = replace(whole, count=count, barred=barred[index])
            ends += [start + cut for cut in split(passage, request)]
        return ends


def share_out(total: int, lengths: list[int]) -> list[int]:
    """Give each parent one segment, and share the rest of `total` by length (Sainte-Laguë).

    Rounding each parent's share alone would miss the total, and split equal durations apart.
    """
    counts = [1] * len(lengths)
    queue = [(-length / 1.5, parent) for parent, length in enumerate(lengths) if length > 1]
    heapq.heapify(queue)
    for _ in range(min(total, sum(lengths)) - len(lengths)):
        _, parent = heapq.heappop(queue)
        counts[parent] += 1
        if counts[parent] < lengths[parent]:
            heapq.heappush(queue, (-lengths[parent] / (counts[parent] + 0.5), parent))
    return counts


def excerpt(tokens: Tokens, start: int, end: int) -> Tokens:
    """Return the tokens of sentences `start` to `end - 1`."""
    inside = slice(tokens.sentence_starts[start], tokens.sentence_starts[end])
    return replace(
        tokens,
        starts=tokens.starts[inside],
        ends=tokens.ends[inside],
        words=tokens.words[inside],
        sentence_starts=tokens.sentence_starts[start : end + 1] - inside.start,
    )


def with_own_vocabulary(passage: Tokens) -> Tokens:
    """Forget the words that only the rest of the text uses, as a black box would."""
    used, words = np.unique(passage.words, return_inverse=True)
    return replace(passage, words=words, vocabulary=[passage.vocabulary[i] for i in used.tolist()])
