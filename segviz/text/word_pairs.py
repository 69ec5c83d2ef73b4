"""Which words of one version of a text are which of another.

difflib alone cannot follow a passage that was moved, and is too slow for a book. So rare runs of
three words that both versions share are chained into passages, and difflib fills in between them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby

Pair = tuple[int, int]
"""A word's index in the old version, and in the new."""

REACH = 40
"""The most words in a row that can be reworded, and still be taken for the same passage."""

_RUN = 3
_MOST_REPEATS = 3
_FEWEST_RUNS = 3
_LONGEST_COMPARED = 1000


def matched_words(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Return the new index of each old word that is still there, perhaps reworded."""
    matches: dict[int, int] = {}
    taken: set[int] = set()
    for passage in sorted(_passages(old, new), key=len, reverse=True):
        free = [
            (at, to)
            for at, to in passage
            if not any(at + step in matches or to + step in taken for step in range(_RUN))
        ]
        if len(free) >= _FEWEST_RUNS:
            found = {at + step: to + step for at, to in free for step in range(_RUN)}
            matches.update(found)
            taken.update(found.values())
    for is_matched, group in groupby(range(len(old)), matches.__contains__):
        if not is_matched:
            stretch = list(group)
            before, after = matches.get(stretch[0] - 1, -1), matches.get(stretch[-1] + 1, len(new))
            room = {*_free(range(before + 1, len(new)), taken)}
            room.update(_free(range(after - 1, -1, -1), taken))
            found = dict(_compared(old, new, _both_ends(stretch), _both_ends(sorted(room))))
            matches.update(found)
            taken.update(found.values())
    return matches


def _passages(old: Sequence[str], new: Sequence[str]) -> list[list[Pair]]:
    """Chain the shared runs that follow each other closely in both versions."""
    in_old, in_new = _rare_runs(old), _rare_runs(new)
    shared = ((at, to) for run in in_old for at in in_old[run] for to in in_new.get(run, ()))
    passages: list[list[Pair]] = []
    growing: list[list[Pair]] = []
    for at, to in sorted(shared):
        growing = [each for each in growing if at - each[-1][0] <= REACH]
        near = [each for each in growing if each[-1][0] < at and 0 < to - each[-1][1] <= REACH]
        if near:
            min(near, key=lambda each: abs(to - at - each[-1][1] + each[-1][0])).append((at, to))
        else:
            passages.append([(at, to)])
            growing.append(passages[-1])
    return passages


def _rare_runs(words: Sequence[str]) -> dict[tuple[str, ...], list[int]]:
    places = defaultdict(list)
    for index, run in enumerate(zip(*(words[step:] for step in range(_RUN)), strict=False)):
        places[run].append(index)
    return {run: found for run, found in places.items() if len(found) <= _MOST_REPEATS}


def _free(indices: range, taken: set[int]) -> Iterator[int]:
    for index in indices[:_LONGEST_COMPARED]:
        if index in taken:
            return
        yield index


def _both_ends(indices: list[int]) -> list[int]:
    """The middle of a long stretch that shares no rare run is not worth difflib's time."""
    half = _LONGEST_COMPARED // 2
    return indices if len(indices) <= _LONGEST_COMPARED else indices[:half] + indices[-half:]


def _compared(
    old: Sequence[str], new: Sequence[str], stretch: list[int], room: list[int]
) -> Iterator[Pair]:
    """Match a stretch of old words with the new ones that stand in its place."""
    matcher = SequenceMatcher(None, [old[at] for at in stretch], [new[to] for to in room], False)
    # In unrelated passages, single words such as "the" match by chance.
    is_related = max(len(stretch), len(room)) <= REACH or matcher.ratio() >= 0.5
    for kind, start, end, low, high in matcher.get_opcodes():
        size, new_size = end - start, high - low
        is_reworded = size <= min(REACH, 3 * new_size)
        if (is_related and is_reworded) or (kind == "equal" and size >= _RUN):
            for step in range(size):
                yield stretch[start + step], room[low + step * new_size // size]
