"""A passage as prose and blocks: lists, tables and code keep their lines when it is reflowed."""

import textwrap
from bisect import bisect_right
from itertools import pairwise

from segviz.core.document import Block, Document

Run = list[tuple[Block, str]]
"""Blocks of one kind on consecutive lines, each with its text."""


def pieces(document: Document, start: int, end: int) -> list[str | Run]:
    """Return sentences `start` to `end - 1` as stretches of prose and runs of blocks."""
    text, blocks = document.text, document.blocks
    at, last = document.sentences[start][0], document.sentences[end - 1][1]
    found: list[str | Run] = []
    for index in range(bisect_right(blocks, at, key=lambda block: block.end), len(blocks)):
        block = blocks[index]
        if block.start >= last:
            break
        between, first = text[at : block.start], block.start
        if first < at and not text[first:at].isspace():  # An earlier paragraph has its start.
            first, block = at, block if block.kind == "code" else Block(at, block.end, block.kind)
        found += [between] if between.strip() else []
        run = found[-1] if found and between.count("\n") < 2 else ""
        if isinstance(run, str) or run[0][0].kind != block.kind or block.kind == "code":
            found.append(run := [])
        at = min(block.end, last)
        run.append((block, text[first:at]))
    # Chinese or Japanese without punctuation has nothing between its sentences.
    starts = (first for first, _ in document.sentences[start:end] if first > at)
    edges = [at, *(first for first in starts if text[first - 1].isalnum()), last]
    rest = " ".join(text[first:stop] for first, stop in pairwise(edges))
    return found + ([rest] if rest.strip() else [])


def as_written(piece: str | Run) -> str:
    """Return prose with single spaces, and blocks with the markup that they had."""
    if isinstance(piece, str):
        return " ".join(piece.split())
    return "\n".join(_with_mark(block, text) for block, text in piece)


def _with_mark(block: Block, text: str) -> str:
    if block.kind == "item":
        return block.mark + text
    if block.kind == "row":
        return f"{text}\n{block.mark}".rstrip()
    opening = block.mark.lstrip()
    fence = opening[: len(opening) - len(opening.lstrip("`~"))]
    return textwrap.indent(f"{opening}\n{text}\n{fence}", block.mark.removesuffix(opening))
