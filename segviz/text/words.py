"""Finding words: text -> `Tokens`.

Word edges are found with array operations over the code points, and only each distinct spelling
becomes a string and is stemmed.
"""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import Stemmer

from segviz.arrays import Bools
from segviz.core.cache import cached
from segviz.core.document import Document, Span
from segviz.core.stopping import checkpoint
from segviz.errors import InputError
from segviz.text.languages import LANGUAGES
from segviz.text.stopwords import stop_words_for
from segviz.text.tokens import Tokens, WrittenWords
from segviz.text.unspaced import has_unspaced, is_japanese_noun, word_starts

_OTHER, _LETTER, _DIGIT, _APOSTROPHE, _DECIMAL, _UNSPACED = range(6)
_INVISIBLE = "\u00ad\u200c\u200d\u2060"
_SPELLING = str.maketrans({"’": "'", "ʼ": "'"} | dict.fromkeys(_INVISIBLE + "\u0307"))
_ENGLISH_CLITIC = re.compile(r"'(?:s|d|m|ll|re|ve)$")
_ELIDED = re.compile(r"^[a-z]{1,6}'")
_ELIDING_LANGUAGES = {"fr", "it", "ca"}
_LONGEST_WORD = 64


def tokenize(
    document: Document, stop_words: Iterable[str] = (), written: WrittenWords | None = None
) -> Tokens:
    """Return the document's content words, stemmed.

    Args:
        document: The text and its language.
        stop_words: Words to drop besides the language's own, with their inflections.
        written: The document's words, if they have been found already.
    """
    written = written or written_words(document)
    stems = _stems(written.spellings, document.language, stop_words)
    index: dict[str, int] = {}
    numbers = [index.setdefault(stem, len(index)) if stem else -1 for stem in stems]
    words = np.array(numbers, np.int64)[written.ids]
    kept = words >= 0
    starts, ends = written.starts[kept].astype(np.int64), written.ends[kept].astype(np.int64)
    edges = [start for start, _ in document.sentences] + [len(document.text)]
    return Tokens(starts, ends, words[kept], list(index), np.searchsorted(starts, edges))


def written_words(document: Document) -> WrittenWords:
    """Return every word of the document, stop words included."""
    return _find_words(document.text, document.language, document.sentences)


def _find_words(text: str, language: str, sentences: Iterable[Span] = ()) -> WrittenWords:
    from segviz.text.spellings import number_spellings  # Reading a file need not load numba.

    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    kinds = _kinds(codes)
    checkpoint()
    inside = _inside_words(kinds)
    joined = inside[1:] & inside[:-1]
    if (is_unspaced := kinds == _UNSPACED).any():
        joined &= is_unspaced[1:] == is_unspaced[:-1]
        cuts = [*word_starts(text, language), *(start for start, _ in sentences if start)]
        joined[np.array(cuts, np.int64) - 1] = False
    starts = np.flatnonzero(inside & np.append(True, ~joined))
    ends = np.flatnonzero(inside & np.append(~joined, True)) + 1
    checkpoint()
    ids, firsts = number_spellings(codes, starts, ends)
    checkpoint()
    spans = zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
    spellings = [text[start:end] for start, end in spans]
    return WrittenWords(starts.astype(np.int32), ends.astype(np.int32), ids, spellings)


def _kind(character: str) -> int:
    if character in "'’":
        return _APOSTROPHE
    if character in ".,":
        return _DECIMAL
    if character.isdecimal():
        return _DIGIT
    # Vowel signs and combining accents are marks, not letters; variation selectors follow emoji.
    name = unicodedata.name(character, "?")
    if unicodedata.category(character)[0] in "LM" and not name.startswith("VARIATION"):
        return _UNSPACED if has_unspaced(character) else _LETTER
    return _LETTER if character in _INVISIBLE else _OTHER


_ASCII_KINDS = np.array([_kind(chr(code)) for code in range(128)], np.uint8)


def _kinds(codes: np.ndarray) -> np.ndarray:
    table = np.zeros(max(128, codes.max(initial=0) + 1), np.uint8)
    table[:128] = _ASCII_KINDS
    for code in np.unique(codes[codes > 127]).tolist():
        table[code] = _kind(chr(code))
    return table.take(codes)


def _inside_words(kinds: np.ndarray) -> Bools:
    """Mark letters and digits, and the signs inside "don't" and "3.14"."""
    letter, digit = kinds == _LETTER, kinds == _DIGIT
    inside = letter | digit | (kinds == _UNSPACED)
    inside[1:-1] |= (kinds[1:-1] == _APOSTROPHE) & letter[:-2] & letter[2:]
    inside[1:-1] |= (kinds[1:-1] == _DECIMAL) & digit[:-2] & digit[2:]
    return inside


def _stems(spellings: list[str], language: str, extra_stop_words: Iterable[str]) -> list[str]:
    """Return each spelling's stem, or "" if it is not a token."""
    stop = stop_words_for(language)
    forms = [_plain_form(word, language) for word in spellings]
    stems = _stem(
        [form if form not in stop and _is_content(form, language) else "" for form in forms],
        language,
    )
    extra = [extra_stop_words] if isinstance(extra_stop_words, str) else list(extra_stop_words)
    if not extra:
        return stems
    if not all(isinstance(word, str) for word in extra):
        raise InputError("Stop words must be strings. Give a list of words.")
    extra = _find_words(" ".join(extra), language).spellings
    dropped = set(_stem([_plain_form(word, language) for word in extra], language))
    return ["" if stem in dropped else stem for stem in stems]


def _plain_form(word: str, language: str) -> str:
    """Fold case, ligatures and accents' spelling, and take off "'s" or "l'"."""
    if word.isascii():
        form = word.lower()
    else:
        form = unicodedata.normalize("NFKC", word[: _LONGEST_WORD + 1])
        form = form.casefold().translate(_SPELLING)
    if "'" in form and language == "en":
        return _ENGLISH_CLITIC.sub("", form)
    if "'" in form and language in _ELIDING_LANGUAGES:
        return _ELIDED.sub("", form)
    return form


def _is_content(form: str, language: str) -> bool:
    if 2 < len(form) <= _LONGEST_WORD and form < "\u3005":
        return True
    if not form or len(form) > _LONGEST_WORD or form.isdecimal():
        return False
    # Japanese has no stemmer, so a verb's forms would each count as a word of their own.
    if language == "ja" and not is_japanese_noun(form):
        return False
    return len(form) > 1 or unicodedata.name(form, "").startswith("CJK")


def _stem(forms: list[str], language: str) -> list[str]:
    algorithm = LANGUAGES.get(language, "").lower()
    if algorithm not in Stemmer.algorithms():
        return forms
    # A stemmer is not safe to share between threads, and its cache is no use on distinct words.
    return Stemmer.Stemmer(algorithm, 0).stemWords(forms)


def written_words_of(document: Document) -> WrittenWords:
    """Return `written_words(document)`, from the cache if it is there."""
    return cached(("written words", document.digest), lambda: written_words(document))


def tokens_of(document: Document, stop_words: tuple[str, ...] = ()) -> Tokens:
    """Return `tokenize(document, stop_words)`, from the cache if it is there."""
    key = ("tokens", document.digest, stop_words)
    return cached(key, lambda: tokenize(document, stop_words, written_words_of(document)))
