"""How likely a clause is to end between two words that have no punctuation."""

import re
from functools import cache
from pathlib import Path

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.stopping import pieces
from segviz.text.stopwords import stop_words_for

WEIGHTS = Path(__file__).with_name("clause_ends_en.npz")
REACH = 4
"""The English network sees so many words on each side of a gap."""
ENDING = 2
"""It knows a rare word by so many last letters."""
_SIGNS = re.compile(r"[^\w']")

# Log odds: at any gap, and what a telling word adds or takes away.
_ANYWHERE, _TELLING, _COMMA, _OPENER = -2.5, 4.5, 3.0, 1.0
# Their clauses often end in a stop word. Elsewhere, one is mostly an article or a preposition.
_VERB_LAST = {"bn", "fa", "gu", "hi", "mr", "tr", "ur"}
_CLOSING = {
    "zh": "[吗嗎呢吧啊呀啦]$",
    "ja": "(ます|です|した|せん|ょう|さい|^ね|^よ)$",
    "ko": "(니다|[는한했었았있없이된]다|[^필중주수]요|죠|니까)$",
    "th": "(ครับ|ค่ะ|คะ)$",
}
# Some recognisers write "newton s law" and "shouldn t".
_CLITIC = "^(?:'?(?:s|t|d|m|ll|re|ve)|n't)$"
_NEVER_OPENING = {
    "zh": "[的了吗嗎呢吧啊呀啦]$",
    "ja": "([ぁ-えか-こさ-ん]|っ.+|から|けど|ので|[でま]す|した|せん|さい)$",
    "th": "(นะ|ครับ|ค่ะ|คะ)$",
}


def log_odds(words: list[str], language: str) -> Floats:
    """Return the log odds at each gap, so one fewer than there are words."""
    index = {word: number for number, word in enumerate(dict.fromkeys(words))}
    ids = np.fromiter(map(index.__getitem__, words), np.int64)
    forms = [word.strip().lower() for word in index]

    def matching(pattern: str) -> Floats:
        return np.array([*map(bool, map(re.compile(pattern).search, forms))], float)[ids]

    odds = _COMMA * matching("[,;:،，、；：]$")[:-1]
    if language == "en":
        return odds + _english(forms, ids) - 3 * _TELLING * matching(_CLITIC)[1:]
    odds += _ANYWHERE
    if language in _CLOSING:
        odds += _TELLING * matching(_CLOSING[language])[:-1]
        odds -= 2 * _TELLING * matching("^" + _NEVER_OPENING.get(language, "$"))[1:]
    elif language not in _VERB_LAST:
        is_stop_word = np.array([word in stop_words_for(language) for word in forms])[ids]
        odds += _OPENER * is_stop_word[1:] - _TELLING * is_stop_word[:-1]
    return odds


def row_of(word: str, rows: dict[str, int]) -> int:
    """Return the row of a lower-case word's vector, or else of its ending's. Row 0 has neither."""
    word = _SIGNS.sub("", word.replace("’", "'"))
    return rows.get(word) or rows.get(f"-{word[-ENDING:]}", 0)


def contexts(rows: Ints) -> Ints:
    """Return the rows around each gap, shape (gaps, 2 * REACH)."""
    return np.lib.stride_tricks.sliding_window_view(np.pad(rows, REACH - 1), 2 * REACH)


def _english(forms: list[str], ids: Ints) -> Floats:
    """One hidden layer over the vectors of a gap's words. See benchmarks/window_training.py."""
    rows, weights = _stored()
    around = contexts(np.array([row_of(form, rows) for form in forms])[ids])
    odds = np.empty(len(around))
    for start, stop in pieces(len(around), cost=1000):
        vectors = weights["vectors"].take(around[start:stop], axis=0).reshape(stop - start, -1)
        units = np.maximum(vectors @ weights["hidden"] + weights["hidden_bias"], 0)
        odds[start:stop] = units @ weights["output"] + weights["output_bias"]
    return odds


@cache
def _stored() -> tuple[dict[str, int], dict[str, np.ndarray]]:
    with np.load(WEIGHTS) as file:
        words = file["words"].tobytes().decode().split("\n")
        weights = {name: file[name].astype(np.float32) for name in file if name != "words"}
    return {word: row for row, word in enumerate(words)}, weights
