"""Any text as LaTeX that pdflatex sets with no package, and a bound on how wide it comes out."""

import re
import unicodedata
from functools import lru_cache

from segviz.core.wording import one_line

_SIGNS = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"{}`{}",
    # At the start of a row, these would be read as part of the line break before them.
    "[": "{[}",
    "*": "{*}",
    "−": "$-$",
    "↓": r"$\downarrow$",
    "↑": r"$\uparrow$",
} | {sign: f"\\{sign}" for sign in "&%$#_{}"}

# pylatexenc spells far more, but with commands that need a package or another font encoding.
_IN_PLAIN_LATEX = re.compile(
    "(?![«»¸ÐÞðþĄąĐđĘęĦħĮįĸŉŊŋŦŧŲų])"
    "[¡-¬®-žΑ-ΡΣ-Ωα-ωάέήίόύώ–—‘’“”†‡•…‰€™ℓ←→↔⇐⇒⇔∀∂∃∇∈∉∏∑∓√∝∞∧∨∩∪∫∼≃≈≠≡≤≥≪≫⊂⊃⊆⊇⊕⊗⊥]"
)
_LONGEST_WORD = 7.0
"""In em. A wider word may be broken, since it would stick out of the narrowest column."""
_PIECE = 4.0


def as_text(text: str) -> str:
    """Return LaTeX that prints `text`. What pdflatex has no letters for is transliterated."""
    words = re.split(r"(?<=[ -])", _printable(text))
    return "".join(map(_word, words)).replace("--", "-{}-").replace("--", "-{}-")


def is_transliterated(text: str) -> bool:
    return not all(map(_is_set, _normal(text)))


@lru_cache(maxsize=1024)
def width(text: str) -> float:
    """Return a width in em that the text does not exceed in the usual fonts."""
    return sum(map(_width, _printable(text)))


def _normal(text: str) -> str:
    return unicodedata.normalize("NFC", one_line(text))


def _is_set(character: str) -> bool:
    return " " <= character <= "~" or character in _SIGNS or bool(_IN_PLAIN_LATEX.match(character))


def _printable(text: str) -> str:
    return one_line("".join(c if _is_set(c) else transliterated(c) for c in _normal(text)))


def transliterated(character: str) -> str:
    """Spell a character in ASCII: 深 is Shen, and 🙂 is :slight_smile:."""
    from anyascii import anyascii

    if unicodedata.category(character) in ("Cc", "Cf", "Cs", "Mn"):
        return "" if character.isascii() else anyascii(character)
    return anyascii(character) or f"U+{ord(character):04X}"


def _word(word: str) -> str:
    if sum(map(_width, word.rstrip())) <= _LONGEST_WORD:
        return "".join(map(_command, word))
    parts, run = [], 0.0
    for before, character in zip(f" {word}", word, strict=False):
        if run >= _PIECE or before in "_/:=":
            parts.append(r"\penalty999{}")  # Dear, so that a word that fits stays whole.
            run = 0.0
        parts.append(_command(character))
        run += _width(character)
    return "".join(parts)


def _command(character: str) -> str:
    if character.isascii() or character in _SIGNS:
        return _SIGNS.get(character, character)
    from pylatexenc.latexencode import unicode_to_latex

    return f"{{{unicode_to_latex(character, replacement_latex_protection='none')}}}"


def _width(character: str) -> float:
    if character in " .,:;!'[]|ijl":
        return 0.34
    if character in "()-/":
        return 0.56
    if character in "−+=":
        return 0.8
    if character.isascii() and (character.isdigit() or character.islower()):
        return 0.84 if character in "mw" else 0.56
    return 0.8 if character.isupper() and character.isascii() and character not in "MW" else 1.05
