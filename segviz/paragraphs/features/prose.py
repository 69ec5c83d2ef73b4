"""Cues for breaks in running prose: rhythm, position, and how sentences open."""

import re

import numpy as np

from segviz.paragraphs.features.columns import Columns, binned, earlier, later
from segviz.paragraphs.features.slides import LENGTH_EDGES
from segviz.paragraphs.passage import Passage

_SIGN = re.compile(r"\d{4}|[\d,;:()%?!]")
_EDGE_WORDS = (12, 25, 45, 70, 110, 200)


def add_layout(columns: Columns, passage: Passage, context: list[str]) -> None:
    """Add sentence lengths and the distance to the passage's edges."""
    lengths = binned(passage.lengths, LENGTH_EDGES)
    columns.category("words before", context, earlier(lengths), value=0.3)
    columns.category("words after", context, lengths, value=0.3)
    passed = np.cumsum(passage.lengths) - passage.lengths
    columns.category("words since the start", binned(passed, _EDGE_WORDS), value=0.3)
    left = passage.lengths.sum() - passed
    columns.category("words until the end", binned(left, _EDGE_WORDS), value=0.3)
    usual = np.full(len(passage), np.log(passage.lengths.mean() + 1) - 3)
    columns.category("usual sentence length", context, value=usual)
    size = binned(np.full(len(passage), len(passage)), (8, 16, 32, 64))
    columns.category("sentences in the section", size, value=0.3)
    signs = [[_plain(sign) for sign in _SIGN.findall(text)] for text in passage.sentences]
    columns.bag("sign after", signs, 0.4)
    columns.bag("sign before", [[], *signs[:-1]], 0.4)
    openings = [words[:2] for words in passage.words]
    alike = [
        str(sum(map(str.__eq__, *pair))) for pair in zip([(), *openings], openings, strict=False)
    ]
    columns.category("opening words in common", alike, value=0.3)
    columns.category("opening words in common at the gap after", later(alike), value=0.3)


def add_wording(columns: Columns, passage: Passage, context: list[str], length: float) -> None:
    """Add the words themselves, most of all those that open the sentences around the gap."""
    words = [[_plain(word) for word in sentence[:6]] or ["(none)"] for sentence in passage.words]
    first = [sentence[0] for sentence in words]
    columns.category("first word", first, value=0.6)
    columns.category("gap and first word", context, first, value=0.4)
    columns.category("first two words", [" ".join(sentence[:2]) for sentence in words], value=0.7)
    columns.category("second word", ["".join(early[1:2]) or "(none)" for early in words], value=0.4)
    columns.category("first word before", earlier(first), value=0.4)
    following = [[word for word in early if word in passage.stop_words] for early in words[1:]]
    columns.bag("early word of the second sentence after", [*following, []], length / 2)
    last = [_plain(sentence[-1]) if sentence else "(none)" for sentence in passage.words]
    columns.category("last word before", earlier(last), value=0.4)
    columns.bag("early word", words, length)
    columns.bag("word before", [(), *passage.words[:-1]], length)


def _plain(word: str) -> str:
    if word[0].isdigit():
        return "(year)" if len(word) == 4 else "(number)"
    return word
