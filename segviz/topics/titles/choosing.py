"""From what each segment offers to titles that differ from one another."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, pairwise

from segviz.core.segmentation import Segmentation
from segviz.topics.result import Result
from segviz.topics.titles.offers import Offers

_ALTERNATIVES = 4

Key = frozenset[str]


def automatic_titles(result: Result, segmentation: Segmentation | None = None) -> list[list[str]]:
    """Return a title for every section, laid out like the rows of the result's segmentation.

    No two are alike, unless a parent and its only child have them, and none only repeats words of
    its parent's. What a person wrote changes a title only through these two rules.
    """
    segmentation, suggested = segmentation or result.segmentation, result.suggested
    offers = [Offers(result, ends) for ends in segmentation.levels]
    spans = [list(pairwise([0, *ends])) for ends in segmentation.levels]
    written = [{_key(each.title) for each in row if each.title} for row in segmentation.rows]
    chosen: dict[tuple[int, int], str] = {}
    taken = {_key(title) for title in suggested.values()}

    def choose(level: int, index: int, parent: Key) -> str:
        span, section = spans[level][index], segmentation.rows[level][index]
        if span not in chosen:
            offered = offers[level].titles(index, level > 0, partial(_adds_to, parent))
            others = set() if section.title else written[level]
            chosen[span], key = _first_free(offered, taken, others, parent, span)
            # A file's heading hides this title, so a subtopic may as well have it.
            if not (level and section.title and section.placed_by == "file"):
                taken.add(key)
        return suggested.get(span, chosen[span])

    # Parents choose first, but leave a child its only phrase.
    for index in offers[0].with_one_phrase():
        choose(0, index, Key())
    parent_ends, parents = [len(result.document.sentences)], [Key()]
    titles: list[list[str]] = []
    for level in reversed(range(segmentation.level_count)):
        above = (parents[bisect_right(parent_ends, start)] for start, _ in spans[level])
        titles.insert(0, [choose(level, index, parent) for index, parent in enumerate(above)])
        shown = zip(segmentation.rows[level], titles[0], strict=True)
        parent_ends = segmentation.levels[level]
        parents = [_key(section.title or title) for section, title in shown] if level else []
    return titles


def alternatives(result: Result, level: int, index: int) -> list[str]:
    """Return a few titles for one section, each with a point of its own, that no section has."""
    rows = zip(result.segmentation.rows, automatic_titles(result), strict=True)
    shown = [[s.title or title for s, title in zip(*row, strict=True)] for row in rows]
    taken = {_key(title) for row in shown for title in row}
    parent = Key()
    if level + 1 < len(shown):
        start = result.segmentation.rows[level][index].start
        parent = _key(shown[level + 1][bisect_right(result.levels[level + 1], start)])

    def is_free(title: str) -> bool:
        return _key(title) not in taken and _adds_to(parent, title)

    offers = Offers(result, result.levels[level]).others(index, shown[level][index], is_free)
    return list(islice(offers, _ALTERNATIVES))


def _first_free(
    offers: Iterator[str], taken: set[Key], written: set[Key], parent: Key, span: tuple[int, int]
) -> tuple[str, Key]:
    """Where a text says the same again and again, only its place tells a segment apart."""
    best = next(offers)
    for title in chain([best], offers):
        key = _key(title)
        if not (key in taken or key in written or key <= parent):
            return title, key
    title = f"{best} ({span[0] + 1}–{span[1]})"
    return title, _key(title)


def _adds_to(parent: Key, phrase: str) -> bool:
    return not _key(phrase) <= parent


def _singular(word: str) -> str:
    return word.removesuffix("s").removesuffix("n").removesuffix("e")


def _key(title: str) -> Key:
    """Equal for titles that differ only in their capitals, their order, a "the" or a plural."""
    words = title.casefold().replace(":", " ").split()
    return frozenset([_singular(word) for word in words if word != "the"])
