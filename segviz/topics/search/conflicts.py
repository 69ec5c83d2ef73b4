"""Limits that cannot all be met, in the words of someone who sees sections and times."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from segviz.core.wording import clock, counted, level_counts, level_name, listed, place

if TYPE_CHECKING:
    from segviz.topics.search.constraints import Constraints

_PLACES_SHOWN = 5
_LONGEST_TITLE = 40


def refusal(limits: "Constraints", fields: Sequence[str]) -> str:
    """Say that these fields of `limits` conflict, or that the text cannot meet the only one."""
    sides = [_described(limits, field) for field in fields]
    size = counted(limits.length, "sentence")
    if "min_seconds" in fields and limits.times:
        size += f" that lasts {clock(limits.times[-1][1] - limits.times[0][0])}"
    if "max_words" in fields and limits.words:
        size += f" with {counted(int(limits.words.through[-1] - limits.words.before[0]), 'word')}"
    if len(sides) == 1:
        return f"A text of {size} cannot have {sides[0]}. Lower that number, or leave it out."
    return (
        f"A text of {size} cannot have {'both' if len(sides) == 2 else 'all of these:'} "
        f"{listed(sides)}. Change or drop one of them."
    )


def _described(limits: "Constraints", field: str) -> str:
    """A setting ends with the name of its argument, for those who set it in a program."""
    each = f"in each {level_name(0, len(limits.kept))}"
    match field:
        case "counts":
            return f"exactly {level_counts(limits.counts or ())} (counts)"
        case "min_length":
            return f"at least {counted(limits.min_length or 0, 'sentence')} {each} (min_length)"
        case "max_length":
            return f"at most {counted(limits.max_length or 0, 'sentence')} {each} (max_length)"
        case "max_words":
            return f"at most {counted(limits.max_words or 0, 'word')} {each} (max_words)"
        case "min_seconds":
            unit = "second" if limits.min_seconds == 1 else "seconds"
            return f"at least {limits.min_seconds:,.10g} {unit} {each} (min_seconds)"
        case "paragraphs":
            return "cuts only at paragraph breaks (at_paragraphs)"
        case "headings":
            sections = counted(len(limits.headings[0]) + 1, "section")
            return f"the file's headings (keep_headings), which make {sections}"
        case "kept":
            sections = "section" if len(limits.kept[0]) == 1 else "sections"
            return f"the {sections} that you cut or wrote on ({_places(limits, limits.kept[0])})"
    joins = limits.forbidden[-1]
    return f"your {'join' if len(joins) == 1 else 'joins'} ({_places(limits, joins)})"


def _places(limits: "Constraints", gaps: frozenset[int]) -> str:
    def named(gap: int) -> str:
        title, where = limits.titles.get(gap, ""), f"at {place(limits.times, gap)}"
        if len(title) > _LONGEST_TITLE:
            title = f"{title[:_LONGEST_TITLE]}…"
        return f"“{title}” {where}" if title else where

    names = [named(gap) for gap in sorted(gaps)[:_PLACES_SHOWN]]
    if len(gaps) > len(names):
        names.append(f"{len(gaps) - len(names):,} more")
    return listed(names)
