"""Subtitles that say everything twice: in two lines of a cue, or in two cues shown together."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from segviz.readers.transcripts.cue import Caption, Cue
from segviz.text.languages import detect_language, leaning

_FEWEST_PAIRS = 3
_SAMPLED_RUNS, _RUN = 5, 16
"""So many runs of so many captions decide whether a file has two languages."""
_CLEAR_SHARE = 0.6
"""Of the pairs, so many must be in the two languages. Chance gives a quarter at most."""
# Against a line's own leaning, which is at most 1.
_PLACE_WEIGHT, _STYLE_WEIGHT = 0.7, 2.0
_NOT_LATIN = re.compile(r"[^\W\x00-\u036f\u1e00-\u1eff]")

Pair = tuple[Cue, Cue]


def by_language(captions: list[Caption]) -> dict[str, list[Caption]]:
    """Return the captions of each of two languages, the upper one first; none if there is one."""
    step = max(_RUN, len(captions) // _SAMPLED_RUNS)
    runs = [each for at in range(0, len(captions), step) for each in captions[at : at + _RUN]]
    sampled = _pairs(runs)
    if len(sampled) < max(_FEWEST_PAIRS, len(runs) / 4):
        return {}
    sides = ("\n".join(line.text for line in side) for side in zip(*sampled, strict=True))
    first, second = map(detect_language, sides)
    if first == second:
        return {}
    clear = sum(
        leaning(upper.text, first, second) > 0 > leaning(lower.text, first, second)
        for upper, lower in sampled
    )
    if clear < max(_FEWEST_PAIRS, _CLEAR_SHARE * len(sampled)):
        return {}
    scores = _scores(captions, _pairs(captions), first, second)
    return {
        first: _only(captions, {line for line, score in scores.items() if score >= 0}),
        second: _only(captions, {line for line, score in scores.items() if score < 0}),
    }


def _pairs(captions: list[Caption]) -> list[Pair]:
    """Return the lines that are on the screen together, the upper one first."""
    spoken = [(cue, [line for line in lines if line.text]) for cue, lines in captions]
    spoken = [caption for caption in spoken if caption[1]]
    styles = {style: n for n, style in enumerate(dict.fromkeys(cue.style for cue, _ in spoken))}
    is_latin_first = bool(spoken) and not _NOT_LATIN.search(spoken[0][1][0].text)

    def place(caption: Caption) -> tuple[int, bool]:
        """Which of two cues starts sooner may change, so their style or script orders them."""
        cue, lines = caption
        return styles[cue.style], bool(_NOT_LATIN.search(lines[0].text)) == is_latin_first

    together: list[Pair] = []
    last_paired = None
    for before, after in pairwise(spoken):
        if before is not last_paired and _are_together(before[0], after[0]):
            (_, upper), (_, lower) = sorted((before, after), key=place)
            together.append((upper[0], lower[-1]))
            last_paired = after
    stacked = [(lines[0], lines[-1]) for _, lines in spoken if len(lines) > 1]
    return together if 3 * len(together) >= min(len(spoken), 3 * len(stacked)) else stacked


def _are_together(first: Cue, second: Cue) -> bool:
    if first.start is None or first.end is None or second.start is None or second.end is None:
        return False
    shared = min(first.end, second.end) - max(first.start, second.start)
    return 2 * shared > min(first.end - first.start, second.end - second.start)


def _scores(
    captions: list[Caption], pairs: list[Pair], first: str, second: str
) -> dict[int, float]:
    """Score each line, by its id, for the first language. Its place and style settle an "OK"."""
    scores: dict[int, float] = {}
    styled = defaultdict(list)
    for cue, lines in captions:
        for line in lines:
            scores[id(line)] = leaning(line.text, first, second)
            styled[cue.style].append(id(line))
    for ids in styled.values():
        mean = fmean(scores[each] for each in ids)
        for each in ids if abs(mean) > 0.5 else ():
            scores[each] += _STYLE_WEIGHT * mean
    for upper, lower in pairs:
        scores[id(upper)] += _PLACE_WEIGHT
        scores[id(lower)] -= _PLACE_WEIGHT
    return scores


def _only(captions: list[Caption], wanted: set[int]) -> list[Caption]:
    """Return copies of the captions, with only the wanted lines."""
    kept = []
    for cue, lines in captions:
        if own := [replace(line) for line in lines if id(line) in wanted]:
            own[0].speaker = own[0].speaker or lines[0].speaker
            kept.append((replace(cue), own))
    return kept
