"""The marks that end a sentence in the world's scripts, as Unicode lists them."""

import re
import unicodedata
from functools import cache

import numpy as np

# Latin letters, dashes, quotation marks and symbols are left out, so English never loads ICU.
_FOREIGN_SIGN = re.compile(r"[^\x00-\u037d\u2000-\u203b\u204a-\u2bff\w]")
_BURMESE_COMMA = "၊"
_KHMER_ET_CETERA = "។ល។"


def with_plain_marks(text: str, language: str) -> str:
    """Return the text at the same length, with fewer kinds of mark at the ends of its sentences.

    A mark that needs a space after it becomes "!" or "?", and one that does not becomes "。".
    """
    if language == "el":
        text = text.replace(";", "?")
    if text.isascii():
        return text
    text = text.replace(_KHMER_ET_CETERA, "-ល!")
    # Looking only at the distinct characters is several times quicker than a scan of the text.
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    for sign in _FOREIGN_SIGN.findall("".join(map(chr, np.unique(codes[codes > 127]).tolist()))):
        text = text.replace(sign, _plain(sign))
    return text


@cache
def _plain(sign: str) -> str:
    if unicodedata.category(sign) != "Po" or sign == _BURMESE_COMMA:
        return sign
    from icu4py.breakers import SentenceBreaker

    # Greek's rules are the general ones, with its question mark. A dot ends nothing before "a".
    if len(list(SentenceBreaker(f"a{sign} a", "el"))) == 1:
        return sign
    is_wide = unicodedata.east_asian_width(sign) in ("W", "F", "H")
    return "。" if is_wide or unicodedata.name(sign).startswith(("MYANMAR", "KHMER")) else "!"
