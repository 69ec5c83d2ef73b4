"""What lies between one word and the next."""

import numpy as np

from segviz.arrays import Ints
from segviz.core.document import Document
from segviz.text.tokens import WrittenWords

SPACE, BOND, MARK, SENTENCE = range(4)
"""A space or nothing; a sign inside one term, as in "GPT-4"; other punctuation; a new sentence."""

_BONDS = [ord(sign) for sign in "-‐_./&·"]
_SPACES = [ord(sign) for sign in " \n\u00a0"]
HONORIFICS = frozenset({"Mr", "Mrs", "Ms", "Dr", "St", "Prof", "Mme", "Sr", "Sra"})


def gaps_before(document: Document, words: WrittenWords) -> tuple[Ints, Ints]:
    """Return the kind of gap before each word; and each sentence's first word, then the count."""
    codes = np.frombuffer(document.text.encode("utf-32-le", "surrogatepass"), np.uint32)
    widths, signs = words.starts[1:] - words.ends[:-1], codes[words.ends[:-1]]
    is_honorific = np.array([word in HONORIFICS for word in words.spellings])[words.ids[:-1]]
    kinds = np.full(len(words.ids) + 1, MARK)
    inner = kinds[1:-1]
    inner[(widths == 0) | (widths == 1) & np.isin(signs, _SPACES)] = SPACE
    inner[(widths == 1) & np.isin(signs, _BONDS)] = BOND
    inner[(widths == 2) & (signs == ord(".")) & is_honorific] = BOND
    edges = [start for start, _ in document.sentences] + [len(document.text)]
    firsts = np.searchsorted(words.starts, edges)
    kinds[firsts] = SENTENCE
    return kinds[:-1], firsts
