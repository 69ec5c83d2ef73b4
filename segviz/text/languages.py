"""The languages segviz knows, and how it tells them apart."""

import math
import re
from collections import Counter
from functools import cache
from typing import Any

from segviz.errors import InputError
from segviz.text.stopwords import stop_words_for

# Every language that has a Snowball stemmer or a stop-word list.
_NAMES = """
af Afrikaans, ar Arabic, hy Armenian, eu Basque, bn Bengali, br Breton, bg Bulgarian, ca Catalan,
zh Chinese, hr Croatian, cs Czech, da Danish, nl Dutch, en English, eo Esperanto, et Estonian,
fi Finnish, fr French, gl Galician, de German, el Greek, gu Gujarati, ha Hausa, he Hebrew,
hi Hindi, hu Hungarian, id Indonesian, ga Irish, it Italian, ja Japanese, ko Korean, ku Kurdish,
la Latin, lv Latvian, lt Lithuanian, ms Malay, mr Marathi, ne Nepali, no Norwegian, fa Persian,
pl Polish, pt Portuguese, ro Romanian, ru Russian, sr Serbian, st Sesotho, sk Slovak, sl Slovene,
so Somali, es Spanish, sw Swahili, sv Swedish, tl Tagalog, ta Tamil, th Thai, tr Turkish,
uk Ukrainian, ur Urdu, vi Vietnamese, yi Yiddish, yo Yoruba, zu Zulu
"""
LANGUAGES: dict[str, str] = dict(pair.split() for pair in _NAMES.split(","))
LANGUAGES["und"] = "Other"

# Frequent in their own language and rare in its neighbours.
_TELLTALES = {
    "en": "the and of that with this you it are have from they which were not but his she "
    "what there would been their about",
    "de": "und nicht ist das ich sich mit auf ein eine auch für sie dem von zu wird sind "
    "nach aus wir wurde einer aber",
}
_TELLTALE_SHARE = 0.1
_SAMPLE_PIECES, _PIECE_LENGTH = 6, 500
_ENGLISH_SHARE = 0.35
_FEWEST_WORDS = 4
# Varieties that the classifier tells apart and the word lists do not.
_SAME_AS = {"nb": "no", "nn": "no", "bs": "hr", "yue": "zh", "wuu": "zh", "ary": "ar", "arz": "ar"}
_UNSPACED = re.compile(r"[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]{2}")
_THAI = re.compile(r"[\u0e00-\u0eff]{2}")
_CLEAR_LEAD = 10
"""A difference of the classifier's log probabilities that leaves little doubt."""
_WORD = re.compile(r"[^\W\d_]+")


def is_right_to_left(language: str) -> bool:
    """Say whether a language is written from right to left."""
    return language in {"ar", "fa", "he", "ur", "yi"}


def space_between(before: str, after: str, are_words: bool = False) -> str:
    """Return what joins two pieces of a sentence: a space, or nothing in Chinese and Japanese.

    Args:
        are_words: The pieces are single words, which Thai joins too. It parts phrases by spaces.
    """
    edges = before[-1:] + after[:1]
    return "" if _UNSPACED.fullmatch(edges) or (are_words and _THAI.fullmatch(edges)) else " "


def language_code(language: str) -> str:
    """Return the code for "de", "DE", "de-AT" or "German"."""
    if isinstance(language, str):
        wanted = re.split("[-_]", language.strip().lower())[0]
        for code, name in LANGUAGES.items():
            if wanted in (code, name.lower()):
                return code
    raise InputError(
        f"Unknown language {language!r}. Give a code such as en, de or fr, or und for any other."
    )


def sample(text: str) -> str:
    """Return a few thousand characters drawn evenly from the whole text."""
    if len(text) <= _SAMPLE_PIECES * _PIECE_LENGTH:
        return text
    stride = len(text) // _SAMPLE_PIECES
    return " ".join(text[i * stride : i * stride + _PIECE_LENGTH] for i in range(_SAMPLE_PIECES))


def detect_language(text: str) -> str:
    """Return the code of the text's main language; English when there is too little to tell."""
    passage = sample(text).lower().encode(errors="ignore").decode()
    words = Counter(_WORD.findall(passage))
    # Loading the classifier takes most of a second, so the commonest cases are settled first.
    hits = {code: sum(words[w] for w in tells.split()) for code, tells in _TELLTALES.items()}
    best = max(hits, key=hits.__getitem__)
    if hits[best] >= _TELLTALE_SHARE * words.total() and (best == "en" or hits[best] > 1):
        return best
    english = _stop_word_share(words, "en")
    plain_letters = all(word.isascii() for word in words)
    if plain_letters and (len(words) < _FEWEST_WORDS or english >= _ENGLISH_SHARE):
        return "en"
    code = _known(_classifier().classify(passage)[0])
    # The classifier takes a few English words, or a list of names, for nearly anything. So
    # text in nearly plain letters must also show the other language's function words.
    nearly_plain = sum(count for word, count in words.items() if word.isascii())
    if nearly_plain >= 0.9 * words.total() and _stop_word_share(words, code) <= max(english, 0.1):
        return "en" if english or plain_letters else code
    return code


def leaning(line: str, first: str, second: str) -> float:
    """Say which of two languages a line is in, from 1 for surely the first to -1 for the second."""
    ranked = _classifier().rank(line.lower())
    best = [
        next((score for code, score in ranked if _known(code) == language), ranked[-1][1])
        for language in (first, second)
    ]
    return math.tanh((best[0] - best[1]) / _CLEAR_LEAD)


def _known(code: str) -> str:
    code = _SAME_AS.get(code, code)
    return code if code in LANGUAGES else "und"


def _stop_word_share(words: Counter[str], language: str) -> float:
    stop_words = stop_words_for(language)
    return (
        sum(n for word, n in words.items() if word in stop_words and len(word) > 1) / words.total()
    )


@cache
def _classifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
