"""Numbering a text's words by spelling, without making a string of each."""

import secrets

import numpy as np
from numpy.typing import NDArray

from segviz.arrays import Ints
from segviz.core.kernels import kernel


def number_spellings(codes: np.ndarray, starts: Ints, ends: Ints) -> tuple[NDArray[np.int32], Ints]:
    """Return each word's spelling, numbered in order of first use, and each spelling's first use.

    Word i is `codes[starts[i]:ends[i]]`.
    """
    ids, firsts = np.empty(len(starts), np.int32), np.empty(len(starts), np.int64)
    slots = np.full(1 << (2 * len(starts)).bit_length(), -1, np.int32)
    # The answer does not depend on the salt, which keeps a text from being made to collide.
    count = _number(codes, starts, ends, np.uint64(secrets.randbits(64)), slots, ids, firsts)
    return ids, firsts[:count]


@kernel()
def _number(
    codes: np.ndarray,
    starts: Ints,
    ends: Ints,
    salt: np.uint64,
    slots: NDArray[np.int32],
    ids: NDArray[np.int32],
    firsts: Ints,
) -> int:
    """`slots` is an open hash table of first uses, at most half full."""
    count, mask = 0, len(slots) - 1
    for word in range(len(starts)):
        start, length, mixed = starts[word], ends[word] - starts[word], salt
        for at in range(start, start + length):
            mixed = (mixed ^ codes[at]) * np.uint64(0x9E3779B97F4A7C15)
            mixed ^= mixed >> np.uint64(32)
        slot = np.int64(mixed) & mask
        while slots[slot] >= 0:
            first, alike = slots[slot], 0
            if ends[first] - starts[first] == length:
                while alike < length and codes[starts[first] + alike] == codes[start + alike]:
                    alike += 1
            if alike == length:
                ids[word] = ids[first]
                break
            slot = (slot + 1) & mask
        else:
            slots[slot], firsts[count], ids[word] = word, word, count
            count += 1
    return count
