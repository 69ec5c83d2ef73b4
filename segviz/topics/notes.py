"""What a user should know about a result that may surprise them, whatever its method."""

from dataclasses import replace

from segviz.core.wording import counted, level_name, listed, place
from segviz.readers import EXTENSIONS
from segviz.topics.search.constraints import Constraints
from segviz.topics.task import Task
from segviz.topics.trace import Trace
from segviz.topics.units import minutes_of, pace_of

_FEWEST_TOKENS = 8
_PLACES_SHOWN = 5


def with_notes(task: Task, constraints: Constraints, trace: Trace) -> Trace:
    """Return a finished fit with these notes added to the method's own."""
    tokens = task.tokens
    if tokens.sentence_count < 2 or len(tokens) < _FEWEST_TOKENS:
        cause = "one sentence" if tokens.sentence_count < 2 else "hardly any content words"
        is_name = task.document.text.strip().rpartition(".")[2].lower() in EXTENSIONS
        cure = "Try a longer text."
        if is_name:
            cure = "If that is a file's name, open the file itself (segviz.read)."
        note = f"There are too few words to go on: the text has {cause}. {cure}"
        return replace(
            trace, stop_reason="too few words", notes=(note, *_too_long(task, constraints))
        )
    notes = [*_no_room(task, trace), *trace.notes, *_overruled(task, constraints)]
    notes += _too_long(task, constraints)
    if task.settings.keep_headings and not task.document.reference:
        notes.append("The text has no headings to keep.")
    return replace(trace, notes=tuple(notes))


def _no_room(task: Task, trace: Trace) -> list[str]:
    """Explain the finest level that has one segment; the coarser ones follow from it."""
    level = next((level for level, ends in enumerate(trace.levels) if len(ends) == 1), None)
    if level is None or task.targets[level] > 1 or task.settings.counts:
        return []
    name, length = level_name(level, len(trace.levels)), task.tokens.sentence_count
    asked = _length(task, task.durations[level])
    return [
        f"There is only one {name}, because a {name} length of {asked} "
        f"leaves no room for two in a text of {_length(task, length)}. "
        f"Lower that length (durations) to {length / 2:g} sentences or fewer."
    ]


def _overruled(task: Task, constraints: Constraints) -> list[str]:
    """Say when the durations that a person gave cannot have their way."""
    if not (task.settings.durations and constraints.limits_spans and constraints.count_range):
        return []
    (fewest, most), target = constraints.count_range, task.targets[0]
    if fewest <= target <= most:
        return []
    allowed = f"no fewer than {fewest:,}" if target < fewest else f"no more than {most:,}"
    name = level_name(0, len(task.durations))
    return [
        f"A {name} length of {_length(task, task.durations[0])} asks for {counted(target, name)}, "
        f"but the limits and kept boundaries allow {allowed}."
    ]


def _too_long(task: Task, constraints: Constraints) -> list[str]:
    """Name the sentences that no cut can bring under `max_words`."""
    if not (found := constraints.long_sentences):
        return []
    places = [place(task.document.times, sentence) for sentence in found[:_PLACES_SHOWN]]
    if len(found) > len(places):
        places.append(f"{len(found) - len(places):,} more")
    has, each = ("has", "it") if len(found) == 1 else ("have", "each")
    return [
        f"{counted(len(found), 'sentence')} {has} more than "
        f"{counted(constraints.max_words or 0, 'word')} (max_words), so {each} is a "
        f"{level_name(0, len(task.durations))} of its own: at {listed(places)}."
    ]


def _length(task: Task, sentences: float) -> str:
    """The sliders of a timed text can be in minutes, so its lengths are given both ways."""
    words = f"{round(sentences, 1):,g} {'sentence' if sentences == 1 else 'sentences'}"
    pace = pace_of(task.document)
    return f"{words} ({minutes_of(sentences, pace):,g} min)" if pace else words
