"""A boundary's evidence in plain words. Every clause is read off a number that is shown with it."""

from segviz.core.wording import level_name, place
from segviz.topics.explanation.evidence import Evidence, is_outdated
from segviz.topics.methods import METHODS
from segviz.topics.result import Result
from segviz.topics.scoring.model import CUES, LENGTH_PRIOR, MEANING, WORDS
from segviz.topics.search.grid import cut_points
from segviz.topics.terms import named

_TOO_SMALL_TO_SHOW = 0.05

# Each term's name when it counts for a cut, against one, and neither way.
_PART_NAMES = {
    WORDS: ("different words", "shared words", "words"),
    LENGTH_PRIOR: ("need for more sections", "cost of another section", "expected length"),
    CUES: ("cues of a new start", "cues of carrying on", "cues"),
    MEANING: ("change of meaning", "shared meaning", "meaning"),
}


def part_name(part: str, score: float) -> str:
    """Name a term by what it found. One that segviz does not know keeps its own name."""
    in_favour, against, neither = _PART_NAMES.get(part, (part, part, part))
    if abs(score) < _TOO_SMALL_TO_SHOW:
        return neither
    return in_favour if score > 0 else against


def verdict(result: Result, evidence: Evidence) -> str:
    name = level_name(evidence.level, len(result.levels))
    opening = "A new" if evidence.is_cut else "No new"
    return f"{opening} {name} starts at {place(result.document.times, evidence.gap)}."


def part_label(part: str, score: float) -> str:
    """Head a row of scores. A user's term is spelled as it was given."""
    return part_name(part, score).capitalize() if part in _PART_NAMES else part


def sides(evidence: Evidence) -> str:
    """Name the parts on each side, largest first."""
    ranked = sorted(evidence.parts.items(), key=lambda part: -abs(part[1]))
    sentences = []
    for side, sign in (("For a cut", 1), ("Against a cut", -1)):
        names = [part_name(*part) for part in ranked if sign * part[1] >= _TOO_SMALL_TO_SHOW]
        if names:
            sentences.append(f"{side}: the {', then the '.join(names)}.")
    if evidence.missing:
        sentences.append(f"Not counted: the {named(evidence.missing)}, whose code is missing.")
    return " ".join(sentences)


def balance(result: Result, evidence: Evidence) -> str:
    """Name the sides, and say what overruled them if anything did."""
    sentences = [sides(evidence)]
    if abs(evidence.total) < _TOO_SMALL_TO_SHOW:
        sentences.append("In all it is a tie.")
    elif (evidence.total > 0) != evidence.is_cut:
        leaning = "against" if evidence.is_cut else "for"
        sentences.append(f"The total is {leaning} it, but {_overruled_by(result, evidence)}.")
    return " ".join(sentences).strip()


def reliability(evidence: Evidence) -> str:
    """Say how far to trust the words' part. Gamma was fitted to the cuts, and so flatters it."""
    if evidence.parts[WORDS] >= _TOO_SMALL_TO_SHOW:
        if evidence.supported:
            return "The words' case is strong: shuffled sentences hardly ever differ as much."
        return "The words' case is weak: shuffled sentences can differ as much, by chance."
    if evidence.supported:
        return "Some words do change by more than chance, but the shared ones outweigh them."
    return "The words change no more than they could by chance."


def _overruled_by(result: Result, evidence: Evidence) -> str:
    gap, level, settings = evidence.gap, evidence.level, result.settings
    section = result.segmentation.section_at(level, gap)
    if section and section.placed_by != "method":
        return "you placed it" if section.placed_by == "person" else "the file has a heading here"
    if section and section.has_writing:
        return "you wrote on the section that starts here"
    if any(gap == joined and lowest <= level for joined, lowest in result.segmentation.joined):
        return "you removed it"
    if result.gamma is None:
        return "the method decides by a rule of its own"
    if evidence.missing:
        return f"it leaves out the {named(evidence.missing)}"
    if is_outdated(result):
        if settings.terms:
            return "your terms gave other scores when this fit was made"
        return "an earlier version of the model made this fit"
    if not result.is_as_fitted:
        return "the boundaries have been edited since the search"
    if "at_paragraphs" in METHODS[settings.method].accepts and not evidence.is_cut:
        allowed = cut_points(result.document, result.durations[0], settings.at_paragraphs)
        if gap not in allowed:
            return "the search cut only at paragraph breaks"
    if result.exact:
        return "the number or the limits of the sections came first"
    return "the search was approximate, and also held the number of sections"
